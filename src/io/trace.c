#include "trace.h"

#include "json_write.h"
#include "voyage.h"

#include <stdlib.h>

bool trace_until_arrival(struct trace *trace, struct problem *problem) {
    const double ticks = planned_last_tick(trace->planned);
    if (ticks > LONGEST_RUN_TICKS) {
        const bool accelerates = trace->planned->scene.units[scene_ship(&trace->planned->scene, 0)]
                                     .course.acceleration != SETTING_NULL;
        return FAIL(problem,
                    "the voyage takes %.6g s, and a trace lasts at most an hour (3600 s); "
                    "raise speed%s",
                    ticks / TICKS_PER_SECOND, accelerates ? " or acceleration" : "");
    }
    trace->last_tick = (int64_t)ticks;
    return true;
}

static void write_number(FILE *stream, const char *name, double value) {
    fprintf(stream, ", \"%s\": ", name);
    write_measure(stream, value);
}

static void write_vector(FILE *stream, const char *name, vec3s vector) {
    fprintf(stream, ", \"%s\": ", name);
    write_point(stream, vector);
}

/* On a line of its own. A value that is not finite is null. */
static void write_summary(FILE *stream, const char *name, double value) {
    fprintf(stream, ",\n  \"%s\": ", name);
    if (isfinite(value)) {
        write_measure(stream, value);
    } else {
        fputs("null", stream);
    }
}

/* The first route has an item to a line, and an order's is all on one. */
static void write_route_item(FILE *stream, const struct plan *plan, size_t index) {
    if (plan->is_order) {
        fputs(index == 0 ? "" : ", ", stream);
    } else {
        write_item_start(stream, index, 1);
    }
}

static void write_route(FILE *stream, const struct route *route) {
    const struct plan *plan = route->plan;
    const keel_plan *keel = plan->keel;
    const char *between = plan->is_order ? ", " : ",\n  ";
    fputs("\"waypoints\": [", stream);
    for (size_t i = 0; i < keel->waypoint_count; i++) {
        write_route_item(stream, plan, i);
        fprintf(stream, "{\"index\": %zu", keel->picks[i].index);
        write_vector(stream, "position", keel->waypoints[i]);
        fputs(keel_plan_waypoint_was_added(keel, i) ? ", \"added\": true}" : "}", stream);
    }
    write_list_end(stream, plan->is_order ? 0 : keel->waypoint_count, 1);
    fprintf(stream, "%s\"curves\": [", between);
    for (size_t i = 0; i < plan_curve_count(plan); i++) {
        const struct curve curve = plan_curve(plan, i);
        write_route_item(stream, plan, i);
        for (size_t k = 0; k < curve.count; k++) {
            fputs(k == 0 ? "[" : ", ", stream);
            write_point(stream, curve.control[k]);
        }
        fputc(']', stream);
    }
    write_list_end(stream, plan->is_order ? 0 : plan_curve_count(plan), 1);
    fprintf(stream, "%s\"length\": ", between);
    write_measure(stream, plan->length);
    fprintf(stream, "%s\"aground\": [", between);
    for (size_t i = 0; i < plan->aground_count; i++) {
        fputs(i == 0 ? "[" : ", [", stream);
        write_measure(stream, plan->aground[i].from);
        fputs(", ", stream);
        write_measure(stream, plan->aground[i].to);
        fputc(']', stream);
    }
    fprintf(stream, "]%s\"turn_aground\": %s", between,
            route->turns_aground_count > 0 ? "true" : "false");
}

static void write_routes(FILE *stream, const struct planned_scene *planned) {
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    const struct plan *first = ship->routes[0].plan;
    const double curvature = fabs(first->tightest.curvature);
    write_route(stream, &ship->routes[0]);
    write_summary(stream, "deviation",
                  first->mode == KEEL_MODE_STROKE ? first->keel->deviation.distance : NAN);
    write_summary(stream, "tightest_radius", curvature > 0 ? 1 / curvature : NAN);
    fputs(",\n  \"routes\": [", stream);
    const struct order *orders = planned->scene.units[ship->routes->id.unit].orders;
    size_t count = 0;
    for (size_t i = 1; i < ship->route_count; i++) {
        if (ship->routes[i].passage) {
            write_item_start(stream, count++, 1);
            fputs("{\"at\": ", stream);
            write_double(stream, orders[ship->routes[i].id.order].at);
            fputs(", ", stream);
            write_route(stream, &ship->routes[i]);
            fputc('}', stream);
        }
    }
    write_list_end(stream, count, 1);
}

