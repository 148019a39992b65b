#include <keel/ring.h>

#include "ends.h"
#include "polyline.h"

/* As shares of the stroke's length: the longest overshoot, and how near its start it must come. */
static const double LONGEST_OVERSHOOT = 0.25;
static const double WIDEST_PASS = 0.05;

/* Where the end of a stroke comes nearest to its start. */
struct pass {
    size_t segment;
    double gap;
};

static struct pass nearest_pass(const vec3s *stroke, size_t count, double reach) {
    const struct xz start = xz_of(stroke[0]);
    struct pass best = {count - 1, sqrt(xz_distance2(start, xz_of(stroke[count - 1])))};
    for (size_t i = count - 1; i > 0 && reach > 0; i--) {
        const struct xz later = xz_of(stroke[i]);
        const double step = sqrt(xz_distance2(later, xz_of(stroke[i - 1])));
        const struct xz earlier =
            step > reach ? xz_mix(later, xz_of(stroke[i - 1]), reach / step) : xz_of(stroke[i - 1]);
        const double gap = sqrt(xz_distance2(start, xz_nearest(start, later, earlier)));
        if (gap < best.gap) {
            best = (struct pass){i - 1, gap};
        }
        reach -= step;
    }
    return best;
}

keel_status keel_lap_count(const vec3s *stroke, size_t count, size_t *lap_count) {
    if (!lap_count) {
        return KEEL_ERROR_ARGUMENT;
    }
    *lap_count = count;
    const keel_status status = keel_internal_check_points(stroke, count);
    if (status != KEEL_OK || count < 3) {
        return status;
    }
    const double length = keel_internal_ground_length(stroke, 0, count - 1);
    const struct pass pass = nearest_pass(stroke, count, LONGEST_OVERSHOOT * length);
    if (pass.segment == count - 1 || pass.gap > WIDEST_PASS * length) {
        return KEEL_OK;
    }
    /* A stroke that passes beside its start needs room to come across to it. */
    size_t last = pass.segment;
    while (last > 2 && sqrt(xz_distance2(xz_of(stroke[last]), xz_of(stroke[0]))) < 3 * pass.gap &&
           xz_distance2(xz_of(stroke[last - 1]), xz_of(stroke[0])) < 36 * pass.gap * pass.gap) {
        last--;
    }
    *lap_count = last + 1;
    return KEEL_OK;
}

/* The unit direction out of one end of the curves, and away from them; zero if they are a point. */
static struct xyz outwards(const keel_cubic *curves, size_t count, bool at_end) {
    const vec3s end = at_end ? curves[count - 1].control[3] : curves[0].control[0];
    for (size_t i = 0; i < 4 * count; i++) {
        const size_t at = at_end ? 4 * count - 1 - i : i;
        const struct xyz out = xyz_between(curves[at / 4].control[at % 4], end);
        if (xyz_length(out) > 0) {
            return xyz_scale(out, 1 / xyz_length(out));
        }
    }
    return (struct xyz){0, 0, 0};
}

/* A cubic follows a circle's arc when its handles are chord / (3 cos²(a / 2)) long, where a is
 * their angle to the chord. That has no bound as a nears 180°, so it is held to the chord. */
static vec3s closing_handle(vec3s from, struct xyz direction, vec3s to) {
    const struct xyz chord = xyz_between(from, to);
    const double length = xyz_length(chord);
    const double along = chord.x * direction.x + chord.y * direction.y + chord.z * direction.z;
    const double cosine = length > 0 ? along / length : 1;
    return handle_tip(from, direction, length / larger(1.5 * (1 + cosine), 1));
}

keel_status keel_closing_curve(const keel_cubic *curves, size_t count, keel_cubic *closing) {
    if (count == 0 || !closing) {
        return KEEL_ERROR_ARGUMENT;
    }
    const keel_status status = keel_internal_check_cubics(curves, count);
    if (status == KEEL_OK) {
        const vec3s from = curves[count - 1].control[3];
        const vec3s to = curves[0].control[0];
        *closing = (keel_cubic){{from, closing_handle(from, outwards(curves, count, true), to),
                                 closing_handle(to, outwards(curves, count, false), from), to}};
    }
    return status;
}
