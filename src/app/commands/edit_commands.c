/* The commands that change the scene, or what is selected in it. */
#include "handlers.h"
#include "picking.h"

static bool is_routes_own(enum field field) {
    return FIELDS[field].scope & SCOPES_OF_COURSE && order_field_kind(field) == ORDER_FIELD_OWN;
}

/* The present one. The document may be ahead of the playback, but only that knows whether a queued
 * route has begun, or the ship is in line. */
static struct route_id route_for_field(struct app *app, enum field field) {
    const struct workspace *workspace = &app->workspace;
    const struct scene *scene = &workspace->document.scene;
    const int unit = FIELDS[field].scope == SCOPE_GUNS ? workspace->gunner : workspace->unit;
    const struct route_id last = scene_route_at(scene, unit, workspace_tick(workspace));
    const bool may_wait = last.order != FIRST_ROUTE && scene->units[unit].orders[last.order].queue;
    return (may_wait || is_routes_own(field)) && app_settle(app) && unit == workspace->unit
               ? workspace_route(workspace)->id
               : last;
}

static void set_mode(struct app *app, int mode, struct problem *problem) {
    const struct plan *plan = workspace_plan(&app->workspace);
    const bool loses_stroke = plan->course.mode == KEEL_MODE_STROKE && mode != KEEL_MODE_STROKE &&
                              plan->course.point_count > plan->keel->waypoint_count;
    if (app->workspace.in_step &&
        edit_set_mode(edited_scene(app), workspace_route(&app->workspace), mode, problem) &&
        loses_stroke) {
        app_say_undoable(app, "The %s are now the route's points. Undo brings the stroke back.",
                         mode == KEEL_MODE_CURVES ? "curves" : "waypoints");
    }
}

static void engage(struct app *app, int unit, int enemy, struct problem *problem) {
    const struct unit_set units = workspace_subjects(&app->workspace, unit);
    for (size_t i = 0; i < units.count; i++) {
        edit_engage(edited_scene(app), units.ids[i], enemy, workspace_tick(&app->workspace),
                    problem);
    }
}

/* For an armed target that is being tuned, or else for the selected ship. */
static int engaging_unit(const struct workspace *workspace) {
    return workspace->document.scene.units[workspace->gunner].mounts ? workspace->gunner
                                                                     : workspace->ship;
}

static void set_engaged(struct app *app, double number, struct problem *problem) {
    const int unit = engaging_unit(&app->workspace);
    engage(app, unit, field_id_of(app_scene(app), unit, FIELD_ENGAGED, number), problem);
}

/* Ships take it in order of number, so that a follower finds its leader's value already set. */
static void set_field(struct app *app, struct route_id route, enum field field, double value,
                      struct problem *problem) {
    const struct workspace *workspace = &app->workspace;
    struct scene *scene = edited_scene(app);
    if (!set_has(&workspace->group, route.unit) ||
        (FIELDS[field].scope & SCOPES_OF_COURSE &&
         order_field_kind(field) != ORDER_FIELD_INHERITED)) {
        edit_set_field(scene, route, field, value, problem);
        return;
    }
    for (size_t i = 0; i < scene->ship_count; i++) {
        const int ship = scene_ship(scene, i);
        if (set_has(&workspace->group, ship)) {
            edit_set_field(scene, scene_route_at(scene, ship, workspace_tick(workspace)), field,
                           value, problem);
        }
    }
}

static void set_of_unit(struct app *app, enum field field, double value, struct problem *problem) {
    const struct route_id route = route_for_field(app, field);
    if (!((unit_scopes(app_scene(app), route.unit) | SCOPE_SCENE) & FIELDS[field].scope)) {
        return;
    }
    if (is_routes_own(field) && !workspace_route(&app->workspace)->passage) {
        problem_set(problem, "This ship has no route of its own while it is in line.");
    } else if (field == FIELD_MODE) {
        set_mode(app, (int)value, problem);
    } else if (field == FIELD_FOLLOWS) {
        order_out_of_line(app, problem);
    } else {
        set_field(app, route, field, value, problem);
    }
}

/* Holding fire is one stop on the way round. */
static void engage_next(struct app *app, int step, struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    const struct scene *scene = &workspace->document.scene;
    const int unit = engaging_unit(workspace);
    const int engaged = unit_engaged_at(&scene->units[unit], workspace_tick(workspace));
    const int stops = (int)(is_ship(scene, unit) ? scene->target_count : scene->ship_count) + 1;
    const int number =
        ((engaged == NO_UNIT ? 0 : scene_number(scene, engaged) + 1) + step + stops) % stops - 1;
    set_engaged(app, number < 0 ? SETTING_NULL : number, problem);
    if (!problem->text[0] && workspace->selected.kind == THING_TARGET &&
        app->drag.kind == DRAG_NONE && is_ship(scene, unit)) {
        workspace->selected = number < 0 ? (struct thing){THING_NONE}
                                         : unit_thing(scene, scene_target(scene, (size_t)number));
    }
}

HANDLER_OF(DO_SET, struct control_value set) {
    const struct workspace *workspace = &app->workspace;
    const enum field field = (enum field)set.control;
    app->ui.last_set = set;
    if (set.control == CONTROL_HEIGHT) {
        set_height(app, (float)set.value, problem);
    } else if (set.control == CONTROL_SPEED_NOW) {
        order_speed(app, set.value, problem);
    } else if (field == FIELD_ENGAGED) {
        set_engaged(app, set.value, problem);
    } else if (FIELDS[field].scope != SCOPE_MOUNT) {
        set_of_unit(app, field, set.value, problem);
    } else if (workspace->mount != NO_MOUNT) {
        edit_set_mount_field(edited_scene(app), workspace->gunner, (size_t)workspace->mount, field,
                             set.value, problem);
    }
}

