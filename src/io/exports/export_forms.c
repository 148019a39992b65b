#include "export_forms.h"

#include "route_write.h"
#include "voyage_log.h"

const struct export_form EXPORT_FORMS[EXPORT_FORM_COUNT] = {
    {"tres", "Godot curve", route_write_godot},
    {"json", "Unity knots", route_write_unity},
    {"svg", "SVG drawing", route_write_svg},
    {"csv", "Voyage log", voyage_log_write},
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

bool planned_can_export(const struct planned_scene *planned, struct problem *problem) {
    return planned_first_plan(planned)->length > 0 ||
           FAIL(problem, "there is no route to export; it needs two different points");
}
