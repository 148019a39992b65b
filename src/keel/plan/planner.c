/* From a request to a plan, stage by stage. */
#include "planner.h"

#include <keel/chain.h>

#include "../land/shore.h"
#include "draft.h"

#include <string.h>

/* The cosine of 135°. A chain that has to come round by more than this all but flips. */
static const double ASTERN = -0.7071;

keel_plan_options keel_plan_default(void) {
    return (keel_plan_options){.mode = KEEL_MODE_STROKE,
                               .simplify = keel_simplify_default(),
                               .tangents = KEEL_TANGENTS_CHAIN,
                               .tangent_size = KEEL_AUTO_SIZE};
}

keel_course keel_course_default(void) {
    return (keel_course){keel_plan_default(), keel_sailing_default(), 3, true};
}

static bool suits_mode(const struct draft *draft, size_t count) {
    const keel_plan_options *options = &draft->options;
    switch (options->mode) {
    case KEEL_MODE_STROKE:
        return options->tangents == KEEL_TANGENTS_CHAIN || options->tangents == KEEL_TANGENTS_FIT;
    case KEEL_MODE_WAYPOINTS:
        return true;
    case KEEL_MODE_BEZIER:
        return !options->closed;
    case KEEL_MODE_CURVES:
        return count == 0 || count % 3 == 1 || (count == 2 && draft->is_order && !options->closed);
    }
    return false;
}

static keel_status check_input(const vec3s *points, size_t count, const struct draft *draft) {
    const keel_plan_options *options = &draft->options;
    const double sizes[] = {draft->request->course.clearance, draft->request->course.rudder_length,
                            options->jitter, options->turn_radius,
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
    return suits_mode(draft, count) ? keel_internal_check_points(points, count)
                                    : KEEL_ERROR_ARGUMENT;
}

/* A heading and one goal, however often it is repeated. A first route with no radius stays the
 * chain that its settings describe, unless that would flip. */
static bool is_plain_move(const struct draft *draft, const vec3s *points, size_t count) {
    const keel_plan_options *options = &draft->options;
    const bool is_chain = options->mode == KEEL_MODE_STROKE || options->mode == KEEL_MODE_WAYPOINTS;
    bool has_one_goal =
        options->has_start_heading && !options->closed && (count == 2 || (count > 2 && is_chain));
    for (size_t i = 2; has_one_goal && i < count; i++) {
        has_one_goal = same_point(points[i], points[1]);
    }
    if (!has_one_goal || draft->is_order || options->turn_radius > 0) {
        return has_one_goal;
    }
    const struct xz line = xz_between(points[0], points[1]);
    return is_chain &&
           xz_dot(direction_of(options->start_heading), line) < ASTERN * xz_length(line);
}

/* Leaves the route, and where it passes its waypoints. */
static void release_evidence(struct draft *draft) {
    keel_route_destroy(draft->shown.unlimited);
    void *const owned[] = {draft->kept,   draft->waypoints, draft->picks,  draft->joins,
                           draft->turned, draft->cleaned,   draft->origins};
    for (size_t i = 0; i < sizeof owned / sizeof owned[0]; i++) {
        keel_internal_free(owned[i]);
    }
    *draft = (struct draft){.shown = {.route = draft->shown.route,
                                      .waypoint_count = draft->shown.waypoint_count,
                                      .passed_at = draft->passed_at,
                                      .turn_radius = draft->shown.turn_radius},
                            .passed_at = draft->passed_at};
}

static void release_draft(struct draft *draft) {
    release_evidence(draft);
    keel_route_destroy(draft->shown.route);
    keel_internal_free(draft->passed_at);
}

/* The second try is made afresh, and has to be much less aground to be worth its waypoints. */
static keel_status keep_clear(struct draft *draft, struct draft careful, const vec3s *points,
                              size_t count) {
    keel_status status = keel_internal_plan_clear(draft);
    if (status != KEEL_OK || draft->aground == 0 ||
        (draft->options.mode != KEEL_MODE_STROKE && !draft->turned)) {
        return status;
    }
    status = keel_internal_plan_joins(&careful, points, count);
    status = status == KEEL_OK ? keel_internal_plan_clear_carefully(&careful) : status;
    if (status == KEEL_OK && careful.aground < draft->aground / 2) {
        release_draft(draft);
        *draft = careful;
    } else {
        release_draft(&careful);
    }
    return status;
}

static keel_status build_plan(struct draft *draft, const vec3s *points, size_t count) {
    keel_status status = check_input(points, count, draft);
    if (status != KEEL_OK) {
        return status;
    }
    draft->is_plain_move = is_plain_move(draft, points, count);
    if (draft->is_plain_move) {
        keel_plan_options *options = &draft->options;
        options->mode = options->mode == KEEL_MODE_STROKE ? options->mode : KEEL_MODE_WAYPOINTS;
        options->tangents = KEEL_TANGENTS_CHAIN;
        options->jitter = 0;
    }
    const struct draft blank = *draft;
    status = keel_internal_plan_joins(draft, points, count);
    status = status == KEEL_OK ? keel_internal_plan_route(draft) : status;
    if (status == KEEL_OK && whole_shore(draft->land) && !draft->is_plain_move) {
        status = keep_clear(draft, blank, points, count);
    }
    status = status == KEEL_OK ? keel_internal_plan_passes(draft) : status;
    if (status == KEEL_OK && draft->wants_evidence) {
        return keel_internal_plan_evidence(draft);
    }
    release_evidence(draft);
    return status;
}

/* The ship's position is put before the points, and its heading is the start heading. */
static keel_status build_order(struct draft *draft, const vec3s *points, size_t count) {
    const keel_pose from = draft->request->from->pose;
    vec3s *all = keel_internal_zeroed(count + 1, sizeof *all);
    if (!all) {
        return KEEL_ERROR_NO_MEMORY;
    }
    /* From its last floats, a ship ordered on every frame would be rounded back for ever. */
    const double step = float_step(xz_reach(&from.position, 1));
    const bool is_there = count == 1 && span_between(from.position, *points) < 2 * step;
    all[0] = is_there ? *points : from.position;
    memcpy(all + 1, points, count * sizeof *all);
    draft->is_order = draft->options.has_start_heading = true;
    draft->options.start_heading = arctangent2(from.heading.x, from.heading.z) * DEGREES_PER_RADIAN;
    const keel_status status = build_plan(draft, all, count + 1);
    keel_internal_free(all);
    return status;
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
    const double values[] = {request->from != NULL,
                             plan->mode,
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
                             has_rudder ? from.own_radius : 0,
                             has_rudder || has_weight ? course->sailing.at_end : 0,
                             has_weight ? from.speed * from.speed / course->sailing.acceleration
                                        : 0};
    uint64_t key = land_hash(request->land);
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        key = mix_in(key, values[i]);
    }
    key = mix_in_points(key, (vec3s[]){from.pose.position, from.pose.heading}, 2);
    return mix_in_points(key, request->points, request->count);
}

