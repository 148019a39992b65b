#include "scene_check.h"

#include "orders.h"

#include <stdio.h>

bool fail_in_list(const char *list, size_t index, struct problem *problem) {
    return FAIL(problem, "%s[%zu].%s", list, index, problem->text);
}

bool fail_in_unit(const struct scene *scene, int unit, struct problem *problem) {
    const size_t number = (size_t)scene_number(scene, unit);
    return unit != FIRST_SHIP && (is_ship(unit) ? fail_in_list("ships", number - 1, problem)
                                                : fail_in_list("targets", number, problem));
}

bool fail_in_route(const struct scene *scene, struct route_id route, struct problem *problem) {
    if (route.order != FIRST_ROUTE) {
        fail_in_list("orders", (size_t)route.order, problem);
    }
    return fail_in_unit(scene, route.unit, problem);
}

static bool check_point(const char *list, size_t index, vec3s point, struct problem *problem) {
    return (fabsf(point.x) <= WORLD_LIMIT && fabsf(point.y) <= WORLD_LIMIT &&
            fabsf(point.z) <= WORLD_LIMIT) ||
           FAIL(problem, "%s[%zu]: every coordinate must be within ±1e6", list, index);
}

/* The points before `first` are not the file's. */
static bool check_course(const struct course *course, size_t first, struct problem *problem) {
    for (enum field field = 0; FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        if (!field_check(field, course_field(course, field), problem)) {
            return false;
        }
    }
    if (course->closed && course->mode == KEEL_MODE_BEZIER) {
        return FAIL(problem, "closed: a single Bézier can't be closed; use mode \"waypoints\" or "
                             "\"curves\" in place of \"bezier\"");
    }
    for (size_t i = first; i < course->point_count; i++) {
        if (!check_point("points", i - first, course->points[i], problem)) {
            return false;
        }
    }
    return true;
}

/* `name` is "engaged", or an order's "engage". */
static bool check_enemy(const struct scene *scene, int unit, const char *name, int enemy,
                        struct problem *problem) {
    const size_t count = is_ship(unit) ? scene->target_count : scene->ship_count;
    if (enemy == NO_UNIT || (scene_has(scene, enemy) && is_ship(enemy) != is_ship(unit))) {
        return true;
    }
    return count == 0 ? FAIL(problem, "%s: must be null, since there are no targets", name)
                      : FAIL(problem, "%s: must be %s, 0 to %zu, or null; not %.0f", name,
                             is_ship(unit) ? "a target's index" : "a ship's number", count - 1,
                             field_number_of(scene, unit, FIELD_ENGAGED, enemy));
}

static bool check_order(const struct scene *scene, int unit, size_t index,
                        struct problem *problem) {
    const struct order *order = &scene->units[unit].orders[index];
    const struct course *course = &order->course;
    if (index > 0 && order->at < order[-1].at) {
        return FAIL(problem, "at: orders go in order of time, and %.10g is before %.10g", order->at,
                    order[-1].at);
    }
    if (order->kind != ORDER_ROUTE) {
        return check_enemy(scene, unit, "engage", order->engaged, problem);
    }
    if (course->point_count < 2) {
        return FAIL(problem, "points: an order needs at least one");
    }
    if (course->mode == KEEL_MODE_CURVES && course->point_count % 3 != 1) {
        return FAIL(problem,
                    "points: in an order, mode \"curves\" takes 3n (3, 6, 9, ...), not %zu",
                    course->point_count - 1);
    }
    /* A stroke's only limit is the scene's. */
    return check_course(course, 1, problem) &&
           (course->mode == KEEL_MODE_STROKE ||
            mode_takes(course->mode, course->point_count, problem) ||
            FAIL(problem, "%s, counting the unit's own position", problem->text));
}

static bool check_line(const struct scene *scene, int id, struct problem *problem) {
    const struct unit *unit = &scene->units[id];
    const double leader = field_get(scene, id, FIELD_FOLLOWS);
    if (leader >= scene_number(scene, id)) {
        return FAIL(problem, "follows: this is ship %d, and must follow an earlier one, not %.0f",
                    scene_number(scene, id), leader);
    }
    return unit->follows == NO_UNIT || unit->course.point_count == 0 ||
           FAIL(problem, "follows: goes in place of points; give one or the other");
}

static bool check_unit(const struct scene *scene, int id, struct problem *problem) {
    const struct unit *unit = &scene->units[id];
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope & unit_scopes(scene, id) &&
            !field_check(field, field_get(scene, id, field), problem)) {
            return false;
        }
        for (size_t i = 0; FIELDS[field].scope == SCOPE_MOUNT && i < unit->mount_count; i++) {
            if (!field_check(field, mount_field(&unit->mounts[i], field), problem)) {
                return fail_in_list("mounts", i, problem);
            }
        }
    }
    if (!is_ship(id) && unit->course.point_count == 0) {
        return FAIL(problem, "points: a moving target needs at least one");
    }
    for (size_t i = 0; i < unit->order_count; i++) {
        if (!check_order(scene, id, i, problem)) {
            return fail_in_list("orders", i, problem);
        }
    }
    return check_course(&unit->course, 0, problem) &&
           mode_takes(unit->course.mode, unit->course.point_count, problem) &&
           check_line(scene, id, problem) &&
           check_enemy(scene, id, "engaged", unit->engaged, problem);
}

static bool check_island(const struct island *island, size_t index, struct problem *problem) {
    char name[32];
    snprintf(name, sizeof name, "islands[%zu]", index);
    for (size_t i = 0; i < island->count; i++) {
        if (!check_point(name, i, island->points[i], problem)) {
            return false;
        }
    }
    return island->count >= 3 ||
           FAIL(problem, "%s: an outline needs 3 or more points, not %zu", name, island->count);
}

static bool check_totals(const struct scene *scene, struct problem *problem) {
    if (scene_moving_count(scene) > MAX_MOVING_TARGETS) {
        return FAIL(problem, "targets: up to %d may move, not %zu", MAX_MOVING_TARGETS,
                    scene_moving_count(scene));
    }
    if (scene_point_count(scene) > MAX_POINTS) {
        return FAIL(
            problem,
            "points: the ships, moving targets and orders may have up to %d in all, not %zu",
            MAX_POINTS, scene_point_count(scene));
    }
    if (scene_order_count(scene) > MAX_ORDERS) {
        return FAIL(problem, "orders: a scene may have up to %d in all, not %zu", MAX_ORDERS,
                    scene_order_count(scene));
    }
    return scene_island_point_count(scene) <= MAX_ISLAND_POINTS ||
           FAIL(problem, "islands: they may have up to %d points in all, not %zu",
                MAX_ISLAND_POINTS, scene_island_point_count(scene));
}

bool scene_check(const struct scene *scene, struct problem *problem) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        if (unit->is_marker &&
            !check_point("targets", i - scene->ship_count, unit->course.points[0], problem)) {
            return false;
        }
        if (!check_unit(scene, scene->ids[i], problem)) {
            return fail_in_unit(scene, scene->ids[i], problem);
        }
    }
    for (size_t i = 0; i < scene->island_count; i++) {
        if (!check_island(&scene->islands[i], i, problem)) {
            return false;
        }
    }
    return check_totals(scene, problem);
}
