/* Passages for tests, each with the route that it sails. */
#ifndef TESTS_PASSAGES_H
#define TESTS_PASSAGES_H

#include "check.h"

struct sailed {
    keel_route *route;
    keel_passage *passage;
    keel_sailing sailing;
    double length;
};

static inline struct sailed sail(keel_route *route, keel_sailing sailing) {
    struct sailed made = {route, NULL, sailing, keel_route_length(route)};
    assert_ok(keel_passage_create(route, sailing, &made.passage));
    return made;
}

static inline void scuttle(struct sailed sailed) {
    keel_passage_destroy(sailed.passage);
    keel_route_destroy(sailed.route);
}

static inline keel_route *route_through(const vec3s *points, size_t count, bool closed) {
    keel_plan_options options = keel_plan_default();
    options.mode = KEEL_MODE_WAYPOINTS;
    options.closed = closed;
    keel_route *route = NULL;
    assert_ok(keel_route_plan(points, count, options, &route));
    return route;
}

static inline keel_route *line_route(vec3s from, vec3s to) {
    return route_through((vec3s[]){from, to}, 2, false);
}

static inline struct sailed sail_east(double length, keel_sailing sailing) {
    return sail(line_route(ground(0, 0), ground(length, 0)), sailing);
}

/* Three to six waypoints, within `reach` of the origin. */
static inline keel_route *random_route(uint64_t *seed, double reach, double height, bool closed) {
    vec3s points[6];
    const size_t count = 3 + random_below(seed, 4);
    for (size_t i = 0; i < count; i++) {
        points[i] = random_point(seed, reach, height);
    }
    return route_through(points, count, closed);
}

static inline double sometimes(uint64_t *seed, double low, double high) {
    return random_below(seed, 2) ? random_between(seed, low, high) : 0;
}

static inline keel_sailing random_sailing(uint64_t *seed, double speed) {
    keel_sailing sailing = {.speed = speed};
    sailing.acceleration = speed * speed * sometimes(seed, 0.001, 0.05);
    sailing.start_speed = speed * sometimes(seed, 0, 3);
    sailing.head_start = sometimes(seed, 0, 600) / speed;
    sailing.at_end = (keel_ending)random_below(seed, 3);
    sailing.turn_radius = sometimes(seed, 2, 30);
    return sailing;
}

static inline keel_motion motion_at(struct sailed sailed, double time) {
    keel_motion motion;
    assert_ok(keel_passage_at(sailed.passage, time, &motion));
    return motion;
}

static inline double ground_gap(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

#endif
