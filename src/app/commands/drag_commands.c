#include "drag_commands.h"

#include "edit_commands.h"

static bool begin_sketch(struct app *app, const struct lens *lens, struct thing from, vec2s at,
                         struct problem *problem) {
    if (!sketch_begin(&app->drag.sketch, &app->workspace, lens, from, at, problem)) {
        return false;
    }
    app->drag.kind = DRAG_SKETCH;
    /* An example may have hidden what a stroke needs, to show something else. */
    struct origin *origin = &app->workspace.document.origin;
    if (origin->example > 0) {
        app->viewer.overlays |= OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES);
        origin->example = 0;
    }
    return true;
}

static bool begin(struct app *app, const struct lens *lens, struct command command,
                  struct problem *problem) {
    const struct thing thing = thing_of_command(command);
    app_settle(app);
    if (command.action != DO_DRAW_VOYAGE && !workspace_has(&app->workspace, thing)) {
        return true;
    }
    if (command.action != DO_MOVE && command.action != DO_LIFT) {
        return begin_sketch(app, lens, thing, command.at, problem);
    }
    if (!drag_move_begin(&app->drag.drag_move, &app->workspace, lens, thing, command.at, problem)) {
        return false;
    }
    app->drag.kind = command.action == DO_MOVE ? DRAG_MOVE : DRAG_LIFT;
    return true;
}

static bool follow(struct app *app, const struct lens *lens, struct command command,
                   struct problem *problem) {
    struct drag *drag = &app->drag;
    if (drag->kind == DRAG_MOVE) {
        drag_move_to(&drag->drag_move, &app->workspace, lens, command.at, command.which);
    } else if (drag->kind == DRAG_LIFT) {
        drag_move_lift(&drag->drag_move, &app->workspace, lens, command.at, command.which);
    }
    return drag->kind != DRAG_SKETCH ||
           sketch_extend(&drag->sketch, &app->workspace, lens, command.at, problem);
}

void drag_cancel(struct app *app) {
    struct workspace *workspace = &app->workspace;
    const bool was_sketch = app->drag.kind == DRAG_SKETCH;
    struct problem problem;
    app->drag.kind = DRAG_NONE;
    workspace->resume = RESUME_IN_PLACE;
    if (workspace->document.revision != workspace->document.committed) {
        message_clear(&app->ui.notices.message);
        if (!document_revert(&workspace->document, &problem)) {
            app_complain(app, "%s", problem.text);
        }
    }
    if (was_sketch) {
        app_settle(app);
        playback_release(workspace->playback, true);
    }
}

static void end(struct app *app) {
    struct workspace *workspace = &app->workspace;
    if (app->drag.kind == DRAG_SKETCH && !sketch_has_length(&app->drag.sketch, workspace)) {
        drag_cancel(app);
    } else if (app->drag.kind == DRAG_SKETCH) {
        app_settle(app);
        workspace->resume = RESUME_IN_PLACE;
        playback_release(workspace->playback, false);
        playback_pause(workspace->playback, false);
    } else if (app->drag.kind == DRAG_TIME) {
        app_settle(app);
    }
    app->drag.kind = DRAG_NONE;
}

void drag_command_run(struct app *app, struct command command) {
    const struct lens lens = viewer_lens(&app->viewer);
    struct problem problem;
    if (command.action == DO_END_DRAG) {
        end(app);
    } else if (command.action == DO_ADJUST) {
        app->drag.kind = command.which ? DRAG_TIME : DRAG_CONTROL;
    } else if (!(command.action == DO_DRAG_TO ? follow(app, &lens, command, &problem)
                                              : begin(app, &lens, command, &problem))) {
        app_say(app, "%s", problem.text);
    }
}
