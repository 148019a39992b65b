#include "edit_commands.h"

#include "edits.h"
#include "handlers.h"
#include "opening.h"
#include "picking.h"

struct command command_for_thing(enum action action, struct thing thing, vec2s at) {
    return (struct command){action, (int)thing.kind, (double)thing.index, at};
}

struct thing thing_of_command(struct command command) {
    return (struct thing){(unsigned)command.which, (size_t)command.value};
}

static struct scene *edited(struct app *app) {
    return document_edit(&app->workspace.document);
}

static bool set_height(struct app *app, double height, struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    const struct lens lens = viewer_lens(&app->viewer);
    struct drag_move drag_move;
    if (!app_settle(app) || !workspace_has(workspace, workspace->selected) ||
        workspace->selected.kind == THING_SHIP ||
        workspace_position(workspace, workspace->selected).y == (float)height) {
        return true;
    }
    if (!drag_move_begin(&drag_move, workspace, &lens, workspace->selected, xy(0, 0), problem)) {
        return false;
    }
    drag_move_put(&drag_move, workspace,
                  (vec3s){{drag_move.start.x, (float)height, drag_move.start.z}}, false);
    return true;
}

static bool set_mode(struct app *app, int mode, struct problem *problem) {
    if (!app->workspace.in_step) {
        return true;
    }
    const struct course *course = scene_course(&app->workspace.document.scene, app->workspace.unit);
    const struct plan *plan = workspace_plan(&app->workspace);
    const bool loses_stroke = course->mode == KEEL_MODE_STROKE && mode != KEEL_MODE_STROKE &&
                              course->point_count > plan->keel->waypoint_count;
    if (!edit_set_mode(edited(app), app->workspace.unit, plan, mode, problem)) {
        return false;
    }
    if (loses_stroke) {
        app_say(app, "The %s are now the route's points. Undo brings the stroke back.",
                mode == KEEL_MODE_CURVES ? "curves" : "waypoints");
    }
    return true;
}

static bool set_control(struct app *app, int control, double value, struct problem *problem) {
    if (control == CONTROL_HEIGHT) {
        return set_height(app, value, problem);
    }
    return control == FIELD_MODE ? set_mode(app, (int)value, problem)
                                 : edit_set_field(edited(app), app->workspace.unit,
                                                  (enum field)control, value, problem);
}

HANDLER(DO_SET) {
    set_control(app, command.which, command.value, problem);
}

HANDLER(DO_NUDGE) {
    const enum field field = (enum field)command.which;
    const int step = (int)command.value;
    const struct scene *scene = &app->workspace.document.scene;
    if (field == FIELD_ENGAGED) {
        /* Holding fire is one stop on the way round. */
        const int stops = (int)scene->target_count + 1;
        const int target = (scene->engaged + step + 1 + stops) % stops - 1;
        set_control(app, field, target == NO_TARGET ? SETTING_NULL : target, problem);
        return;
    }
    if (!field_applies(scene_course(scene, app->workspace.unit), field)) {
        app_say(app, "Set for the next stroke that you draw. It has no effect in this mode.");
    }
    const int value = (int)field_get(scene, app->workspace.unit, field) + step;
    if (FIELDS[field].kind != KIND_WORD) {
        set_control(app, (int)field, SDL_clamp(value, FIELDS[field].least, FIELDS[field].most),
                    problem);
        return;
    }
    /* A mode that cannot take these points is passed over, and says why. */
    const int words = (int)FIELDS[field].most + 1;
    struct problem ignored;
    const bool set = set_control(app, (int)field, value % words, problem);
    if (!set && !set_control(app, (int)field, (value + 1) % words, &ignored)) {
        set_control(app, (int)field, (value + 2) % words, &ignored);
    }
}

HANDLER(DO_PLACE_TARGET) {
    const struct lens lens = viewer_lens(&app->viewer);
    vec3s point;
    if (pick_point(&lens, command.at, 0, &point) && edit_add_target(edited(app), point, problem)) {
        const size_t last = app->workspace.document.scene.target_count - 1;
        workspace_select(&app->workspace, (struct thing){THING_TARGET, last});
    }
}

HANDLER(DO_INSERT_WAYPOINT) {
    struct workspace *workspace = &app->workspace;
    const struct lens lens = viewer_lens(&app->viewer);
    struct insertion insertion;
    if (pick_insertion(workspace_plan(workspace), &lens, command.at, &insertion) &&
        edit_insert_waypoint(edited(app), workspace->unit, workspace_plan(workspace), insertion,
                             problem)) {
        workspace->selected = (struct thing){THING_WAYPOINT, SDL_max(insertion.index, 1)};
    }
}

HANDLER(DO_SELECT) {
    const struct thing thing = thing_of_command(command);
    if (workspace_has(&app->workspace, thing)) {
        workspace_select(&app->workspace, thing);
        if (thing.kind == THING_TARGET) {
            edited(app)->engaged = (int)thing.index;
        }
    }
}

HANDLER(DO_SELECT_UNIT) {
    app->workspace.unit = (int)command.value;
    app->workspace.selected = (struct thing){THING_NONE};
}

static void remove_thing(struct app *app, struct thing thing, struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    if (!workspace_has(workspace, thing) || thing.kind == THING_SHIP) {
        return;
    }
    workspace->selected = (struct thing){THING_NONE};
    if (thing.kind != THING_TARGET) {
        edit_remove_point(edited(app), workspace->unit, workspace_plan(workspace), thing, problem);
        return;
    }
    edit_remove_target(edited(app), thing.index);
    if (workspace->unit >= (int)thing.index) {
        workspace->unit = workspace->unit == (int)thing.index ? UNIT_SHIP : workspace->unit - 1;
    }
}

HANDLER(DO_REMOVE) {
    remove_thing(app, thing_of_command(command), problem);
}

HANDLER(DO_REMOVE_SELECTED) {
    remove_thing(app, app->workspace.selected, problem);
}

HANDLER(DO_ANCHOR) {
    if (app->workspace.unit != UNIT_SHIP) {
        const struct thing target = {THING_TARGET, (size_t)app->workspace.unit};
        edit_anchor_target(edited(app), target.index, workspace_position(&app->workspace, target));
    }
}

HANDLER(DO_UNDO) {
    opening_step_history(app, -1);
}

HANDLER(DO_REDO) {
    opening_step_history(app, 1);
}