/* Null once it has sunk. */
static void write_position(FILE *stream, const struct planned_scene *planned, int unit,
                           int64_t tick) {
    if (planned_is_sunk(planned, unit, tick)) {
        fputs("null", stream);
    } else {
        write_point(stream, planned_motion(planned, unit, tick_seconds(tick)).pose.position);
    }
}

static void write_targets(FILE *stream, const struct planned_scene *planned, int64_t tick) {
    fputs("\"targets\": [", stream);
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        write_position(stream, planned, scene_target(&planned->scene, i), tick);
    }
    fputc(']', stream);
}

static void write_other_ships(FILE *stream, const struct planned_scene *planned, int64_t tick) {
    for (size_t i = 1; i < planned->scene.ship_count; i++) {
        const int id = scene_ship(&planned->scene, i);
        const keel_motion ship = planned_motion(planned, id, tick_seconds(tick));
        fputs(i == 1 ? ", \"ships\": [{\"position\": " : ", {\"position\": ", stream);
        write_position(stream, planned, id, tick);
        write_vector(stream, "heading", ship.pose.heading);
        write_number(stream, "speed", ship.speed);
        fputs(i + 1 == planned->scene.ship_count ? "}]" : "}", stream);
    }
}

static void write_timed_item(FILE *stream, size_t index, int64_t tick) {
    write_item_start(stream, index, 1);
    fputs("{\"time\": ", stream);
    write_measure(stream, tick_seconds(tick));
}

static void write_sides(FILE *stream, const struct planned_scene *planned, keel_pose ship,
                        int64_t tick) {
    const struct scene *scene = &planned->scene;
    fputs(", \"sides\": [", stream);
    for (size_t i = 0; i < scene->target_count; i++) {
        const int target = scene_target(scene, i);
        const vec3s at = planned_motion(planned, target, tick_seconds(tick)).pose.position;
        fputs(i == 0 ? "" : ", ", stream);
        if (planned_is_sunk(planned, scene_ship(scene, 0), tick) ||
            planned_is_sunk(planned, target, tick)) {
            fputs("null", stream);
        } else {
            fprintf(stream, "\"%s\"", keel_side_name(keel_side_beyond_rounding(ship, at)));
        }
    }
    fputc(']', stream);
}

static bool do_targets_change(const struct scene *scene) {
    bool changes = scene_moving_count(scene) > 0;
    for (size_t i = 0; !changes && i < scene->target_count; i++) {
        changes = unit_sinking_tick(&scene->units[scene_target(scene, i)]) < INT64_MAX;
    }
    return changes;
}

static void write_sample(FILE *stream, const struct planned_scene *planned, int64_t tick) {
    const int id = scene_ship(&planned->scene, 0);
    const struct planned_unit *unit = planned->units[id];
    const struct orders_so_far *step = planned_unit_at(unit, tick);
    const keel_motion ship = planned_motion(planned, id, tick_seconds(tick));
    double curvature = 0;
    if (!step->is_sunk) {
        keel_passage_curvature(step->passage, tick_seconds(tick), &curvature);
    }
    size_t route = 0;
    for (size_t i = 1; i <= step->route; i++) {
        route += unit->routes[i].passage != NULL;
    }
    write_number(stream, "distance", ship.distance);
    fputs(", \"position\": ", stream);
    write_position(stream, planned, id, tick);
    write_vector(stream, "heading", ship.pose.heading);
    write_sides(stream, planned, ship.pose, tick);
    write_number(stream, "speed", ship.speed);
    write_number(stream, "curvature", curvature);
    fprintf(stream, ", \"route\": %zu", route);
    if (do_targets_change(&planned->scene)) {
        fputs(", ", stream);
        write_targets(stream, planned, tick);
    }
    write_other_ships(stream, planned, tick);
    fputc('}', stream);
}

static void write_samples(FILE *stream, const struct trace *trace) {
    size_t count = 0;
    for (int64_t tick = 0; tick <= trace->last_tick && !ferror(stream); tick++) {
        if (tick % trace->sample_ticks == 0 || tick == trace->last_tick) {
            write_timed_item(stream, count++, tick);
            write_sample(stream, trace->planned, tick);
        }
    }
    write_list_end(stream, count, 1);
}

