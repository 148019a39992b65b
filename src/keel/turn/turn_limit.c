/* Holds a route to a turning radius: find what breaks it, set stations round that, search for the
 * cheapest way through them, and piece the result together. */
#include "turn_limit.h"

/* Finishing a limited route where its new cubics meet each other and those that were kept. */

struct patchwork {
    const struct turn_task *task;
    keel_cubic *curves;
    bool *is_new;
    size_t count, curve_capacity, flag_capacity;
    bool has_failed;
};

/* Rise over ground distance. A kept stretch that is steeper is not followed far past its end. */
static const double STEEPEST_OVERSHOOT = 2;

/* A kink's angle times the radius, in metres: the length of arc that turns as much. This is a
 * thousandth of a tick's travel at 12 m/s and 120 Hz. */
static const double UNSEEN_KINK = 1e-4;

/* How far a handle may slide, as a share of its length and in floats. */
static const double WIDEST_SLIDE = 0.06;
enum { MAX_SLIDES = 400, MAX_STRETCHES = 8 };

/* The index of the cubic beyond that end of cubic i; the count, if there is none. */
static size_t neighbour(const struct patchwork *route, size_t i, bool at_end) {
    if (at_end) {
        return i + 1 == route->count && route->task->closed ? 0 : i + 1;
    }
    if (i == 0) {
        return route->task->closed ? route->count - 1 : route->count;
    }
    return i - 1;
}

/* One end of a cubic, and the line on which its handle belongs. */
struct hinge {
    struct xz knot, line; /* the line is a unit, from the knot toward the handle */
    double length;
};

