#include "compare.h"

keel_side tutorial_side(keel_pose ship, vec3s target) {
    const float normal_x = ship.position.x;
    const float normal_z = -ship.position.x * ship.heading.x / ship.heading.z;
    const float dot =
        normal_x * (target.x - ship.position.x) + normal_z * (target.z - ship.position.z);
    return dot < 0 ? KEEL_LEFT : KEEL_RIGHT;
}

keel_pose even_parameter_pose(const struct plan *plan, double share) {
    if (plan->curve_count == 0) {
        return plan_pose(plan, 0);
    }
    const double steps = share * (double)plan->curve_count;
    const size_t index = steps < (double)plan->curve_count ? (size_t)steps : plan->curve_count - 1;
    const struct curve curve = plan_curve(plan, index);
    keel_pose pose = plan_pose(plan, keel_route_curve_start(plan->route, index + (share >= 1)));
    vec3s d = {0};
    keel_bezier_point(curve.control, curve.count, steps - (double)index, &pose.position);
    keel_bezier_derivative(curve.control, curve.count, steps - (double)index, &d);
    const float speed = hypotf(hypotf(d.x, d.y), d.z);
    if (speed > 0) {
        pose.heading = (vec3s){{d.x / speed, d.y / speed, d.z / speed}};
    }
    return pose;
}
