#include "commands.h"

#include "controls.h"
#include "handlers.h"

enum trait {
    IN_DRAG = 1 << 0,       /* can run while a drag goes on; any other ends the drag first */
    IN_TYPING = 1 << 1,     /* leaves a number that is being typed; any other enters it first */
    CLOSES_SHEET = 1 << 2,  /* before it runs */
    EDITS = 1 << 3,         /* does nothing while a log is open */
    NEEDS_PLAN = 1 << 4,    /* does nothing if the scene could not be planned */
    NEEDS_LOG = 1 << 5,     /* does nothing unless a log is open */
    NEEDS_CHOOSER = 1 << 6, /* does nothing unless the file chooser is open */
    NEEDS_SETUP = 1 << 7,   /* does nothing unless the window asks how to read a file */
    REPEATS = 1 << 8,       /* comes many times a frame, so like IN_DRAG is not settled for */
};

#define PLAIN_ROW(name, traits) [name] = {run_##name, traits},
#define ROW_WITH(name, traits, type) PLAIN_ROW(name, traits)
static const struct {
    void (*run)(struct app *app, struct command command, struct problem *problem);
    unsigned traits;
} ACTIONS[ACTION_COUNT] = {ALL_ACTIONS(PLAIN_ROW, ROW_WITH)};

static bool has_trait(struct command command, enum trait trait) {
    return ACTIONS[command.action].traits & trait;
}

bool command_suits_drag(struct command command) {
    const int control = command.action == DO_SET     ? command.DO_SET.control
                        : command.action == DO_NUDGE ? (int)command.DO_NUDGE.field
                                                     : CONTROL_COUNT;
    return has_trait(command, IN_DRAG) && control != FIELD_MODE && control != FIELD_FOLLOWS;
}

static bool applies(const struct app *app, struct command command) {
    const bool has_log = document_log(&app->workspace.document);
    const unsigned barred = (has_log ? EDITS : NEEDS_LOG) |
                            (app->workspace.in_step ? 0 : NEEDS_PLAN | NEEDS_LOG) |
                            (app->ui.sheet == SHEET_CHOOSER ? 0 : NEEDS_CHOOSER) |
                            (app->ui.sheet == SHEET_SETUP ? 0 : NEEDS_SETUP);
    return command.action != DO_NOTHING && !(ACTIONS[command.action].traits & barred);
}

void refuse(struct app *app, struct problem *problem) {
    control_reword(problem);
    app_say(app, "%s", problem->text);
    app->ui.notices.message.is_refusal = app->ui.notices.message.is_worded = true;
}

void take_edit_back(struct app *app) {
    struct problem problem;
    if (!document_revert(&app->workspace.document, &problem)) {
        app_complain(app, "%s", problem.text);
    }
}

/* Every edit ends here, so none can take anything away without a word. */
static void commit(struct app *app, bool is_drawing) {
    struct document *document = &app->workspace.document;
    struct message *message = &app->ui.notices.message;
    const struct snapshot *before = history_current(&document->history);
    const size_t step = document->history.current;
    /* The route of an example, the opening scene or a link is there to be drawn over. */
    const bool is_example =
        !before->origin.file.text[0] && before->fingerprint == before->origin.safe;
    struct problem lost;
    struct problem problem;
    edit_drop_idle_rudders(&document->scene);
    const bool has_lost =
        edit_losses(&before->scene, &document->scene, is_drawing && !is_example, &lost);
    if (!document_commit(document, &problem)) {
        app_complain(app, "%s", problem.text);
    } else if (document->history.current != step) {
        const bool is_about_this = message->offers_undo && message->undo_to == step;
        if (has_lost) {
            app_say(app, "%s%sRemoved %s.", is_about_this ? message->line.text : "",
                    is_about_this ? " " : "", lost.text);
            message_offer_undo(message, step);
        } else if (message->offers_undo && !is_about_this) {
            message_clear(message);
        }
    }
}

