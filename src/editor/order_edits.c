#include "order_edits.h"

#include "fields.h"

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
