#include "edits.h"

#include "fields.h"
#include "order_edits.h"
#include "points.h"

#include <cglm/struct/vec3.h>

/* No file may give a rudder length where there is no radius. */
static void drop_idle_rudders(struct scene *scene) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        for (struct route_id route = {id, FIRST_ROUTE};
             route.order < (int)scene->units[id].order_count; route.order++) {
            if (course_in_force(scene, route).turn_radius == 0) {
                scene_course(scene, route)->rudder_length = 0;
            }
        }
    }
}

bool edit_set_field(struct scene *scene, struct route_id route, enum field field, double value,
                    struct problem *problem) {
    struct course *course = scene_course(scene, route);
    const bool of_course = FIELDS[field].scope & SCOPES_OF_COURSE;
    if (!field_check(field, value, problem)) {
        return false;
    }
    if (field == FIELD_CLOSED && value != 0 && course->mode == KEEL_MODE_BEZIER) {
        return FAIL(problem, "A single Bézier can't be closed.");
    }
    if (of_course && order_field_kind(field) == ORDER_FIELD_OWN) {
        course_set_field(course, field, value);
        return true;
    }
    if (of_course && route.order != FIRST_ROUTE) {
        scene->units[route.unit].orders[route.order].given &= ~(1U << field);
    }
    if (field == FIELD_RUDDER_LENGTH && value > 0 &&
        field_get(scene, route.unit, FIELD_TURN_RADIUS) == 0) {
        return FAIL(problem, "A rudder length needs a turn radius. Set that first.");
    }
    field_set(scene, route.unit, field, value);
    if (field == FIELD_TURN_RADIUS) {
        drop_idle_rudders(scene);
    }
    return true;
}

int edit_add_target(struct scene *scene, vec3s point, struct problem *problem) {
    if (scene->target_count == MAX_TARGETS) {
        problem_set(problem,
                    "A scene takes up to %d targets. {Right-click|Select} one to remove it.",
                    MAX_TARGETS);
        return NO_UNIT;
    }
    const int id = scene_add_unit(scene, false);
    struct unit *target = &scene->units[id];
    if (!course_reserve(&target->course, 1)) {
        scene_remove_unit(scene, id);
        problem_set(problem, "Out of memory: cannot add a target.");
        return NO_UNIT;
    }
    target->is_marker = true;
    target->course.points[target->course.point_count++] = within_limits(point);
    return id;
}

/* Gives the routes of a ship that goes to its first follower, unless that has orders of its own. */
static bool hand_over_routes(struct unit *from, struct unit *to, struct problem *problem) {
    const bool takes_orders = unit_leader_at(to, INT64_MAX) != NO_UNIT;
    for (size_t i = 0; takes_orders && i < from->order_count; i++) {
        if (from->orders[i].kind != ORDER_ENGAGE &&
            !edit_insert_order(to, from->orders[i], problem)) {
            return false;
        }
        from->orders[i].course = course_default();
    }
    if (from->follows == NO_UNIT) {
        const struct course own = to->course;
        to->course = from->course;
        from->course = own;
    }
    to->follows = from->follows;
    return true;
}

static int first_follower(const struct scene *scene, int leader) {
    for (size_t i = 0; i < scene->ship_count; i++) {
        if (scene->units[scene_ship(scene, i)].follows == leader) {
            return scene_ship(scene, i);
        }
    }
    return NO_UNIT;
}

/* Whoever followed or engaged `id` follows `leader` or engages `enemy` in its place. */
static void replace_mentions(struct scene *scene, int id, int leader, int enemy) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        struct unit *unit = &scene->units[scene->ids[i]];
        unit->follows = unit->follows == id ? leader : unit->follows;
        unit->engaged = unit->engaged == id ? enemy : unit->engaged;
        for (size_t k = 0; k < unit->order_count; k++) {
            struct order *order = &unit->orders[k];
            order->engaged = order->engaged == id ? enemy : order->engaged;
        }
    }
}

bool edit_remove_unit(struct scene *scene, int id, struct problem *problem) {
    struct unit *leaving = &scene->units[id];
    const int follower = first_follower(scene, id);
    if (follower != NO_UNIT && !hand_over_routes(leaving, &scene->units[follower], problem)) {
        return false;
    }
    const bool stayed_in_line = unit_leader_at(leaving, INT64_MAX) != NO_UNIT;
    replace_mentions(scene, id, stayed_in_line ? leaving->follows : follower, NO_UNIT);
    scene_remove_unit(scene, id);
    return true;
}

void edit_move_target(struct scene *scene, int id, vec3s from, vec3s to) {
    struct unit *target = &scene->units[id];
    const vec3s way = glms_vec3_sub(to, from);
    if (!unit_moves(target)) {
        target->course.points[0] = within_limits(to);
        return;
    }
    for (int order = FIRST_ROUTE; order < (int)target->order_count; order++) {
        const struct course *course = scene_course(scene, (struct route_id){id, order});
        for (size_t i = 0; i < course->point_count; i++) {
            course->points[i] = within_limits(glms_vec3_add(course->points[i], way));
        }
    }
}

void edit_anchor_target(struct scene *scene, int id, vec3s point) {
    struct unit *target = &scene->units[id];
    const struct course old = target->course;
    edit_drop_orders(target, ORDER_ROUTE, 0);
    target->is_marker = !target->mounts;
    if (target->is_marker) {
        edit_drop_orders(target, ORDER_ENGAGE, 0);
    }
    target->course = course_default();
    target->course.points = old.points;
    target->course.point_capacity = old.point_capacity;
    target->course.points[target->course.point_count++] = within_limits(point);
}
