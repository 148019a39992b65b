#include "app.h"

#include <stdlib.h>

struct app *app_create(struct screen screen, struct problem *problem) {
    struct app *app = calloc(1, sizeof *app);
    if (app) {
        app->desk.playback = playback_create();
    }
    if (!app || !app->desk.playback) {
        problem_set(problem, "out of memory");
        free(app);
        return NULL;
    }
    app->desk.unit = UNIT_SHIP;
    app->desk.in_step = true;
    playback_offer_fit(app->desk.playback, !screen.water_only);
    app->desk.document.scene = scene_default();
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
        document_free(&app->desk.document);
        playback_destroy(app->desk.playback);
        ui_free(&app->ui);
        canvas_free(&app->canvas);
        free(app);
    }
}

void app_resize(struct app *app, struct screen screen) {
    viewer_resize(&app->viewer, screen, app->ui.panel.is_open);
}

bool app_settle(struct app *app) {
    struct playback *playback = app->desk.playback;
    const struct problem warned = playback_chart(playback)->warning;
    struct problem problem;
    if (!desk_settle(&app->desk, &problem)) {
        app_complain(app, "%s", problem.text);
    }
    const char *warning = playback_chart(playback)->warning.text;
    if (warning[0] && !warned.text[0]) {
        app_say(app, "%s", warning);
    }
    if (app->drag.wants_seek) {
        app->drag.wants_seek = false;
        playback_seek(playback, timeline_tick(playback_timeline(playback), app->drag.seek_share));
    }
    return app->desk.in_step;
}

struct world app_world(const struct app *app) {
    const bool drawing = app->drag.kind == DRAG_SKETCH;
    return (struct world){.chart = playback_chart(app->desk.playback),
                          .moment = playback_moment(app->desk.playback),
                          .overlays = app->viewer.overlays | (drawing ? OVERLAY(STROKE) : 0),
                          .unit = app->desk.unit,
                          .selected = app->desk.selected,
                          .drawing = drawing,
                          .ring_light = drawing ? app->drag.sketch.ring_light : 0};
}

struct showing app_showing(const struct app *app) {
    const struct desk *desk = &app->desk;
    return (struct showing){.layout = app->viewer.layout,
                            .water_only = app->viewer.screen.water_only,
                            .in_browser = app->page,
                            .by_finger = app->viewer.by_finger,
                            .document = &desk->document,
                            .recovery = &app->recovery,
                            .playback = desk->playback,
                            .director = &app->viewer.director,
                            .overlays = app->viewer.overlays,
                            .unit = desk->unit,
                            .selected = desk->selected,
                            .selected_height = desk_has(desk, desk->selected)
                                                   ? desk_position(desk, desk->selected).y
                                                   : 0};
}

void app_keep(struct app *app, const struct snapshot *snapshot) {
    struct problem problem;
    if (!recovery_keep(&app->recovery, snapshot, &problem)) {
        app_complain(app, "Cannot keep a copy of unsaved work in %s: %s. Save with Ctrl+S.",
                     app->page ? "the browser's storage" : app->recovery.root.text, problem.text);
    }
}
