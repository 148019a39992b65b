/* A scene with every route planned. Where any unit is at any time follows from it alone. */
#ifndef BROADSIDE_PLANNED_SCENE_H
#define BROADSIDE_PLANNED_SCENE_H

#include "planned_unit.h"
#include "ticks.h"

/* Starts zeroed. It has its own copy of the scene, so the two always agree. */
struct planned_scene {
    struct scene scene;
    keel_land *land;                       /* NULL with no islands */
    struct planned_unit *units[MAX_UNITS]; /* by id; NULL for a marker */
    int armed[MAX_UNITS];                  /* the ids of those with guns, in the scene's order */
    size_t armed_count;

    bool offers_fit;         /* set it, to have each plan's `fitted` made */
    struct problem warning;  /* of a radius raised, or a stroke lost to jitter */
    uint64_t routes_planned; /* in all, so far */
};

/* Plans only the routes that have changed. A failure leaves the planned scene as it was. */
bool planned_update(struct planned_scene *planned, const struct scene *scene,
                    struct problem *problem);
void planned_free(struct planned_scene *planned);

/* The one that a unit is on at a tick; NULL for a marker. */
const struct route *planned_route(const struct planned_scene *planned, int unit, int64_t tick);

/* Of the first ship. */
const struct plan *planned_first_plan(const struct planned_scene *planned);

/* A marker is at rest, facing north. */
keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds);

/* An id, or NO_UNIT. */
int planned_engaged(const struct planned_scene *planned, int unit, int64_t tick);

keel_target planned_target(const struct planned_scene *planned, int unit);

/* The tick by which the last order has been given, and every ship has first reached the end of its
 * last route or has stopped. May be far more than fits an integer. */
double planned_last_tick(const struct planned_scene *planned);

/* Names the first route that is aground. The text is empty if none is. */
struct problem planned_aground_warning(const struct planned_scene *planned);

#endif
