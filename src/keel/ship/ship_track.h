/* A ship's past as stints, and where they put it.
 *
 * *Track* is metres sailed since the leader of the line set out, so that one number names the same
 * place for a whole line. A follower's track is its leader's, less the gap. Each call takes `now`,
 * and knows nothing of the orders after that. */
#ifndef KEEL_SHIP_TRACK_H
#define KEEL_SHIP_TRACK_H

#include <keel/ship.h>

#include "../passage/legs.h"

/* Speed falls evenly from `speed` to 0 over `length`. */
struct braking {
    double time; /* infinite if there is none */
    double track, speed, length, duration;
};

/* One route, or the time in line, from the order that began it until the next. */
struct stint {
    double time, track;
    double end_time, end_track; /* infinite until the next */
    keel_passage *passage;      /* NULL in line */
    keel_plan *owned_plan;      /* or NULL */
    keel_pose start;            /* and its pose for good, on a route of no length */
    struct braking stop;
};

struct keel_ship {
    struct stint *stints;
    size_t stint_count, stint_capacity;
    const keel_land *land;

    keel_ship *leader, *first_follower, *next_follower; /* the last has the same leader */
    double gap;
    double in_line_until; /* its first order or stop; minus infinity if it never was */
    double line_astern;   /* the track between it and the farthest follower that it has had */
    bool is_destroyed;    /* but kept, until its last follower is */

    double memory, forgotten_before, earliest_order;

    keel_mount mounts[KEEL_MAX_MOUNTS];
    keel_battery batteries[KEEL_MAX_MOUNTS];
    size_t mount_count;
};

struct headway {
    double track, speed;
    double top_speed;  /* from now on */
    double track_left; /* before it must be at rest; may be infinite */
    bool arrived;
};

static inline bool is_in_line(const keel_ship *ship, double time) {
    return time < ship->in_line_until;
}

const struct stint *keel_internal_stint(const keel_ship *ship, double time);
struct headway keel_internal_headway(const keel_ship *ship, double now, double time);

/* KEEL_OK if the ship, and each ship ahead of it, remembers that time. */
keel_status keel_internal_check_time(const keel_ship *ship, double time);

#endif
