/* Holds a route to a turning radius: find what breaks it, set stations round that, search for the
 * cheapest way through them, and piece the result together. */
#include "turn_limit.h"

#include "turn_joints.h"
#include "turn_search.h"

/* With hills to follow, a line is cut into parts no longer than a radius, or than this many
 * steps between floats, below which rounding them again would bend them. */
enum { LEAST_HILL_STEPS = 32768, MAX_HILL_PARTS = 16 };

/* Metres. Cubics alone cannot hold a heading along a line that is off it, so only a unit's last
 * steps may be one. This is enough for a radius of 20 m at 5 km from the origin. */
static const double LONGEST_LINE_OFF_HEADING = 2;

struct assembly {
    const struct turn_task *task;
    struct patchwork route;
    size_t curve_capacity, flag_capacity;
};

static bool append(struct assembly *assembly, keel_cubic curve, bool is_new) {
    struct patchwork *route = &assembly->route;
    keel_cubic *curves = keel_internal_reserve(route->curves, &assembly->curve_capacity,
                                               route->count + 1, sizeof *curves);
    route->curves = curves ? curves : route->curves;
    bool *flags = keel_internal_reserve(route->is_new, &assembly->flag_capacity, route->count + 1,
                                        sizeof *flags);
    route->is_new = flags ? flags : route->is_new;
    if (!curves || !flags) {
        return false;
    }
    curves[route->count] = curve;
    flags[route->count++] = is_new;
    return true;
}

static bool append_kept(struct assembly *assembly, double from, double to) {
    while (from < to) {
        const double end = smaller(floor(from) + 1, to);
        if (!append(assembly, keel_internal_track_part(assembly->task->track, from, end), false)) {
            return false;
        }
        from = end;
    }
    return true;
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
    double length = 0;
    for (size_t i = 0; i < count; i++) {
        length += ground_chord(&curves[i]);
    }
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

static bool append_detour(struct assembly *assembly, const struct station *from,
                          const struct station *to, const struct turn_cubics *detour) {
    const size_t first = assembly->route.count;
    const struct turn_limit *limit = &assembly->task->limit;
    const double longest =
        is_level(from, to) ? HUGE_VAL : larger(limit->radius, LEAST_HILL_STEPS * limit->step);
    bool done = true;
    if (detour->count == 0) {
        done = append(assembly,
                      (keel_cubic){{from->position, from->position, to->position, to->position}},
                      true);
    }
    for (size_t i = 0; i < detour->count; i++) {
        const struct track curve = {&detour->curves[i], 1};
        const int parts = (int)smaller(1 + ground_chord(curve.curves) / longest, MAX_HILL_PARTS);
        for (int k = 0; done && k < parts; k++) {
            done =
                append(assembly,
                       keel_internal_track_part(curve, (double)k / parts, (k + 1.0) / parts), true);
        }
    }
    if (done) {
        lift(assembly->route.curves + first, assembly->route.count - first, from, to);
    }
    return done;
}

static bool take_stretch(void *assembly, const struct station *from, const struct station *to,
                         const struct turn_cubics *detour) {
    return detour ? append_detour(assembly, from, to, detour)
                  : append_kept(assembly, from->at, to->at);
}

/* Whatever it returns, the curves in `limited` are the caller's to free. */
static bool limit_turns(const struct turn_task *task, keel_limited *limited) {
    struct stations stations;
    struct assembly assembly = {task};
    bool done = keel_internal_set_stations(task, &stations);
    limited->changed = stations.count > 0;
    if (done && limited->changed) {
        done = keel_internal_search_turns(task, &stations, take_stretch, &assembly);
    } else if (done) {
        done = append_kept(&assembly, 0, (double)task->track.count);
    }
    if (done) {
        keel_internal_align_joints(task, assembly.route);
        keel_internal_slope_joints(task, assembly.route);
    }
    limited->curves = assembly.route.curves;
    limited->count = assembly.route.count;
    keel_internal_free(assembly.route.is_new);
    keel_internal_free(stations.items);
    return done;
}

keel_turn_options keel_turn_default(void) {
    return (keel_turn_options){.radius = 10};
}

static keel_status check(const keel_cubic *curves, size_t count, keel_turn_options options) {
    if (options.has_start_heading && !isfinite(options.start_heading)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    const keel_status status = keel_internal_check_radius(options.radius);
    return status == KEEL_OK ? keel_internal_check_cubics(curves, count) : status;
}

static struct turn_task task_of(const keel_cubic *curves, size_t count, keel_turn_options options) {
    double reach = 0;
    for (size_t i = 0; i < count; i++) {
        reach = larger(reach, xz_reach(curves[i].control, 4));
    }
    struct turn_task task = {
        {curves, count}, keel_internal_turn_limit(options.radius, reach), options.closed};
    if (options.has_start_heading) {
        const double angle = fmod(options.start_heading, 360) * HALF_TURN / 180;
        task.start_heading = (struct xz){sin(angle), cos(angle)};
    }
    return task;
}

keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, double longest_line,
                                      keel_limited **limited) {
    if (!limited) {
        return KEEL_ERROR_ARGUMENT;
    }
    *limited = NULL;
    keel_status status = check(curves, count, options);
    if (status != KEEL_OK) {
        return status;
    }
    struct turn_task task = task_of(curves, count, options);
    task.longest_line = longest_line;
    keel_limited *made = keel_internal_zeroed(1, sizeof *made);
    if (!made || (count > 0 && !limit_turns(&task, made))) {
        status = KEEL_ERROR_NO_MEMORY;
    } else if (keel_internal_check_cubics(made->curves, made->count) != KEEL_OK) {
        status = KEEL_ERROR_TOO_LARGE;
    } else {
        made->radius = task.limit.radius;
        *limited = made;
        return KEEL_OK;
    }
    keel_limited_destroy(made);
    return status;
}

keel_status keel_limit_turns(const keel_cubic *curves, size_t count, keel_turn_options options,
                             keel_limited **limited) {
    /* A ring ignores a heading, but it is still checked. */
    options.has_start_heading =
        options.has_start_heading && !(options.closed && isfinite(options.start_heading));
    return keel_internal_limit_turns(curves, count, options, LONGEST_LINE_OFF_HEADING, limited);
}

void keel_limited_destroy(keel_limited *limited) {
    if (limited) {
        keel_internal_free(limited->curves);
        keel_internal_free(limited);
    }
}
