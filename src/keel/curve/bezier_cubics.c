/* A Bézier of any degree as cubics. Each has the curve's own point and derivative at both its ends,
 * so they join smoothly, and its error falls sixteenfold with each halving. */
#include <keel/turn.h>

#include "../core/plane.h"
#include "bezier_part.h"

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
