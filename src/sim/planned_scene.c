#include "planned_scene.h"

#include "scene.h"

#include <cglm/struct/vec3.h>

#include <string.h>

static bool make_land(const struct scene *scene, keel_land **land, struct problem *problem) {
    keel_island islands[MAX_ISLANDS];
    for (size_t i = 0; i < scene->island_count; i++) {
        islands[i] = (keel_island){scene->islands[i].points, scene->islands[i].count};
    }
    *land = NULL;
    const keel_status status =
        scene->island_count > 0 ? keel_land_create(islands, scene->island_count, land) : KEEL_OK;
    return status == KEEL_OK || FAIL(problem, "islands: %s", keel_status_text(status));
}

static void destroy_units(struct planned_unit *units[MAX_UNITS]) {
    for (int id = 0; id < MAX_UNITS; id++) {
        planned_unit_destroy(units[id]);
    }
}

static bool plan_units(struct planned_scene *planned, const struct scene *scene,
                       const keel_land *land, struct planned_unit *units[MAX_UNITS],
                       struct problem *problem) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        const struct unit *unit = &scene->units[id];
        const struct planned_unit *leader = unit->follows == NO_UNIT ? NULL : units[unit->follows];
        const struct unit_planning planning = {scene, land, leader ? leader->ship : NULL,
                                               land == planned->land ? planned->units[id] : NULL,
                                               &planned->routes_planned};
        units[id] = unit->is_marker ? NULL : planned_unit_create(id, &planning, problem);
        if (!unit->is_marker && !units[id]) {
            return false;
        }
    }
    return true;
}

static bool is_all_jitter(const struct plan *plan) {
    const struct course *course = &plan->course;
    bool has_extent = false;
    for (size_t i = 1; plan->keel->kept_count == 1 && i < course->point_count; i++) {
        has_extent |= !glms_vec3_eqv(course->points[i], course->points[0]);
    }
    return has_extent && course->mode == KEEL_MODE_STROKE && course->jitter > 0;
}

static void finish_route(struct planned_scene *planned, const struct route *route) {
    struct plan *plan = route->plan;
    struct problem *warning = &planned->warning;
    if (planned->offers_fit) {
        plan_offer_fit(plan, planned->land);
    }
    if (plan == planned_first_plan(planned) && planned->scene.crowd > 0 && !plan->lanes.are_laid) {
        crowd_lanes_lay(&plan->lanes, plan->keel->route, plan_curve_count(plan), plan->size,
                        plan->closed);
    }
    if (!warning->text[0] && plan->keel->turn_radius > plan->course.turn_radius) {
        problem_set(
            warning,
            "turn_radius: %.6g is too small for floats at these coordinates; raised to %.6g",
            plan->course.turn_radius, plan->keel->turn_radius);
        fail_in_route(&planned->scene, route->id, warning);
    }
    if (!warning->text[0] && is_all_jitter(plan)) {
        problem_set(warning, "jitter: %.6g leaves out the whole stroke, so there is no route",
                    plan->course.jitter);
        fail_in_route(&planned->scene, route->id, warning);
    }
}

bool planned_update(struct planned_scene *planned, const struct scene *scene,
                    struct problem *problem) {
    struct planned_unit *units[MAX_UNITS] = {NULL};
    keel_land *land = planned->land;
    const bool made =
        (scenes_share_islands(scene, &planned->scene) || make_land(scene, &land, problem)) &&
        plan_units(planned, scene, land, units, problem) &&
        (scene_copy(&planned->scene, scene) || FAIL(problem, "out of memory"));
    destroy_units(made ? planned->units : units);
    if (land != planned->land) {
        keel_land_destroy(made ? planned->land : land);
    }
    if (!made) {
        return false;
    }
    planned->land = land;
    memcpy(planned->units, units, sizeof units);
    planned->warning.text[0] = '\0';
    planned->armed_count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct planned_unit *unit = units[scene->ids[i]];
        for (size_t k = 0; unit && k < unit->route_count; k++) {
            finish_route(planned, &unit->routes[k]);
        }
        if (unit && unit->mount_count > 0) {
            planned->armed[planned->armed_count++] = scene->ids[i];
        }
    }
    return true;
}

void planned_free(struct planned_scene *planned) {
    destroy_units(planned->units);
    keel_land_destroy(planned->land);
    scene_free(&planned->scene);
    memset(planned, 0, sizeof *planned);
}

const struct route *planned_route(const struct planned_scene *planned, int unit, int64_t tick) {
    const struct planned_unit *own = planned->units[unit];
    return own ? &own->routes[planned_unit_at(own, tick)->route] : NULL;
}

const struct plan *planned_first_plan(const struct planned_scene *planned) {
    return planned->units[scene_ship(&planned->scene, 0)]->routes[0].plan;
}

keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds) {
    keel_motion motion = {.pose.heading = {{0, 0, 1}}, .arrived = true};
    if (planned->units[unit]) {
        keel_ship_at(planned->units[unit]->ship, seconds, &motion);
    } else {
        motion.pose.position = planned->scene.units[unit].course.points[0];
    }
    return motion;
}

int planned_engaged(const struct planned_scene *planned, int unit, int64_t tick) {
    return planned->units[unit] ? planned_unit_at(planned->units[unit], tick)->engaged : NO_UNIT;
}

keel_target planned_target(const struct planned_scene *planned, int unit) {
    return planned->units[unit]
               ? (keel_target){.ship = planned->units[unit]->ship}
               : (keel_target){.position = planned->scene.units[unit].course.points[0]};
}

double planned_last_tick(const struct planned_scene *planned) {
    double last = 0;
    for (int id = 0; id < MAX_UNITS; id++) {
        const struct planned_unit *unit = planned->units[id];
        if (unit) {
            last = fmax(last, (double)unit->steps[unit->step_count - 1].tick);
            last =
                fmax(last,
                     is_ship(&planned->scene, id) ? ticks_until(keel_ship_arrival(unit->ship)) : 0);
        }
    }
    return last;
}

struct problem planned_aground_warning(const struct planned_scene *planned) {
    struct problem warning = {""};
    size_t count = 0;
    for (size_t i = 0; i < scene_unit_count(&planned->scene); i++) {
        const struct planned_unit *unit = planned->units[planned->scene.ids[i]];
        for (size_t k = 0; unit && k < unit->route_count; k++) {
            const struct route *route = &unit->routes[k];
            const struct plan *plan = route->plan;
            const bool on_route = plan->aground_count > 0 && plan->aground[0].from < route->sailed;
            const bool in_turn = route->turns_aground_count > 0 && route->sailed >= plan->length;
            if (!(on_route || in_turn) || count++ > 0) {
                continue;
            }
            if (on_route) {
                problem_set(&warning, "points: the route is aground from %.6g to %.6g m along it",
                            plan->aground[0].from, plan->aground[0].to);
            } else {
                problem_set(&warning, "at_end: the turn by which it comes about is aground");
            }
            fail_in_route(&planned->scene, route->id, &warning);
        }
    }
    if (count > 1) {
        problem_set(&warning, "%s; %zu routes in all are aground", warning.text, count);
    }
    return warning;
}
