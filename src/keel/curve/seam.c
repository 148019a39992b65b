#include "seam.h"

#include <keel/ring.h>

/* On a ring of a thousand waypoints every step is within SEAM_GAP. So a gap must also be small
 * beside the steps on either side of it: at most this share. */
static const double SEAM_GAP_OF_STEP = 0.25;

/* Steps that measure a cubic's length to about 0.1%. */
enum { LENGTH_STEPS = 16 };

static double span_between(vec3s a, vec3s b) {
    return xyz_length(xyz_between(a, b));
}

size_t keel_internal_ring_count(const vec3s *waypoints, size_t count) {
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        length += span_between(waypoints[i - 1], waypoints[i]);
    }
    count -= same_point(waypoints[0], waypoints[count - 1]);
    size_t last = count - 1;
    double widest = 0;
    for (; last > 1; last--) {
        const double gap = span_between(waypoints[0], waypoints[last]);
        widest = larger(widest, gap);
        if (gap > SEAM_GAP * length) {
            break;
        }
        if (widest <= SEAM_GAP_OF_STEP * span_between(waypoints[last - 1], waypoints[last])) {
            count = last;
        }
    }
    return count;
}

static double rough_length(const keel_cubic *curve) {
    double length = 0;
    for (int i = 0; i < LENGTH_STEPS; i++) {
        const double t = (i + 0.5) / LENGTH_STEPS;
        length += xyz_length(keel_internal_bezier(curve->control, 4, t).derivative) / LENGTH_STEPS;
    }
    return length;
}

static bool curve_ends_meet(const keel_cubic *curves, size_t count) {
    const double gap = span_between(curves[0].control[0], curves[count - 1].control[3]);
    if (gap > SEAM_GAP_OF_STEP * rough_length(&curves[count - 1])) {
        return false;
    }
    double length = 0;
    for (size_t i = 0; i < count && gap > SEAM_GAP * length; i++) {
        length += rough_length(&curves[i]);
    }
    return gap <= SEAM_GAP * length;
}

/* The handle moves with the end, and comes into line with the first if it nearly is. */
static void move_end_to_start(keel_cubic *last, const keel_cubic *first) {
    const struct xyz out = xyz_between(first->control[0], first->control[1]);
    struct xyz in = xyz_between(last->control[2], last->control[3]);
    if (xyz_length(out) > 0) {
        const struct xyz aligned = xyz_scale(out, xyz_length(in) / xyz_length(out));
        in = xyz_length(xyz_sub(aligned, in)) <= SEAM_RADIANS * xyz_length(in) ? aligned : in;
    }
    last->control[3] = first->control[0];
    last->control[2] = handle_tip(last->control[3], in, -1);
}

/* A very short handle would turn the unit almost on the spot. */
static void turn_seam_handle(keel_cubic *curve, bool at_end, struct xz direction) {
    const double handle =
        span_between(curve->control[at_end ? 2 : 0], curve->control[at_end ? 3 : 1]);
    aim_handle(curve, at_end, direction, larger(handle, rough_length(curve) / 4));
}

keel_status keel_internal_close_curves(keel_cubic *curves, size_t *count, struct ends ends) {
    keel_cubic *last = &curves[*count - 1];
    const bool meet = curve_ends_meet(curves, *count);
    if (meet && !same_point(curves[0].control[0], last->control[3])) {
        move_end_to_start(last, curves);
    }
    if (ends.headed) {
        turn_seam_handle(curves, false, start_direction(ends));
    }
    if (ends.headed && meet) {
        turn_seam_handle(last, true, start_direction(ends));
    }
    return meet ? KEEL_OK : keel_closing_curve(curves, (*count)++, last + 1);
}
