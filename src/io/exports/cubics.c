#include "cubics.h"

enum { MAX_PIECES = 4096, PROBES = 8 };

/* Half of what is promised, for the places between the probes. */
static const double TOLERANCE = 0.5e-4;

static bool is_one_bezier(const struct plan *plan) {
    return plan_curve_count(plan) == 1 && plan_curve(plan, 0).count != 4;
}

static vec3s moved(vec3s from, vec3s along, double share) {
    return (vec3s){{(float)(from.x + along.x * share), (float)(from.y + along.y * share),
                    (float)(from.z + along.z * share)}};
}

/* The cubic with the Bézier's position and derivative at both ends of a stretch of t. It is exact
 * up to degree 3, and beyond that its error falls 16-fold each time the stretch is halved. */
static keel_cubic piece_of(struct curve curve, size_t index, size_t count) {
    keel_cubic cubic = {0};
    vec3s derivatives[2] = {0};
    for (size_t end = 0; end < 2; end++) {
        const double t = (double)(index + end) / (double)count;
        keel_bezier_point(curve.control, curve.count, t, &cubic.control[3 * end]);
        keel_bezier_derivative(curve.control, curve.count, t, &derivatives[end]);
    }
    cubic.control[1] = moved(cubic.control[0], derivatives[0], 1 / (3.0 * (double)count));
    cubic.control[2] = moved(cubic.control[3], derivatives[1], -1 / (3.0 * (double)count));
    return cubic;
}

static double size_of(vec3s vector) {
    return hypot(hypot((double)vector.x, (double)vector.y), (double)vector.z);
}

static bool pieces_fit(struct curve curve, size_t count, double tolerance) {
    for (size_t i = 0; i < count; i++) {
        const keel_cubic cubic = piece_of(curve, i, count);
        for (int probe = 1; probe < PROBES; probe++) {
            const double share = (double)probe / PROBES;
            vec3s made = {0};
            vec3s given = {0};
            keel_bezier_point(cubic.control, 4, share, &made);
            keel_bezier_point(curve.control, curve.count, ((double)i + share) / (double)count,
                              &given);
            /* No count of pieces gets below the floats' own rounding. */
            if (size_of(moved(made, given, -1)) > fmax(tolerance, 2e-7 * size_of(given))) {
                return false;
            }
        }
    }
    return true;
}

struct cubics cubics_of(const struct plan *plan) {
    struct cubics cubics = {plan, plan->length > 0 ? plan_curve_count(plan) : 0};
    while (cubics.count > 0 && is_one_bezier(plan) && cubics.count < MAX_PIECES &&
           !pieces_fit(plan_curve(plan, 0), cubics.count, TOLERANCE * plan->length)) {
        cubics.count *= 2;
    }
    return cubics;
}

keel_cubic cubic_at(struct cubics cubics, size_t index) {
    if (is_one_bezier(cubics.plan)) {
        return piece_of(plan_curve(cubics.plan, 0), index, cubics.count);
    }
    const vec3s *control = plan_curve(cubics.plan, index).control;
    return (keel_cubic){{control[0], control[1], control[2], control[3]}};
}

struct knot knot_at(struct cubics cubics, size_t index) {
    struct knot knot = {plan_pose(cubics.plan, 0).position};
    const bool wraps = cubics.plan->closed && cubics.count > 0;
    if (index > 0 || wraps) {
        const keel_cubic arriving = cubic_at(cubics, (index > 0 ? index : cubics.count) - 1);
        knot.position = arriving.control[3];
        knot.in = moved(arriving.control[2], arriving.control[3], -1);
    }
    if (index < cubics.count || wraps) {
        const keel_cubic leaving = cubic_at(cubics, index < cubics.count ? index : 0);
        knot.position = leaving.control[0];
        knot.out = moved(leaving.control[1], leaving.control[0], -1);
    }
    return knot;
}