/* A key that opens an example is easily hit, and several times over. */
static void offer_way_back(struct app *app, const struct message *earlier) {
    const struct history *history = &app->workspace.document.history;
    size_t step = history->current;
    const struct snapshot *left = NULL;
    do {
        left = &history->ring[--step % RING_SIZE];
    } while (left->fingerprint == left->origin.safe && earlier->offers_undo &&
             step > earlier->undo_to && step > history->oldest);
    if (left->fingerprint != left->origin.safe && !app->ui.notices.message.line.text[0]) {
        app_say(app, "This has taken the place of your unsaved work.");
        message_offer_undo(&app->ui.notices.message, step);
    }
}

/* What a command comes to while a log is open, since a log cannot be edited. */
static struct command command_over_log(struct app *app, struct command command) {
    const enum action action = command.action;
    if (action == DO_PLACE_TARGET) {
        return COMMAND(DO_SHOW_ROW_NEAR, command.DO_PLACE_TARGET);
    }
    if (action == DO_NUDGE || action == DO_INSERT_WAYPOINT) {
        app_say(app, "A log cannot be edited. Choose Sail its track, or File and New.");
        return (struct command){DO_NOTHING};
    }
    return command;
}

/* False if the command is refused. */
static bool carry_out(struct app *app, struct command command) {
    const struct workspace *workspace = &app->workspace;
    const uint64_t revision = workspace->document.revision;
    const struct thing selected = workspace->selected;
    const bool was_drawing = app->drag.kind == DRAG_SKETCH;
    const bool opens = command.action == DO_OPEN_EXAMPLE || command.action == DO_NEW;
    const struct message earlier = opens ? app->ui.notices.message : (struct message){0};
    struct problem problem = {0};
    command = document_log(&app->workspace.document) ? command_over_log(app, command) : command;
    if (!command_suits_drag(command) && !has_trait(command, REPEATS)) {
        app_settle(app);
    }
    if (has_trait(command, CLOSES_SHEET)) {
        ui_show_sheet(&app->ui, SHEET_NONE);
    }
    if (command.action == DO_SET && app->ui.notices.message.is_about_value) {
        message_clear(&app->ui.notices.message);
    }
    if (applies(app, command)) {
        ACTIONS[command.action].run(app, command, &problem);
    }
    const bool is_refused = problem.text[0];
    if (is_refused) {
        refuse(app, &problem);
        app->ui.notices.message.is_about_value = command.action == DO_SET;
    }
    if (is_refused && app->drag.kind == DRAG_NONE && workspace->document.revision != revision) {
        take_edit_back(app);
    }
    if (workspace->document.revision != revision) {
        edit_drop_void_orders(&app->workspace.document.scene);
    }
    /* Such a use was chosen for the scene and the selection as they were. */
    const bool is_stale =
        workspace->document.revision != revision || workspace->selected.kind != selected.kind;
    if (is_stale && (app->ui.use == USE_POINT || app->ui.use == USE_TARGET_ROUTE)) {
        app->ui.use = USE_PLAIN;
    }
    app->ui.strip_page = workspace->selected.kind == selected.kind ? app->ui.strip_page : 0;
    if (opens && workspace->document.revision != revision &&
        history_can_step(&workspace->document.history, -1)) {
        offer_way_back(app, &earlier);
    }
    if (app->drag.kind == DRAG_SKETCH || app->drag.kind == DRAG_MOVE) {
        camera_control_keep(&app->viewer.camera_control);
    }
    workspace_check_unit(&app->workspace);
    if (app->drag.kind == DRAG_NONE &&
        workspace->document.committed != workspace->document.revision) {
        commit(app, was_drawing);
    }
    return !is_refused;
}

bool command_enter_number(struct app *app) {
    struct typing *typing = &app->ui.typing;
    double value;
    struct problem problem;
    typing->active = false;
    if (!typing_has_changed(typing)) {
        return true;
    }
    if (!typing_read(typing, &value, &problem)) {
        refuse(app, &problem);
        app->ui.notices.message.is_about_value = true;
        app->ui.notices.message.is_worded = false; /* it quotes what was typed */
        return false;
    }
    return carry_out(app, COMMAND(DO_SET, {typing->control, value}));
}

void command_run(struct app *app, struct command command) {
    if (app->ui.typing.active && !has_trait(command, IN_TYPING)) {
        command_enter_number(app);
    }
    if (app->drag.kind != DRAG_NONE && !command_suits_drag(command)) {
        carry_out(app, (struct command){DO_END_DRAG});
    }
    carry_out(app, command);
}
