#include "script.h"

#include <stdlib.h>

static struct script_unit unit_for_keel(const struct scene *scene, int id) {
    const struct course course = course_in_force(scene, (struct route_id){id, FIRST_ROUTE});
    struct script_unit unit = {id, {.heading = {{0, 0, 1}}}, course_for_keel(&course)};
    if (course.point_count > 0) {
        unit.pose.position = course.points[0];
    }
    unit.mount_count = unit_mounts(scene, id, unit.mounts);
    return unit;
}

/* One that has sunk is no target. */
static struct script_order engage_order(const struct scene *scene, struct script_order given,
                                        int enemy) {
    const bool is_afloat = enemy != NO_UNIT && unit_sinking_tick(&scene->units[enemy]) > given.tick;
    given.order = keel_order_engage(KEEL_NO_UNIT);
    given.other = is_afloat ? enemy : NO_UNIT;
    return given;
}

static struct script_order start_for_keel(const struct scene *scene, int id) {
    const struct unit *unit = &scene->units[id];
    struct script_order start = {0, id, unit->follows, .source = FIRST_ROUTE};
    start.order = unit->follows == NO_UNIT
                      ? keel_order_route(unit->course.points, unit->course.point_count)
                      : keel_order_follow(KEEL_NO_UNIT, unit->gap);
    start.order.places = true;
    return start;
}

static struct script_order order_for_keel(const struct scene *scene, int id, int index) {
    const struct unit *unit = &scene->units[id];
    const struct order *order = &unit->orders[index];
    struct script_order given = {order_tick(order), id, NO_UNIT, order->queue, .source = index};
    switch (order->kind) {
    case ORDER_ROUTE: {
        const struct course course = course_in_force(scene, (struct route_id){id, index});
        given.order = keel_order_route(course.points + 1, course.point_count - 1);
        given.order.has_course = true;
        given.order.course = course_for_keel(&course);
        given.order.course.sailing.speed = order_has_field(order, FIELD_SPEED) ? course.speed : 0;
        break;
    }
    case ORDER_STOP:
        given.order = keel_order_stop();
        break;
    case ORDER_SPEED:
        given.order = keel_order_speed(order->speed);
        break;
    case ORDER_FOLLOW:
        given.order =
            keel_order_follow(KEEL_NO_UNIT, order->gap == SETTING_NULL ? unit->gap : order->gap);
        given.other = order->leader;
        break;
    case ORDER_ENGAGE:
        return engage_order(scene, given, order->engaged);
    case ORDER_SINK:
        given.order = keel_order_sink();
        break;
    }
    return given;
}

/* The follow that a unit obeys on that tick, or NULL. Any later order to sail outdoes one. */
static const struct order *follow_given(const struct unit *unit, int64_t tick) {
    const struct order *last = NULL;
    for (size_t i = 0; i < unit->order_count; i++) {
        const struct order *order = &unit->orders[i];
        const bool is_to_sail = order->kind != ORDER_SPEED && order->kind != ORDER_ENGAGE;
        last = is_to_sail && order_tick(order) == tick ? order : last;
    }
    return last && last->kind == ORDER_FOLLOW ? last : NULL;
}

struct ranked_order {
    struct script_order order;
    size_t depth, listed;
};

/* On one tick, follows come last, and each after any that its leader is given. */
static size_t depth_of(const struct scene *scene, const struct order *order) {
    size_t depth = 0;
    for (; order && order->kind == ORDER_FOLLOW && depth < MAX_SHIPS; depth++) {
        order = follow_given(&scene->units[order->leader], order_tick(order));
    }
    return depth;
}

static int in_order_of_giving(const void *first, const void *second) {
    const struct ranked_order *a = first;
    const struct ranked_order *b = second;
    if (a->order.tick != b->order.tick) {
        return a->order.tick > b->order.tick ? 1 : -1;
    }
    return a->depth != b->depth ? (a->depth > b->depth ? 1 : -1)
                                : (a->listed > b->listed) - (a->listed < b->listed);
}

