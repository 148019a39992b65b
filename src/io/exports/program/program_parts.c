#include "program_parts.h"

#include "planned_scene.h"

static unsigned parts_of_unit(const struct scene *scene, int id) {
    static const unsigned OF_ORDERS[] = {[ORDER_ROUTE] =
                                             WITH_ROUTE_ORDERS | WITH_COURSE_ORDERS | WITH_POINTS,
                                         [ORDER_STOP] = WITH_STOP_ORDERS | WITH_COURSE_ORDERS,
                                         [ORDER_ENGAGE] = WITH_ENGAGE_ORDERS};
    const struct unit *unit = &scene->units[id];
    bool engages = target_in_force(scene, id, unit->engaged) != NO_UNIT;
    unsigned parts = id != scene_ship(scene, 0) && !unit->is_marker ? MANY_SHIPS : 0;
    for (size_t i = 0; i < unit->order_count; i++) {
        const struct order *order = &unit->orders[i];
        parts |= WITH_ORDERS | OF_ORDERS[order->kind];
        engages |=
            order->kind == ORDER_ENGAGE && target_in_force(scene, id, order->engaged) != NO_UNIT;
    }
    parts |= engages ? WITH_TARGET : 0;
    return parts | (engages && !is_ship(scene, id) ? WITH_ENEMY_FIRE : 0);
}

unsigned program_parts(const struct scene *scene) {
    unsigned parts = scene->island_count > 0 ? WITH_LAND | WITH_POINTS : 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        parts |= parts_of_unit(scene, scene->ids[i]);
    }
    for (size_t i = 0; i < (parts & MANY_SHIPS ? scene_unit_count(scene) : 1); i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        parts |= unit->follows == NO_UNIT && unit->course.point_count > 0 ? WITH_POINTS : 0;
    }
    return parts | (parts & MANY_SHIPS ? 0 : ONE_SHIP) |
           (parts & WITH_ENEMY_FIRE ? 0 : WITHOUT_ENEMY_FIRE);
}

struct course course_tuning(const struct scene *scene, struct route_id route) {
    struct course course = course_in_force(scene, route);
    const struct course *first = &scene->units[route.unit].course;
    const bool is_headed = scene->units[route.unit].course.start_heading != SETTING_NULL;
    course.start_heading = is_headed ? first->start_heading : SETTING_NULL;
    course.start_speed = first->start_speed;
    course.head_start = first->head_start;
    return course;
}

static bool has_tuning(const struct scene *scene, struct route_id route,
                       const struct course *tuning) {
    const struct course course = course_tuning(scene, route);
    bool same = true;
    for (enum field field = 0; same && FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        same = course_field(&course, field) == course_field(tuning, field);
    }
    return same;
}

bool has_tuned_course(const struct scene *scene, int unit) {
    const struct unit *source = &scene->units[unit];
    const struct course usual = course_default();
    return parts_of_unit(scene, unit) & WITH_COURSE_ORDERS ||
           (source->follows == NO_UNIT &&
            (source->course.point_count > 1 ||
             !has_tuning(scene, (struct route_id){unit, FIRST_ROUTE}, &usual)));
}

struct route_id course_owner(const struct scene *scene, struct route_id route) {
    const struct course tuning = course_tuning(scene, route);
    const struct route_id first = {route.unit, FIRST_ROUTE};
    if (!has_tuning(scene, first, &tuning)) {
        struct route_id earlier = {route.unit, 0};
        while (scene->units[route.unit].orders[earlier.order].kind != ORDER_ROUTE ||
               !has_tuning(scene, earlier, &tuning)) {
            earlier.order++;
        }
        return earlier;
    }
    for (size_t i = 0; scene->ids[i] != route.unit; i++) {
        const struct route_id earlier = {scene->ids[i], FIRST_ROUTE};
        if (is_ship(scene, earlier.unit) == is_ship(scene, route.unit) &&
            has_tuning(scene, earlier, &tuning) && has_tuned_course(scene, earlier.unit)) {
            return earlier;
        }
    }
    return first;
}

size_t unit_mount_count(const struct scene *scene, int unit) {
    return scene->units[unit].mounts ? scene->units[unit].mount_count
           : is_ship(scene, unit)    ? 2
                                     : 0;
}

double unit_mount_value(const struct unit *unit, size_t mount, enum field field) {
    const struct mount broadside = mount_default(mount == 0 ? -90 : 90);
    return mount_field_in_force(unit, unit->mounts ? &unit->mounts[mount] : &broadside, field);
}

static bool share_mounts(const struct scene *scene, int first, int second) {
    const struct unit *a = &scene->units[first];
    const struct unit *b = &scene->units[second];
    const size_t count = unit_mount_count(scene, first);
    bool same = is_ship(scene, first) == is_ship(scene, second) && !a->mounts == !b->mounts &&
                a->lead == b->lead && count == unit_mount_count(scene, second);
    for (size_t i = 0; same && i < count; i++) {
        for (enum field field = FIELD_MOUNT_BEARING; field <= FIELD_MOUNT_SHELL_SPEED; field++) {
            same &= unit_mount_value(a, i, field) == unit_mount_value(b, i, field);
        }
    }
    return same;
}

int mounts_owner(const struct scene *scene, int unit) {
    size_t i = 0;
    while (!share_mounts(scene, scene->ids[i], unit)) {
        i++;
    }
    return scene->ids[i];
}

int target_in_force(const struct scene *scene, int unit, int engaged) {
    return engaged != NO_UNIT && scene_has(scene, engaged) && unit_mount_count(scene, unit) > 0
               ? engaged
               : NO_UNIT;
}

bool next_order(const struct scene *scene, struct order_cursor *cursor, struct route_id *order) {
    int64_t first = INT64_MAX;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        const size_t index = cursor->taken[id];
        if (index < scene->units[id].order_count &&
            order_tick(&scene->units[id].orders[index]) < first) {
            first = order_tick(&scene->units[id].orders[index]);
            *order = (struct route_id){id, (int)index};
        }
    }
    if (first == INT64_MAX) {
        return false;
    }
    cursor->taken[order->unit]++;
    return true;
}
