/* The commands for orders, more ships, mounts and islands. */
#include "edits.h"
#include "handlers.h"

HANDLER(DO_STOP) {
    keep_edit_if(app, edit_add_order(edited_scene(app), app->workspace.ship, ORDER_STOP,
                                     workspace_tick(&app->workspace), problem));
}

HANDLER(DO_CLEAR_ORDERS) {
    edit_clear_orders(edited_scene(app), workspace_tick(&app->workspace));
}

HANDLER(DO_ADD_SHIP) {
    const int ship = edit_add_ship(edited_scene(app), app->workspace.ship, problem);
    if (ship != NO_UNIT) {
        app_say(app,
                "Ship %d follows in line. {Click|Tap} it to select it, or drag from it to give it "
                "an order of its own.",
                scene_number(&app->workspace.document.scene, ship));
    }
}

HANDLER(DO_TOGGLE_ISLAND_TOOL) {
    app->ui.draws_island = !app->ui.draws_island;
    if (app->ui.draws_island) {
        app_say(app, "Drag round the island's shore.");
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

HANDLER_OF(DO_SET_PRESET, enum mount_preset preset) {
    app->workspace.mount = NO_MOUNT;
    keep_edit_if(app, edit_set_preset(edited_scene(app), app->workspace.gunner, preset, problem));
}

HANDLER(DO_ADD_MOUNT) {
    struct workspace *workspace = &app->workspace;
    if (keep_edit_if(app, edit_add_mount(edited_scene(app), workspace->gunner, problem))) {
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

SQUADRON_ACTIONS(RUN_PLAIN, RUN_WITH)
