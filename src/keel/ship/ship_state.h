/* A unit, whether it is a fleet's or on its own, and the changes that orders make to it. */
#ifndef KEEL_SHIP_STATE_H
#define KEEL_SHIP_STATE_H

#include <keel/fleet.h>
#include <keel/ship.h>

#include "../guns/armament.h"

/* What a change has done to a ship's place in line, until the line has been settled. */
enum standing {
    STANDING_KEPT,
    STANDING_SHIFTED, /* its station has moved along the same track, or it now leads */
    STANDING_JOINING,
    STANDING_PLACED,
    STANDING_SETTLED /* for a leader whose line needs nothing more */
};

struct keel_ship {
    keel_passage passage;
    struct armament *armament;
    keel_battery batteries[KEEL_MAX_MOUNTS];
    keel_course course;
    const keel_land *land;

    keel_ship *ahead, *astern; /* in line */
    double gap;
    double placed_at; /* when an order last put it somewhere, or below 0 */
    bool is_driven;   /* by the game */

    bool is_listed, is_changing; /* in one call's list of units; in its change */
    enum standing standing;
    struct ship_history *history; /* for one on its own; see ships.c */
};

struct undo {
    keel_ship *ship;
    keel_ship before;
};

/* One call's work. Whole lines are noted before they are touched, so that it can all be undone. */
struct change {
    double time;
    uint32_t route_count; /* numbered so far */
    struct undo *undos;
    size_t count, capacity;
};

keel_status keel_internal_check_course(const keel_course *course);

/* `other` is the leader to follow. It is for routes, stops, speeds and follows; a sink only takes
 * the ship out of its line. The change is then to be settled. */
keel_status keel_internal_order(struct change *change, keel_ship *ship, const keel_order *order,
                                keel_ship *other, bool is_queued);

/* They become one line, in the order given. */
keel_status keel_internal_form_line(struct change *change, keel_ship **ships, size_t count,
                                    double gap);

keel_status keel_internal_preview(const keel_ship *ship, double time, const keel_order *order,
                                  bool is_queued, keel_plan **plan);

/* Gives every ship of each line that was touched its new passage. */
keel_status keel_internal_settle(struct change *change);

/* Keeps the change, or else puts everything back. */
void keel_internal_end_change(struct change *change, bool keeps);

/* The rest is between orders.c, lines.c and stations.c. */

static inline keel_ship *head_of_line(keel_ship *ship) {
    while (ship->ahead) {
        ship = ship->ahead;
    }
    return ship;
}

static inline size_t ships_in_line(const keel_ship *leader) {
    size_t count = 1;
    for (const keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        count++;
    }
    return count;
}

static inline double length_of_line(const keel_ship *leader) {
    double length = 0;
    for (const keel_ship *ship = leader->astern; ship; ship = ship->astern) {
        length += ship->gap;
    }
    return length;
}

static inline struct handling handling_of(const keel_course *course) {
    const double radius = course->plan.turn_radius;
    return (struct handling){course->sailing.speed,
                             course->sailing.acceleration,
                             course->turn_acceleration,
                             radius,
                             radius > 0 ? course->rudder_length : 0,
                             course->clearance};
}

/* A leader's new track, and how it lies on the old. */
struct lead {
    struct ship_track *track; /* which is handed over */
    double shift;             /* from an old place to the new one */
    double kept_to;           /* up to this new place, the two tracks are one */
    struct pace pace;         /* the leader's */
    double head_start;
    struct schedule *schedule; /* handed over too; NULL for the quickest */
    bool only_adds;            /* to the old track's end */
};

/* Settles a leader and its line. */
keel_status keel_internal_lead(const struct change *change, keel_ship *leader, struct lead lead);

/* For a ship that has come to lead, or to be followed: it gets a track that is all its own. */
keel_status keel_internal_take_lead(const struct change *change, keel_ship *ship);

/* The oldest place that a leader's line has any use for. */
double keel_internal_rearmost_place(const keel_ship *leader, double time);

/* Whether no two ships of its line come within `distance`, as their leader sails those places. */
bool keel_internal_line_clears_itself(const keel_ship *leader, const struct ship_track *track,
                                      keel_stretch places, double distance);

/* In a longer line, a ship that joins looks out only for land. */
enum { MAX_SHIPS_WATCHED = 32 };

/* Metres: the radius of a turn that keel makes for a ship that has none, and the room that it
 * leaves between ships once it has to choose. */
#define FREE_RADIUS 10.0
#define SEA_ROOM (KEEL_COLLISION_DISTANCE + 2)

/* The followers of a leader that has its new passage. */
keel_status keel_internal_keep_stations(const struct change *change, const keel_ship *leader,
                                        const struct lead *lead, bool is_retimed);

/* Takes over a route that was made with that status. */
static inline keel_status way_along(keel_status status, keel_route *route, struct way **way) {
    *way = status == KEEL_OK ? keel_internal_new_way(route, NULL, 0) : NULL;
    keel_route_destroy(route);
    return status == KEEL_OK && !*way ? KEEL_ERROR_NO_MEMORY : status;
}

/* A hazard_taker that adds up seconds, and one more for each hazard. */
static inline void add_danger(void *taker, keel_stretch times) {
    *(double *)taker += times.to - times.from + 1;
}

#endif
