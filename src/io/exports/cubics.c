#include "cubics.h"

#include <cglm/struct/vec3.h>

static const double TOLERANCE = 0.5e-4;

static bool is_one_bezier(const struct plan *plan) {
    return plan_curve_count(plan) == 1 && plan_curve(plan, 0).count != 4;
}

void cubics_of(const struct plan *plan, struct cubics *cubics) {
    cubics->plan = plan;
    cubics->count = plan->length > 0 ? plan_curve_count(plan) : 0;
    if (cubics->count > 0 && is_one_bezier(plan)) {
        const struct curve curve = plan_curve(plan, 0);
        keel_bezier_to_cubics(curve.control, curve.count, TOLERANCE * plan->length, cubics->pieces,
                              MAX_PIECES, &cubics->count);
        cubics->count = cubics->count < MAX_PIECES ? cubics->count : MAX_PIECES;
    }
}

keel_cubic cubic_at(const struct cubics *cubics, size_t index) {
    if (is_one_bezier(cubics->plan)) {
        return cubics->pieces[index];
    }
    const vec3s *control = plan_curve(cubics->plan, index).control;
    return (keel_cubic){{control[0], control[1], control[2], control[3]}};
}

struct knot knot_at(const struct cubics *cubics, size_t index) {
    struct knot knot = {plan_pose(cubics->plan, 0).position};
    const bool wraps = cubics->plan->closed && cubics->count > 0;
    if (index > 0 || wraps) {
        const keel_cubic arriving = cubic_at(cubics, (index > 0 ? index : cubics->count) - 1);
        knot.position = arriving.control[3];
        knot.in = glms_vec3_sub(arriving.control[2], arriving.control[3]);
    }
    if (index < cubics->count || wraps) {
        const keel_cubic leaving = cubic_at(cubics, index < cubics->count ? index : 0);
        knot.position = leaving.control[0];
        knot.out = glms_vec3_sub(leaving.control[1], leaving.control[0]);
    }
    return knot;
}
