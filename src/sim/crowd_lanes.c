/* A follower at offset w(s) along the normal N of a route P(s) with curvature k has the velocity
 *
 *     d(P + w N)/ds = (1 - w k) T + w' N
 *
 * in units of its pace. It runs backwards on the inside of a turn where w k > 1, and races round
 * the outside. So the lane narrows until w k is at most INSIDE, or -w k at most OUTSIDE, and w' at
 * most TAPER. The speed is then below hypot(1 + OUTSIDE, TAPER) = 2.3, which leaves room under 3
 * for k being measured over stretches and not at points. At a corner the width is zero. */
#include "crowd_lanes.h"

#include "bend_scan.h"

#include <cglm/struct/vec3.h>

static const double INSIDE = 0.7, OUTSIDE = 1.2, TAPER = 0.5;

/* The widest offset, as a share of the size of the route's points. */
static const double SPREAD = 0.075;

/* Curvature is measured over stretches that turn by no more than this, in radians. */
static const float GENTLE_TURN = 0.01f;

enum { DEEPEST_HALVING = 20, PROBES_PER_CURVE = 8 };

struct lane_cell {
    struct crowd_lanes *lanes;
    size_t index;
};

static void narrow(float *widths, size_t cell, double width) {
    widths[cell] = (float)fmin(widths[cell], width);
    widths[cell + 1] = (float)fmin(widths[cell + 1], width);
}

static void narrow_for_turn(void *context, struct probe from, struct probe to) {
    const struct lane_cell *cell = context;
    const float turn = glms_vec3_distance(from.heading, to.heading);
    if (turn > GENTLE_TURN / 100) {
        const double radius = (to.distance - from.distance) / turn;
        const bool to_left = from.heading.x * to.heading.z > from.heading.z * to.heading.x;
        narrow(cell->lanes->widths[LANE_LEFT], cell->index, radius * (to_left ? INSIDE : OUTSIDE));
        narrow(cell->lanes->widths[LANE_RIGHT], cell->index, radius * (to_left ? OUTSIDE : INSIDE));
    }
}

/* Two laps each way, so that on a ring a narrow place is felt across the seam. */
static void taper(float *widths, float step, bool closed) {
    for (int lap = 0; lap < 2; lap++) {
        if (closed) {
            widths[0] = widths[LANE_CELLS] = fminf(widths[0], widths[LANE_CELLS]);
        }
        for (size_t i = 1; i <= LANE_CELLS; i++) {
            widths[i] = fminf(widths[i], widths[i - 1] + step);
        }
        for (size_t i = LANE_CELLS; i > 0; i--) {
            widths[i - 1] = fminf(widths[i - 1], widths[i] + step);
        }
    }
}

void crowd_lanes_lay(struct crowd_lanes *lanes, const keel_route *route, size_t curve_count,
                     double size, bool closed) {
    const double cell_length = keel_route_length(route) / LANE_CELLS;
    struct lane_cell cell = {lanes};
    const struct bend_scan scan = {route, GENTLE_TURN, DEEPEST_HALVING, narrow_for_turn, &cell};
    for (size_t i = 0; i <= LANE_CELLS; i++) {
        lanes->widths[LANE_LEFT][i] = lanes->widths[LANE_RIGHT][i] = (float)(SPREAD * size);
    }
    const size_t probes_per_cell = 1 + PROBES_PER_CURVE * curve_count / LANE_CELLS;
    const struct probe start = probe_at(route, 0);
    struct probe from = start;
    for (size_t i = 0; i < LANE_CELLS * probes_per_cell; i++) {
        const struct probe to =
            probe_at(route, cell_length * (double)(i + 1) / (double)probes_per_cell);
        cell.index = i / probes_per_cell;
        bend_scan_run(&scan, from, to);
        from = to;
    }
    const bool seam_is_corner =
        closed && glms_vec3_distance(from.heading, start.heading) > GENTLE_TURN;
    for (int side = LANE_LEFT; side <= LANE_RIGHT; side++) {
        if (seam_is_corner) {
            lanes->widths[side][0] = 0;
        }
        taper(lanes->widths[side], (float)(TAPER * cell_length), closed);
    }
    lanes->are_laid = true;
}
