#include "turn_joints.h"

#include "tightness.h"

/* Rise over ground distance. A kept stretch that is steeper is not followed far past its end. */
static const double STEEPEST_OVERSHOOT = 2;

/* A kink's angle times the radius, in metres: the length of arc that turns as much. This is a
 * thousandth of a tick's travel at 12 m/s and 120 Hz. */
static const double UNSEEN_KINK = 1e-4;

/* How far a handle may slide, as a share of its length and in floats. */
static const double WIDEST_SLIDE = 0.06;
enum { MAX_SLIDES = 400, MAX_STRETCHES = 8 };

/* The index of the cubic beyond that end of cubic i; the count, if there is none. */
static size_t neighbour(const struct turn_task *task, struct patchwork route, size_t i,
                        bool at_end) {
    if (at_end) {
        return i + 1 == route.count && task->closed ? 0 : i + 1;
    }
    if (i == 0) {
        return task->closed ? route.count - 1 : route.count;
    }
    return i - 1;
}

/* One end of a cubic, and the line on which its handle belongs. */
struct hinge {
    struct xz knot, line; /* the line is a unit, from the knot toward the handle */
    double length;
};

static struct hinge hinge_of(const struct turn_task *task, struct patchwork route, size_t i,
                             bool at_end) {
    const size_t beyond = neighbour(task, route, i, at_end);
    const struct xz own = keel_internal_ground_handle(&route.curves[i], at_end);
    struct xz line = at_end ? own : task->start_heading;
    if (beyond < route.count) {
        line = keel_internal_ground_handle(&route.curves[beyond], !at_end);
    }
    return (struct hinge){xz_of(route.curves[i].control[at_end ? 3 : 0]),
                          xz_scale(xz_unit(xz_is_zero(line) ? own : line), at_end ? -1 : 1),
                          xz_length(own)};
}

static double kink_at(const struct hinge *hinge, vec3s handle) {
    return fabs(xz_cross(hinge->line, xz_sub(xz_of(handle), hinge->knot))) / hinge->length;
}

static vec3s slid(const struct hinge *hinge, double by) {
    return xz_rounded(xz_step(hinge->knot, hinge->line, hinge->length + by));
}

/* 0, 1, -1, 2, -2 and so on. */
static double outward(int index) {
    const int size = (index + 1) / 2;
    return index % 2 ? size : -size;
}

/* Far from the origin, rounding a handle makes a kink that can outweigh a tick's whole turn. But
 * lengthening one handle of an arc by a share e, and shortening the other as much, changes its
 * curvature by only about e². That leaves many floats to choose from, and one is nearly in line.
 * The far handle need be in line only if the next cubic cannot make up for it. */
static void align(const struct turn_task *task, keel_cubic *curve, struct hinge start,
                  struct hinge end, bool end_is_fixed) {
    const double radius = task->limit.radius;
    const double enough = larger(UNSEEN_KINK / radius, FLT_EPSILON);
    const double step = float_step(xz_reach(curve->control, 4));
    const int slides = (int)smaller(2 * WIDEST_SLIDE * start.length / step, MAX_SLIDES);
    double least = larger(kink_at(&start, curve->control[1]),
                          end_is_fixed ? kink_at(&end, curve->control[2]) : 0);
    keel_cubic trial = *curve;
    for (int i = 0; i <= slides && least > enough; i++) {
        trial.control[1] = slid(&start, outward(i) * step);
        const double first = kink_at(&start, trial.control[1]);
        for (int k = 0; k <= 2 * MAX_STRETCHES && first < least; k++) {
            trial.control[2] = slid(&end, (outward(k) - outward(i)) * step);
            const double kink = larger(first, end_is_fixed ? kink_at(&end, trial.control[2]) : 0);
            if (kink < least &&
                keel_internal_turn_holds(&trial, start.line, xz_scale(end.line, -1), radius)) {
                least = kink;
                *curve = trial;
            }
        }
    }
}

void keel_internal_align_joints(const struct turn_task *task, struct patchwork route) {
    for (size_t i = 0; i < route.count; i++) {
        const vec3s *control = route.curves[i].control;
        if (route.is_new[i] && !xz_is_zero(xz_between(control[0], control[1]))) {
            const bool end_is_fixed = i + 1 < route.count ? !route.is_new[i + 1] : task->closed;
            align(task, &route.curves[i], hinge_of(task, route, i, false),
                  hinge_of(task, route, i, true), end_is_fixed);
        }
    }
}

static double slope_between(vec3s from, vec3s to) {
    const double run = xz_length(xz_between(from, to));
    return run > 0 ? ((double)to.y - from.y) / run : 0;
}

static double slope_at_end(const keel_cubic *curve, bool at_end) {
    const vec3s *control = curve->control;
    int i = 1;
    while (i < 3 && xz_is_zero(xz_between(control[at_end ? 3 - i : 0], control[at_end ? 3 : i]))) {
        i++;
    }
    return slope_between(control[at_end ? 3 - i : 0], control[at_end ? 3 : i]);
}

/* Between new cubics it is the harmonic mean of their overall slopes, and level at a crest or a
 * trough. That is at most twice the gentler slope, so neither cubic passes its ends' heights. */
static double joint_slope(const struct turn_task *task, struct patchwork route, size_t i,
                          bool at_end) {
    const double own = slope_between(route.curves[i].control[0], route.curves[i].control[3]);
    const size_t beyond = neighbour(task, route, i, at_end);
    if (beyond == route.count) {
        return own;
    }
    const keel_cubic *curve = &route.curves[beyond];
    if (!route.is_new[beyond]) {
        const double steepest = larger(STEEPEST_OVERSHOOT, 3 * fabs(own));
        return clamped(slope_at_end(curve, !at_end), -steepest, steepest);
    }
    const double other = slope_between(curve->control[0], curve->control[3]);
    return own * other > 0 ? 2 * own * other / (own + other) : 0;
}

void keel_internal_slope_joints(const struct turn_task *task, struct patchwork route) {
    for (size_t i = 0; i < route.count; i++) {
        vec3s *control = route.curves[i].control;
        if (route.is_new[i]) {
            const double out = xz_length(xz_between(control[0], control[1]));
            const double in = xz_length(xz_between(control[2], control[3]));
            control[1].y = (float)(control[0].y + out * joint_slope(task, route, i, false));
            control[2].y = (float)(control[3].y - in * joint_slope(task, route, i, true));
        }
    }
}
