/* From points to a route, stage by stage. */
#include "planner.h"

#include <keel/chain.h>

#include "../route/route_table.h"
#include "../turn/turn_limit.h"
#include "draft.h"

#include <string.h>

/* How closely cubics stand in for a Bézier, as a share of its length: the route's own error. */
static const double BEZIER_TOLERANCE = 1e-5;

/* A round of keeping clear is better if it leaves less than this share aground. The search ends
 * after so many that are no better, and whose waypoints the turning radius all but ignores. */
static const double WORTHWHILE_SHARE = 0.99;
enum { MAX_IDLE_ROUNDS = 8 };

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

static keel_status check_input(const vec3s *points, size_t count, const struct draft *draft) {
    const keel_plan_options *options = &draft->options;
    const double sizes[] = {draft->clearance, options->jitter, options->turn_radius,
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
        status = keel_internal_limit_turns(cubics, count, options, (struct turn_extras){HUGE_VAL},
                                           &draft->limited);
    }
    keel_internal_free(cubics);
    return status;
}

static keel_status apply_turn_radius(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    keel_turn_options options = keel_turn_default();
    options.radius = shown->turn_radius = draft->options.turn_radius;
    options.closed = draft->options.closed;
    options.has_start_heading = ends_of(draft).headed;
    options.start_heading = ends_of(draft).start_heading;
    if (options.radius == 0 || keel_route_length(shown->route) == 0) {
        return KEEL_OK;
    }
    const keel_status status =
        shown->join_count > 0
            ? keel_internal_limit_turns(draft->joins, shown->join_count, options,
                                        (struct turn_extras){HUGE_VAL}, &draft->limited)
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

/* A route of no length has no heading of its own, and one too short to turn on is a straight line
 * (see turn_edge.h). On both the unit keeps the heading that it has. */
static void keep_start_heading(struct draft *draft) {
    const keel_plan *shown = &draft->shown;
    const bool is_line =
        shown->unlimited && shown->curve_count == 1 &&
        xz_is_zero(xz_between(shown->curves->control[0], shown->curves->control[1]));
    if (ends_of(draft).headed && (is_line || keel_route_length(shown->route) == 0)) {
        keel_internal_route_face(shown->route, direction_of(draft->options.start_heading));
    }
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

static keel_status route_joins(struct draft *draft) {
    keel_status status = make_route(draft);
    if (status == KEEL_OK) {
        status = apply_turn_radius(draft);
    }
    if (status != KEEL_OK) {
        return status;
    }
    keep_start_heading(draft);
    return draft->wants_evidence ? time_waypoints(draft) : KEEL_OK;
}

static void release_route(struct draft *draft) {
    keel_route_destroy(draft->shown.route);
    keel_route_destroy(draft->shown.unlimited);
    keel_limited_destroy(draft->limited);
    keel_internal_free(draft->passed_at);
    draft->shown.route = draft->shown.unlimited = NULL;
    draft->limited = NULL;
    draft->passed_at = NULL;
}

static keel_status route_new_picks(struct draft *draft) {
    release_route(draft);
    const keel_status status = keel_internal_plan_rejoin(draft);
    return status == KEEL_OK ? route_joins(draft) : status;
}

/* Returns whether any of them changes the waypoints' line by enough for a turning radius to follow.
 */
static bool add_clearing_picks(struct draft *draft, const struct clearing *clearing) {
    struct picked_stroke *stroke = &draft->stroke;
    bool matters = !draft->shown.unlimited;
    for (size_t i = 0; i < clearing->count && has_room_for_waypoint(stroke); i++) {
        const keel_pick *pick =
            keel_internal_add_pick(draft->picks, stroke->pick_count++, stroke->points,
                                   clearing->points[i], draft->options.simplify.metric);
        matters = matters || pick->nearest.distance > draft->shown.turn_radius / 4;
    }
    return matters;
}

/* More waypoints can make a route worse for a while, or be of no use at all. So the best round is
 * remembered, and gone back to. */
static keel_status add_until_clear(struct draft *draft, const struct shore *drawn) {
    struct picked_stroke *stroke = &draft->stroke;
    size_t best_count = stroke->pick_count;
    double least = HUGE_VAL;
    for (int idle = 0;;) {
        struct clearing clearing;
        keel_internal_find_clearing(stroke, drawn, draft->shown.route, draft->passed_at,
                                    draft->shore, draft->clearance, &clearing);
        if (clearing.aground < WORTHWHILE_SHARE * least) {
            least = clearing.aground;
            best_count = stroke->pick_count;
            idle = 0;
        }
        if (clearing.count == 0 || !has_room_for_waypoint(stroke) || idle == MAX_IDLE_ROUNDS) {
            break;
        }
        idle += !add_clearing_picks(draft, &clearing);
        const keel_status status = route_new_picks(draft);
        if (status != KEEL_OK) {
            return status;
        }
    }
    if (best_count == stroke->pick_count) {
        return KEEL_OK;
    }
    keel_internal_keep_earliest_picks(draft->picks, stroke->pick_count, best_count);
    stroke->pick_count = best_count;
    return route_new_picks(draft);
}

static keel_status keep_clear(struct draft *draft) {
    const struct picked_stroke *stroke = &draft->stroke;
    if (!draft->shore || draft->shown.join_count == 0 || stroke->pick_count == stroke->count ||
        !has_room_for_waypoint(stroke)) {
        return KEEL_OK;
    }
    draft->first_added_order = stroke->pick_count - 1;
    keel_land *drawn = NULL;
    keel_status status = keel_land_create(&(keel_island){stroke->points, stroke->count}, 1, &drawn);
    if (status == KEEL_OK) {
        status = add_until_clear(draft, drawn->shores);
    }
    keel_land_destroy(drawn);
    return status;
}

static keel_status build_plan(struct draft *draft, const vec3s *points, size_t count) {
    keel_status status = check_input(points, count, draft);
    if (status == KEEL_OK) {
        status = keel_internal_plan_joins(draft, points, count);
    }
    if (status == KEEL_OK) {
        status = route_joins(draft);
    }
    if (status == KEEL_OK) {
        status = keep_clear(draft);
    }
    if (status == KEEL_OK && draft->wants_evidence) {
        keel_internal_plan_renumber(draft);
        status = keel_internal_plan_deviation(draft);
    }
    return status;
}

static void release_draft(struct draft *draft) {
    release_route(draft);
    keel_internal_free(draft->kept);
    keel_internal_free(draft->waypoints);
    keel_internal_free(draft->picks);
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
    release_draft(&draft);
    return status;
}

static keel_status keel_plan_build(const vec3s *points, size_t count, keel_plan_options options,
                                   bool ring_keeps_heading, const keel_land *land, double clearance,
                                   keel_plan **plan) {
    if (!plan) {
        return KEEL_ERROR_ARGUMENT;
    }
    *plan = NULL;
    struct draft *draft = keel_internal_allocate(sizeof *draft);
    if (!draft) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *draft = (struct draft){.users = 1,
                            .options = options,
                            .wants_evidence = true,
                            .ring_keeps_heading = ring_keeps_heading,
                            .shore = options.mode == KEEL_MODE_STROKE ? whole_shore(land) : NULL,
                            .clearance = clearance};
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

keel_status keel_plan_create(const vec3s *points, size_t count, keel_plan_options options,
                             keel_plan **plan) {
    return keel_plan_build(points, count, options, false, NULL, 0, plan);
}

keel_status keel_plan_create_clear(const vec3s *points, size_t count, keel_plan_options options,
                                   const keel_land *land, double clearance, keel_plan **plan) {
    return keel_plan_build(points, count, options, false, land, clearance, plan);
}

bool keel_plan_waypoint_was_added(const keel_plan *plan, size_t waypoint) {
    const size_t first = plan ? ((const struct draft *)plan)->first_added_order : 0;
    return first > 0 && waypoint < plan->waypoint_count && plan->picks[waypoint].order >= first;
}

keel_course keel_course_default(void) {
    return (keel_course){keel_plan_default(), keel_sailing_default(), 3, true};
}

static uint64_t mix_in_points(uint64_t hash, const vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = mix_in(mix_in(mix_in(hash, points[i].x), points[i].y), points[i].z);
    }
    return mix_in(hash, (double)count);
}

/* Of all in a request that can change its plan. */
static uint64_t key_of(const struct route_request *request) {
    const keel_course *course = &request->course;
    const keel_plan_options *plan = &course->plan;
    const struct departure from = request->from ? *request->from : (struct departure){0};
    const bool has_rudder = plan->turn_radius > 0 && course->rudder_length > 0;
    const bool has_weight = plan->turn_radius > 0 && course->sailing.acceleration > 0;
    const double values[] = {plan->mode,
                             (double)plan->simplify.max_waypoints,
                             plan->simplify.tolerance,
                             plan->simplify.metric,
                             plan->tangents,
                             plan->tangent_size,
                             plan->jitter,
                             plan->closed,
                             plan->has_start_heading,
                             plan->has_start_heading ? plan->start_heading : 0,
                             plan->turn_radius,
                             course->clearance,
                             course->keep_clear,
                             course->rudder_length,
                             has_rudder ? from.curvature : 0,
                             has_rudder ? course->sailing.at_end : 0,
                             has_weight ? from.speed * from.speed / course->sailing.acceleration
                                        : 0};
    uint64_t key = land_hash(request->land);
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        key = mix_in(key, values[i]);
    }
    key = mix_in_points(key, (vec3s[]){from.pose.position, from.pose.heading}, 2);
    return mix_in_points(key, request->points, request->count);
}

static keel_status plan_order(const struct route_request *request, keel_plan **plan) {
    const keel_pose from = request->from->pose;
    vec3s *all = keel_internal_zeroed(request->count + 1, sizeof *all);
    if (!all) {
        return KEEL_ERROR_NO_MEMORY;
    }
    all[0] = from.position;
    memcpy(all + 1, request->points, request->count * sizeof *all);
    keel_course course = request->course;
    course.plan.has_start_heading = true;
    course.plan.start_heading = arctangent2(from.heading.x, from.heading.z) * DEGREES_PER_RADIAN;
    const keel_status status =
        keel_plan_build(all, request->count + 1, course.plan, true,
                        course.keep_clear ? request->land : NULL, course.clearance, plan);
    keel_internal_free(all);
    return status;
}

keel_status keel_internal_plan(const struct route_request *request, keel_plan **plan) {
    *plan = NULL;
    if (request->count > 0 ? !request->points : request->from != NULL) {
        return KEEL_ERROR_ARGUMENT;
    }
    const uint64_t key = request->wants_evidence || request->earlier ? key_of(request) : 0;
    if (request->earlier && ((const struct draft *)request->earlier)->key == key) {
        struct draft *earlier = ((const struct draft *)request->earlier)->self;
        keel_internal_add_user(&earlier->users);
        *plan = &earlier->shown;
        return KEEL_OK;
    }
    const keel_course *course = &request->course;
    const keel_status status =
        request->from ? plan_order(request, plan)
                      : keel_plan_create_clear(request->points, request->count, course->plan,
                                               course->keep_clear ? request->land : NULL,
                                               course->clearance, plan);
    if (status == KEEL_OK) {
        struct draft *draft = (struct draft *)*plan;
        draft->self = draft;
        draft->key = key;
    }
    return status;
}

keel_status keel_internal_choose_turn(const struct turn_request *request,
                                      struct chosen_turn *turn) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 0;
    *turn = (struct chosen_turn){0};
    keel_status status =
        keel_turn_between(request->from, request->to, request->radius, curves, &count);
    status = status == KEEL_OK ? keel_route_create(curves, count, &turn->route) : status;
    count = 0;
    keel_land_aground(request->land, turn->route, request->clearance, NULL, 0, &count);
    turn->is_clear = count == 0;
    return status;
}

void keel_plan_destroy(keel_plan *plan) {
    if (plan && keel_internal_drop_user(&((struct draft *)plan)->users)) {
        release_draft((struct draft *)plan);
        keel_internal_free(plan);
    }
}
