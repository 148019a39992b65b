/* Holding routes to a turning radius and to a rudder, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include "turn_search.h"

/* The same, but a ring keeps its start heading too. */
keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, struct turn_extras extras,
                                      keel_limited **limited);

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
};

struct rudder keel_internal_rudder(double radius, double rudder_length);

/* Near the track, and with its two ends. `from` is at its start, or NULL to set off in any way. */
keel_status keel_internal_steer_track(const struct rudder *rudder, struct track track, bool is_ring,
                                      const struct helm *from, struct turn_extras extras,
                                      keel_route **route);

/* Choice 0 is the shortest, and past the last *route is NULL. A move first sails on for `run`. */
keel_status keel_internal_steer_turn(const struct rudder *rudder, const struct helm *from,
                                     const struct helm *to, size_t choice, keel_route **route);
keel_status keel_internal_steer_move(const struct rudder *rudder, const struct helm *from,
                                     vec3s goal, double run, size_t choice, keel_route **route);

/* One for each curve of such a route, which it follows to within its stated error. */
void keel_internal_knot_cubics(const keel_route *route, keel_cubic *curves);

#endif
