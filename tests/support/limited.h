/* keel_limit_turns, with a check of everything that it promises of any route. */
#ifndef TESTS_LIMITED_H
#define TESTS_LIMITED_H

#include "check.h"
#include "turning.h"

static inline void check_limited_ends(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, const keel_limited *limited) {
    const vec3s end = options.closed ? curves[0].control[0] : curves[count - 1].control[3];
    require(same_point(limited->curves[0].control[0], curves[0].control[0]), "the start moved");
    require(same_point(limited->curves[limited->count - 1].control[3], end), "the end moved");
    const struct precise out = end_direction(limited->curves, false);
    if (options.has_start_heading && !options.closed && reference_norm(out) > 0) {
        const double yaw = options.start_heading * M_PI / 180;
        assert_near(corner_between(out, (struct precise){sin(yaw), 0, cos(yaw)}), 0, 1e-3);
    }
}

/* Sails one tick across each joint, and at a thousand other places. A
 * joint may kink by the rounding of a handle, which tells only where floats are centimetres apart.
 */
static inline void check_sailing(const keel_limited *limited) {
    const double tick = 12.0 / 120;
    keel_route *route = NULL;
    assert_ok(keel_route_create(limited->curves, limited->count, &route));
    const double length = keel_route_length(route);
    const double rounding = fabsf(limited->curves[0].control[0].x) > 1e5 ? 5e-4 : 3e-7;
    enum { PLACES = 1000 };
    for (size_t i = 0; i < limited->count + PLACES; i++) {
        const double from = i < limited->count ? keel_route_curve_start(route, i) - tick / 2
                                               : length * (double)(i - limited->count) / PLACES;
        keel_pose poses[2];
        assert_ok(keel_route_follow(route, (double[]){from, from + tick}, 2, poses));
        assert_near(heading_turn(poses[0].heading, poses[1].heading), 0,
                    1.01 * tick / limited->radius + rounding);
    }
    keel_route_destroy(route);
}

static inline keel_limited *limited_soundly(const keel_cubic *curves, size_t count,
                                            keel_turn_options options) {
    keel_limited *limited = NULL;
    assert_ok(keel_limit_turns(curves, count, options, &limited));
    require(limited->count > 0 && joins_up(limited->curves, limited->count), "there is a gap");
    check_limited_ends(curves, count, options, limited);
    assert_true(limited->radius >= options.radius);
    assert_near(sharpest_corner(limited->curves, limited->count, options.closed), 0, 1e-3);
    assert_near(greatest_curvature(limited->curves, limited->count) * limited->radius, 0, 1.01);
    check_sailing(limited);
    return limited;
}

#endif
