/* The commands for orders, lines, more ships and mounts. */
#include "handlers.h"

static void find_stations(const struct app *app, struct station stations[MAX_UNITS]) {
    scene_lines_at(app_scene(app), workspace_tick(&app->workspace), stations);
}

/* Those of the unit in hand and its group that follow none of the rest, which do as they do. */
static struct unit_set foremost_subjects(const struct app *app) {
    const struct unit_set all = workspace_subjects(&app->workspace, app->workspace.unit);
    struct station stations[MAX_UNITS];
    struct unit_set foremost = {0};
    find_stations(app, stations);
    for (size_t i = 0; i < all.count; i++) {
        if (!set_has(&all, stations[all.ids[i]].leader)) {
            foremost.ids[foremost.count++] = all.ids[i];
        }
    }
    return foremost;
}

HANDLER(DO_STOP) {
    const struct unit_set units = foremost_subjects(app);
    for (size_t i = 0; i < units.count; i++) {
        edit_add_order(edited_scene(app), units.ids[i], order_default(ORDER_STOP),
                       workspace_tick(&app->workspace), problem);
    }
}

void order_speed(struct app *app, double speed, struct problem *problem) {
    const struct unit_set units = foremost_subjects(app);
    struct station stations[MAX_UNITS];
    find_stations(app, stations);
    for (size_t i = 0; i < units.count; i++) {
        if (stations[units.ids[i]].leader != NO_UNIT) {
            problem_set(problem,
                        "Ship %d keeps its line's speed. Select the leader, or the whole line.",
                        scene_number(app_scene(app), units.ids[i]));
            return;
        }
        edit_order_speed(edited_scene(app), units.ids[i], speed, workspace_tick(&app->workspace),
                         problem);
    }
}

static double speed_in_hand(const struct app *app, bool past_waits) {
    return ordered_speed(app_scene(app), foremost_subjects(app).ids[0],
                         workspace_tick(&app->workspace), past_waits);
}

HANDLER(DO_WAIT) {
    order_speed(app, speed_in_hand(app, false) > 0 ? 0 : speed_in_hand(app, true), problem);
}

HANDLER_OF(DO_STEP_SPEED, enum way way) {
    const double wanted = SDL_clamp(speed_in_hand(app, true) * pow(1.25, way), 0.1, 1e6);
    order_speed(app, two_figures(wanted, wanted), problem);
    app_say_undoable(app, "%g m/s from now.", two_figures(wanted, wanted));
}

/* NO_UNIT is the selected target, or else the unit in hand. */
HANDLER_OF(DO_SINK, int unit) {
    struct workspace *workspace = &app->workspace;
    const struct scene *scene = &workspace->document.scene;
    const int chosen =
        workspace->selected.kind == THING_TARGET ? (int)workspace->selected.index : workspace->unit;
    const struct unit_set units = workspace_subjects(workspace, unit == NO_UNIT ? chosen : unit);
    const int64_t tick = workspace_tick(workspace);
    for (size_t i = 0; i < units.count; i++) {
        if (!edit_sink(edited_scene(app), units.ids[i], tick, problem)) {
            return;
        }
    }
    const int sunk = units.ids[0];
    if (units.count > 1) {
        app_say_undoable(app, "%zu ships sink.", units.count);
    } else {
        app_say_undoable(app, "%s %d sinks.", is_ship(scene, sunk) ? "Ship" : "Target",
                         scene_number(scene, sunk));
    }
    /* The next click is for a ship that can obey it. */
    const size_t first = (size_t)scene_number(scene, workspace->ship);
    for (size_t i = 0; i < scene->ship_count; i++) {
        const int ship = scene_ship(scene, (first + i) % scene->ship_count);
        if (unit_sinking_tick(&scene->units[ship]) > tick) {
            workspace_select(workspace, unit_thing(scene, ship));
            break;
        }
    }
    workspace->selected = (struct thing){THING_NONE};
}

/* NO_UNIT is each ship's usual leader. */
HANDLER_OF(DO_FOLLOW, int leader) {
    const struct workspace *workspace = &app->workspace;
    const struct unit_set ships = workspace_subjects(workspace, workspace->ship);
    const int64_t tick = workspace_tick(workspace);
    for (size_t i = 0; i < ships.count; i++) {
        const int ahead = leader == NO_UNIT
                              ? usual_leader(&workspace->document.scene, ships.ids[i], tick)
                              : leader;
        if (ahead != NO_UNIT && (ships.count == 1 || ahead != ships.ids[i])) {
            edit_follow(edited_scene(app), ships.ids[i], ahead, tick, problem);
        } else if (ships.count == 1) {
            problem_set(problem, "There is no ship for this one to follow.");
        }
    }
    if (!problem->text[0]) {
        end_use(app);
    }
}

