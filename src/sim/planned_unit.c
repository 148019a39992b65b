#include "planned_unit.h"

#include "fields.h"
#include "scene.h"

#include <stdlib.h>

keel_course route_for_keel(const struct scene *scene, struct route_id route) {
    const struct course course = course_in_force(scene, route);
    return course_for_keel(&course);
}

static bool check_status(keel_status status, struct problem *problem) {
    return status == KEEL_OK ||
           FAIL(problem, "cannot plan the route: %s", keel_status_text(status));
}

static struct plan *find_plan(const struct unit_planning *planning, size_t index,
                              const struct course *course, const keel_pose *start,
                              struct problem *problem) {
    const struct planned_unit *earlier = planning->earlier;
    if (earlier && index < earlier->route_count &&
        plan_serves(earlier->routes[index].plan, course, start)) {
        earlier->routes[index].plan->users++;
        return earlier->routes[index].plan;
    }
    ++*planning->routes_planned;
    return plan_create(course, start, planning->land, problem);
}

static void find_turns_aground(struct route *route, const keel_land *land) {
    for (int returning = 0; land && returning < 2; returning++) {
        const keel_route *turn = keel_passage_turn(route->passage, returning);
        keel_stretch stretches[AGROUND_PER_TURN];
        size_t count = 0;
        if (turn) {
            keel_land_aground(land, turn, route->plan->course.clearance, stretches,
                              AGROUND_PER_TURN, &count);
        }
        for (size_t i = 0; i < count && i < AGROUND_PER_TURN; i++) {
            route->turns_aground[route->turns_aground_count++] =
                (struct turn_aground){turn, stretches[i]};
        }
    }
}

static bool add_route(struct planned_unit *unit, const struct unit_planning *planning,
                      struct route_id id, int64_t tick, struct problem *problem) {
    const struct course course = course_in_force(planning->scene, id);
    const keel_course options = route_for_keel(planning->scene, id);
    const bool is_order = id.order != FIRST_ROUTE;
    keel_motion now;
    if (is_order && !check_status(keel_ship_at(unit->ship, tick_seconds(tick), &now), problem)) {
        return false;
    }
    if (is_order) {
        struct route *left = &unit->routes[unit->route_count - 1];
        const bool has_lapped = left->passage && tick_seconds(left->until - left->tick) >
                                                     keel_passage_arrival(left->passage);
        left->sailed = has_lapped ? left->sailed : now.distance;
    }
    struct plan *plan =
        find_plan(planning, unit->route_count, &course, is_order ? &now.pose : NULL, problem);
    if (!plan) {
        return false;
    }
    const keel_status status =
        is_order ? keel_ship_order_planned(unit->ship, tick_seconds(tick), plan->keel, options)
        : planning->leader
            ? keel_ship_create_follower(planning->leader, planning->scene->units[id.unit].gap,
                                        &unit->ship)
            : keel_ship_create_planned(plan->keel, options, planning->land, &unit->ship);
    struct route *route = &unit->routes[unit->route_count++];
    *route = (struct route){id, tick, INT64_MAX, plan, keel_ship_passage(unit->ship), plan->length};
    find_turns_aground(route, planning->land);
    return check_status(status, problem);
}

static bool add_order(struct planned_unit *unit, const struct unit_planning *planning,
                      struct route_id id, struct problem *problem) {
    const struct order *order = &planning->scene->units[id.unit].orders[id.order];
    struct orders_so_far *step = &unit->steps[unit->step_count++];
    *step = step[-1];
    step->tick = order_tick(order);
    if (order->kind == ORDER_ENGAGE) {
        step->engaged = order->engaged;
        return true;
    }
    if (order->kind != ORDER_ROUTE && order->kind != ORDER_STOP) {
        return true;
    }
    if (!step->is_stopped) {
        unit->routes[step->route].until = step->tick;
    }
    step->is_stopped = order->kind == ORDER_STOP;
    if (step->is_stopped) {
        const keel_course present = route_for_keel(planning->scene, unit->routes[step->route].id);
        return check_status(
            keel_ship_stop(unit->ship, tick_seconds(step->tick), present.sailing.acceleration),
            problem);
    }
    step->route = unit->route_count;
    return add_route(unit, planning, id, step->tick, problem);
}

/* On a failure, `route` is the one at fault. */
static bool fill(struct planned_unit *unit, const struct unit_planning *planning,
                 struct route_id *route, struct problem *problem) {
    const struct unit *source = &planning->scene->units[route->unit];
    unit->routes = calloc(source->order_count + 1, sizeof *unit->routes);
    unit->steps = calloc(source->order_count + 1, sizeof *unit->steps);
    if (!unit->routes || !unit->steps) {
        return check_status(KEEL_ERROR_NO_MEMORY, problem);
    }
    unit->steps[unit->step_count++].engaged = source->engaged;
    unit->mount_count = unit_mounts(planning->scene, route->unit, unit->mounts);
    bool filled =
        add_route(unit, planning, *route, 0, problem) &&
        check_status(keel_ship_set_memory(unit->ship, HUGE_VAL), problem) &&
        check_status(keel_ship_set_mounts(unit->ship, unit->mounts, unit->mount_count), problem);
    while (filled && route->order + 1 < (int)source->order_count) {
        route->order++;
        filled = add_order(unit, planning, *route, problem);
    }
    return filled;
}

struct planned_unit *planned_unit_create(int id, const struct unit_planning *planning,
                                         struct problem *problem) {
    struct planned_unit *unit = calloc(1, sizeof *unit);
    struct route_id route = {id, FIRST_ROUTE};
    if (unit ? fill(unit, planning, &route, problem)
             : check_status(KEEL_ERROR_NO_MEMORY, problem)) {
        return unit;
    }
    problem_set(problem, "points: %s", problem->text);
    fail_in_route(planning->scene, route, problem);
    planned_unit_destroy(unit);
    return NULL;
}

void planned_unit_destroy(struct planned_unit *unit) {
    if (!unit) {
        return;
    }
    keel_ship_destroy(unit->ship);
    for (size_t i = 0; i < unit->route_count; i++) {
        plan_release(unit->routes[i].plan);
    }
    free(unit->routes);
    free(unit->steps);
    free(unit);
}

const struct orders_so_far *planned_unit_at(const struct planned_unit *unit, int64_t tick) {
    size_t low = 0;
    size_t high = unit->step_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(unit->steps[middle].tick <= tick ? &low : &high) = middle;
    }
    return &unit->steps[low];
}