static struct hinge hinge_of(const struct patchwork *route, size_t i, bool at_end) {
    const size_t beyond = neighbour(route, i, at_end);
    const struct xz own = keel_internal_ground_handle(&route->curves[i], at_end);
    struct xz line = at_end ? own : route->task->start_heading;
    if (beyond < route->count) {
        line = keel_internal_ground_handle(&route->curves[beyond], !at_end);
    }
    return (struct hinge){xz_of(route->curves[i].control[at_end ? 3 : 0]),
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
static void align(double radius, keel_cubic *curve, struct hinge start, struct hinge end,
                  bool end_is_fixed) {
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

/* Moves the new cubics' handles to floats that are better in line with their neighbours'. */
static void align_joints(const struct patchwork *route) {
    for (size_t i = 0; i < route->count; i++) {
        const vec3s *control = route->curves[i].control;
        if (route->is_new[i] && !xz_is_zero(xz_between(control[0], control[1]))) {
            const bool end_is_fixed =
                i + 1 < route->count ? !route->is_new[i + 1] : route->task->closed;
            align(route->task->limit.radius, &route->curves[i], hinge_of(route, i, false),
                  hinge_of(route, i, true), end_is_fixed);
        }
    }
}

static double slope_between(vec3s from, vec3s to) {
    const double run = ground_distance(from, to);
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
static double joint_slope(const struct patchwork *route, size_t i, bool at_end) {
    const double own = slope_between(route->curves[i].control[0], route->curves[i].control[3]);
    const size_t beyond = neighbour(route, i, at_end);
    if (beyond == route->count) {
        return own;
    }
    const keel_cubic *curve = &route->curves[beyond];
    if (!route->is_new[beyond]) {
        const double steepest = larger(STEEPEST_OVERSHOOT, 3 * fabs(own));
        return clamped(slope_at_end(curve, !at_end), -steepest, steepest);
    }
    const double other = slope_between(curve->control[0], curve->control[3]);
    return own * other > 0 ? 2 * own * other / (own + other) : 0;
}

/* Gives the new cubics' handles their heights. Their ends must have theirs. */
static void slope_joints(const struct patchwork *route) {
    for (size_t i = 0; i < route->count; i++) {
        vec3s *control = route->curves[i].control;
        if (route->is_new[i]) {
            const double out = ground_distance(control[0], control[1]);
            const double in = ground_distance(control[2], control[3]);
            control[1].y = (float)(control[0].y + out * joint_slope(route, i, false));
            control[2].y = (float)(control[3].y - in * joint_slope(route, i, true));
        }
    }
}

/* With hills to follow, a line is cut into parts no longer than a radius, or than this many
 * steps between floats, below which rounding them again would bend them. */
enum { LEAST_HILL_STEPS = 32768, MAX_HILL_PARTS = 16 };

/* Metres. Cubics alone cannot hold a heading along a line that is off it, so only a unit's last
 * steps may be one. This is enough for a radius of 20 m at 5 km from the origin. */
static const double LONGEST_LINE_OFF_HEADING = 2;

static void append(struct patchwork *route, keel_cubic curve, bool is_new) {
    keel_cubic *curves = keel_internal_reserve(route->curves, &route->curve_capacity,
                                               route->count + 1, sizeof *curves);
    route->curves = curves ? curves : route->curves;
    bool *flags = keel_internal_reserve(route->is_new, &route->flag_capacity, route->count + 1,
                                        sizeof *flags);
    route->is_new = flags ? flags : route->is_new;
    route->has_failed |= !curves || !flags;
    if (curves && flags) {
        curves[route->count] = curve;
        flags[route->count++] = is_new;
    }
}

static void append_kept(struct patchwork *route, double from, double to) {
    while (from < to) {
        const double end = smaller(floor(from) + 1, to);
        append(route, keel_internal_track_part(route->task->track, from, end), false);
        from = end;
    }
}

/* The route's height at that share of the way between two stations. */
static float height_between(const struct station *from, const struct station *to, double share) {
    const double along = from->along + share * (to->along - from->along);
    while (from + 1 < to && from[1].along < along) {
        from++;
    }
    const double link = from[1].along - from->along;
    const double part = link > 0 ? (along - from->along) / link : share;
    return (float)(from->position.y + part * ((double)from[1].position.y - from->position.y));
}

static void lift(keel_cubic *curves, size_t count, const struct station *from,
                 const struct station *to) {
    const double length = ground_chords(curves, count);
    double covered = 0;
    curves[0].control[0] = from->position;
    for (size_t i = 1; i < count; i++) {
        covered += ground_chord(&curves[i - 1]);
        curves[i - 1].control[3].y = height_between(from, to, length > 0 ? covered / length : 0);
        curves[i].control[0].y = curves[i - 1].control[3].y;
    }
    curves[count - 1].control[3] = to->position;
}

static bool is_level(const struct station *from, const struct station *to) {
    while (from < to && from->position.y == to->position.y) {
        from++;
    }
    return from == to;
}

static void take_stretch(void *taker, const struct station *from, const struct station *to,
                         const struct turn_cubics *detour) {
    struct patchwork *route = taker;
    if (!detour) {
        append_kept(route, from->at, to->at);
        return;
    }
    const size_t first = route->count;
    const struct turn_limit *limit = &route->task->limit;
    const double longest =
        is_level(from, to) ? HUGE_VAL : larger(limit->radius, LEAST_HILL_STEPS * limit->step);
    if (detour->count == 0) {
        append(route, straight_cubic(from->position, to->position), true);
    }
    for (size_t i = 0; i < detour->count; i++) {
        const struct track curve = {&detour->curves[i], 1};
        const int parts = (int)smaller(1 + ground_chord(curve.curves) / longest, MAX_HILL_PARTS);
        for (int k = 0; k < parts; k++) {
            append(route, keel_internal_track_part(curve, (double)k / parts, (k + 1.0) / parts),
                   true);
        }
    }
    if (!route->has_failed) {
        lift(route->curves + first, route->count - first, from, to);
    }
}

keel_status keel_internal_limit_turns(const struct turn_task *task, keel_limited *limited) {
    *limited = (keel_limited){.radius = task->limit.radius};
    const keel_status status = keel_internal_check_cubics(task->track.curves, task->track.count);
    if (status != KEEL_OK || task->track.count == 0) {
        return status;
    }
    struct patchwork route = {task};
    const bool is_searched = keel_internal_search_turns(task, take_stretch, &route);
    limited->changed = route.count > 0;
    if (!limited->changed) {
        append_kept(&route, 0, (double)task->track.count);
    }
    if (!route.has_failed) {
        align_joints(&route);
        slope_joints(&route);
    }
    keel_internal_free(route.is_new);
    limited->curves = route.curves;
    limited->count = route.count;
    if (!is_searched || route.has_failed) {
        return KEEL_ERROR_NO_MEMORY;
    }
    return keel_internal_check_cubics(route.curves, route.count) == KEEL_OK ? KEEL_OK
                                                                            : KEEL_ERROR_TOO_LARGE;
}

keel_turn_options keel_turn_default(void) {
    return (keel_turn_options){.radius = 10};
}

keel_status keel_limit_turns(const keel_cubic *curves, size_t count, keel_turn_options options,
                             keel_limited **limited) {
    if (!limited) {
        return KEEL_ERROR_ARGUMENT;
    }
    *limited = NULL;
    if (options.has_start_heading && !isfinite(options.start_heading)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    keel_status status =
        first_error(check_positive_size(options.radius), keel_internal_check_cubics(curves, count));
    if (status != KEEL_OK) {
        return status;
    }
    const struct track track = {curves, count};
    struct turn_task task = {track, limit_along(track, options.radius), options.closed,
                             .longest_line = LONGEST_LINE_OFF_HEADING};
    if (options.has_start_heading && !options.closed) {
        task.start_heading = direction_of(options.start_heading);
    }
    *limited = keel_internal_allocate(sizeof **limited);
    status = *limited ? keel_internal_limit_turns(&task, *limited) : KEEL_ERROR_NO_MEMORY;
    if (status != KEEL_OK) {
        keel_limited_destroy(*limited);
        *limited = NULL;
    }
    return status;
}

void keel_limited_destroy(keel_limited *limited) {
    if (limited) {
        keel_internal_free(limited->curves);
        keel_internal_free(limited);
    }
}
