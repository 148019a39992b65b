#include "trace.h"

#include "json_write.h"
#include "salvo.h"

#include <string.h>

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
        write_item_start(stream, index);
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
    write_list_end(stream, plan->is_order ? 0 : keel->waypoint_count);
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
    write_list_end(stream, plan->is_order ? 0 : plan_curve_count(plan));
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
    for (size_t i = 1; i < ship->route_count; i++) {
        write_item_start(stream, i - 1);
        fputs("{\"at\": ", stream);
        write_double(stream, planned->scene.units[scene_ship(&planned->scene, 0)]
                                 .orders[ship->routes[i].id.order]
                                 .at);
        fputs(", ", stream);
        write_route(stream, &ship->routes[i]);
        fputc('}', stream);
    }
    write_list_end(stream, ship->route_count - 1);
}

static vec3s target_at(const struct planned_scene *planned, size_t number, double seconds) {
    return planned_motion(planned, scene_target(&planned->scene, number), seconds).pose.position;
}

static void write_targets(FILE *stream, const struct planned_scene *planned, double seconds) {
    fputs("\"targets\": [", stream);
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        write_point(stream, target_at(planned, i, seconds));
    }
    fputc(']', stream);
}

static void write_other_ships(FILE *stream, const struct planned_scene *planned, double seconds) {
    for (size_t i = 1; i < planned->scene.ship_count; i++) {
        const keel_motion ship = planned_motion(planned, scene_ship(&planned->scene, i), seconds);
        fputs(i == 1 ? ", \"ships\": [{\"position\": " : ", {\"position\": ", stream);
        write_point(stream, ship.pose.position);
        write_vector(stream, "heading", ship.pose.heading);
        write_number(stream, "speed", ship.speed);
        fputs(i + 1 == planned->scene.ship_count ? "}]" : "}", stream);
    }
}

static void write_timed_item(FILE *stream, size_t index, int64_t tick) {
    write_item_start(stream, index);
    fputs("{\"time\": ", stream);
    write_measure(stream, tick_seconds(tick));
}

static void write_sample(FILE *stream, const struct planned_scene *planned, int64_t tick) {
    const double seconds = tick_seconds(tick);
    const keel_motion ship = planned_motion(planned, scene_ship(&planned->scene, 0), seconds);
    double curvature = 0;
    keel_ship_curvature(planned->units[scene_ship(&planned->scene, 0)]->ship, seconds, &curvature);
    write_number(stream, "distance", ship.distance);
    write_vector(stream, "position", ship.pose.position);
    write_vector(stream, "heading", ship.pose.heading);
    fputs(", \"sides\": [", stream);
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        const keel_side side = keel_side_beyond_rounding(ship.pose, target_at(planned, i, seconds));
        fprintf(stream, "%s\"%s\"", i == 0 ? "" : ", ", keel_side_name(side));
    }
    fputc(']', stream);
    write_number(stream, "speed", ship.speed);
    write_number(stream, "curvature", curvature);
    fprintf(stream, ", \"route\": %zu",
            planned_unit_at(planned->units[scene_ship(&planned->scene, 0)], tick)->route);
    if (scene_moving_count(&planned->scene) > 0) {
        fputs(", ", stream);
        write_targets(stream, planned, seconds);
    }
    write_other_ships(stream, planned, seconds);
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
    write_list_end(stream, count);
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

static void write_shots(FILE *stream, const struct trace *trace, bool by_ships) {
    const struct planned_scene *planned = trace->planned;
    keel_battery batteries[MAX_UNITS][KEEL_MAX_MOUNTS];
    memset(batteries, 0, sizeof batteries);
    size_t written = 0;
    for (int64_t tick = 0; tick <= trace->last_tick && !ferror(stream); tick++) {
        for (size_t i = 0; i < planned->armed_count; i++) {
            const int unit = planned->armed[i];
            struct salvo salvos[KEEL_MAX_MOUNTS];
            const size_t count = is_ship(&planned->scene, unit) == by_ships
                                     ? salvos_fire(planned, unit, tick, batteries[unit], salvos)
                                     : 0;
            for (size_t k = 0; k < count; k++) {
                write_timed_item(stream, written++, tick);
                write_shot(stream, planned, &salvos[k]);
            }
        }
    }
    write_list_end(stream, written);
}

void trace_write(FILE *stream, const void *trace) {
    const struct trace *source = trace;
    fputs("{\n  \"version\": 1,\n  ", stream);
    write_routes(stream, source->planned);
    fputs(",\n  ", stream);
    write_targets(stream, source->planned, 0);
    fputs(",\n  \"samples\": [", stream);
    write_samples(stream, source);
    fputs(",\n  \"shots\": [", stream);
    write_shots(stream, source, true);
    fputs(",\n  \"enemy_shots\": [", stream);
    write_shots(stream, source, false);
    fputs("\n}\n", stream);
}
