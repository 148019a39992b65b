/* One Bézier of any degree. */
#include <keel/bezier.h>
#include <keel/turn.h>

#include "../core/plane.h"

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

/* A Bézier of any degree as cubics. Each has the curve's own point and derivative at both its ends,
 * so they join smoothly, and its error falls sixteenfold with each halving. */

enum { CHECKS = 7, MAX_CUBIC_HALVINGS = 24, DEGREES_PER_STRETCH = 4 };

/* The error between the places checked is a little more than at them. */
static const double CHECKED_SHARE = 0.8;

struct conversion {
    const vec3s *control;
    size_t count;
    double tolerance;
    keel_cubic *curves;
    size_t capacity, made;
};

static bool follows(const struct conversion *job, const keel_cubic *cubic, double from, double to) {
    for (int i = 1; i <= CHECKS; i++) {
        const double share = i / (CHECKS + 1.0);
        const struct xyz error = xyz_sub(
            keel_internal_bezier(cubic->control, 4, share).point,
            keel_internal_bezier(job->control, job->count, from + (to - from) * share).point);
        if (xyz_length(error) > CHECKED_SHARE * job->tolerance) {
            return false;
        }
    }
    return true;
}

static void convert(struct conversion *job, double from, double to, int depth) {
    const keel_cubic cubic = bezier_part(job->control, job->count, from, to);
    if (job->count > 4 && depth < MAX_CUBIC_HALVINGS && !follows(job, &cubic, from, to)) {
        convert(job, from, (from + to) / 2, depth + 1);
        convert(job, (from + to) / 2, to, depth + 1);
        return;
    }
    if (job->made < job->capacity) {
        job->curves[job->made] = cubic;
    }
    job->made++;
}

keel_status keel_bezier_to_cubics(const vec3s *control, size_t count, double tolerance,
                                  keel_cubic *curves, size_t capacity, size_t *curve_count) {
    if (!isfinite(tolerance)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (count == 0 || tolerance <= 0 || !curve_count || (capacity > 0 && !curves)) {
        return KEEL_ERROR_ARGUMENT;
    }
    const keel_status status = keel_internal_check_points(control, count);
    if (status != KEEL_OK) {
        return status;
    }
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        reach = larger(reach, xyz_length(xyz_of(control[i])));
    }
    struct conversion job = {control, count, larger(tolerance, 4 * float_step(reach)), curves,
                             capacity};
    /* Short enough that no wiggle of the curve fits between two checks. */
    const size_t stretches = (count + DEGREES_PER_STRETCH - 1) / DEGREES_PER_STRETCH;
    for (size_t i = 0; i < stretches; i++) {
        convert(&job, (double)i / (double)stretches, (double)(i + 1) / (double)stretches, 0);
    }
    *curve_count = job.made;
    return KEEL_OK;
}
