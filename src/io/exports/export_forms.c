#include "export_forms.h"

#include "program_write.h"
#include "route_write.h"
#include "trace.h"
#include "voyage_log.h"

static bool has_route(const struct planned_scene *planned, struct problem *problem) {
    return planned_first_plan(planned)->length > 0 ||
           FAIL(problem, "there is no route to export; it needs two different points");
}

static bool has_trace(const struct planned_scene *planned, struct problem *problem) {
    return trace_until_arrival(&(struct trace){planned}, problem) ||
           FAIL(problem, "a program runs as long as the trace: %s", problem->text);
}

const struct export_form EXPORT_FORMS[EXPORT_FORM_COUNT] = {
    {"tres", "Godot curve", route_write_godot, has_route},
    {"json", "Unity knots", route_write_unity, has_route},
    {"svg", "SVG drawing", route_write_svg, has_route},
    {"csv", "Voyage log", voyage_log_write, has_route},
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
    } else if (form->write != voyage_log_write && form->accepts == has_route &&
               (has_more_ships || has_more_routes)) {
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
