/* Makes a planned scene: runs its script on a fleet, from each order straight to the next, and
 * keeps what the fleet says. */
#include "arrays.h"
#include "planned_scene.h"

#include <cglm/struct/vec3.h>

/* A step of this many ticks is still a whole number of them in a double's seconds. */
enum { LONGEST_STEP_TICKS = 100000000 };

struct planning {
    struct planned_scene *planned;
    const struct planned_scene *earlier; /* whose plans may serve again */
    struct route **by_number;
    size_t route_count;
    bool was_ordered[MAX_UNITS]; /* on this tick */
    struct problem *problem;
};

/* ---- Hazards ---- */

/* One that goes on through an order is one hazard. */
static bool add_hazard(struct hazards *hazards, struct hazard hazard) {
    for (size_t i = hazards->count; hazard.from == hazards->until && i-- > 0;) {
        struct hazard *earlier = &hazards->items[i];
        if (earlier->to == hazard.from && earlier->unit == hazard.unit &&
            earlier->other == hazard.other) {
            earlier->to = hazard.to;
            return true;
        }
    }
    if (!RESERVE(hazards->items, hazards->capacity, hazards->count + 1)) {
        return false;
    }
    size_t place = hazards->count++;
    for (; place > 0 && hazards->items[place - 1].from > hazard.from; place--) {
        hazards->items[place] = hazards->items[place - 1];
    }
    hazards->items[place] = hazard;
    return true;
}

static bool add_hazards_of(const struct battle *battle, const keel_unit *units, size_t count,
                           double until, struct hazards *hazards) {
    keel_hazard few[64];
    size_t found = 0;
    bool is_added = keel_fleet_hazards(battle->fleet, units, count, until, few, COUNT_OF(few),
                                       &found) == KEEL_OK;
    keel_hazard *all = found > COUNT_OF(few) ? calloc(found, sizeof *all) : few;
    is_added = is_added && all &&
               (all == few || keel_fleet_hazards(battle->fleet, units, count, until, all, found,
                                                 &found) == KEEL_OK);
    for (size_t i = 0; is_added && i < found; i++) {
        is_added = add_hazard(hazards, (struct hazard){all[i].kind, battle_id(battle, all[i].unit),
                                                       battle_id(battle, all[i].other), all[i].from,
                                                       all[i].to});
    }
    if (all != few) {
        free(all);
    }
    return is_added;
}

/* From the fleet's present time. A scene's only ship is nowhere until it has a route. */
static bool add_hazards(const struct planned_scene *planned, int64_t tick,
                        struct hazards *hazards) {
    const struct scene *scene = &planned->scene;
    const struct battle *battle = &planned->last;
    const double until = tick_seconds(tick < LONGEST_RUN_TICKS ? tick : LONGEST_RUN_TICKS);
    keel_unit ships[MAX_SHIPS];
    size_t ship_count = 0;
    bool is_added = true;
    for (size_t i = 0; i < scene_unit_count(scene) && until >= keel_fleet_time(battle->fleet);
         i++) {
        const struct unit *unit = &scene->units[scene->ids[i]];
        const keel_unit *own = &battle->units[scene->ids[i]];
        keel_motion motion;
        if (keel_fleet_motion(battle->fleet, *own, &motion) != KEEL_OK) {
            continue;
        }
        if (unit->is_ship && (scene->ship_count > 1 || unit_point_count(unit) > 0)) {
            ships[ship_count++] = *own;
        } else if (planned->land && !unit->is_ship && unit_point_count(unit) > 1) {
            is_added = is_added && add_hazards_of(battle, own, 1, until, hazards);
        }
    }
    is_added = is_added && add_hazards_of(battle, ships, ship_count, until, hazards);
    hazards->until = fmax(hazards->until, until);
    return is_added;
}

