#include "plan.h"

#include "fields.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>

/* Shares of the stroke's size: the deviation at which a route strays, and the least gain that
 * shows. A fit is offered if it gains that much, and leaves no more than MUCH_BETTER of the
 * deviation. */
static const double STRAYING = 0.12;
static const double PLAIN_GAIN = 0.06;
static const double MUCH_BETTER = 0.6;

static double ground_size(const struct course *course) {
    if (course->point_count == 0) {
        return 0;
    }
    vec3s low = course->points[0];
    vec3s high = low;
    for (size_t i = 1; i < course->point_count; i++) {
        low = glms_vec3_minv(low, course->points[i]);
        high = glms_vec3_maxv(high, course->points[i]);
    }
    return hypot((double)high.x - low.x, (double)high.z - low.z);
}

/* What the other metric would have chosen from the points that jitter left in. A ring is simplified
 * as a stroke that returns to its first point. */
static keel_status pick_by_other_metric(struct plan *plan, const struct course *course) {
    const keel_plan *keel = plan->keel;
    const size_t kept = keel->kept_count;
    if (course->mode != KEEL_MODE_STROKE || kept == 0) {
        return KEEL_OK;
    }
    vec3s *points = malloc((kept + 1) * sizeof *points);
    keel_pick *picks = malloc((MAX_WAYPOINTS + 1) * sizeof *picks);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    size_t count = 0;
    if (points && picks) {
        for (size_t i = 0; i <= kept; i++) {
            points[i] = course->points[keel->kept[i < kept ? i : 0]];
        }
        keel_simplify_options options = course_for_keel(course).plan.simplify;
        options.metric =
            options.metric == KEEL_METRIC_LINE ? KEEL_METRIC_SEGMENT : KEEL_METRIC_LINE;
        options.max_waypoints += plan->closed;
        status = keel_simplify(points, kept + plan->closed, options, NULL, picks, &count);
    }
    for (size_t i = 0; i < count && picks[i].index < kept; i++) {
        keel_pick pick = picks[i];
        pick.index = keel->kept[pick.index];
        pick.chord_first = keel->kept[pick.chord_first];
        pick.chord_last = keel->kept[pick.chord_last % kept];
        plan->other_metric_picks[plan->other_metric_count++] = pick;
    }
    free(points);
    free(picks);
    return status;
}

/* What the request would give on another course. */
static keel_status plan_as(const struct plan_request *request, keel_course course,
                           keel_plan **made) {
    keel_order order = request->order;
    order.has_course = true;
    order.course = course;
    return keel_fleet_preview(request->fleet, request->unit, order, request->queued, made);
}

static keel_status find_aground(struct plan *plan, const keel_land *land) {
    const keel_route *route = plan->keel->route;
    const double clearance = plan->course.clearance;
    size_t count = 0;
    const keel_status status = keel_land_aground(land, route, clearance, NULL, 0, &count);
    if (status != KEEL_OK || count == 0 || plan->course.point_count == 0) {
        return status;
    }
    plan->aground = calloc(count, sizeof *plan->aground);
    return plan->aground ? keel_land_aground(land, route, clearance, plan->aground, count,
                                             &plan->aground_count)
                         : KEEL_ERROR_NO_MEMORY;
}

static keel_status plan_uncleared(struct plan *plan, const struct plan_request *request) {
    keel_course course = course_for_keel(&plan->course);
    course.keep_clear = false;
    for (size_t i = 0; i < plan->keel->waypoint_count; i++) {
        if (keel_plan_waypoint_was_added(plan->keel, i)) {
            return plan_as(request, course, &plan->uncleared);
        }
    }
    return KEEL_OK;
}

