#include "plan.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>
#include <string.h>

/* A route strays once its deviation is this share of the stroke's size, and a fit is worth offering
 * if it leaves no more than the second share of that. */
static const double STRAYING = 0.12;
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
        keel_simplify_options options = course_plan_options(course).simplify;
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

static bool check_status(keel_status status, struct problem *problem) {
    return status == KEEL_OK ||
           FAIL(problem, "cannot plan the route: %s", keel_status_text(status));
}

keel_passage *plan_new_passage(const struct plan *plan, const struct course *course,
                               struct problem *problem) {
    keel_sailing sailing = course_sailing(course);
    sailing.turn_radius = plan->keel->turn_radius;
    keel_passage *passage = NULL;
    check_status(keel_passage_create(plan->keel->route, sailing, &passage), problem);
    return passage;
}

/* `plan` is zeroed, and holds what must be freed even after a failure. */
static bool fill(struct plan *plan, const struct course *course, struct problem *problem) {
    plan->mode = course->mode;
    plan->closed = course->closed;
    plan->size = ground_size(course);
    const keel_plan_options options = course_plan_options(course);
    if (!check_status(keel_plan_create(course->points, course->point_count, options, &plan->keel),
                      problem) ||
        !check_status(pick_by_other_metric(plan, course), problem)) {
        return false;
    }
    const keel_route *route = plan->keel->route;
    const size_t curve_count = plan_curve_count(plan);
    plan->length = keel_route_length(route);
    keel_route_tightest(route, &plan->tightest);
    turns_find(&plan->turns, route, curve_count, curve_count > 0 ? plan_curve(plan, 0).count : 0);
    plan->passage = plan_new_passage(plan, course, problem);
    return plan->passage != NULL;
}

bool plan_build(struct plan *plan, const struct course *course, struct problem *problem) {
    struct plan *built = calloc(1, sizeof *built);
    if (!built) {
        return check_status(KEEL_ERROR_NO_MEMORY, problem);
    }
    const bool filled = fill(built, course, problem);
    plan_free(filled ? plan : built);
    if (filled) {
        *plan = *built;
    }
    free(built);
    return filled;
}

void plan_free(struct plan *plan) {
    keel_passage_destroy(plan->passage);
    keel_plan_destroy(plan->keel);
    keel_plan_destroy(plan->fitted);
    memset(plan, 0, sizeof *plan);
}

void plan_offer_fit(struct plan *plan, const struct course *course) {
    const bool wanted =
        !plan->fit_was_tried && course->tangents == KEEL_TANGENTS_CHAIN && plan_strays(plan);
    plan->fit_was_tried = true;
    keel_plan_options options = course_plan_options(course);
    options.tangents = KEEL_TANGENTS_FIT;
    if (wanted &&
        keel_plan_create(course->points, course->point_count, options, &plan->fitted) == KEEL_OK &&
        plan->fitted->deviation.distance > MUCH_BETTER * plan->keel->deviation.distance) {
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

keel_motion plan_motion(const struct plan *plan, double seconds) {
    keel_motion motion = {0};
    keel_passage_at(plan->passage, seconds, &motion);
    return motion;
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
