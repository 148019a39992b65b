#include "trace.h"

#include "batteries.h"
#include "json_write.h"

bool trace_until_arrival(struct trace *trace, struct problem *problem) {
    const double ticks = ticks_until(keel_passage_arrival(trace->planned->ship.passage));
    if (ticks > LONGEST_RUN_TICKS) {
        const bool accelerates = trace->planned->scene.ship.acceleration != SETTING_NULL;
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

static void write_route(FILE *stream, const struct plan *plan) {
    const keel_plan *keel = plan->keel;
    fputs("  \"waypoints\": [", stream);
    for (size_t i = 0; i < keel->waypoint_count; i++) {
        write_item_start(stream, i);
        fprintf(stream, "{\"index\": %zu", keel->picks[i].index);
        write_vector(stream, "position", keel->waypoints[i]);
        fputc('}', stream);
    }
    write_list_end(stream, keel->waypoint_count);
    fputs(",\n  \"curves\": [", stream);
    for (size_t i = 0; i < plan_curve_count(plan); i++) {
        const struct curve curve = plan_curve(plan, i);
        write_item_start(stream, i);
        for (size_t k = 0; k < curve.count; k++) {
            fputs(k == 0 ? "[" : ", ", stream);
            write_point(stream, curve.control[k]);
        }
        fputc(']', stream);
    }
    write_list_end(stream, plan_curve_count(plan));
    const double curvature = fabs(plan->tightest.curvature);
    write_summary(stream, "length", plan->length);
    write_summary(stream, "deviation",
                  plan->mode == KEEL_MODE_STROKE ? keel->deviation.distance : NAN);
    write_summary(stream, "tightest_radius", curvature > 0 ? 1 / curvature : NAN);
}

static vec3s target_at(const struct planned_scene *planned, size_t index, double seconds) {
    return planned_motion(planned, (int)index, seconds).pose.position;
}

static void write_targets(FILE *stream, const struct planned_scene *planned, double seconds) {
    fputs("\"targets\": [", stream);
    for (size_t i = 0; i < planned->scene.target_count; i++) {
        fputs(i == 0 ? "" : ", ", stream);
        write_point(stream, target_at(planned, i, seconds));
    }
    fputc(']', stream);
}

static void write_timed_item(FILE *stream, size_t index, int64_t tick) {
    write_item_start(stream, index);
    fputs("{\"time\": ", stream);
    write_measure(stream, tick_seconds(tick));
}

static void write_sample(FILE *stream, const struct planned_scene *planned, double seconds) {
    const keel_motion ship = planned_motion(planned, UNIT_SHIP, seconds);
    double curvature = 0;
    keel_passage_curvature(planned->ship.passage, seconds, &curvature);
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
    if (scene_moving_count(&planned->scene) > 0) {
        fputs(", ", stream);
        write_targets(stream, planned, seconds);
    }
    fputc('}', stream);
}

static void write_samples(FILE *stream, const struct trace *trace) {
    size_t count = 0;
    for (int64_t tick = 0; tick <= trace->last_tick && !ferror(stream); tick++) {
        if (tick % trace->sample_ticks == 0 || tick == trace->last_tick) {
            write_timed_item(stream, count++, tick);
            write_sample(stream, trace->planned, tick_seconds(tick));
        }
    }
    write_list_end(stream, count);
}

static void write_shots(FILE *stream, const struct trace *trace) {
    struct batteries batteries = {0};
    size_t count = 0;
    for (int64_t tick = 0; tick <= trace->last_tick && !ferror(stream); tick++) {
        struct salvo salvo;
        if (batteries_fire(&batteries, trace->planned, tick, &salvo)) {
            write_timed_item(stream, count++, tick);
            fprintf(stream, ", \"side\": \"%s\", \"target\": %d", keel_side_name(salvo.side),
                    salvo.target);
            write_vector(stream, "aim", salvo.aim);
            write_number(stream, "flight", salvo.flight);
            write_number(stream, "miss", salvo.miss);
            fputc('}', stream);
        }
    }
    write_list_end(stream, count);
}

void trace_write(FILE *stream, const void *trace) {
    const struct trace *source = trace;
    fputs("{\n  \"version\": 1,\n", stream);
    write_route(stream, &source->planned->ship);
    fputs(",\n  ", stream);
    write_targets(stream, source->planned, 0);
    fputs(",\n  \"samples\": [", stream);
    write_samples(stream, source);
    fputs(",\n  \"shots\": [", stream);
    write_shots(stream, source);
    fputs("\n}\n", stream);
}
