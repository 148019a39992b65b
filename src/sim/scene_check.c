/* Whether a scene as a whole is legal. */
#include "fields.h"

bool fail_in_list(const char *list, size_t index, struct problem *problem) {
    return FAIL(problem, "%s[%zu].%s", list, index, problem->text);
}

bool fail_in_unit(const struct scene *scene, int unit, struct problem *problem) {
    const size_t number = (size_t)scene_number(scene, unit);
    return scene->units[unit].is_ship ? number > 0 && fail_in_list("ships", number - 1, problem)
                                      : fail_in_list("targets", number, problem);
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

/* A rudder that is only inherited has no effect without a radius, and is no error. */
static bool check_rudder(const struct scene *scene, struct route_id route, bool is_own,
                         struct problem *problem) {
    const struct course course = course_in_force(scene, route);
    return !is_own || course.rudder_length == 0 || course.turn_radius > 0 ||
           FAIL(problem, "rudder_length: needs a turn_radius, which is the turn at hard over");
}

static bool check_route_order(const struct scene *scene, struct route_id id,
                              struct problem *problem) {
    const struct order *order = &scene->units[id.unit].orders[id.order];
    const struct course *course = &order->course;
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
           check_rudder(scene, id, order_has_field(order, FIELD_RUDDER_LENGTH), problem) &&
           (course->mode == KEEL_MODE_STROKE ||
            mode_takes(course->mode, course->point_count, problem) ||
            FAIL(problem, "%s, counting the unit's own position", problem->text));
}

static bool check_order(const struct scene *scene, struct route_id id, struct problem *problem) {
    const struct order *order = &scene->units[id.unit].orders[id.order];
    if (id.order > 0 && order->at < order[-1].at) {
        return FAIL(problem, "at: orders go in order of time, and %.10g is before %.10g", order->at,
                    order[-1].at);
    }
    switch (order->kind) {
    case ORDER_ROUTE:
        return check_route_order(scene, id, problem);
    case ORDER_SPEED:
        return order->speed >= 0
                   ? order->speed == 0 || field_check(FIELD_SPEED, order->speed, problem)
                   : FAIL(problem, "speed: must be a number, 0 or more, not %.10g", order->speed);
    case ORDER_FOLLOW:
        return (order->leader != id.unit || FAIL(problem, "follow: a ship can't follow itself")) &&
               (order->gap == SETTING_NULL || field_check(FIELD_GAP, order->gap, problem));
    case ORDER_STOP:
    case ORDER_ENGAGE:
    case ORDER_SINK:
        break;
    }
    return true;
}

static bool check_mount(const struct mount *mount, struct problem *problem) {
    for (enum field field = FIELD_MOUNT_BEARING; field < FIELD_COUNT; field++) {
        if (!field_check(field, mount_field(mount, field), problem)) {
            return false;
        }
    }
    const char *need = fabs(mount->bearing) != 90                 ? "a bearing of -90 or 90"
                       : mount->right != 0 || mount->forward != 0 ? "an offset of [0, 0]"
                       : mount->arc > 180                         ? "an arc of up to 180"
                                                                  : NULL;
    return !mount->broadside || !need ||
           FAIL(problem, "broadside: needs %s; set it to false for any other mount", need);
}

static bool check_line(const struct scene *scene, int id, struct problem *problem) {
    const struct unit *unit = &scene->units[id];
    if (unit->follows == NO_UNIT) {
        return true;
    }
    const int number = scene_number(scene, id);
    const int leader = scene_number(scene, unit->follows);
    if (leader >= number) {
        return FAIL(problem, "follows: this is ship %d, and must follow an earlier one, not %d",
                    number, leader);
    }
    return unit->course.point_count == 0 ||
           FAIL(problem, "follows: goes in place of points; give one or the other");
}

static bool check_unit(const struct scene *scene, int id, struct problem *problem) {
    const struct unit *unit = &scene->units[id];
    /* First, since a follower's fields are found by way of its leader. */
    if (!check_line(scene, id, problem) || !check_course(&unit->course, 0, problem)) {
        return false;
    }
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope & (SCOPE_LINE | SCOPE_GUNS) &&
            !field_check(field, field_get(scene, id, field), problem)) {
            return false;
        }
    }
    for (size_t i = 0; i < unit->mount_count; i++) {
        if (!check_mount(&unit->mounts[i], problem)) {
            return fail_in_list("mounts", i, problem);
        }
    }
    if (!unit->is_ship && unit->course.point_count == 0) {
        return FAIL(problem, "points: a moving target needs at least one");
    }
    for (size_t i = 0; i < unit->order_count; i++) {
        if (!check_order(scene, (struct route_id){id, (int)i}, problem)) {
            return fail_in_list("orders", i, problem);
        }
    }
    return mode_takes(unit->course.mode, unit->course.point_count, problem) &&
           check_rudder(scene, (struct route_id){id, FIRST_ROUTE},
                        unit_has_field(scene, id, FIELD_RUDDER_LENGTH), problem);
}

static bool check_island(const struct island *island, size_t index, struct problem *problem) {
    const struct problem name = in_words("islands[%zu]", index);
    for (size_t i = 0; i < island->count; i++) {
        if (!check_point(name.text, i, island->points[i], problem)) {
            return false;
        }
    }
    return island->count >= 3 || FAIL(problem, "%s: an outline needs 3 or more points, not %zu",
                                      name.text, island->count);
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
    struct route_id order;
    return check_totals(scene, problem) &&
           (!scene_find_void_order(scene, &order, problem) || fail_in_route(scene, order, problem));
}
