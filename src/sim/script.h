/* A scene as the calls that a game would make on a fleet. The window, the trace and an exported
 * program all run it:
 *
 *     once:          keel_fleet_add and keel_fleet_set_mounts for each unit, in order
 *     on each tick:  that tick's orders, and then keel_fleet_step, whose salvos are that tick's */
#ifndef BROADSIDE_SCRIPT_H
#define BROADSIDE_SCRIPT_H

#include "fields.h"

struct script_unit {
    int id;
    keel_pose pose;
    keel_course course;
    keel_mount mounts[KEEL_MAX_MOUNTS];
    size_t mount_count;
};

/* A first route, or a station at time 0, is an order that `places`. A route has a course only if it
 * is a later order, and that has a speed of 0 unless the order sets one. */
struct script_order {
    int64_t tick;
    int unit, other; /* ids; `other` stands for the order's own, and may be NO_UNIT */
    bool queued;
    keel_order order; /* its points are the scene's */
    int source;       /* its index in the unit's orders, or FIRST_ROUTE for how the unit starts */
};

/* Starts zeroed. Units are in the scene's order, and orders in the order that they are given. */
struct script {
    struct script_unit *units;
    size_t unit_count;
    struct script_order *orders;
    size_t order_count;
};

/* The scene must outlast it. False when out of memory. */
bool script_write(struct script *script, const struct scene *scene);
void script_free(struct script *script);

/* A fleet that runs a script. Starts zeroed. */
struct battle {
    keel_fleet *fleet;
    keel_unit units[MAX_UNITS]; /* by id */
    size_t unit_count;          /* added so far */
};

/* Makes the fleet if there is none, and adds the units that it lacks. */
keel_status battle_muster(struct battle *battle, const struct script *script,
                          const keel_land *land);

keel_status battle_give(struct battle *battle, const struct script_order *order);

/* Musters, and gives the orders of the tick at which its clock stands. */
keel_status battle_begin_tick(struct battle *battle, const struct script *script,
                              const keel_land *land, int64_t tick);

/* NO_UNIT for KEEL_NO_UNIT. */
int battle_id(const struct battle *battle, keel_unit unit);

void battle_end(struct battle *battle);

#endif
