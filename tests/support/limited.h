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

static inline keel_limited *limited_soundly(const keel_cubic *curves, size_t count,
                                            keel_turn_options options) {
    keel_limited *limited = NULL;
    assert_ok(keel_limit_turns(curves, count, options, &limited));
    require(limited->count > 0 && joins_up(limited->curves, limited->count), "there is a gap");
    check_limited_ends(curves, count, options, limited);
    assert_true(limited->radius >= options.radius);
    assert_near(sharpest_corner(limited->curves, limited->count, options.closed), 0, 1e-3);
    assert_near(greatest_curvature(limited->curves, limited->count) * limited->radius, 0, 1.01);
    return limited;
}

#endif
