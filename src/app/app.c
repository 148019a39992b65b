#include "app.h"

#include "controls.h"

#include <stdlib.h>

struct app *app_create(struct screen screen, struct problem *problem) {
    struct app *app = calloc(1, sizeof *app);
    if (app) {
        app->workspace.playback = playback_create();
    }
    if (!app || !app->workspace.playback) {
        problem_set(problem, "out of memory");
        free(app);
        return NULL;
    }
    workspace_select_first_ship(&app->workspace);
    app->workspace.in_step = true;
    playback_offer_fit(app->workspace.playback, !screen.water_only);
    app->workspace.document.scene = scene_default();
    app->viewer = viewer_make(screen);
    if (!canvas_begin(&app->canvas, screen.scale, problem)) {
        app_destroy(app);
        return NULL;
    }
    return app;
}

void app_destroy(struct app *app) {
    if (app) {
        recovery_stop(&app->recovery);
        document_free(&app->workspace.document);
        playback_destroy(app->workspace.playback);
        ui_free(&app->ui);
        canvas_free(&app->canvas);
        free(app);
    }
}

void app_resize(struct app *app, struct screen screen) {
    viewer_resize(&app->viewer, screen, app->ui.panel.is_open);
}

bool app_settle(struct app *app) {
    struct playback *playback = app->workspace.playback;
    const struct problem warned = playback_planned_scene(playback)->warning;
    struct problem problem;
    if (!workspace_settle(&app->workspace, &problem)) {
        app_complain(app, "%s", problem.text);
    }
    struct problem warning = playback_planned_scene(playback)->warning;
    if (warning.text[0] && !warned.text[0]) {
        control_reword(&warning);
        app_say(app, "%s", warning.text);
    }
    if (app->drag.wants_seek) {
        app->drag.wants_seek = false;
        workspace_seek(&app->workspace,
                       timeline_tick(workspace_timeline(&app->workspace), app->drag.seek_share));
    }
    const struct replay *replay = app->workspace.log.replay;
    camera_control_show_box(&app->viewer.camera_control, replay ? replay->box : NULL);
    return app->workspace.in_step;
}

struct world app_world(const struct app *app) {
    const bool drawing = app->drag.kind == DRAG_SKETCH;
    return (struct world){.planned = playback_planned_scene(app->workspace.playback),
                          .moment = workspace_moment(&app->workspace),
                          .log = app->workspace.log.replay ? &app->workspace.log : NULL,
                          .overlays = app->viewer.overlays | (drawing ? OVERLAY(STROKE) : 0),
                          .ship = app->workspace.ship,
                          .unit = app->workspace.unit,
                          .gunner = app->workspace.gunner,
                          .mount = app->workspace.mount,
                          .selected = app->workspace.selected,
                          .drawing = drawing,
                          .ring_light = drawing ? app->drag.sketch.ring_light : 0,
                          .shore = app->drag.shore.points,
                          .shore_count = app->drag.kind == DRAG_SHORE ? app->drag.shore.count : 0};
}

struct ui_state app_ui_state(const struct app *app) {
    const struct workspace *workspace = &app->workspace;
    return (struct ui_state){.layout = app->viewer.layout,
                             .water_only = app->viewer.screen.water_only,
                             .in_browser = app->page,
                             .by_finger = app->viewer.by_finger,
                             .document = &workspace->document,
                             .recovery = &app->recovery,
                             .playback = workspace->playback,
                             .log = workspace->log.replay ? &workspace->log : NULL,
                             .camera_control = &app->viewer.camera_control,
                             .overlays = app->viewer.overlays,
                             .ship = workspace->ship,
                             .unit = workspace->unit,
                             .gunner = workspace->gunner,
                             .mount = workspace->mount,
                             .draws_island = app->ui.draws_island,
                             .selected = workspace->selected,
                             .selected_height =
                                 workspace_has(workspace, workspace->selected)
                                     ? workspace_position(workspace, workspace->selected).y
                                     : 0};
}

void app_keep(struct app *app, const struct snapshot *snapshot) {
    struct problem problem;
    if (recovery_keep(&app->recovery, snapshot, &problem)) {
        return;
    }
    if (app->page) {
        app_complain(app,
                     "Cannot keep a copy of unsaved work: %s. {Save with Ctrl+S|Save it from the "
                     "File menu}.",
                     app->page->storage_fault());
    } else {
        app_complain(app,
                     "Cannot keep a copy of unsaved work in %s: %s. {Save with Ctrl+S|Save it from "
                     "the File menu}.",
                     app->recovery.root.text, problem.text);
    }
}
