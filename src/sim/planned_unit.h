/* A unit as keel's ship, with all of its orders given. */
#ifndef BROADSIDE_PLANNED_UNIT_H
#define BROADSIDE_PLANNED_UNIT_H

#include "plan.h"
#include "scene.h"

enum { AGROUND_PER_TURN = 3 };

struct turn_aground {
    const keel_route *turn;
    keel_stretch stretch;
};

/* A plan as it is sailed. A ship in line has an empty plan, and no passage. */
struct route {
    struct route_id id;
    int64_t tick;  /* the passage's time 0 */
    int64_t until; /* the tick of the next stop or route */
    struct plan *plan;
    const keel_passage *passage;
    double sailed; /* how much of it is sailed before the next one begins */

    /* The turns by which it comes about are the passage's, and no part of the plan. */
    struct turn_aground turns_aground[2 * AGROUND_PER_TURN];
    size_t turns_aground_count;
};

/* What the orders so far add up to, from a tick on. */
struct orders_so_far {
    int64_t tick;
    int engaged;
    size_t route;
    bool is_stopped;
};

struct planned_unit {
    keel_ship *ship;
    keel_mount mounts[KEEL_MAX_MOUNTS];
    size_t mount_count;
    struct route *routes;
    size_t route_count;
    struct orders_so_far *steps; /* before any order, and then after each */
    size_t step_count;
};

struct unit_planning {
    const struct scene *scene;
    const keel_land *land;
    keel_ship *leader;                  /* for one that follows */
    const struct planned_unit *earlier; /* whose plans may serve again, or NULL */
    uint64_t *routes_planned;           /* is raised for each one that is made */
};

/* For any unit but a marker. NULL after a problem, which names the unit. */
struct planned_unit *planned_unit_create(int id, const struct unit_planning *planning,
                                         struct problem *problem);

/* Accepts NULL. */
void planned_unit_destroy(struct planned_unit *unit);

const struct orders_so_far *planned_unit_at(const struct planned_unit *unit, int64_t tick);

/* What keel is told for a route. */
keel_course route_for_keel(const struct scene *scene, struct route_id route);

#endif
