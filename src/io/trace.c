#include "trace.h"

#include "json_write.h"

bool trace_until_arrival(struct trace *trace, struct problem *problem) {
    const double ticks = voyage_ticks_to_end(trace->scene, trace->plan);
    if (ticks > LONGEST_RUN_TICKS) {
        return FAIL(problem,
                    "the voyage takes %.6g s, and a trace lasts at most an hour (3600 s); "
                    "raise speed",
                    ticks / TICKS_PER_SECOND);
    }
    trace->last_tick = (int64_t)ticks;
    return true;
}

static void write_route(FILE *stream, const struct plan *plan) {
    fputs("  \"waypoints\": [", stream);
    for (size_t i = 0; i < plan->waypoint_count; i++) {
        write_item_start(stream, i);
        fprintf(stream, "{\"index\": %zu, \"position\": ", plan->picks[i].index);
        write_point(stream, plan->waypoints[i]);
        fputc('}', stream);
    }
    write_list_end(stream, plan->waypoint_count);
    fputs(",\n  \"curves\": [", stream);
    for (size_t i = 0; i < plan->curve_count; i++) {
        const struct curve curve = plan_curve(plan, i);
        write_item_start(stream, i);
        for (size_t k = 0; k < curve.count; k++) {
            fputs(k == 0 ? "[" : ", ", stream);
            write_point(stream, curve.control[k]);
        }
        fputc(']', stream);
    }
    write_list_end(stream, plan->curve_count);
    fputs(",\n  \"length\": ", stream);
    write_float(stream, (float)plan->length);
    fputs(",\n  \"deviation\": ", stream);
    if (plan->mode == MODE_STROKE) {
        write_float(stream, (float)plan->deviation.distance);
    } else {
        fputs("null", stream);
    }
}

static void write_timed_item(FILE *stream, size_t index, int64_t tick) {
    write_item_start(stream, index);
    fputs("{\"time\": ", stream);
    write_float(stream, (float)((double)tick / TICKS_PER_SECOND));
}

static void write_sample(FILE *stream, const struct scene *scene, const struct voyage *voyage) {
    fputs(", \"distance\": ", stream);
    write_float(stream, (float)voyage->distance);
    fputs(", \"position\": ", stream);
    write_point(stream, voyage->ship.position);
    fputs(", \"heading\": ", stream);
    write_point(stream, voyage->ship.heading);
    fputs(", \"sides\": [", stream);
    keel_side sides[MOST_TARGETS];
    keel_sides_of_targets(voyage->ship, scene->targets, scene->target_count, sides);
    for (size_t i = 0; i < scene->target_count; i++) {
        fprintf(stream, "%s\"%s\"", i == 0 ? "" : ", ", keel_side_name(sides[i]));
    }
    fputs("]}", stream);
}

/* The voyage is sailed once for each list, so that neither has to be kept in memory. */
static void write_list(FILE *stream, const struct trace *trace, bool of_shots) {
    struct voyage voyage;
    size_t count = 0;
    voyage_seek(&voyage, trace->scene, trace->plan, 0);
    while (voyage.tick <= trace->last_tick && !ferror(stream)) {
        const struct salvo *salvo = voyage_salvo(&voyage, 0);
        if (of_shots && salvo && salvo->tick == voyage.tick) {
            write_timed_item(stream, count++, voyage.tick);
            fprintf(stream, ", \"side\": \"%s\", \"target\": %d}", keel_side_name(salvo->side),
                    salvo->target);
        }
        if (!of_shots &&
            (voyage.tick % trace->sample_ticks == 0 || voyage.tick == trace->last_tick)) {
            write_timed_item(stream, count++, voyage.tick);
            write_sample(stream, trace->scene, &voyage);
        }
        voyage_step(&voyage, trace->scene, trace->plan);
    }
    write_list_end(stream, count);
}

void trace_write(FILE *stream, const void *trace) {
    const struct trace *source = trace;
    fputs("{\n  \"version\": 1,\n", stream);
    write_route(stream, source->plan);
    fputs(",\n  \"samples\": [", stream);
    write_list(stream, source, false);
    fputs(",\n  \"shots\": [", stream);
    write_list(stream, source, true);
    fputs("\n}\n", stream);
}
