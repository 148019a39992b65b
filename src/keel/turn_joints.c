#include "turn_joints.h"

#include "tightness.h"

/* Rise over ground distance. A kept stretch that is steeper is not followed far past its end. */
static const double STEEPEST_OVERSHOOT = 2;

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
