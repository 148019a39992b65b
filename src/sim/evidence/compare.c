#include "compare.h"

#include <cglm/struct/vec3.h>

keel_side tutorial_side(keel_pose ship, vec3s target) {
    const float normal_x = ship.position.x;
    const float normal_z = -ship.position.x * ship.heading.x / ship.heading.z;
    const float dot =
        normal_x * (target.x - ship.position.x) + normal_z * (target.z - ship.position.z);
    return dot < 0 ? KEEL_LEFT : KEEL_RIGHT;
}

keel_pose even_parameter_pose(const struct plan *plan, double share) {
    const size_t count = plan_curve_count(plan);
    if (count == 0) {
        return plan_pose(plan, 0);
    }
    const double steps = share * (double)count;
    const size_t index = steps < (double)count ? (size_t)steps : count - 1;
    const struct curve curve = plan_curve(plan, index);
    keel_pose pose =
        plan_pose(plan, keel_route_curve_start(plan->keel->route, index + (share >= 1)));
    vec3s d = {0};
    keel_bezier_point(curve.control, curve.count, steps - (double)index, &pose.position);
    keel_bezier_derivative(curve.control, curve.count, steps - (double)index, &d);
    const float speed = hypotf(hypotf(d.x, d.y), d.z);
    if (speed > 0) {
        pose.heading = (vec3s){{d.x / speed, d.y / speed, d.z / speed}};
    }
    return pose;
}

keel_pose even_parameter_twin(const struct plan *plan, keel_motion motion) {
    if (motion.coming_about || plan->length == 0) {
        return motion.pose;
    }
    keel_pose twin = even_parameter_pose(plan, motion.distance / plan->length);
    twin.heading = glms_vec3_scale(twin.heading, motion.returning ? -1 : 1);
    return twin;
}

bool is_picked(const struct plan *plan, size_t index) {
    for (size_t i = 0; i < plan->keel->waypoint_count; i++) {
        if (plan->keel->picks[i].index == index) {
            return true;
        }
    }
    return false;
}