void order_out_of_line(struct app *app, struct problem *problem) {
    const struct moment *moment = workspace_moment(&app->workspace);
    const struct unit_set ships = workspace_subjects(&app->workspace, app->workspace.ship);
    for (size_t i = 0; app->workspace.in_step && i < ships.count; i++) {
        if (moment->units[ships.ids[i]].leader != NO_UNIT) {
            edit_leave_line(edited_scene(app), app_planned(app)->land, moment, ships.ids[i],
                            problem);
        }
    }
}

HANDLER_OF(DO_TOGGLE_GROUPED, int ship) {
    const struct unit_set old = workspace_subjects(&app->workspace, app->workspace.ship);
    struct unit_set ships = {0};
    for (size_t i = 0; i < old.count; i++) {
        if (old.ids[i] != ship) {
            ships.ids[ships.count++] = old.ids[i];
        }
    }
    if (!set_has(&old, ship) || ships.count == 0) {
        ships.ids[ships.count++] = ship;
    }
    workspace_group(&app->workspace, ships);
}

/* Again, it leaves the leader selected alone. */
HANDLER(DO_GROUP_LINE) {
    struct workspace *workspace = &app->workspace;
    struct station stations[MAX_UNITS];
    struct unit_set line = {0};
    find_stations(app, stations);
    int ship = workspace->ship;
    while (stations[ship].leader != NO_UNIT) {
        ship = stations[ship].leader;
    }
    for (; ship != NO_UNIT; ship = ship_astern(&workspace->document.scene, stations, ship)) {
        line.ids[line.count++] = ship;
    }
    line.count = workspace->group.count == line.count ? 1 : line.count;
    workspace_group(workspace, line);
}

HANDLER(DO_GROUP_ALL) {
    const struct scene *scene = app_scene(app);
    struct unit_set ships = {.count = scene->ship_count};
    SDL_memcpy(ships.ids, scene->ids, ships.count * sizeof *ships.ids);
    workspace_group(&app->workspace, ships);
}

HANDLER(DO_CLEAR_ORDERS) {
    struct scene *scene = edited_scene(app);
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        edit_clear_orders(&scene->units[scene->ids[i]], workspace_tick(&app->workspace));
    }
}

HANDLER(DO_ADD_SHIP) {
    const struct workspace *workspace = &app->workspace;
    const struct scene *scene = &workspace->document.scene;
    const int ship = edit_add_ship(edited_scene(app), workspace->ship, problem);
    if (ship == NO_UNIT || !app_settle(app)) {
        return;
    }
    app_say(app,
            "Ship %d follows ship %d. {Click|Tap} it to select it, or drag from it to give it an "
            "order of its own.",
            scene_number(scene, ship), scene_number(scene, scene->units[ship].follows));
    const struct lens lens = viewer_lens(&app->viewer);
    vec2s at;
    if (!lens_project(&lens, moment_pose(workspace_moment(workspace), ship).position, &at) ||
        !rect_holds(rect_inset(lens.viewport, 20, 20), at)) {
        viewer_frame(&app->viewer, playback_planned_scene(workspace->playback));
    }
}

HANDLER_OF(DO_SELECT_GUNNER, int unit) {
    app->workspace.gunner = unit;
    app->workspace.mount = NO_MOUNT;
}

HANDLER_OF(DO_TOGGLE_MOUNT, int mount) {
    app->workspace.mount = app->workspace.mount == mount ? NO_MOUNT : mount;
    app->viewer.overlays |= OVERLAY(ARCS);
}

HANDLER_OF(DO_ADD_PRESET, enum mount_preset preset) {
    const struct unit_set units = workspace_subjects(&app->workspace, app->workspace.gunner);
    for (size_t i = 0; i < units.count; i++) {
        edit_add_preset(edited_scene(app), units.ids[i], preset, problem);
    }
}

HANDLER(DO_DISARM) {
    const struct unit_set units = workspace_subjects(&app->workspace, app->workspace.gunner);
    for (size_t i = 0; i < units.count; i++) {
        edit_disarm(edited_scene(app), units.ids[i], problem);
    }
}

HANDLER(DO_ADD_MOUNT) {
    struct workspace *workspace = &app->workspace;
    if (edit_add_mount(edited_scene(app), workspace->gunner, problem)) {
        workspace->mount = (int)workspace->document.scene.units[workspace->gunner].mount_count - 1;
    }
}

HANDLER(DO_REMOVE_MOUNT) {
    struct workspace *workspace = &app->workspace;
    if (workspace->mount != NO_MOUNT) {
        edit_remove_mount(edited_scene(app), workspace->gunner, (size_t)workspace->mount, problem);
        workspace->mount = NO_MOUNT;
    }
}

ORDER_ACTIONS(RUN_PLAIN, RUN_WITH)
