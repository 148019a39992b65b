/* From points to a route, stage by stage. */
#include <keel/chain.h>

#include "plan_passes.h"
#include "plan_stages.h"

/* How closely cubics stand in for a Bézier, as a share of its length: the route's own error. */
static const double BEZIER_TOLERANCE = 1e-5;

keel_plan_options keel_plan_default(void) {
    return (keel_plan_options){.mode = KEEL_MODE_STROKE,
                               .simplify = keel_simplify_default(),
                               .tangents = KEEL_TANGENTS_CHAIN,
                               .tangent_size = KEEL_AUTO_SIZE};
}

static bool suits_mode(const keel_plan_options *options, size_t count) {
    switch (options->mode) {
    case KEEL_MODE_STROKE:
        return options->tangents == KEEL_TANGENTS_CHAIN || options->tangents == KEEL_TANGENTS_FIT;
    case KEEL_MODE_WAYPOINTS:
        return true;
    case KEEL_MODE_BEZIER:
        return !options->closed;
    case KEEL_MODE_CURVES:
        return count == 0 || count % 3 == 1;
    }
    return false;
}

static keel_status check_input(const vec3s *points, size_t count,
                               const keel_plan_options *options) {
    const double sizes[] = {options->jitter, options->turn_radius,
                            options->tangent_size == KEEL_AUTO_SIZE ? 0 : options->tangent_size};
    for (size_t i = 0; i < sizeof sizes / sizeof sizes[0]; i++) {
        const keel_status status = keel_internal_check_size(sizes[i]);
        if (status != KEEL_OK) {
            return status;
        }
    }
    if (options->has_start_heading && !isfinite(options->start_heading)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    return suits_mode(options, count) ? keel_internal_check_points(points, count)
                                      : KEEL_ERROR_ARGUMENT;
}

static keel_status make_route(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    shown->curves = shown->joins = draft->joins;
    shown->curve_count = shown->join_count;
    return shown->join_count > 0
               ? keel_route_create(draft->joins, shown->join_count, &shown->route)
               : keel_route_create_bezier(draft->waypoints, shown->waypoint_count, &shown->route);
}

static keel_status limit_bezier(struct draft *draft, keel_turn_options options) {
    const size_t control_count = draft->shown.waypoint_count;
    const double tolerance = BEZIER_TOLERANCE * keel_route_length(draft->shown.route);
    size_t count = 0;
    keel_status status =
        keel_bezier_to_cubics(draft->waypoints, control_count, tolerance, NULL, 0, &count);
    if (status != KEEL_OK) {
        return status;
    }
    keel_cubic *cubics = keel_internal_zeroed(count, sizeof *cubics);
    status = cubics ? keel_bezier_to_cubics(draft->waypoints, control_count, tolerance, cubics,
                                            count, &count)
                    : KEEL_ERROR_NO_MEMORY;
    if (status == KEEL_OK) {
        status = keel_limit_turns(cubics, count, options, &draft->limited);
    }
    keel_internal_free(cubics);
    return status;
}

static keel_status apply_turn_radius(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    keel_turn_options options = keel_turn_default();
    options.radius = shown->turn_radius = draft->options.turn_radius;
    options.closed = draft->options.closed;
    options.has_start_heading = draft->options.has_start_heading && !options.closed;
    options.start_heading = options.has_start_heading ? draft->options.start_heading : 0;
    if (options.radius == 0 || keel_route_length(shown->route) == 0) {
        return KEEL_OK;
    }
    const keel_status status =
        shown->join_count > 0
            ? keel_limit_turns(draft->joins, shown->join_count, options, &draft->limited)
            : limit_bezier(draft, options);
    if (status != KEEL_OK) {
        return status;
    }
    shown->turn_radius = draft->limited->radius;
    if (!draft->limited->changed) {
        return KEEL_OK;
    }
    shown->curves = draft->limited->curves;
    shown->curve_count = draft->limited->count;
    shown->unlimited = shown->route;
    return keel_route_create(shown->curves, shown->curve_count, &shown->route);
}

static keel_status time_waypoints(struct draft *draft) {
    const keel_plan *shown = &draft->shown;
    const size_t count = shown->waypoint_count;
    draft->passed_at = keel_internal_zeroed(2 * count + 1, sizeof *draft->passed_at);
    if (!draft->passed_at) {
        return KEEL_ERROR_NO_MEMORY;
    }
    draft->missed_by = draft->passed_at + count;
    const keel_route *joined = shown->unlimited ? shown->unlimited : shown->route;
    for (size_t i = 1; i < count; i++) {
        draft->passed_at[i] = shown->join_count > 0 ? keel_route_curve_start(joined, i)
                                                    : keel_route_length(shown->route) *
                                                          ((double)i / (double)(count - 1));
    }
    return shown->unlimited && shown->join_count > 0
               ? keel_internal_find_passes(shown, draft->passed_at, draft->missed_by)
               : KEEL_OK;
}

static keel_status build_plan(struct draft *draft, const vec3s *points, size_t count) {
    keel_status status = check_input(points, count, &draft->options);
    if (status == KEEL_OK) {
        status = keel_internal_plan_joins(draft, points, count);
    }
    if (status == KEEL_OK) {
        status = make_route(draft);
    }
    if (status == KEEL_OK) {
        status = apply_turn_radius(draft);
    }
    if (status == KEEL_OK && draft->wants_evidence) {
        status = time_waypoints(draft);
    }
    if (status == KEEL_OK && draft->wants_evidence) {
        status = keel_internal_plan_deviation(draft);
    }
    return status;
}

static void release(struct draft *draft) {
    keel_route_destroy(draft->shown.route);
    keel_route_destroy(draft->shown.unlimited);
    keel_limited_destroy(draft->limited);
    keel_internal_free(draft->kept);
    keel_internal_free(draft->waypoints);
    keel_internal_free(draft->picks);
    keel_internal_free(draft->passed_at);
    keel_internal_free(draft->joins);
    keel_internal_free(draft->cleaned);
}

keel_status keel_route_plan(const vec3s *points, size_t count, keel_plan_options options,
                            keel_route **route) {
    if (!route) {
        return KEEL_ERROR_ARGUMENT;
    }
    *route = NULL;
    struct draft draft = {.options = options};
    const keel_status status = build_plan(&draft, points, count);
    if (status == KEEL_OK) {
        *route = draft.shown.route;
        draft.shown.route = NULL;
    }
    release(&draft);
    return status;
}

keel_status keel_plan_create(const vec3s *points, size_t count, keel_plan_options options,
                             keel_plan **plan) {
    if (!plan) {
        return KEEL_ERROR_ARGUMENT;
    }
    *plan = NULL;
    struct draft *draft = keel_internal_allocate(sizeof *draft);
    if (!draft) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *draft = (struct draft){.options = options, .wants_evidence = true};
    const keel_status status = build_plan(draft, points, count);
    if (status != KEEL_OK) {
        keel_plan_destroy(&draft->shown);
        return status;
    }
    *plan = &draft->shown;
    (*plan)->kept = draft->kept;
    (*plan)->waypoints = draft->waypoints;
    (*plan)->picks = draft->picks;
    (*plan)->passed_at = draft->passed_at;
    (*plan)->missed_by = draft->missed_by;
    return KEEL_OK;
}

void keel_plan_destroy(keel_plan *plan) {
    if (plan) {
        release((struct draft *)plan);
        keel_internal_free(plan);
    }
}
