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

static keel_status plan_as(const struct plan *plan, keel_course options, const keel_land *land,
                           keel_plan **made) {
    const struct course *course = &plan->course;
    return plan->is_order
               ? keel_plan_order(plan->start, course->points + 1, course->point_count - 1, options,
                                 land, made)
               : keel_plan_create_clear(course->points, course->point_count, options.plan,
                                        options.keep_clear ? land : NULL, options.clearance, made);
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

static keel_status plan_uncleared(struct plan *plan) {
    for (size_t i = 0; i < plan->keel->waypoint_count; i++) {
        if (keel_plan_waypoint_was_added(plan->keel, i)) {
            return plan_as(plan, course_for_keel(&plan->course), NULL, &plan->uncleared);
        }
    }
    return KEEL_OK;
}

static keel_status fill(struct plan *plan, const keel_land *land) {
    const struct course *course = &plan->course;
    keel_status status = plan_as(plan, course_for_keel(course), land, &plan->keel);
    if (status != KEEL_OK) {
        return status;
    }
    const keel_route *route = plan->keel->route;
    plan->mode = course->mode;
    plan->closed = course->closed;
    plan->size = ground_size(course);
    plan->length = keel_route_length(route);
    const size_t curve_count = plan_curve_count(plan);
    keel_route_tightest(route, &plan->tightest);
    turns_find(&plan->turns, route, curve_count, curve_count > 0 ? plan_curve(plan, 0).count : 0);
    status = pick_by_other_metric(plan, course);
    status = status == KEEL_OK ? find_aground(plan, land) : status;
    return status == KEEL_OK ? plan_uncleared(plan) : status;
}

struct plan *plan_create(const struct course *course, const keel_pose *start, const keel_land *land,
                         struct problem *problem) {
    struct plan *plan = calloc(1, sizeof *plan);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    if (plan) {
        plan->users = 1;
    }
    if (plan && course_copy(&plan->course, course)) {
        if (start) {
            plan->is_order = true;
            plan->start = *start;
            plan->course.points[0] = start->position;
        }
        status = fill(plan, land);
    }
    if (status != KEEL_OK) {
        problem_set(problem, "cannot plan the route: %s", keel_status_text(status));
        plan_release(plan);
        return NULL;
    }
    return plan;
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

bool plan_serves(const struct plan *plan, const struct course *course, const keel_pose *start) {
    const struct course *planned = &plan->course;
    bool serves = planned->point_count == course->point_count &&
                  plan->is_order == (start != NULL) &&
                  (!start || (glms_vec3_eqv(start->position, plan->start.position) &&
                              glms_vec3_eqv(start->heading, plan->start.heading)));
    for (enum field field = 0; serves && field < FIELD_COUNT; field++) {
        serves = FIELDS[field].scope != SCOPE_ROUTE || !field_applies(course, field) ||
                 course_field(course, field) == course_field(planned, field);
    }
    for (size_t i = plan->is_order; serves && i < course->point_count; i++) {
        serves = glms_vec3_eqv(course->points[i], planned->points[i]);
    }
    return serves;
}

void plan_offer_fit(struct plan *plan, const keel_land *land) {
    const double deviation = plan->keel->deviation.distance;
    if (plan->fit_was_tried || deviation <= PLAIN_GAIN * plan->size) {
        return;
    }
    plan->fit_was_tried = true;
    keel_course options = course_for_keel(&plan->course);
    options.plan.tangents = KEEL_TANGENTS_FIT;
    const bool was_fitted = plan->course.tangents == KEEL_TANGENTS_CHAIN &&
                            plan_as(plan, options, land, &plan->fitted) == KEEL_OK;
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
