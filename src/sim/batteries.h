/* The ship's two batteries: all that one tick of a voyage needs to know of the ticks before it. */
#ifndef BROADSIDE_BATTERIES_H
#define BROADSIDE_BATTERIES_H

#include "moment.h"
#include "planned_scene.h"

/* All zero is both loaded. By battery_index. */
struct batteries {
    keel_battery battery[2];
    int64_t next_tick[2]; /* the first on which it may fire again: at most one salvo to a tick */
};

/* At the engaged target, which there must be. */
keel_solution solve_with_lead(const struct planned_scene *planned, keel_pose ship, double seconds,
                              keel_lead lead);

/* How far a target is from a point at a time, on the ground. */
double miss_at(const struct planned_scene *planned, int target, vec3s aim, double seconds);

/* Fires the battery that bears on this tick, if it is loaded. Asking again changes nothing. */
bool batteries_fire(struct batteries *batteries, const struct planned_scene *planned, int64_t tick,
                    struct salvo *salvo);

/* For a clock that is put forward by `ticks`, or back. */
void batteries_shift(struct batteries *batteries, int64_t ticks);

/* For a reload that takes `longer` seconds more than it did, or less. */
void batteries_change_reload(struct batteries *batteries, double longer, int64_t tick);

#endif
