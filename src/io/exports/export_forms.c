#include "export_forms.h"

#include "trace.h"

/* ---- The ship's voyage, as the log that a right game would write ---- */

/* A voyage of more than an hour gets its rows farther apart. */
static const double ROW_SECONDS = 0.1, MAX_STEPS = 36000;

/* Always with the same decimals, since `check` takes a log's rounding from them. */
static void write_vector(FILE *stream, vec3s vector) {
    fprintf(stream, ",%.6f,%.6f,%.6f", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

static void write_row(FILE *stream, const struct planned_scene *planned, double seconds) {
    const keel_pose ship = planned_motion(planned, scene_ship(&planned->scene, 0), seconds).pose;
    fprintf(stream, "%.6f", seconds);
    write_vector(stream, ship.position);
    write_vector(stream, ship.heading);
    if (planned->scene.target_count == 0) {
        fputs(",,,,\n", stream);
        return;
    }
    const int engaged =
        planned_engaged(planned, scene_ship(&planned->scene, 0),
                        (int64_t)fmin(seconds * TICKS_PER_SECOND + 1e-6, LAST_TICK));
    const int unit = engaged == NO_UNIT ? scene_target(&planned->scene, 0) : engaged;
    const vec3s target = planned_motion(planned, unit, seconds).pose.position;
    write_vector(stream, target);
    fprintf(stream, ",%s\n", keel_side_name(keel_side_beyond_rounding(ship, target)));
}

static void voyage_log_write(FILE *stream, const void *subject) {
    const struct planned_scene *planned = subject;
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    const struct orders_so_far *last = &ship->steps[ship->step_count - 1];
    const double arrival = fmax(last->is_sunk ? 0 : last->leaves_route, tick_seconds(last->tick));
    /* The last row's time is one that six decimals hold, and no later than the arrival. */
    const double end =
        floor((arrival > 0 ? arrival : keel_passage_period(last->passage)) * 1e6) / 1e6;
    const double step = fmax(ROW_SECONDS, end / MAX_STEPS);
    fputs("# axes: unity\ntime,x,y,z,hx,hy,hz,tx,ty,tz,side\n", stream);
    for (int i = 0; i < MAX_STEPS && i * step < end - 1e-6; i++) {
        write_row(stream, planned, i * step);
    }
    write_row(stream, planned, end);
}

/* ---- The forms ---- */

static bool has_route(const struct planned_scene *planned, struct problem *problem) {
    return planned_first_plan(planned)->length > 0 ||
           FAIL(problem, "there is no route to export; it needs two different points");
}

/* A ship that starts at rest may still be ordered off, or into a line. */
static bool has_voyage(const struct planned_scene *planned, struct problem *problem) {
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    return ship->route_count > 1 || has_route(planned, problem);
}

static bool has_trace(const struct planned_scene *planned, struct problem *problem) {
    return trace_until_arrival(&(struct trace){planned}, problem) ||
           FAIL(problem, "a program runs as long as the trace: %s", problem->text);
}

const struct export_form EXPORT_FORMS[EXPORT_FORM_COUNT] = {
    {"tres", "Godot curve", route_write_godot, has_route},
    {"json", "Unity knots", route_write_unity, has_route},
    {"svg", "SVG drawing", route_write_svg, has_route},
    {"csv", "Voyage log", voyage_log_write, has_voyage},
    {"c", "C program", program_write_c, has_trace},
    {"cs", "C# program", program_write_csharp, has_trace},
};

const struct export_form *export_form_for(const char *path, struct problem *problem) {
    for (size_t i = 0; i < EXPORT_FORM_COUNT; i++) {
        if (path_has_extension(path, EXPORT_FORMS[i].extension)) {
            return &EXPORT_FORMS[i];
        }
    }
    problem_set(problem, "the name must end in one of");
    for (size_t i = 0; i < EXPORT_FORM_COUNT; i++) {
        problem_set(problem, "%s%s .%s (%s)", problem->text, i > 0 ? "," : ":",
                    EXPORT_FORMS[i].extension, EXPORT_FORMS[i].label);
    }
    return NULL;
}

struct problem export_leaves_out(const struct export_form *form,
                                 const struct planned_scene *planned) {
    struct problem words = {""};
    const bool has_more_ships = planned->scene.ship_count > 1;
    const bool has_more_routes = planned->units[scene_ship(&planned->scene, 0)]->route_count > 1;
    if (form->write == voyage_log_write && has_more_ships) {
        problem_set(&words, "the log is of ship 0 alone");
    } else if (form->accepts == has_route && (has_more_ships || has_more_routes)) {
        problem_set(&words, "this is ship 0's first route, without %s%s%s",
                    has_more_routes ? "its orders" : "",
                    has_more_routes && has_more_ships ? " or " : "",
                    has_more_ships ? "the other ships" : "");
    }
    return words;
}

bool planned_can_export(const struct planned_scene *planned, struct problem *problem) {
    return scene_unit_count(&planned->scene) > 1 || scene_order_count(&planned->scene) > 0 ||
           has_route(planned, problem);
}