keel_status keel_internal_plan(const struct route_request *request, keel_plan **plan) {
    *plan = NULL;
    if (request->count > 0 ? !request->points : request->from != NULL) {
        return KEEL_ERROR_ARGUMENT;
    }
    const uint64_t key = request->wants_evidence || request->earlier ? key_of(request) : 0;
    const struct draft *earlier = (const struct draft *)request->earlier;
    if (earlier && earlier->key == key && (earlier->wants_evidence || !request->wants_evidence)) {
        keel_internal_add_user(&earlier->self->users);
        *plan = &earlier->self->shown;
        return KEEL_OK;
    }
    struct draft *draft = keel_internal_allocate(sizeof *draft);
    if (!draft) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *draft = (struct draft){.wants_evidence = request->wants_evidence,
                            .request = request,
                            .options = request->course.plan,
                            .land = request->course.keep_clear ? request->land : NULL};
    const keel_status status =
        (request->from ? build_order : build_plan)(draft, request->points, request->count);
    draft->users = 1;
    draft->self = draft;
    draft->key = key;
    if (status == KEEL_OK) {
        *plan = &draft->shown;
    } else {
        keel_plan_destroy(&draft->shown);
    }
    return status;
}

keel_status keel_route_plan(const vec3s *points, size_t count, keel_plan_options options,
                            keel_route **route) {
    if (!route) {
        return KEEL_ERROR_ARGUMENT;
    }
    keel_plan *plan = NULL;
    const keel_status status =
        keel_internal_plan(&(struct route_request){NULL, points, count, {options}}, &plan);
    *route = plan ? keel_internal_share_route(plan->route) : NULL;
    keel_plan_destroy(plan);
    return status;
}

keel_status keel_plan_create_clear(const vec3s *points, size_t count, keel_plan_options options,
                                   const keel_land *land, double clearance, keel_plan **plan) {
    const keel_course course = {options, .clearance = clearance, .keep_clear = true};
    const struct route_request request = {NULL, points, count, course, land, true};
    return plan ? keel_internal_plan(&request, plan) : KEEL_ERROR_ARGUMENT;
}

keel_status keel_plan_create(const vec3s *points, size_t count, keel_plan_options options,
                             keel_plan **plan) {
    return keel_plan_create_clear(points, count, options, NULL, 0, plan);
}

bool keel_plan_waypoint_was_added(const keel_plan *plan, size_t waypoint) {
    const size_t first = plan ? ((const struct draft *)plan)->first_added_order : 0;
    return first > 0 && waypoint < plan->waypoint_count && plan->picks[waypoint].order >= first;
}

void keel_plan_destroy(keel_plan *plan) {
    if (plan && keel_internal_drop_user(&((struct draft *)plan)->users)) {
        release_draft((struct draft *)plan);
        keel_internal_free(plan);
    }
}