bool script_write(struct script *script, const struct scene *scene) {
    const size_t unit_count = scene_unit_count(scene);
    const size_t order_count = scene_order_count(scene);
    struct ranked_order *later = calloc(order_count + 1, sizeof *later);
    *script = (struct script){calloc(unit_count, sizeof *script->units), unit_count,
                              calloc(2 * unit_count + order_count, sizeof *script->orders)};
    const bool has_room = later && script->units && script->orders;
    size_t listed = 0;
    for (size_t i = 0; has_room && i < unit_count; i++) {
        const int id = scene->ids[i];
        const struct unit *unit = &scene->units[id];
        script->units[i] = unit_for_keel(scene, id);
        if (!unit->is_marker) {
            script->orders[script->order_count++] = start_for_keel(scene, id);
        }
        const struct script_order first = {0, id, .source = FIRST_ROUTE};
        if (engage_order(scene, first, unit->engaged).other != NO_UNIT) {
            script->orders[script->order_count++] = engage_order(scene, first, unit->engaged);
        }
        for (size_t k = 0; k < unit->order_count; k++) {
            const struct order *order = &unit->orders[k];
            if (order->kind != ORDER_FOLLOW || order == follow_given(unit, order_tick(order))) {
                later[listed] = (struct ranked_order){order_for_keel(scene, id, (int)k),
                                                      depth_of(scene, order), listed};
                listed++;
            }
        }
    }
    if (has_room) {
        qsort(later, listed, sizeof *later, in_order_of_giving);
    }
    for (size_t i = 0; i < listed; i++) {
        script->orders[script->order_count++] = later[i].order;
    }
    free(later);
    return has_room;
}

void script_free(struct script *script) {
    free(script->units);
    free(script->orders);
    *script = (struct script){0};
}

keel_status battle_muster(struct battle *battle, const struct script *script,
                          const keel_land *land) {
    keel_status status = battle->fleet ? KEEL_OK : keel_fleet_create(land, &battle->fleet);
    while (status == KEEL_OK && battle->unit_count < script->unit_count) {
        const struct script_unit *unit = &script->units[battle->unit_count++];
        keel_unit *added = &battle->units[unit->id];
        status = keel_fleet_add(battle->fleet, unit->pose, unit->course, added);
        if (status == KEEL_OK) {
            status = keel_fleet_set_mounts(battle->fleet, *added, unit->mounts, unit->mount_count);
        }
    }
    return status;
}

keel_status battle_give(struct battle *battle, const struct script_order *order) {
    keel_order given = order->order;
    given.other = order->other == NO_UNIT ? KEEL_NO_UNIT : battle->units[order->other];
    return (order->queued ? keel_fleet_queue : keel_fleet_order)(battle->fleet,
                                                                 battle->units[order->unit], given);
}

keel_status battle_begin_tick(struct battle *battle, const struct script *script,
                              const keel_land *land, int64_t tick) {
    size_t next = 0;
    for (size_t high = script->order_count; next < high;) {
        const size_t middle = next + (high - next) / 2;
        if (script->orders[middle].tick < tick) {
            next = middle + 1;
        } else {
            high = middle;
        }
    }
    keel_status status = battle_muster(battle, script, land);
    for (; status == KEEL_OK && next < script->order_count && script->orders[next].tick == tick;
         next++) {
        status = battle_give(battle, &script->orders[next]);
    }
    return status;
}

int battle_id(const struct battle *battle, keel_unit unit) {
    for (int id = 0; unit != KEEL_NO_UNIT && id < MAX_UNITS; id++) {
        if (battle->units[id] == unit) {
            return id;
        }
    }
    return NO_UNIT;
}

void battle_end(struct battle *battle) {
    keel_fleet_destroy(battle->fleet);
    *battle = (struct battle){0};
}
