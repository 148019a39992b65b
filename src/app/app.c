#include "app.h"

#include "controls.h"
#include "picking.h"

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
        chooser_free(&app->ui.chooser);
        canvas_free(&app->canvas);
        free(app);
    }
}

void app_resize(struct app *app, struct screen screen) {
    viewer_resize(&app->viewer, screen, app->ui.panel.is_open);
}

bool app_settle(struct app *app) {
    const struct problem warned = app_planned(app)->warning;
    struct problem problem;
    if (!workspace_settle(&app->workspace, &problem)) {
        app_complain(app, "%s", problem.text);
    }
    struct problem warning = app_planned(app)->warning;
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
    viewer_place_plot(&app->viewer, app->viewer.overlays & OVERLAY(MOTION) && !replay);
    return app->workspace.in_step;
}

static const struct planned_scene *compared_scene(const struct app *app) {
    return app->viewer.overlays & OVERLAY(COMPARE) ? playback_nimble(app->workspace.playback)
                                                   : NULL;
}

struct world app_world(const struct app *app) {
    const bool drawing = app->drag.kind == DRAG_SKETCH;
    return (struct world){.planned = app_planned(app),
                          .nimble = compared_scene(app),
                          .moment = workspace_moment(&app->workspace),
                          .log = app->workspace.log.replay ? &app->workspace.log : NULL,
                          .overlays = app->viewer.overlays | (drawing ? OVERLAY(STROKE) : 0),
                          .ship = app->workspace.ship,
                          .unit = app->workspace.unit,
                          .gunner = app->workspace.gunner,
                          .mount = app->workspace.mount,
                          .group = app->workspace.group,
                          .selected = app->workspace.selected,
                          .drawing = drawing,
                          .ring_light = drawing ? app->drag.sketch.ring_light : 0,
                          .shore = app->drag.trail.points,
                          .shore_count = app->drag.kind == DRAG_SHORE ? app->drag.trail.count : 0};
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
                             .planned = app_planned(app),
                             .nimble = compared_scene(app),
                             .scene = &app_planned(app)->scene,
                             .log = workspace->log.replay ? &workspace->log : NULL,
                             .moment = workspace_moment(workspace),
                             .timeline = workspace_timeline(workspace),
                             .route = workspace_route(workspace),
                             .camera_control = &app->viewer.camera_control,
                             .overlays = app->viewer.overlays,
                             .ship = workspace->ship,
                             .unit = workspace->unit,
                             .gunner = workspace->gunner,
                             .mount = workspace->mount,
                             .group = workspace->group,
                             .use = app->ui.use,
                             .selected = workspace->selected,
                             .selected_height =
                                 workspace_has(workspace, workspace->selected)
                                     ? workspace_position(workspace, workspace->selected).y
                                     : 0};
}

void app_keep(struct app *app, const struct snapshot *snapshot) {
    struct problem problem;
    if (!recovery_keep(&app->recovery, snapshot, &problem)) {
        const struct problem where =
            app->page ? in_words(": %s", app->page->storage_fault())
                      : in_words(" in %s: %s", app->recovery.root.text, problem.text);
        app_complain(
            app,
            "Cannot keep a copy of unsaved work%s. {Save with Ctrl+S|Save it from the File menu}.",
            where.text);
    }
}

/* ---- One frame ---- */

static const double KEEPING_INTERVAL = 0.5;
static const double LONG_PRESS_SECONDS = 0.5;

static bool drags_on_water(const struct drag *drag) {
    return drag->kind > DRAG_TIME;
}

/* A grip must not sail away from the hand, nor a route give way to the next, nor a slider give an
 * order on every tick. */
static bool drag_holds_clock(const struct app *app) {
    const struct drag *drag = &app->drag;
    const struct planned_unit *unit = app_planned(app)->units[app->workspace.unit];
    const bool moves_point = drag->kind == DRAG_MOVE || drag->kind == DRAG_LIFT;
    return drag->kind == DRAG_TIME || drag->kind == DRAG_ARC ||
           (drag->kind == DRAG_CONTROL && app->ui.last_set.control == CONTROL_SPEED_NOW) ||
           (moves_point && unit->route_count > 1);
}

static bool recovery_is_due(const struct app *app) {
    return recovery_is_behind(&app->recovery, app_snapshot(app));
}

static double seconds_to_long_press(const struct viewer *viewer) {
    return viewer->by_finger && viewer->has_pointer && !viewer->explains
               ? LONG_PRESS_SECONDS - viewer->held_seconds
               : HUGE_VAL;
}

void frame_advance(struct app *app, double seconds) {
    struct playback *playback = app->workspace.playback;
    app_settle(app);
    const double sailed = drag_holds_clock(app) ? 0 : seconds;
    if (!app->workspace.log.replay) {
        playback_advance(playback, sailed);
    } else if (!playback_is_paused(playback)) {
        log_player_seek(&app->workspace.log, app->workspace.log.seconds + sailed, true);
    }
    app->viewer.camera_control.chase.ship = app->workspace.ship;
    /* The water must hold still under a hand that is working on it. */
    if (!drags_on_water(&app->drag)) {
        camera_control_advance(&app->viewer.camera_control, app_planned(app),
                               workspace_moment(&app->workspace), seconds);
    }
    app->viewer.held_seconds += seconds;
    message_advance(&app->ui.notices.message, seconds);
    app->recovery_wait -= seconds;
    if (app->recovery_wait <= 0 && recovery_is_due(app)) {
        app_keep(app, app_snapshot(app));
        app->recovery_wait = KEEPING_INTERVAL;
    }
}

