/* The commands of a drag, from its beginning to its end. */
#include "handlers.h"

HANDLER_OF(DO_DRAW_ROUTE, struct drawing drawing) {
    const struct lens lens = viewer_lens(&app->viewer);
    if ((drawing.from.kind != THING_NONE && !workspace_has(&app->workspace, drawing.from)) ||
        !keep_edit_if(app,
                      sketch_begin(&app->drag.sketch, &app->workspace, &lens, drawing, problem))) {
        return;
    }
    app->drag.kind = DRAG_SKETCH;
    /* An example may have hidden what a stroke needs, to show something else. */
    struct origin *origin = &app->workspace.document.origin;
    const unsigned needed =
        origin->example > 0 ? OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES) : 0;
    app->drag.shown_for_sketch = needed & ~app->viewer.overlays;
    app->viewer.overlays |= needed;
    origin->example = 0;
}

static void begin_move(struct app *app, struct grab grab, enum drag_kind kind,
                       struct problem *problem) {
    const struct lens lens = viewer_lens(&app->viewer);
    if (workspace_has(&app->workspace, grab.thing) &&
        drag_move_begin(&app->drag.drag_move, &app->workspace, &lens, grab.thing, grab.at,
                        problem)) {
        app->drag.kind = kind;
    }
}

HANDLER(DO_DRAW_ISLAND) {
    app->drag.kind = DRAG_SHORE;
    app->drag.shore.count = 0;
    message_clear(&app->ui.notices.message);
}

HANDLER_OF(DO_DRAG_ARC, struct thing grip) {
    if (workspace_has(&app->workspace, grip)) {
        workspace_select(&app->workspace, grip);
        app->drag.arc = arc_drag_begin(&app->workspace, grip);
        app->drag.kind = DRAG_ARC;
    }
}

HANDLER_OF(DO_MOVE, struct grab grab) {
    begin_move(app, grab, DRAG_MOVE, problem);
}

HANDLER_OF(DO_LIFT, struct grab grab) {
    begin_move(app, grab, DRAG_LIFT, problem);
}

HANDLER(DO_ADJUST) {
    app->drag.kind = DRAG_CONTROL;
}

HANDLER(DO_HOLD_CLOCK) {
    app->drag.kind = DRAG_TIME;
}

HANDLER_OF(DO_DRAG_TO, struct drag_step step) {
    const struct lens lens = viewer_lens(&app->viewer);
    struct drag *drag = &app->drag;
    if (drag->kind == DRAG_MOVE) {
        drag_move_to(&drag->drag_move, &app->workspace, &lens, step.to, step.handle_goes_alone);
    } else if (drag->kind == DRAG_LIFT) {
        drag_move_lift(&drag->drag_move, &app->workspace, &lens, step.to, step.handle_goes_alone);
    } else if (drag->kind == DRAG_SKETCH) {
        sketch_extend(&drag->sketch, &app->workspace, &lens, step.to, problem);
    } else if (drag->kind == DRAG_ARC) {
        arc_drag_to(&drag->arc, &app->workspace, &lens, step.to, problem);
    } else if (drag->kind == DRAG_SHORE) {
        shore_extend(&drag->shore, &lens, step.to);
    }
}

void drag_cancel(struct app *app) {
    struct workspace *workspace = &app->workspace;
    const bool was_sketch = app->drag.kind == DRAG_SKETCH;
    struct problem problem;
    app->drag.kind = DRAG_NONE;
    if (workspace->document.revision != workspace->document.committed) {
        message_clear(&app->ui.notices.message);
        if (!document_revert(&workspace->document, &problem)) {
            app_complain(app, "%s", problem.text);
        }
    }
    if (was_sketch) {
        app->viewer.overlays &= ~app->drag.shown_for_sketch;
        app_settle(app);
        playback_hold(workspace->playback, false);
        playback_seek(workspace->playback, app->drag.sketch.began_at);
    }
}

HANDLER(DO_END_DRAG) {
    struct workspace *workspace = &app->workspace;
    if (app->drag.kind == DRAG_SKETCH && !(sketch_has_length(&app->drag.sketch, workspace) &&
                                           sketch_finish(&app->drag.sketch, workspace, problem))) {
        drag_cancel(app);
    } else if (app->drag.kind == DRAG_SKETCH) {
        playback_hold(workspace->playback, false);
        /* Routes are often queued one after another, with the clock stopped. */
        playback_pause(workspace->playback, app->drag.sketch.kind == DRAW_QUEUED &&
                                                playback_is_paused(workspace->playback));
        end_use(app);
    } else if (app->drag.kind == DRAG_SHORE) {
        const struct lens lens = viewer_lens(&app->viewer);
        if (shore_finish(&app->drag.shore, workspace, &lens, problem)) {
            end_use(app);
        }
    }
    app->drag.kind = DRAG_NONE;
}

DRAG_ACTIONS(RUN_PLAIN, RUN_WITH)
