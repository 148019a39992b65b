#include "drag_commands.h"

#include "edit_commands.h"
#include "handlers.h"

static void begin_sketch(struct app *app, struct command command, struct problem *problem) {
    const struct lens lens = viewer_lens(&app->viewer);
    const struct thing from = thing_of_command(command);
    if ((command.action != DO_DRAW_VOYAGE && !workspace_has(&app->workspace, from)) ||
        !keep_edit_if(app, sketch_begin(&app->drag.sketch, &app->workspace, &lens, from, command.at,
                                        problem))) {
        return;
    }
    app->drag.kind = DRAG_SKETCH;
    /* An example may have hidden what a stroke needs, to show something else. */
    struct origin *origin = &app->workspace.document.origin;
    if (origin->example > 0) {
        app->viewer.overlays |= OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES);
        origin->example = 0;
    }
}

static void begin_move(struct app *app, struct command command, struct problem *problem) {
    const struct lens lens = viewer_lens(&app->viewer);
    const struct thing thing = thing_of_command(command);
    if (workspace_has(&app->workspace, thing) &&
        drag_move_begin(&app->drag.drag_move, &app->workspace, &lens, thing, command.at, problem)) {
        app->drag.kind = command.action == DO_MOVE ? DRAG_MOVE : DRAG_LIFT;
    }
}

HANDLER(DO_DRAW_VOYAGE) {
    begin_sketch(app, command, problem);
}

HANDLER(DO_DRAW_ORDER) {
    begin_sketch(app, command, problem);
}

HANDLER(DO_DRAW_TARGET_ROUTE) {
    begin_sketch(app, command, problem);
}

HANDLER(DO_DRAW_ISLAND) {
    app->drag.kind = DRAG_SHORE;
    app->drag.shore.count = 0;
    app->ui.draws_island = false;
    message_clear(&app->ui.notices.message);
}

HANDLER(DO_DRAG_ARC) {
    const struct thing grip = thing_of_command(command);
    if (workspace_has(&app->workspace, grip)) {
        workspace_select(&app->workspace, grip);
        app->drag.arc = arc_drag_begin(&app->workspace, grip);
        app->drag.kind = DRAG_ARC;
    }
}

HANDLER(DO_MOVE) {
    begin_move(app, command, problem);
}

HANDLER(DO_LIFT) {
    begin_move(app, command, problem);
}

HANDLER(DO_ADJUST) {
    app->drag.kind = command.which ? DRAG_TIME : DRAG_CONTROL;
}

HANDLER(DO_DRAG_TO) {
    const struct lens lens = viewer_lens(&app->viewer);
    struct drag *drag = &app->drag;
    if (drag->kind == DRAG_MOVE) {
        drag_move_to(&drag->drag_move, &app->workspace, &lens, command.at, command.which);
    } else if (drag->kind == DRAG_LIFT) {
        drag_move_lift(&drag->drag_move, &app->workspace, &lens, command.at, command.which);
    } else if (drag->kind == DRAG_SKETCH) {
        sketch_extend(&drag->sketch, &app->workspace, &lens, command.at, problem);
    } else if (drag->kind == DRAG_ARC) {
        arc_drag_to(&drag->arc, &app->workspace, &lens, command.at, problem);
    } else if (drag->kind == DRAG_SHORE) {
        shore_extend(&drag->shore, &lens, command.at);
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
        app_settle(app);
        playback_hold(workspace->playback, false);
        playback_seek(workspace->playback, app->drag.sketch.began_at);
    }
}

HANDLER(DO_END_DRAG) {
    struct workspace *workspace = &app->workspace;
    if (app->drag.kind == DRAG_SKETCH && !sketch_has_length(&app->drag.sketch, workspace)) {
        drag_cancel(app);
    } else if (app->drag.kind == DRAG_SKETCH) {
        playback_hold(workspace->playback, false);
        playback_pause(workspace->playback, false);
    } else if (app->drag.kind == DRAG_SHORE) {
        const struct lens lens = viewer_lens(&app->viewer);
        shore_finish(&app->drag.shore, workspace, &lens, problem);
    }
    app->drag.kind = DRAG_NONE;
}
