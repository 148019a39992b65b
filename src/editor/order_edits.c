/* Edits of orders, and of ships and their lines. */
#include "edits.h"

#include "fields.h"

#include <stdlib.h>

/* ---- Orders ---- */

void edit_drop_orders(struct unit *unit, enum order_kind kind, int64_t tick) {
    for (size_t i = unit->order_count; i-- > 0 && order_tick(&unit->orders[i]) >= tick;) {
        if ((unit->orders[i].kind == ORDER_ENGAGE) == (kind == ORDER_ENGAGE)) {
            unit_remove_order(unit, i);
        }
    }
}

struct order *edit_insert_order(struct unit *unit, struct order order, struct problem *problem) {
    size_t index = 0;
    while (index < unit->order_count && order_tick(&unit->orders[index]) <= order_tick(&order)) {
        order.at = fmax(order.at, unit->orders[index++].at);
    }
    struct order *inserted = unit_insert_order(unit, index);
    if (inserted) {
        *inserted = order;
    } else {
        problem_set(problem, "Out of memory: cannot add an order.");
    }
    return inserted;
}

struct order *edit_add_order(struct scene *scene, int unit, enum order_kind kind, int64_t tick,
                             struct problem *problem) {
    edit_drop_orders(&scene->units[unit], kind, tick);
    if (scene_order_count(scene) == MAX_ORDERS) {
        problem_set(problem, "A scene takes up to %d orders. Clear orders removes them.",
                    MAX_ORDERS);
        return NULL;
    }
    /* Half a millisecond is within a tenth of a tick, so three decimals name the tick. */
    struct order order = order_default(kind);
    order.at = round(tick_seconds(tick) * 1000) / 1000;
    return edit_insert_order(&scene->units[unit], order, problem);
}

bool is_in_line_of(const struct scene *scene, int ship, int leader, int64_t tick) {
    while (ship != NO_UNIT && ship != leader) {
        ship = unit_leader_at(&scene->units[ship], tick);
    }
    return ship == leader;
}

static bool engage_alone(struct scene *scene, int id, int enemy, int64_t tick,
                         struct problem *problem) {
    struct unit *unit = &scene->units[id];
    edit_drop_orders(unit, ORDER_ENGAGE, tick);
    if (tick == 0) {
        unit->engaged = enemy;
    }
    if (unit_engaged_at(unit, tick) == enemy) {
        return true;
    }
    struct order *order = edit_add_order(scene, id, ORDER_ENGAGE, tick, problem);
    if (order) {
        order->engaged = enemy;
    }
    return order != NULL;
}

bool edit_engage(struct scene *scene, int unit, int enemy, int64_t tick, struct problem *problem) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        if (is_in_line_of(scene, scene->ids[i], unit, tick) &&
            !engage_alone(scene, scene->ids[i], enemy, tick, problem)) {
            return false;
        }
    }
    return true;
}

void edit_keep_target(struct unit *unit, int64_t tick) {
    unit->engaged = unit_engaged_at(unit, tick);
    edit_drop_orders(unit, ORDER_ENGAGE, 0);
}

void edit_clear_orders(struct scene *scene, int64_t tick) {
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        edit_keep_target(&scene->units[scene->ids[i]], tick);
        edit_drop_orders(&scene->units[scene->ids[i]], ORDER_ROUTE, 0);
    }
}

/* ---- Ships ---- */

int line_head(const struct scene *scene, int ship) {
    while (scene->units[ship].follows != NO_UNIT) {
        ship = scene->units[ship].follows;
    }
    return ship;
}

/* Puts a ship behind the last earlier one that stays in the leader's line, and astern of any that
 * will leave it, so that no two share a place. */
static void take_station(struct scene *scene, int ship, int leader) {
    struct unit *unit = &scene->units[ship];
    int tail = leader;
    double passed = 0;
    for (size_t i = 0; scene_ship(scene, i) != ship; i++) {
        const struct unit *other = &scene->units[scene_ship(scene, i)];
        if (other->follows == tail || other->follows == leader) {
            const bool stays = unit_leader_at(other, INT64_MAX) == leader;
            passed = stays ? 0 : other->gap + (other->follows == leader ? 0 : passed);
            tail = scene_ship(scene, i);
            leader = stays ? tail : leader;
        }
    }
    unit->follows = leader;
    if (passed > 0) {
        unit->gap = fmin(passed + field_default(FIELD_GAP), FIELDS[FIELD_GAP].most);
    }
}

static void join_line(struct scene *scene, int ship, int leader) {
    take_station(scene, ship, leader);
    /* A later ship that had this place goes astern, and so on down the line. */
    for (size_t i = (size_t)scene_number(scene, ship) + 1; i < scene->ship_count; i++) {
        const int later = scene_ship(scene, i);
        if (scene->units[later].follows == scene->units[ship].follows) {
            take_station(scene, later, ship);
            ship = later;
        }
    }
}

int edit_add_ship(struct scene *scene, int like, struct problem *problem) {
    if (scene->ship_count == MAX_SHIPS) {
        problem_set(problem, "A scene takes up to %d ships.", MAX_SHIPS);
        return NO_UNIT;
    }
    const int id = scene_add_unit(scene, true);
    struct unit *ship = &scene->units[id];
    const bool copied = unit_copy(ship, &scene->units[like]);
    ship->given = 0;
    ship->course.closed = false;
    ship->course.mode = KEEL_MODE_STROKE;
    if (!copied || !edit_set_leader(scene, id, like, (vec3s){{0}}, problem) ||
        scene_order_count(scene) > MAX_ORDERS) {
        problem_set(problem, copied ? "A ship with the same orders would make too many."
                                    : "Out of memory: cannot add a ship.");
        scene_remove_unit(scene, id);
        return NO_UNIT;
    }
    return id;
}

bool edit_set_leader(struct scene *scene, int ship, int leader, vec3s place,
                     struct problem *problem) {
    struct unit *unit = &scene->units[ship];
    if (leader == unit->follows && unit->course.point_count > 0 && leader == NO_UNIT) {
        return true;
    }
    if (leader != NO_UNIT &&
        (!scene_has(scene, leader) || scene_number(scene, leader) >= scene_number(scene, ship))) {
        return FAIL(problem, "A ship can follow only one with a lower number.");
    }
    if (leader == NO_UNIT) {
        unit->follows = NO_UNIT;
    } else {
        edit_drop_orders(unit, ORDER_ROUTE, 0);
        if (leader != unit->follows) {
            join_line(scene, ship, leader);
        }
    }
    return points_replace(scene, (struct route_id){ship, FIRST_ROUTE}, KEEL_MODE_STROKE, &place,
                          leader == NO_UNIT, problem);
}
