/* A scene with the plan of each unit that moves. */
#ifndef BROADSIDE_PLANNED_SCENE_H
#define BROADSIDE_PLANNED_SCENE_H

#include "plan.h"
#include "scene.h"

struct replay;

/* Starts zeroed. It has its own copy of the scene, so the two always agree. */
struct planned_scene {
    struct scene scene;
    struct plan ship;
    struct plan *targets[MAX_TARGETS]; /* NULL for one that does not move */
    bool offers_fit;                   /* set it, to have each plan's `fitted` made */
    struct problem warning;            /* of a radius raised, or a stroke lost to jitter */
    uint64_t routes_planned;           /* in all, so far */
    const struct replay *replay;       /* a log that is shown in the scene's place, or NULL */
};

/* What an update has outdated. Each includes the one before. */
enum change { CHANGE_NONE, CHANGE_LOOKS, CHANGE_GUNS, CHANGE_MOTION };

/* Plans only the courses whose route has changed. A failure leaves the planned scene as it was.
 * `change` may be NULL. */
bool planned_update(struct planned_scene *planned, const struct scene *scene, enum change *change,
                    struct problem *problem);
void planned_free(struct planned_scene *planned);

/* NULL for a target that does not move. */
const struct plan *planned_plan(const struct planned_scene *planned, int unit);

/* A target that does not move is at rest, facing north. */
keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds);

#endif
