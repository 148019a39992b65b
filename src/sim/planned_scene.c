/* Questions about a planned scene. planning.c makes one. */
#include "planned_scene.h"

#include <stdlib.h>
#include <string.h>

static const double SECONDS_WITHOUT_A_ROUTE = 10;

/* So that the last order's mark is not at the very end. */
static const double SECONDS_AFTER_AN_ORDER = 2;

static const struct orders_so_far *step_at(const struct planned_unit *unit, double seconds) {
    size_t low = 0;
    size_t high = unit->step_count;
    while (high - low > 1) {
        const size_t middle = low + (high - low) / 2;
        *(tick_seconds(unit->steps[middle].tick) <= seconds ? &low : &high) = middle;
    }
    return &unit->steps[low];
}

const struct orders_so_far *planned_unit_at(const struct planned_unit *unit, int64_t tick) {
    return step_at(unit, tick_seconds(tick));
}

const struct route *planned_route(const struct planned_scene *planned, int unit, int64_t tick) {
    const struct planned_unit *own = planned->units[unit];
    return own ? &own->routes[planned_unit_at(own, tick)->route] : NULL;
}

double route_sets_out(const struct route *route) {
    return route->passage && route->id.order == FIRST_ROUTE
               ? fmin(keel_passage_time_at(route->passage, 0, false), 0)
               : route->begins;
}

const struct plan *planned_first_plan(const struct planned_scene *planned) {
    return planned->units[scene_ship(&planned->scene, 0)]->routes[0].plan;
}

static keel_motion motion_by_orders(const struct planned_scene *planned, int unit, double given,
                                    double seconds) {
    keel_motion motion = {.pose.heading = {{0, 0, 1}}, .arrived = true};
    if (!planned->units[unit]) {
        motion.pose.position = planned->scene.units[unit].course.points[0];
        return motion;
    }
    const struct orders_so_far *step = step_at(planned->units[unit], given);
    keel_passage_at(step->passage, step->is_sunk ? tick_seconds(step->tick) : seconds, &motion);
    motion.speed = step->is_sunk ? 0 : motion.speed;
    motion.arrived |= step->is_sunk;
    return motion;
}

keel_motion planned_motion(const struct planned_scene *planned, int unit, double seconds) {
    return motion_by_orders(planned, unit, seconds, seconds);
}

keel_motion planned_forecast(const struct planned_scene *planned, int unit, int64_t tick,
                             double seconds) {
    return motion_by_orders(planned, unit, fmin(tick_seconds(tick), seconds), seconds);
}

int planned_engaged(const struct planned_scene *planned, int unit, int64_t tick) {
    return planned->units[unit] ? planned_unit_at(planned->units[unit], tick)->engaged : NO_UNIT;
}

bool planned_is_sunk(const struct planned_scene *planned, int unit, int64_t tick) {
    return planned->units[unit] && planned_unit_at(planned->units[unit], tick)->is_sunk;
}

keel_target planned_target(const struct planned_scene *planned, int unit, int64_t tick) {
    return planned->units[unit]
               ? (keel_target){.passage = planned_unit_at(planned->units[unit], tick)->passage}
               : (keel_target){.position = planned->scene.units[unit].course.points[0]};
}

static int64_t last_order_tick(const struct planned_scene *planned) {
    const struct script *script = &planned->script;
    return script->order_count > 0 ? script->orders[script->order_count - 1].tick : 0;
}

static const struct orders_so_far *last_step(const struct planned_unit *unit) {
    return unit && !unit->steps[unit->step_count - 1].is_sunk ? &unit->steps[unit->step_count - 1]
                                                              : NULL;
}

double planned_last_tick(const struct planned_scene *planned) {
    double last = (double)last_order_tick(planned);
    for (size_t i = 0; i < planned->scene.ship_count; i++) {
        const struct orders_so_far *step =
            last_step(planned->units[scene_ship(&planned->scene, i)]);
        last = step ? fmax(last, ticks_until(keel_passage_arrival(step->passage))) : last;
    }
    return last;
}

/* When a unit has arrived, or has sailed its last route's first whole lap. */
static double end_of_unit(const struct orders_so_far *step, bool *repeats) {
    const double lap = keel_passage_period(step->passage);
    const double arrival = keel_passage_arrival(step->passage);
    if (lap == 0) {
        return arrival;
    }
    const double back = keel_passage_time_at(step->passage, 0, true);
    const double first = isfinite(back) ? back : arrival;
    *repeats = true;
    return first >= tick_seconds(step->tick) + 1 ? first
                                                 : tick_seconds(step->tick) + lap * ceil(1 / lap);
}

int64_t voyage_length(const struct planned_scene *planned, int64_t tick) {
    bool repeats = false;
    double end = scene_order_count(&planned->scene) > 0
                     ? tick_seconds(last_order_tick(planned)) + SECONDS_AFTER_AN_ORDER
                     : 0;
    for (int id = 0; id < MAX_UNITS; id++) {
        const struct orders_so_far *step = last_step(planned->units[id]);
        end = step ? fmax(end, end_of_unit(step, &repeats)) : end;
    }
    const double last = repeats || end == 0 ? HUGE_VAL : ticks_until(end);
    double length = fmin(ticks_until(end > 0 ? end : SECONDS_WITHOUT_A_ROUTE), LONGEST_RUN_TICKS);
    while (length < fmin((double)tick, last)) {
        length = fmin(2 * length, last);
    }
    return (int64_t)length;
}

static struct problem name_of(const struct scene *scene, int unit) {
    return in_words("%s %d", is_ship(scene, unit) ? "ship" : "target", scene_number(scene, unit));
}

struct problem hazards_warning(const struct scene *scene, const struct hazards *hazards) {
    struct problem warning = {""};
    const struct hazard *first = hazards->items;
    if (hazards->count > 0) {
        const bool collides = first->kind == KEEL_HAZARD_COLLISION;
        problem_set(&warning, "%s %s%s from %.2f to %.2f s", name_of(scene, first->unit).text,
                    collides ? "collides with " : "is aground",
                    collides ? name_of(scene, first->other).text : "", first->from, first->to);
    }
    if (hazards->count > 1) {
        warning_add(&warning, "there are %zu hazards in all", hazards->count);
    }
    return warning;
}