static keel_status fill(struct plan *plan, const struct plan_request *request) {
    struct course *course = &plan->course;
    if (!course_copy(course, &request->course)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    plan->is_order = !request->order.places;
    if (plan->is_order) {
        course->points[0] = plan->keel->waypoints[0];
    }
    const keel_route *route = plan->keel->route;
    plan->mode = course->mode;
    plan->closed = course->closed;
    plan->size = ground_size(course);
    plan->length = keel_route_length(route);
    const size_t curve_count = plan_curve_count(plan);
    keel_route_tightest(route, &plan->tightest);
    turns_find(&plan->turns, route, curve_count, curve_count > 0 ? plan_curve(plan, 0).count : 0);
    keel_status status = pick_by_other_metric(plan, course);
    status = status == KEEL_OK ? find_aground(plan, request->land) : status;
    return status == KEEL_OK ? plan_uncleared(plan, request) : status;
}

keel_status plan_find(const struct plan_request *request, struct plan **plan) {
    keel_order order = request->order;
    keel_plan *previewed = NULL;
    order.preview = request->earlier ? request->earlier->keel : NULL;
    keel_status status =
        keel_fleet_preview(request->fleet, request->unit, order, request->queued, &previewed);
    if (status != KEEL_OK) {
        return status;
    }
    const bool serves = request->earlier && previewed == order.preview;
    *plan = serves ? request->earlier : calloc(1, sizeof **plan);
    if (serves || !*plan) {
        keel_plan_destroy(previewed);
    }
    if (!*plan) {
        return KEEL_ERROR_NO_MEMORY;
    }
    (*plan)->users++;
    (*plan)->keel = previewed;
    status = serves ? KEEL_OK : fill(*plan, request);
    if (status != KEEL_OK) {
        plan_release(*plan);
        *plan = NULL;
    }
    return status;
}

void plan_release(struct plan *plan) {
    if (plan && --plan->users == 0) {
        keel_plan_destroy(plan->keel);
        keel_plan_destroy(plan->fitted);
        keel_plan_destroy(plan->uncleared);
        course_free(&plan->course);
        free(plan->aground);
        free(plan);
    }
}

void plan_offer_fit(struct plan *plan, const struct plan_request *request) {
    const double deviation = plan->keel->deviation.distance;
    if (plan->fit_was_tried || deviation <= PLAIN_GAIN * plan->size) {
        return;
    }
    plan->fit_was_tried = true;
    keel_course options = course_for_keel(&plan->course);
    options.plan.tangents = KEEL_TANGENTS_FIT;
    const bool was_fitted = plan->course.tangents == KEEL_TANGENTS_CHAIN &&
                            plan_as(request, options, &plan->fitted) == KEEL_OK;
    const double least = was_fitted ? plan->fitted->deviation.distance : deviation;
    /* More waypoints do not help where it is the turning radius that strays. */
    plan->needs_waypoints = least > STRAYING * plan->size && !plan->keel->unlimited &&
                            plan->keel->waypoint_count >= (size_t)plan->course.max_waypoints;
    if (least > MUCH_BETTER * deviation || deviation - least < PLAIN_GAIN * plan->size) {
        keel_plan_destroy(plan->fitted);
        plan->fitted = NULL;
    }
}

static bool is_one_bezier(const struct plan *plan) {
    return plan->mode == KEEL_MODE_BEZIER && plan->keel->curve_count == 0;
}

size_t plan_curve_count(const struct plan *plan) {
    return is_one_bezier(plan) ? plan->keel->waypoint_count > 1 : plan->keel->curve_count;
}

struct curve plan_curve(const struct plan *plan, size_t index) {
    const keel_plan *keel = plan->keel;
    return is_one_bezier(plan) ? (struct curve){keel->waypoints, keel->waypoint_count}
                               : (struct curve){keel->curves[index].control, 4};
}

keel_pose plan_pose(const struct plan *plan, double distance) {
    keel_pose pose = {0};
    keel_route_at(plan->keel->route, distance, &pose);
    return pose;
}

vec3s plan_handle(const struct plan *plan, size_t index) {
    return plan->keel->joins[index / 2].control[1 + index % 2];
}

double plan_relative_deviation(const struct plan *plan) {
    return plan->size > 0 ? plan->keel->deviation.distance / plan->size : 0;
}

bool plan_strays(const struct plan *plan) {
    return plan_relative_deviation(plan) > STRAYING;
}

const keel_pick *plan_pick_in_order(const struct plan *plan, size_t order) {
    for (size_t i = 0; i < plan->keel->waypoint_count; i++) {
        if (plan->keel->picks[i].order == order) {
            return &plan->keel->picks[i];
        }
    }
    return NULL;
}
