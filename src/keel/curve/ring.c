/* Closing a stroke or curves into a ring. */
#include <keel/ring.h>

#include "../core/ends.h"

/* As shares of the stroke's length: the longest overshoot, and how near its start it must come. */
static const double LONGEST_OVERSHOOT = 0.25;
static const double WIDEST_PASS = 0.05;

/* A stroke that comes back beside its start gets this many times the offset to cross over in. */
static const double RUN_IN = 3;

/* Where the end of a stroke comes nearest to its start. */
struct ring_pass {
    size_t segment;
    double gap;
};

static struct ring_pass nearest_pass(const vec3s *stroke, size_t count, double reach) {
    const struct xz start = xz_of(stroke[0]);
    struct ring_pass best = {count - 1, ground_distance(stroke[0], stroke[count - 1])};
    for (size_t i = count - 1; i > 0 && reach > 0; i--) {
        const struct xz later = xz_of(stroke[i]);
        const double step = ground_distance(stroke[i], stroke[i - 1]);
        const struct xz earlier =
            step > reach ? xz_mix(later, xz_of(stroke[i - 1]), reach / step) : xz_of(stroke[i - 1]);
        const double gap = sqrt(xz_segment_distance2(start, later, earlier));
        if (gap < best.gap) {
            best = (struct ring_pass){i - 1, gap};
        }
        reach -= step;
    }
    return best;
}

/* How far beside its start a stroke that stops `gap` short would pass, if it went straight on. */
static double miss_if_continued(const vec3s *stroke, size_t count, double gap) {
    const vec3s end = stroke[count - 1];
    size_t from = count - 2;
    while (from > 0 && ground_distance(stroke[from], end) < gap) {
        from--;
    }
    const double cross = xz_cross(xz_between(stroke[from], end), xz_between(end, stroke[0]));
    return gap > 0 ? fabs(cross) / ground_distance(stroke[from], end) : 0;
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
    const double length = ground_length(stroke, count);
    const struct ring_pass pass = nearest_pass(stroke, count, LONGEST_OVERSHOOT * length);
    if (pass.gap > WIDEST_PASS * length) {
        return KEEL_OK;
    }
    const double aside =
        pass.segment == count - 1 ? miss_if_continued(stroke, count, pass.gap) : pass.gap;
    size_t last = pass.segment;
    while (last > 2 && ground_distance(stroke[last], stroke[0]) < RUN_IN * aside) {
        last--;
    }
    *lap_count = last + 1;
    return KEEL_OK;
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
        const struct xyz onward = end_tangent((const vec3s *)curves, 4 * count, true);
        const struct xyz inward = end_tangent((const vec3s *)curves, 4 * count, false);
        *closing = (keel_cubic){{from, closing_handle(from, onward, to),
                                 closing_handle(to, xyz_scale(inward, -1), from), to}};
    }
    return status;
}

/* On a ring of a thousand waypoints every step is within SEAM_GAP. So a gap must also be small
 * beside the steps on either side of it: at most this share. */
static const double SEAM_GAP_OF_STEP = 0.25;

/* Steps that measure a cubic's length to about 0.1%. */
enum { LENGTH_STEPS = 16 };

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
        turn_seam_handle(curves, false, direction_of(ends.start_heading));
    }
    if (ends.headed && meet) {
        turn_seam_handle(last, true, direction_of(ends.start_heading));
    }
    return meet ? KEEL_OK : keel_closing_curve(curves, (*count)++, last + 1);
}