static void write_shot(FILE *stream, const struct planned_scene *planned,
                       const struct salvo *salvo) {
    const bool by_ship = is_ship(&planned->scene, salvo->unit);
    fprintf(stream, ", \"side\": \"%s\", \"target\": %d", keel_side_name(salvo->side),
            scene_number(&planned->scene, by_ship ? salvo->target : salvo->unit));
    write_vector(stream, "aim", salvo->shot.aim);
    write_number(stream, "flight", salvo->shot.flight);
    write_number(stream, "miss", shot_miss(planned, salvo->target, salvo->tick, salvo->shot));
    fprintf(stream, ", \"ship\": %d, \"mount\": %d",
            scene_number(&planned->scene, by_ship ? salvo->unit : salvo->target), salvo->mount);
    write_vector(stream, "from", salvo->from);
    fputc('}', stream);
}

/* The battle is fought once for each side, so that no salvo need be kept. False when out of memory.
 */
static bool write_shots(FILE *stream, const struct trace *trace, bool by_ships) {
    const struct planned_scene *planned = trace->planned;
    const struct scene *scene = &planned->scene;
    struct battle battle = {0};
    bool is_fought = battle_muster(&battle, &planned->script, planned->land) == KEEL_OK;
    for (size_t i = 0; is_fought && i < scene_unit_count(scene); i++) {
        const int id = scene->ids[i];
        is_fought = is_ship(scene, id) == by_ships ||
                    keel_fleet_set_mounts(battle.fleet, battle.units[id], NULL, 0) == KEEL_OK;
    }
    const int64_t last = by_ships || scene_has_armed_target(scene) ? trace->last_tick : -1;
    size_t written = 0;
    for (int64_t tick = 0; is_fought && tick <= last && !ferror(stream); tick++) {
        is_fought = battle_begin_tick(&battle, &planned->script, planned->land, tick) == KEEL_OK;
        keel_fleet_step(battle.fleet, tick_seconds(1));
        const keel_events events = keel_fleet_events(battle.fleet);
        for (size_t i = 0; i < events.salvo_count; i++) {
            const struct salvo salvo = salvo_of(planned, &battle, &events.salvos[i], tick);
            write_timed_item(stream, written++, tick);
            write_shot(stream, planned, &salvo);
        }
    }
    battle_end(&battle);
    write_list_end(stream, written, 1);
    return is_fought;
}

static void write_hazards(FILE *stream, const struct scene *scene, const struct hazards *hazards,
                          bool of_ships) {
    size_t written = 0;
    for (size_t i = 0; i < hazards->count; i++) {
        const struct hazard *hazard = &hazards->items[i];
        if (is_ship(scene, hazard->unit) != of_ships) {
            continue;
        }
        write_item_start(stream, written++, 1);
        fprintf(stream, "{\"kind\": \"%s\", \"%s\": %d",
                hazard->kind == KEEL_HAZARD_AGROUND ? "aground" : "collision",
                of_ships ? "ship" : "target", scene_number(scene, hazard->unit));
        if (hazard->other != NO_UNIT) {
            fprintf(stream, ", \"other\": %d", scene_number(scene, hazard->other));
        }
        write_number(stream, "from", hazard->from);
        write_number(stream, "to", hazard->to);
        fputc('}', stream);
    }
    write_list_end(stream, written, 1);
}

/* Out of memory, the object is left open, so that nothing takes it for a whole trace. */
void trace_write(FILE *stream, const void *trace) {
    const struct trace *source = trace;
    fputs("{\n  \"version\": 1,\n  ", stream);
    write_routes(stream, source->planned);
    fputs(",\n  ", stream);
    write_targets(stream, source->planned, 0);
    fputs(",\n  \"samples\": [", stream);
    write_samples(stream, source);
    fputs(",\n  \"shots\": [", stream);
    bool is_whole = write_shots(stream, source, true);
    fputs(",\n  \"enemy_shots\": [", stream);
    is_whole &= write_shots(stream, source, false);
    struct hazards hazards = {0};
    is_whole &= planned_find_hazards(source->planned, source->last_tick, &hazards);
    fputs(",\n  \"hazards\": [", stream);
    write_hazards(stream, &source->planned->scene, &hazards, true);
    fputs(",\n  \"enemy_hazards\": [", stream);
    write_hazards(stream, &source->planned->scene, &hazards, false);
    free(hazards.items);
    fputs(is_whole ? "\n}\n" : "\n", stream);
}