double frame_still_seconds(const struct app *app) {
    const bool camera_moves =
        camera_control_is_moving(&app->viewer.camera_control) && !drags_on_water(&app->drag);
    const struct workspace *workspace = &app->workspace;
    const bool is_still = workspace->log.replay
                              ? playback_is_paused(workspace->playback) ||
                                    workspace->log.moment.units[LOGGED_UNIT].motion.arrived
                              : playback_is_still(workspace->playback);
    if (!is_still || camera_moves || workspace->taken != workspace->document.revision) {
        return 0;
    }
    const double wait =
        fmin(message_seconds_left(&app->ui.notices.message), seconds_to_long_press(&app->viewer));
    return fmax(fmin(wait, recovery_is_due(app) ? app->recovery_wait : HUGE_VAL), 0);
}

void frame_lay_out(struct app *app) {
    app_settle(app);
    const struct ui_state state = app_ui_state(app);
    ui_lay_out(&app->ui, app->canvas.atlas, &state);
}

static const struct widget *hovered_widget(const struct app *app) {
    return app->viewer.has_pointer && !drags_on_water(&app->drag)
               ? widgets_hit(&app->ui.widgets, app->viewer.pointer)
               : NULL;
}

static bool points_at_water(const struct app *app) {
    /* A finger that rests on the ship holds the clock. */
    const bool is_free =
        app->drag.kind == DRAG_NONE || (app->drag.kind == DRAG_TIME && app->viewer.explains);
    return app->viewer.has_pointer && is_free && !hovered_widget(app);
}

static struct thing hovered_thing(const struct app *app) {
    if (app->drag.kind == DRAG_MOVE || app->drag.kind == DRAG_LIFT || app->drag.kind == DRAG_ARC) {
        return app->workspace.selected;
    }
    const struct world world = app_world(app);
    const struct lens lens = viewer_lens(&app->viewer);
    return points_at_water(app) && app->ui.use != USE_ISLAND && app->ui.use != USE_MOVE
               ? pick_thing(&world, &lens, app->viewer.pointer, false, app->viewer.by_finger)
               : (struct thing){THING_NONE};
}

SDL_SystemCursor frame_cursor(const struct app *app) {
    const struct widget *widget = hovered_widget(app);
    if (widget) {
        return widget->kind == WIDGET_FIELD ? SDL_SYSTEM_CURSOR_IBEAM : SDL_SYSTEM_CURSOR_ARROW;
    }
    return hovered_thing(app).kind == THING_NONE ? SDL_SYSTEM_CURSOR_CROSSHAIR
                                                 : SDL_SYSTEM_CURSOR_HAND;
}

struct problem frame_title(const struct app *app) {
    const struct document *document = &app->workspace.document;
    const char *file = document->origin.file.text;
    return in_words("%s%s - Broadside", document_is_saved(document) ? "" : "*",
                    file[0] ? path_name(file) : "Untitled");
}

static void draw_world(struct app *app) {
    const struct pen pen = {&app->canvas, viewer_lens(&app->viewer)};
    const struct widgets *widgets = &app->ui.widgets;
    struct world world = app_world(app);
    world.hovered = hovered_thing(app);
    world.has_pointer = points_at_water(app);
    world.pointer = app->viewer.pointer;
    labels_begin(&app->labels, pen.lens.viewport);
    app->labels.by_finger = app->viewer.by_finger;
    for (size_t i = 0; i < widgets->count; i++) {
        if (widgets->at[i].paragraph) {
            labels_avoid(&app->labels, widgets->at[i].box);
        }
    }
    world_draw(&world, &pen, &app->labels);
}

/* How much the words cover is known only once they are drawn. True if the camera has moved. */
static bool fit_between_words(struct app *app) {
    struct viewer *viewer = &app->viewer;
    const struct camera_control before = viewer->camera_control;
    const struct widgets *widgets = &app->ui.widgets;
    const bool is_due = viewer->needs_fit && before.is_framed && !viewer->screen.water_only;
    viewer->needs_fit = false;
    if (!is_due) {
        return false;
    }
    struct cover cover = {.bottom = app->labels.legend_height};
    /* The notices are laid out first. */
    for (size_t i = 0; i < widgets->count && widgets->at[i].kind != WIDGET_SURFACE; i++) {
        cover.top = fmaxf(cover.top, widgets->at[i].box.y + widgets->at[i].box.h);
    }
    camera_control_fit(&viewer->camera_control, viewer->layout.water, cover, app_planned(app));
    return viewer->camera_control.span != before.span ||
           !glms_vec3_eqv(viewer->camera_control.focus, before.focus);
}

static bool begin_with_world(struct app *app, struct problem *problem) {
    if (!canvas_begin(&app->canvas, app->viewer.screen.scale, problem)) {
        return false;
    }
    frame_lay_out(app);
    draw_world(app);
    return true;
}

bool frame_draw(struct app *app, struct problem *problem) {
    struct viewer *viewer = &app->viewer;
    viewer->explains |= seconds_to_long_press(viewer) <= 0;
    if (!begin_with_world(app, problem) ||
        (fit_between_words(app) && !begin_with_world(app, problem))) {
        return false;
    }
    const struct widget *hovered = hovered_widget(app);
    const bool shows_tip = viewer->by_finger
                               ? viewer->explains
                               : app->drag.kind == DRAG_NONE && !app->ui.typing.active;
    ui_draw(&app->ui, &app->canvas, hovered);
    if (hovered && hovered->tip && shows_tip) {
        const struct widget *mark = hovered->kind == WIDGET_TRACK
                                        ? widgets_mark_near(&app->ui.widgets, viewer->pointer)
                                        : NULL;
        ui_draw_tip(&app->ui, &app->canvas, viewer->layout.water, mark ? mark : hovered,
                    viewer->by_finger);
    }
    return true;
}
