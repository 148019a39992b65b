/* What a fleet holds. A unit has the same index in two arrays: all that it is, and the little of
 * that which a step reads, which follows from the first and the clock. */
#ifndef KEEL_FLEET_STATE_H
#define KEEL_FLEET_STATE_H

#include "../ship/ship_state.h"

/* It is a multiple of every usual frame rate. */
#define CLOCK_COUNTS_PER_SECOND 705600000.0
#define LAST_CLOCK_COUNT ((uint64_t)400 * 366 * 86400 * 705600000)

struct member {
    keel_ship ship;
    keel_unit engaged;
    bool has_arrived;     /* and a step has said so */
    size_t waypoint_room; /* its share of the room for a step's events */
};

/* One run of a schedule, on one piece of a route. While the unit is well inside both, these give
 * the very bits that its passage would. */
struct cursor {
    double good_until; /* infinite at rest */
    struct run run;
    double start, low, high; /* the spot's start, and the distances that it is good between */
    double back_from;        /* the route's length if it is sailed backwards, or else 0 */
    struct piece piece;
};

struct slot {
    keel_motion motion;
    uint32_t generation; /* odd while it has a unit; the high half of that unit's id */
    bool may_jump;
    double top_speed;
    double fires_from, reports_from; /* no salvo, and no other event, comes before these */
    struct cursor cursor;
};

/* One block, which begins with the salvos. */
struct event_room {
    keel_salvo *salvos;
    keel_waypoint_passed *waypoints;
    keel_arrival *arrivals;
    size_t salvos_room, waypoints_room, arrivals_room;
};

struct keel_fleet {
    const keel_land *land;
    uint64_t clock;
    double time, last_step;
    uint32_t route_count;

    struct member *members;
    struct slot *slots;
    size_t count, capacity; /* of slots, in use or not */
    size_t first_free;      /* none before it is */
    struct armament *broadsides;

    bool guns_are_woken; /* some unit's passage has changed since the last step */
    size_t mount_count, waypoint_room;
    keel_events events;
    struct event_room room;
    struct event_room outgrown; /* kept until the next step, if the events are in it */
};

static inline struct slot vacant_slot(uint32_t generation) {
    return (struct slot){.generation = generation,
                         .fires_from = HUGE_VAL,
                         .reports_from = HUGE_VAL,
                         .cursor.good_until = HUGE_VAL};
}

static inline bool has_unit(const struct slot *slot) {
    return slot->generation % 2;
}

static inline keel_unit unit_in(const keel_fleet *fleet, size_t index) {
    return (keel_unit)fleet->slots[index].generation << 32 | index;
}

/* The fleet's count if there is no such unit. */
static inline size_t index_of_unit(const keel_fleet *fleet, keel_unit unit) {
    const size_t index = (size_t)(unit & UINT32_MAX);
    return index < fleet->count && fleet->slots[index].generation == unit >> 32 && unit >> 32 & 1
               ? index
               : fleet->count;
}

static inline size_t index_of_ship(const keel_fleet *fleet, const keel_ship *ship) {
    return (size_t)((const struct member *)ship - fleet->members);
}

/* Makes room for that many slots, and for the events of so many more mounts and waypoints. */
keel_status keel_internal_reserve_fleet(keel_fleet *fleet, size_t slots, size_t mounts,
                                        size_t waypoints);

/* The most waypoints that a step lists for a ship. */
size_t keel_internal_waypoint_room(const keel_ship *ship);

/* Works a unit's slot out afresh, after its passage has changed. */
void keel_internal_refresh_unit(keel_fleet *fleet, size_t index);

/* Its target is NULL if it has none. */
struct engagement keel_internal_engagement(const keel_fleet *fleet, size_t index);

#endif
