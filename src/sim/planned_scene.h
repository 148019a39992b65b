/* A scene whose script has been run from order to order on a fleet. It keeps what the fleet said
 * each time: every route's plan, every unit's passage, and the hazards. So where any unit is at any
 * time follows from it alone. */
#ifndef BROADSIDE_PLANNED_SCENE_H
#define BROADSIDE_PLANNED_SCENE_H

#include "plan.h"
#include "script.h"

/* A first route, a route order, or a spell in line, which has an empty plan and no passage. */
struct route {
    struct route_id id;
    int64_t tick;  /* on which it is ordered */
    size_t number; /* the fleet's */
    struct plan *plan;
    const keel_passage *passage; /* the last that ends with this route, on the scene's clock */
    double begins;              /* seconds; later than its order if queued, and infinite if never */
    double sailed;              /* how much of it is */
    size_t turns_aground_count; /* of the turns by which it comes about */
};

/* How things stand with a unit, from a tick on. */
struct orders_so_far {
    int64_t tick;
    const keel_passage *passage;
    int engaged, leader; /* ids, or NO_UNIT. The leader is the ship just ahead. */
    size_t route;        /* of its own */
    /* The route under its keel, which may be that of a leader that has gone; NULL in line. */
    const struct route *sailing;
    double leaves_route; /* when it first comes to that route's end, or to rest */
    bool is_sunk;
};

struct planned_unit {
    keel_mount mounts[KEEL_MAX_MOUNTS];
    size_t mount_count;
    struct route *routes;
    size_t route_count;
    struct orders_so_far *steps;
    size_t step_count, step_capacity;
    keel_passage **passages; /* all that it points to */
    size_t passage_count, passage_capacity;
};

struct hazard {
    keel_hazard_kind kind;
    int unit, other; /* ids; `other` is NO_UNIT for one that is aground */
    double from, to;
};

/* Of the ships, and of moving targets that are aground; in order of `from`. Starts zeroed. */
struct hazards {
    struct hazard *items;
    size_t count, capacity;
    double until; /* how far they have been looked for, which is an hour at most */
};

/* Starts zeroed. It has its own copy of the scene, so the two always agree. */
struct planned_scene {
    struct scene scene;
    struct script script;
    keel_land *land;                       /* NULL with no islands */
    struct planned_unit *units[MAX_UNITS]; /* by id; NULL for a marker */
    struct hazards hazards;                /* at least to the end of the first lap */

    /* The fleet as the last order leaves it, and the hazards until then. */
    struct battle last;
    struct hazards hazards_before_last;

    bool offers_fit;         /* set it, to have each plan's `fitted` made */
    struct problem warning;  /* of a radius raised, or a stroke lost to jitter */
    uint64_t routes_planned; /* in all, so far */
};

/* Plans only the routes that have changed. A failure leaves the planned scene as it was. */
bool planned_update(struct planned_scene *planned, const struct scene *scene,
                    struct problem *problem);
void planned_free(struct planned_scene *planned);

/* Replaces a list by the hazards up to that tick. False when out of memory. */
bool planned_find_hazards(const struct planned_scene *planned, int64_t tick,
                          struct hazards *hazards);

/* Names the first, and says how many there are. The text is empty if there are none. */
struct problem hazards_warning(const struct scene *scene, const struct hazards *hazards);

const struct orders_so_far *planned_unit_at(const struct planned_unit *unit, int64_t tick);

/* The one of its own that a unit is on at a tick; NULL for a marker. */
const struct route *planned_route(const struct planned_scene *planned, int unit, int64_t tick);

/* When the unit is at its start, which a head start puts before time 0. */
double route_sets_out(const struct route *route);

/* Of the first ship. */
const struct plan *planned_first_plan(const struct planned_scene *planned);

/* A marker is at rest, facing north. So is a unit that has sunk, as it lay then. */
keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds);

/* The same, by the orders up to that tick alone. */
keel_motion planned_forecast(const struct planned_scene *planned, int unit, int64_t tick,
                             double seconds);

/* An id, or NO_UNIT. */
int planned_engaged(const struct planned_scene *planned, int unit, int64_t tick);

bool planned_is_sunk(const struct planned_scene *planned, int unit, int64_t tick);

/* A unit as a gun sees it on that tick. */
keel_target planned_target(const struct planned_scene *planned, int unit, int64_t tick);

/* The tick by which the last order has been given, and every ship has first reached the end of its
 * last route or has stopped. May be far more than fits an integer. */
double planned_last_tick(const struct planned_scene *planned);

/* The ticks of the whole voyage. One that repeats, or has no route, doubles until it holds `tick`.
 */
int64_t voyage_length(const struct planned_scene *planned, int64_t tick);

#endif
