/* Planning routes in tests, and plain measures of what comes out. */
#ifndef TESTS_PLANS_H
#define TESTS_PLANS_H

#include "check.h"
#include "turning.h"

static inline keel_plan *plan_of(const vec3s *points, size_t count, keel_plan_options options) {
    keel_plan *plan = NULL;
    assert_ok(keel_plan_create(points, count, options, &plan));
    return plan;
}

static inline keel_plan_options options_for(keel_mode mode, keel_tangents tangents) {
    keel_plan_options options = keel_plan_default();
    options.mode = mode;
    options.tangents = tangents;
    return options;
}

static inline keel_pose pose_at_share(const keel_plan *plan, double share) {
    keel_pose pose;
    assert_ok(keel_route_at(plan->route, share * keel_route_length(plan->route), &pose));
    return pose;
}

/* Degrees clockwise from +Z. */
static inline double yaw_of(double x, double z) {
    return atan2(x, z) * 180 / M_PI;
}

static inline double yaw_at_share(const keel_plan *plan, double share) {
    const vec3s heading = pose_at_share(plan, share).heading;
    return yaw_of(heading.x, heading.z);
}

static inline double yaw_between(double a, double b) {
    return fabs(remainder(a - b, 360));
}

/* The most that the heading changes over `share` of the route. */
static inline double sharpest_turn(const keel_plan *plan, double share) {
    double sharpest = 0;
    for (int i = 0; i <= 1000; i++) {
        const double from = (1 - share) * i / 1000;
        sharpest =
            fmax(sharpest, yaw_between(yaw_at_share(plan, from), yaw_at_share(plan, from + share)));
    }
    return sharpest;
}

#endif
