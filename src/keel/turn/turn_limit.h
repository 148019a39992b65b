/* Holding routes to a turning radius and to a rudder, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include <keel/land.h>

#include "dubins.h"
#include "track.h"

struct turn_task {
    struct track track;
    struct turn_limit limit;
    bool closed;
    struct xz start_heading; /* unit, or zero if it is free */
    /* Limits a line that is a little off the start heading (see dubins.h). A plan holds the heading
     * along one, so it needs no limit. */
    double longest_line;
    const keel_land *land; /* for detours to keep clear of, where the curves do; or NULL */
    double clearance;
    double window; /* the width of the mean that will be taken of the result, if any */
    /* If not NULL, level poses beside the curves' own ends, to leave from and arrive at. */
    const keel_pose *start, *end;
};

static inline struct turn_limit limit_along(struct track track, double radius) {
    return keel_internal_turn_limit(radius, xz_reach((const vec3s *)track.curves, 4 * track.count));
}

/* As keel_limit_turns, but a ring keeps its start heading too. The caller frees limited->curves,
 * whatever this returns. */
keel_status keel_internal_limit_turns(const struct turn_task *task, keel_limited *limited);

/* A limited route may leave the given one, or join it again, at stations. They are set only near
 * what breaks the limit, so their number does not depend on the route's length. */

/* The route from the station before. */
enum link {
    LINK_LEGAL,
    LINK_BROKEN, /* too tight somewhere, or it has a corner or a gap */
    LINK_DISTANT /* legal and of any length, so it is always kept */
};

struct station {
    double at;
    double along; /* by straight lines between stations */
    vec3s position;
    enum link link;
    struct xz tangent; /* the route's own heading; zero if it has none */
    struct xz trend;   /* the way that it is going, seen over about a radius */
    double room;       /* to the land, if the task has any */
    double turn;       /* from the line that arrives to the one that leaves */
    double bends[2];   /* to the left and to the right, added up to here: see find_bends */
};

/* Takes the way in order, a stretch at a time. `detour` is NULL where the route is kept. */
typedef void stretch_taker(void *taker, const struct station *from, const struct station *to,
                           const struct turn_cubics *detour);

/* Hands over the cheapest way through the stations: along the route where it is legal, or by Dubins
 * paths. It hands over nothing if all the route is legal. False when out of memory. */
bool keel_internal_search_turns(const struct turn_task *task, stretch_taker *take, void *taker);

/* What a radius and a rudder length allow. rudder.c explains the last two. */
struct rudder {
    double radius;
    double rate; /* at which the curvature may change, by the metre */
    double base_radius, window;
};

/* How a ship is heading and turning. */
struct helm {
    keel_pose pose;
    double curvature;
    double own_radius; /* the ship's, where the turn is to be wider than that; or 0 */
};

struct rudder keel_internal_rudder(double radius, double rudder_length);

/* Near the task's track, and with its two ends. `from` is at its start, or NULL to set off in any
 * way. */
keel_status keel_internal_steer_track(const struct rudder *rudder, struct turn_task task,
                                      const struct helm *from, keel_route **route);

/* Choice 0 is the shortest, and past the last *route is NULL. A move first sails on for `run`. */
keel_status keel_internal_steer_turn(const struct rudder *rudder, const struct helm *from,
                                     const struct helm *to, size_t choice, keel_route **route);
keel_status keel_internal_steer_move(const struct rudder *rudder, const struct helm *from,
                                     vec3s goal, double run, size_t choice, keel_route **route);

/* One for each curve of such a route, which it follows to within its stated error. */
void keel_internal_knot_cubics(const keel_route *route, keel_cubic *curves);

#endif
