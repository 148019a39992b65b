#include <keel/bezier.h>

#include "../core/internal.h"

/* Each step mixes in one more point with its share of the Bernstein weights so far. Every value is
 * a convex combination, so there is no binomial to overflow, and the cost is linear in the degree.
 *
 * With A the curve over all points but the last, and D the curve over their differences,
 * B = A + t D and dB/dt = degree * D. */
struct bezier_sample keel_internal_bezier(const vec3s *control, size_t count, double t) {
    if (count == 1) {
        return (struct bezier_sample){.point = xyz_of(control[0])};
    }
    const size_t degree = count - 1;
    struct xyz head = xyz_of(control[0]);
    struct xyz difference = xyz_between(control[0], control[1]);
    double share = 1;
    for (size_t k = 1; k < degree; k++) {
        const double weight = share * t * (double)(degree - k);
        const double earlier = (double)k * (1 - t);
        const double rest = earlier / (earlier + weight);
        share = weight / (earlier + weight);
        head = xyz_step(xyz_scale(head, rest), xyz_of(control[k]), share);
        difference =
            xyz_step(xyz_scale(difference, rest), xyz_between(control[k], control[k + 1]), share);
    }
    return (struct bezier_sample){t < 1 ? xyz_step(head, difference, t) : xyz_of(control[degree]),
                                  xyz_scale(difference, (double)degree)};
}

static keel_status check_bezier(const vec3s *control, size_t count, double t, const vec3s *output) {
    if (count == 0 || !output) {
        return KEEL_ERROR_ARGUMENT;
    }
    return isfinite(t) ? keel_internal_check_points(control, count) : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_bezier_point(const vec3s *control, size_t count, double t, vec3s *point) {
    const keel_status status = check_bezier(control, count, t, point);
    if (status == KEEL_OK) {
        *point = xyz_rounded(keel_internal_bezier(control, count, clamped(t, 0, 1)).point);
    }
    return status;
}

keel_status keel_bezier_derivative(const vec3s *control, size_t count, double t,
                                   vec3s *derivative) {
    const keel_status status = check_bezier(control, count, t, derivative);
    if (status == KEEL_OK) {
        *derivative =
            xyz_rounded(keel_internal_bezier(control, count, clamped(t, 0, 1)).derivative);
    }
    return status;
}

keel_status keel_bezier_construction(const vec3s *control, size_t count, double t, vec3s *rows) {
    const keel_status status = check_bezier(control, count, t, rows);
    if (status != KEEL_OK) {
        return status;
    }
    const vec3s *above = control;
    for (size_t length = count - 1; length > 0; length--) {
        for (size_t i = 0; i < length; i++) {
            rows[i] = xyz_rounded(keel_internal_bezier(above + i, 2, clamped(t, 0, 1)).point);
        }
        above = rows;
        rows += length;
    }
    return KEEL_OK;
}
