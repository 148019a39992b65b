#include "plan.h"

#include <cglm/struct/vec3.h>

static double ground_size(const struct scene *scene) {
    if (scene->point_count == 0) {
        return 0;
    }
    vec3s low = scene->points[0];
    vec3s high = low;
    for (size_t i = 1; i < scene->point_count; i++) {
        low = glms_vec3_minv(low, scene->points[i]);
        high = glms_vec3_maxv(high, scene->points[i]);
    }
    return hypot((double)high.x - low.x, (double)high.z - low.z);
}

static double tangent_size(const struct scene *scene) {
    return scene->tangent_size == SETTING_NULL ? KEEL_AUTO_SIZE : scene->tangent_size;
}

static keel_status simplify_stroke(struct plan *plan, const struct scene *scene) {
    keel_simplify_options options = {(size_t)scene->max_waypoints, scene->tolerance,
                                     (keel_metric)scene->metric};
    const keel_status status = keel_simplify(scene->points, scene->point_count, options,
                                             plan->waypoints, plan->picks, &plan->waypoint_count);
    options.metric = options.metric == KEEL_METRIC_LINE ? KEEL_METRIC_SEGMENT : KEEL_METRIC_LINE;
    return status != KEEL_OK ? status
                             : keel_simplify(scene->points, scene->point_count, options, NULL,
                                             plan->other_metric_picks, &plan->other_metric_count);
}

static void take_every_point(struct plan *plan, const struct scene *scene) {
    for (size_t i = 0; i < scene->point_count; i++) {
        const bool repeats = i > 0 && glms_vec3_eqv(scene->points[i], scene->points[i - 1]);
        if (!repeats || scene->mode == MODE_BEZIER) {
            plan->picks[plan->waypoint_count].index = i;
            plan->waypoints[plan->waypoint_count++] = scene->points[i];
        }
    }
}

static keel_status join_waypoints(struct plan *plan, const struct scene *scene) {
    if (scene->mode == MODE_STROKE && scene->tangents == TANGENTS_FIT) {
        return keel_fit(scene->points, scene->point_count, plan->picks, plan->waypoint_count,
                        tangent_size(scene), plan->cubics, &plan->deviation);
    }
    const keel_status status =
        keel_chain(plan->waypoints, plan->waypoint_count, tangent_size(scene), plan->cubics);
    return status != KEEL_OK || scene->mode != MODE_STROKE
               ? status
               : keel_measure_deviation(scene->points, scene->point_count, plan->cubics,
                                        plan->curve_count, &plan->deviation);
}

static keel_status make_route(struct plan *plan, const struct scene *scene) {
    if (scene->mode == MODE_BEZIER || plan->waypoint_count < 2) {
        plan->curve_count = plan->waypoint_count < 2 ? 0 : 1;
        return keel_route_create_bezier(plan->waypoints, plan->waypoint_count, &plan->route);
    }
    plan->curve_count = plan->waypoint_count - 1;
    const keel_status status = join_waypoints(plan, scene);
    return status != KEEL_OK ? status
                             : keel_route_create(plan->cubics, plan->curve_count, &plan->route);
}

bool plan_build(struct plan *plan, const struct scene *scene, struct problem *problem) {
    struct plan built = {.mode = scene->mode, .size = ground_size(scene)};
    keel_status status = KEEL_OK;
    if (scene->mode == MODE_STROKE) {
        status = simplify_stroke(&built, scene);
    } else {
        take_every_point(&built, scene);
    }
    if (status == KEEL_OK) {
        status = make_route(&built, scene);
    }
    if (status != KEEL_OK) {
        return FAIL(problem, "cannot plan the route: %s", keel_status_text(status));
    }
    built.length = keel_route_length(built.route);
    turns_find(&built.turns, built.route, built.curve_count, plan_curve(&built, 0).count);
    plan_free(plan);
    *plan = built;
    return true;
}

void plan_free(struct plan *plan) {
    keel_route_destroy(plan->route);
    plan->route = NULL;
}

struct curve plan_curve(const struct plan *plan, size_t index) {
    return plan->mode == MODE_BEZIER ? (struct curve){plan->waypoints, plan->waypoint_count}
                                     : (struct curve){plan->cubics[index].control, 4};
}

keel_pose plan_pose(const struct plan *plan, double distance) {
    keel_pose pose = {0};
    keel_route_at(plan->route, distance, &pose);
    return pose;
}

double plan_relative_deviation(const struct plan *plan) {
    return plan->size > 0 ? plan->deviation.distance / plan->size : 0;
}

const keel_pick *plan_pick_in_order(const struct plan *plan, size_t order) {
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        if (plan->picks[i].order == order) {
            return &plan->picks[i];
        }
    }
    return NULL;
}