bool planned_find_hazards(const struct planned_scene *planned, int64_t tick,
                          struct hazards *hazards) {
    const struct hazards *before = &planned->hazards_before_last;
    const double until = tick_seconds(tick);
    hazards->count = 0;
    hazards->until = -1;
    for (size_t i = 0; i < before->count && before->items[i].from <= until; i++) {
        struct hazard hazard = before->items[i];
        hazard.to = fmin(hazard.to, until);
        if (!add_hazard(hazards, hazard)) {
            return false;
        }
    }
    hazards->until = fmin(before->until, until);
    return add_hazards(planned, tick, hazards);
}

/* ---- Routes ---- */

static bool is_all_jitter(const struct plan *plan) {
    const struct course *course = &plan->course;
    bool has_extent = false;
    for (size_t i = 1; plan->keel->kept_count == 1 && i < course->point_count; i++) {
        has_extent |= !glms_vec3_eqv(course->points[i], course->points[0]);
    }
    return has_extent && course->mode == KEEL_MODE_STROKE && course->jitter > 0;
}

/* A plain move's radius is also raised for a leader to swing clear of its line, which is no fault.
 */
static void warn_of_route(struct planned_scene *planned, const struct route *route) {
    const struct plan *plan = route->plan;
    struct problem *warning = &planned->warning;
    const bool may_swing =
        plan->is_order && plan->course.point_count == 2 && planned->scene.ship_count > 1;
    if (!warning->text[0] && !may_swing && plan->keel->turn_radius > plan->course.turn_radius) {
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

/* The order then carries the plan, so that no fleet plans it again. */
static keel_status add_route(struct planning *planning, struct script_order *order) {
    struct planned_scene *planned = planning->planned;
    struct planned_unit *unit = planned->units[order->unit];
    const struct planned_unit *earlier = planning->earlier->units[order->unit];
    const struct route_id id = {order->unit, order->source};
    const bool is_in_line = order->order.kind == KEEL_ORDER_FOLLOW;
    const struct course course = course_in_force(
        &planned->scene, (struct route_id){order->unit, is_in_line ? FIRST_ROUTE : order->source});
    struct plan_request request = {
        planned->last.fleet, planned->last.units[order->unit], order->order, order->queued, course,
        planned->land};
    if (is_in_line) {
        request.order = (keel_order){KEEL_ORDER_ROUTE, .places = true};
        request.course.point_count = 0;
    }
    request.earlier = earlier && unit->route_count < earlier->route_count
                          ? earlier->routes[unit->route_count].plan
                          : NULL;
    struct plan *plan = NULL;
    const keel_status status = plan_find(&request, &plan);
    if (!plan) {
        return status;
    }
    struct route *route = &unit->routes[unit->route_count++];
    *route = (struct route){id, order->tick, .plan = plan, .begins = HUGE_VAL};
    planned->routes_planned += plan != request.earlier;
    if (planned->offers_fit) {
        plan_offer_fit(plan, &request);
    }
    if (!is_in_line) {
        order->order.preview = plan->keel;
        route->number = ++planning->route_count;
        planning->by_number[route->number] = route;
        warn_of_route(planned, route);
    }
    return KEEL_OK;
}

/* ---- Steps ---- */

static bool add_step(struct planned_unit *unit, struct orders_so_far step) {
    if (!RESERVE(unit->steps, unit->step_capacity, unit->step_count + 1)) {
        return false;
    }
    unit->steps[unit->step_count++] = step;
    return true;
}

/* NULL when out of memory. */
static const keel_passage *keep_passage(struct planned_unit *unit, const keel_passage *passage) {
    if (!RESERVE(unit->passages, unit->passage_capacity, unit->passage_count + 1)) {
        return NULL;
    }
    keel_passage_copy(passage, &unit->passages[unit->passage_count]);
    return unit->passages[unit->passage_count++];
}

static size_t number_at(const keel_passage *passage, double seconds) {
    keel_helm helm = {0};
    keel_passage_helm(passage, seconds, &helm);
    return helm.route;
}

/* Says which route a step is on, and until when. */
static void place_step(const struct planning *planning, int id, struct orders_so_far *step) {
    struct planned_unit *unit = planning->planned->units[id];
    double early = tick_seconds(step->tick);
    const size_t number = number_at(step->passage, early);
    struct route *route = step->leader == NO_UNIT ? planning->by_number[number] : NULL;
    step->sailing = route;
    step->leaves_route = fmin(keel_passage_arrival(step->passage), LAST_TICK / TICKS_PER_SECOND);
    if (route && route->id.unit == id) {
        step->route = (size_t)(route - unit->routes);
        route->begins = fmin(route->begins, early);
    }
    for (int i = 0; route && i < 64 && step->leaves_route > early &&
                    number_at(step->passage, step->leaves_route) != number;
         i++) {
        const double middle = (early + step->leaves_route) / 2;
        *(number_at(step->passage, middle) == number ? &early : &step->leaves_route) = middle;
    }
}

/* Up to a tick: notes how much of its routes a unit sails, with a step for each queued one. */
static bool sail_until(const struct planning *planning, int id, int64_t until) {
    struct planned_unit *unit = planning->planned->units[id];
    for (;;) {
        struct orders_so_far step = unit->steps[unit->step_count - 1];
        if (step.is_sunk || !step.sailing) {
            return true;
        }
        struct route *route = planning->by_number[step.sailing->number];
        const double next = fmax(ticks_until(step.leaves_route), (double)step.tick + 1);
        const double end = tick_seconds(until);
        const bool goes_on =
            number_at(step.passage, fmin(next / TICKS_PER_SECOND, end)) != route->number;
        keel_motion first;
        keel_motion last;
        keel_passage_at(step.passage, tick_seconds(step.tick), &first);
        keel_passage_at(step.passage, end, &last);
        const bool has_lapped = last.distance < first.distance || last.returning ||
                                (end > step.leaves_route && keel_passage_period(step.passage) > 0);
        route->sailed =
            goes_on || has_lapped ? route->plan->length : fmax(route->sailed, last.distance);
        if (!goes_on || next >= (double)until) {
            return true;
        }
        step.tick = (int64_t)next;
        place_step(planning, id, &step);
        if (!add_step(unit, step)) {
            return false;
        }
    }
}

/* After a tick's orders. Any order to a ship may move all the others. */
static bool note_unit(const struct planning *planning, int id, int64_t tick, bool may_have_moved) {
    const struct battle *battle = &planning->planned->last;
    struct planned_unit *unit = planning->planned->units[id];
    struct orders_so_far step = unit->steps[unit->step_count - 1];
    keel_unit_state state = {0};
    const bool is_sunk = keel_fleet_unit(battle->fleet, battle->units[id], &state) != KEEL_OK;
    const int engaged = battle_id(battle, state.engaged);
    if (step.is_sunk || !(may_have_moved || engaged != step.engaged)) {
        return true;
    }
    if (tick > 0 && !sail_until(planning, id, tick)) {
        return false;
    }
    step = unit->steps[unit->step_count - 1];
    step = (struct orders_so_far){
        tick,       is_sunk ? step.passage : keep_passage(unit, state.passage),
        engaged,    battle_id(battle, state.leader),
        step.route, .is_sunk = is_sunk};
    struct route *latest = &unit->routes[unit->route_count - 1];
    if (step.passage && !is_sunk) {
        step.route = latest->number == 0 ? unit->route_count - 1 : step.route;
        latest->passage =
            latest->number > 0 && keel_passage_period(step.passage) > 0 && step.leader == NO_UNIT
                ? step.passage
                : latest->passage;
        place_step(planning, id, &step);
    }
    unit->step_count -= tick == 0;
    return step.passage && add_step(unit, step);
}

static bool give_order(struct planning *planning, struct script_order *order) {
    struct planned_scene *planned = planning->planned;
    struct planned_unit *unit = planned->units[order->unit];
    const keel_order_kind kind = order->order.kind;
    keel_status status = kind == KEEL_ORDER_ROUTE || kind == KEEL_ORDER_FOLLOW
                             ? add_route(planning, order)
                             : KEEL_OK;
    status = status == KEEL_OK ? battle_give(&planned->last, order) : status;
    keel_unit_state state;
    if (status == KEEL_OK && (kind == KEEL_ORDER_ROUTE || order->order.places)) {
        keel_fleet_unit(planned->last.fleet, planned->last.units[order->unit], &state);
        const keel_passage *passage = keep_passage(unit, state.passage);
        unit->routes[unit->route_count - 1].passage = kind == KEEL_ORDER_ROUTE ? passage : NULL;
        status = passage ? KEEL_OK : KEEL_ERROR_NO_MEMORY;
        if (order->order.places && !add_step(unit, (struct orders_so_far){0, passage})) {
            status = KEEL_ERROR_NO_MEMORY;
        }
    }
    planning->was_ordered[order->unit] |= kind != KEEL_ORDER_ENGAGE;
    if (status == KEEL_OK) {
        return true;
    }
    problem_set(planning->problem, "%s: %s",
                kind == KEEL_ORDER_ROUTE    ? "points: cannot plan the route"
                : kind == KEEL_ORDER_FOLLOW ? "follow"
                                            : "at",
                keel_status_text(status));
    return fail_in_route(&planned->scene, (struct route_id){order->unit, order->source},
                         planning->problem);
}

static bool note_units(struct planning *planning, int64_t tick) {
    const struct scene *scene = &planning->planned->scene;
    bool ships_were_ordered = false;
    bool is_noted = true;
    for (size_t i = 0; i < scene->ship_count; i++) {
        ships_were_ordered |= planning->was_ordered[scene_ship(scene, i)];
    }
    for (size_t i = 0; is_noted && i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        is_noted = !planning->planned->units[id] ||
                   note_unit(planning, id, tick,
                             is_ship(scene, id) ? ships_were_ordered : planning->was_ordered[id]);
    }
    memset(planning->was_ordered, 0, sizeof planning->was_ordered);
    return is_noted;
}

static void count_turns_aground(struct route *route, const keel_land *land) {
    for (int returning = 0; land && returning < 2; returning++) {
        const keel_route *turn = keel_passage_turn(route->passage, returning);
        size_t count = 0;
        if (turn) {
            keel_land_aground(land, turn, route->plan->course.clearance, NULL, 0, &count);
        }
        route->turns_aground_count += count;
    }
}

static bool finish_units(const struct planning *planning) {
    struct planned_scene *planned = planning->planned;
    for (int id = 0; id < MAX_UNITS; id++) {
        struct planned_unit *unit = planned->units[id];
        if (unit && !sail_until(planning, id, (int64_t)LAST_TICK)) {
            return false;
        }
        for (size_t i = 0; unit && i < unit->route_count; i++) {
            count_turns_aground(&unit->routes[i], planned->land);
        }
    }
    struct plan *first = planned->units[scene_ship(&planned->scene, 0)]->routes[0].plan;
    if (planned->scene.crowd > 0 && !first->lanes.are_laid) {
        crowd_lanes_lay(&first->lanes, first->keel->route, plan_curve_count(first), first->size,
                        first->closed);
    }
    return planned_find_hazards(planned, voyage_length(planned, 0), &planned->hazards);
}

static bool make_units(struct planned_scene *planned) {
    for (size_t i = 0; i < planned->script.unit_count; i++) {
        const struct script_unit *given = &planned->script.units[i];
        const struct unit *source = &planned->scene.units[given->id];
        struct planned_unit *unit = source->is_marker ? NULL : calloc(1, sizeof *unit);
        planned->units[given->id] = unit;
        if (unit) {
            memcpy(unit->mounts, given->mounts, sizeof unit->mounts);
            unit->mount_count = given->mount_count;
            unit->routes = calloc(source->order_count + 1, sizeof *unit->routes);
        }
        if (!source->is_marker && !(unit && unit->routes)) {
            return false;
        }
    }
    return true;
}

static bool run_script(struct planning *planning) {
    struct planned_scene *planned = planning->planned;
    const struct script *script = &planned->script;
    bool has_memory = planning->by_number && make_units(planned) &&
                      battle_muster(&planned->last, script, planned->land) == KEEL_OK;
    int64_t tick = 0;
    for (size_t i = 0; has_memory && i < script->order_count; i++) {
        const int64_t next = script->orders[i].tick;
        if (next > tick) {
            has_memory = note_units(planning, tick) &&
                         add_hazards(planned, next, &planned->hazards_before_last);
        }
        while (tick < next) {
            const int64_t ticks =
                next - tick < LONGEST_STEP_TICKS ? next - tick : LONGEST_STEP_TICKS;
            keel_fleet_step(planned->last.fleet, tick_seconds(ticks));
            tick += ticks;
        }
        if (has_memory && !give_order(planning, &script->orders[i])) {
            return false;
        }
    }
    return (has_memory && note_units(planning, tick) && finish_units(planning)) ||
           FAIL(planning->problem, "out of memory");
}

static bool make_land(const struct scene *scene, keel_land **land, struct problem *problem) {
    keel_island islands[MAX_ISLANDS];
    for (size_t i = 0; i < scene->island_count; i++) {
        islands[i] = (keel_island){scene->islands[i].points, scene->islands[i].count};
    }
    const keel_status status =
        scene->island_count > 0 ? keel_land_create(islands, scene->island_count, land) : KEEL_OK;
    return status == KEEL_OK || FAIL(problem, "islands: %s", keel_status_text(status));
}

bool planned_update(struct planned_scene *planned, const struct scene *scene,
                    struct problem *problem) {
    struct planned_scene *next = calloc(1, sizeof *next);
    if (!next) {
        return FAIL(problem, "out of memory");
    }
    const bool shares_land = scenes_share_islands(scene, &planned->scene);
    next->land = shares_land ? planned->land : NULL;
    next->offers_fit = planned->offers_fit;
    next->routes_planned = planned->routes_planned;
    struct planning planning = {
        next, planned,
        calloc(scene_unit_count(scene) + scene_order_count(scene) + 1, sizeof(struct route *)),
        .problem = problem};
    const bool is_made =
        ((scene_copy(&next->scene, scene) && script_write(&next->script, &next->scene)) ||
         FAIL(problem, "out of memory")) &&
        (shares_land || make_land(scene, &next->land, problem)) && run_script(&planning);
    struct planned_scene *unused = is_made ? planned : next;
    unused->land = shares_land ? NULL : unused->land;
    planned_free(unused);
    if (is_made) {
        *planned = *next;
    }
    free(planning.by_number);
    free(next);
    return is_made;
}

void planned_free(struct planned_scene *planned) {
    for (int id = 0; id < MAX_UNITS; id++) {
        struct planned_unit *unit = planned->units[id];
        for (size_t i = 0; unit && i < unit->route_count; i++) {
            plan_release(unit->routes[i].plan);
        }
        for (size_t i = 0; unit && i < unit->passage_count; i++) {
            keel_passage_destroy(unit->passages[i]);
        }
        if (unit) {
            free(unit->routes);
            free(unit->steps);
            free(unit->passages);
        }
        free(unit);
    }
    battle_end(&planned->last);
    free(planned->hazards.items);
    free(planned->hazards_before_last.items);
    keel_land_destroy(planned->land);
    script_free(&planned->script);
    scene_free(&planned->scene);
    memset(planned, 0, sizeof *planned);
}
