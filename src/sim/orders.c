#include "orders.h"

#include <cglm/struct/vec3.h>

int64_t order_tick(const struct order *order) {
    return (int64_t)fmin(ceil(order->at * TICKS_PER_SECOND - 0.1), LAST_TICK);
}

enum order_field order_field_kind(enum field field) {
    if (field == FIELD_MODE || field == FIELD_CLOSED || field == FIELD_AT_END) {
        return ORDER_FIELD_OWN;
    }
    return field == FIELD_START_HEADING || field == FIELD_START_SPEED || field == FIELD_HEAD_START
               ? ORDER_FIELD_REFUSED
               : ORDER_FIELD_INHERITED;
}

void order_set_field(struct order *order, enum field field, double value) {
    course_set_field(&order->course, field, value);
    order->given |= 1U << field;
}

bool order_has_field(const struct order *order, enum field field) {
    if (!(FIELDS[field].scope & SCOPES_OF_COURSE)) {
        return false;
    }
    return order_field_kind(field) == ORDER_FIELD_OWN
               ? course_field(&order->course, field) != field_default(field)
               : order->given >> field & 1;
}

struct course course_in_force(const struct scene *scene, struct route_id route) {
    const struct unit *unit = &scene->units[route.unit];
    if (route.order == FIRST_ROUTE) {
        /* With nowhere to go a unit faces north, unless it is an armed target. */
        bool has_heading = unit->mounts && !is_ship(route.unit);
        for (size_t i = 1; !has_heading && i < unit->course.point_count; i++) {
            has_heading = !glms_vec3_eqv(unit->course.points[i], unit->course.points[0]);
        }
        struct course course = unit->course;
        course.start_heading = has_heading ? course.start_heading : SETTING_NULL;
        return course;
    }
    const struct order *order = &unit->orders[route.order];
    struct course course = order->course;
    for (enum field field = 0; FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        if (order_field_kind(field) == ORDER_FIELD_INHERITED && !order_has_field(order, field)) {
            course_set_field(&course, field, course_field(&unit->course, field));
        }
    }
    return course;
}

struct route_id scene_route_at(const struct scene *scene, int unit, int64_t tick) {
    const struct unit *owner = &scene->units[unit];
    struct route_id route = {unit, FIRST_ROUTE};
    for (size_t i = 0; i < owner->order_count && order_tick(&owner->orders[i]) <= tick; i++) {
        route.order = owner->orders[i].kind == ORDER_ROUTE ? (int)i : route.order;
    }
    return route;
}

int unit_engaged_at(const struct unit *unit, int64_t tick) {
    int engaged = unit->engaged;
    for (size_t i = 0; i < unit->order_count && order_tick(&unit->orders[i]) <= tick; i++) {
        engaged = unit->orders[i].kind == ORDER_ENGAGE ? unit->orders[i].engaged : engaged;
    }
    return engaged;
}

int unit_leader_at(const struct unit *unit, int64_t tick) {
    for (size_t i = 0; i < unit->order_count && order_tick(&unit->orders[i]) <= tick; i++) {
        if (unit->orders[i].kind != ORDER_ENGAGE) {
            return NO_UNIT;
        }
    }
    return unit->follows;
}
