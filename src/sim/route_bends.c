#include "route_bends.h"

#include <cglm/struct/vec3.h>

/* Cuts a stretch of route into pieces that each turn only a little. */

struct probe {
    double distance;
    vec3s heading;
};

struct bend_scan {
    const keel_route *route;
    float most_turn; /* of a piece: the distance between its headings, which is about the radians */
    int deepest;     /* halvings, after which a piece is left as a corner */
    void (*visit)(void *context, struct probe from, struct probe to);
    void *context;
};

static struct probe probe_at(const keel_route *route, double distance) {
    keel_pose pose;
    keel_route_at(route, distance, &pose);
    return (struct probe){distance, pose.heading};
}

static void halve(const struct bend_scan *scan, struct probe from, struct probe to, int depth) {
    if (depth < scan->deepest && glms_vec3_distance(from.heading, to.heading) > scan->most_turn) {
        const struct probe middle = probe_at(scan->route, (from.distance + to.distance) / 2);
        halve(scan, from, middle, depth + 1);
        halve(scan, middle, to, depth + 1);
    } else {
        scan->visit(scan->context, from, to);
    }
}

/* Visits the pieces in order. */
static void bend_scan_run(const struct bend_scan *scan, struct probe from, struct probe to) {
    halve(scan, from, to, 0);
}

/* A stretch is halved until its ends' headings agree to about 10°. */
static const float STRAIGHT_ENOUGH = 0.1732f;

enum { DEEPEST_HALVING = 24, PROBES_PER_CONTROL_POINT = 4 };

struct finder {
    struct turns *turns;
    const keel_route *route;
    double last_sharp; /* where the latest turn was last seen */
    double tightest;   /* its shortest stretch so far, which is where its flag goes */
};

static float agreement(const keel_route *route, double from, double to) {
    keel_pose poses[2];
    keel_route_follow(route, (double[]){from, to}, 2, poses);
    return glms_vec3_dot(poses[0].heading, poses[1].heading);
}

static void inspect(void *context, struct probe from, struct probe to) {
    struct finder *finder = context;
    const double distance = (from.distance + to.distance) / 2;
    const double stretch = to.distance - from.distance;
    /* Shorter spans too, since a tight loop comes round again within one hull. */
    float least = 1;
    for (int halvings = 1; halvings <= 4; halvings++) {
        const double reach = HULL_LENGTH / (1 << halvings);
        least = fminf(least, agreement(finder->route, distance - reach, distance + reach));
    }
    struct turns *turns = finder->turns;
    const bool is_new = turns->count == 0 || distance - finder->last_sharp > HULL_LENGTH;
    if (least >= -1e-6f || (is_new && turns->count == MAX_TURNS)) {
        return;
    }
    if (is_new) {
        turns->at[turns->count++] = (struct turn){0};
        finder->tightest = HUGE_VAL;
    }
    struct turn *turn = &turns->at[turns->count - 1];
    turn->degrees = fmax(turn->degrees, glm_deg(acosf(fmaxf(least, -1))));
    if (stretch < finder->tightest) {
        finder->tightest = stretch;
        turn->distance = distance;
    }
    finder->last_sharp = distance;
}

void turns_find(struct turns *turns, const keel_route *route, size_t curve_count,
                size_t control_count) {
    struct finder finder = {turns, route, 0, 0};
    const struct bend_scan scan = {route, STRAIGHT_ENOUGH, DEEPEST_HALVING, inspect, &finder};
    turns->count = 0;
    const size_t probes = PROBES_PER_CONTROL_POINT * control_count;
    for (size_t curve = 0; curve < curve_count; curve++) {
        const double start = keel_route_curve_start(route, curve);
        const double step = (keel_route_curve_start(route, curve + 1) - start) / (double)probes;
        for (size_t i = 0; i < probes; i++) {
            bend_scan_run(&scan, probe_at(route, start + step * (double)i),
                          probe_at(route, start + step * (double)(i + 1)));
        }
    }
}

/* A follower at offset w(s) along the normal N of a route P(s) with curvature k has the velocity
 *
 *     d(P + w N)/ds = (1 - w k) T + w' N
 *
 * in units of its pace. It runs backwards on the inside of a turn where w k > 1, and races round
 * the outside. So the lane narrows until w k is at most INSIDE, or -w k at most OUTSIDE, and w' at
 * most TAPER. The speed is then below hypot(1 + OUTSIDE, TAPER) = 2.3, which leaves room under 3
 * for k being measured over stretches and not at points. At a corner the width is zero. */

static const double INSIDE = 0.7, OUTSIDE = 1.2, TAPER = 0.5;

/* The widest offset, as a share of the size of the route's points. */
static const double SPREAD = 0.075;

/* Curvature is measured over stretches that turn by no more than this, in radians. */
static const float GENTLE_TURN = 0.01f;

enum { DEEPEST_LANE_HALVING = 20, PROBES_PER_CURVE = 8 };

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
    const struct bend_scan scan = {route, GENTLE_TURN, DEEPEST_LANE_HALVING, narrow_for_turn,
                                   &cell};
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