/* Words and targets go round. */
HANDLER_OF(DO_NUDGE, struct field_step nudge) {
    const enum field field = nudge.field;
    const int step = nudge.way;
    const struct scene *scene = app_scene(app);
    if (field == FIELD_ENGAGED) {
        engage_next(app, step, problem);
        return;
    }
    const struct route_id route = route_for_field(app, field);
    const struct course course = course_in_force(scene, route);
    if (!field_applies(&course, field)) {
        app_say(app, "Set for the next stroke that you draw. It has no effect in this mode.");
    }
    const int value =
        step + (int)(FIELDS[field].scope & SCOPES_OF_COURSE ? course_field(&course, field)
                                                            : field_get(scene, route.unit, field));
    if (FIELDS[field].kind != KIND_WORD) {
        set_of_unit(app, field, SDL_clamp(value, FIELDS[field].least, FIELDS[field].most), problem);
        return;
    }
    /* A mode that cannot take these points is passed over, and says why. */
    const int words = (int)FIELDS[field].most + 1;
    struct problem causes[3] = {0};
    for (int i = 0; i < 3 && (i == 0 || causes[i - 1].text[0]); i++) {
        set_of_unit(app, field, (value + i) % words, &causes[i]);
    }
    if (causes[0].text[0]) {
        refuse(app, &causes[0]);
    }
}

HANDLER_OF(DO_PLACE_TARGET, vec2s at) {
    const struct lens lens = viewer_lens(&app->viewer);
    vec3s point;
    const int target = pick_point(&lens, at, 0, &point)
                           ? edit_add_target(edited_scene(app), point, problem)
                           : NO_UNIT;
    if (target != NO_UNIT) {
        engage(app, app->workspace.ship, target, problem);
        workspace_select(&app->workspace, unit_thing(app_scene(app), target));
    }
}

HANDLER_OF(DO_INSERT_WAYPOINT, vec2s at) {
    struct workspace *workspace = &app->workspace;
    const struct lens lens = viewer_lens(&app->viewer);
    struct insertion insertion;
    if (pick_insertion(workspace_plan(workspace), &lens, at, app->viewer.by_finger, &insertion) &&
        edit_insert_waypoint(edited_scene(app), workspace_route(workspace), insertion, problem)) {
        workspace->selected = (struct thing){THING_WAYPOINT, SDL_max(insertion.index, 1)};
    }
}

HANDLER_OF(DO_SELECT, struct thing thing) {
    if (workspace_has(&app->workspace, thing)) {
        workspace_select(&app->workspace, thing);
        if (thing.kind == THING_TARGET) {
            engage(app, app->workspace.ship, (int)thing.index, problem);
        } else if (thing.kind == THING_ORDER) {
            const struct unit *owner = &app_scene(app)->units[app->workspace.unit];
            const struct route_id order = {app->workspace.unit, (int)(thing.index % MAX_ORDERS)};
            app_say(app, "%s.", order_words(app_scene(app), order).text);
            app->drag.wants_seek = false;
            playback_seek(app->workspace.playback, order_tick(&owner->orders[order.order]));
        }
    }
}

HANDLER_OF(DO_SELECT_UNIT, int unit) {
    struct workspace *workspace = &app->workspace;
    if (scene_has(&workspace->document.scene, unit)) {
        workspace_select(workspace, unit_thing(app_scene(app), unit));
        workspace->unit = unit;
        if (workspace->document.scene.units[unit].mounts && unit != workspace->gunner) {
            workspace->gunner = unit;
            workspace->mount = NO_MOUNT;
        }
        workspace->selected = (struct thing){THING_NONE};
    }
}

HANDLER_OF(DO_REMOVE, struct thing thing) {
    struct workspace *workspace = &app->workspace;
    if (!workspace_has(workspace, thing) || thing.kind == THING_ARC_GRIP) {
        return;
    }
    if (thing.kind == THING_SHIP && workspace->document.scene.ship_count == 1) {
        problem_set(problem, "A scene keeps its only ship.");
        return;
    }
    struct scene *scene = edited_scene(app);
    const int id = (int)thing.index;
    workspace->selected = (struct thing){THING_NONE};
    if (thing.kind == THING_SHIP) {
        edit_remove_ship(scene, app_planned(app), id, problem);
    } else if (thing.kind == THING_TARGET) {
        edit_remove_unit(scene, id);
    } else if (thing.kind == THING_ISLAND) {
        scene_remove_island(scene, thing.index);
    } else if (thing.kind == THING_ORDER) {
        edit_remove_order(scene, (struct route_id){id / MAX_ORDERS, id % MAX_ORDERS});
    } else if (edit_remove_point(scene, workspace_route(workspace), thing, problem)) {
        app_say_undoable(app, "The %s is gone.",
                         thing.kind == THING_HANDLE ? "handle" : "waypoint");
    }
}

HANDLER(DO_REMOVE_SELECTED) {
    handle_DO_REMOVE(app, app->workspace.selected, problem);
}

HANDLER(DO_ANCHOR) {
    const int unit = app->workspace.unit;
    if (!is_ship(app_scene(app), unit)) {
        edit_anchor_target(edited_scene(app), unit,
                           workspace_position(&app->workspace, unit_thing(app_scene(app), unit)));
    }
}

EDIT_ACTIONS(RUN_PLAIN, RUN_WITH)
