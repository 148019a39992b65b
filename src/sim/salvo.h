/* What a unit fires on one tick. The window and the trace both fire by this. */
#ifndef BROADSIDE_SALVO_H
#define BROADSIDE_SALVO_H

#include "planned_scene.h"

/* A shell hits if it lands within this many metres of its target's centre. */
#define HIT_RADIUS 3.0

struct salvo {
    int64_t tick;
    int unit, target; /* ids */
    int mount;
    keel_side side; /* of the unit that the target is on */
    keel_pose hull;
    vec3s from;
    double off_bearing;
    keel_intercept shot;
};

/* Fires each mount of an armed unit that bears and is loaded, and returns how many did. */
size_t salvos_fire(const struct planned_scene *planned, int unit, int64_t tick,
                   keel_battery batteries[KEEL_MAX_MOUNTS], struct salvo salvos[KEEL_MAX_MOUNTS]);

/* Where a unit's mount would aim with another lead. */
keel_intercept shot_with_lead(const struct planned_scene *planned, int unit, int mount,
                              int64_t tick, keel_lead lead);

/* How far the target is from the aim point when a shot of that tick lands, on the ground. A later
 * order changes that, so it is asked for and never kept. */
double shot_miss(const struct planned_scene *planned, int target, int64_t tick,
                 keel_intercept shot);

#endif
