/* A scene with the plan of each unit that moves. */
#ifndef BROADSIDE_CHART_H
#define BROADSIDE_CHART_H

#include "plan.h"
#include "scene.h"

struct replay;

/* Starts zeroed. It has its own copy of the scene, so the two always agree. */
struct chart {
    struct scene scene;
    struct plan ship;
    struct plan *targets[MOST_TARGETS]; /* NULL for one that does not move */
    bool offers_fit;                    /* set it, to have each plan's `fitted` made */
    struct problem warning;             /* of a radius raised, or a stroke lost to jitter */
    uint64_t routes_planned;            /* in all, so far */
    const struct replay *replay;        /* a log that is shown in the scene's place, or NULL */
};

/* What an update has outdated. Each includes the one before. */
enum change { CHANGE_NONE, CHANGE_LOOKS, CHANGE_GUNS, CHANGE_MOTION };

/* Plans only the courses whose route has changed. A failure leaves the chart as it was. `change`
 * may be NULL. */
bool chart_update(struct chart *chart, const struct scene *scene, enum change *change,
                  struct problem *problem);
void chart_free(struct chart *chart);

/* NULL for a target that does not move. */
const struct plan *chart_plan(const struct chart *chart, int unit);

/* A target that does not move is at rest, facing north. */
keel_motion chart_motion(const struct chart *chart, int unit, double seconds);

#endif
