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
    keel_passage *passage; /* NULL in line */
    keel_plan *owned_plan; /* or NULL */
    keel_pose start;       /* and its pose for good, on a route of no length */
    struct braking stop;
};

struct keel_ship {
    struct stint *stints;
    size_t stint_count, stint_capacity;
    const keel_land *land;
    keel_ship *leader;
    double gap;

    double memory, forgotten_before;
    double track_kept;   /* behind it, for its farthest follower */
    size_t pinned_count; /* the first stints, which a ship that has left its line may be on */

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

const struct stint *keel_internal_stint(const keel_ship *ship, double time);
struct headway keel_internal_headway(const keel_ship *ship, double now, double time);

/* KEEL_OK if the ship, and each ship ahead of it, remembers that time. */
keel_status keel_internal_check_time(const keel_ship *ship, double time);

#endif
