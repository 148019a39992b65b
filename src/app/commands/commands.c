#include "commands.h"

#include "drag_commands.h"
#include "edit_commands.h"
#include "file_commands.h"
#include "log_commands.h"
#include "view_commands.h"
#include "window_commands.h"

bool command_suits_drag(struct command command) {
    switch (command.action) {
    case DO_SET:
    case DO_NUDGE:
        return command.which != FIELD_MODE;
    case DO_DRAG_TO:
    case DO_PAUSE:
    case DO_SCRUB:
    case DO_TOGGLE_OVERLAY:
    case DO_ZOOM:
    case DO_POINT:
    case DO_SCROLL_TO:
    case DO_SCROLL_BY:
    case DO_ESCAPE:
        return true;
    default:
        return false;
    }
}

/* Whether the command leaves a number that is being typed as it is. Any other enters it first. */
static bool suits_typing(struct command command) {
    return command.action == DO_TYPE || command.action == DO_EDIT_TEXT ||
           command.action == DO_POINT || command.action == DO_ESCAPE;
}

static void escape(struct app *app) {
    if (app->drag.kind != DRAG_NONE) {
        drag_cancel(app);
    } else if (!window_command_back(app) && !document_log(&app->workspace.document)) {
        edit_command_run(app, (struct command){DO_SET, FIELD_ENGAGED, SETTING_NULL});
    }
}

static void carry_out(struct app *app, struct command command) {
    command = document_log(&app->workspace.document) ? command_over_log(app, command) : command;
    const int action = command.action;
    if (action == DO_ESCAPE) {
        escape(app);
    } else if (action >= DO_SHOW_SHEET) {
        window_command_run(app, command);
    } else if (action >= DO_NEW) {
        file_command_run(app, command);
    } else if (action >= DO_NEXT_WRONG_ROW) {
        log_command_run(app, command);
    } else if (action >= DO_PAUSE) {
        view_command_run(app, command);
    } else if (action >= DO_DRAW_VOYAGE) {
        drag_command_run(app, command);
    } else {
        edit_command_run(app, command);
    }
    workspace_check_unit(&app->workspace);
    struct problem problem;
    if (app->drag.kind == DRAG_NONE && !document_commit(&app->workspace.document, &problem)) {
        app_complain(app, "%s", problem.text);
    }
}

static void enter_typed_number(struct app *app) {
    struct typing *typing = &app->ui.typing;
    struct command set = {DO_SET, typing->control};
    struct problem problem;
    typing->active = false;
    if (!typing_has_changed(typing)) {
        return;
    }
    if (typing_read(typing, &set.value, &problem)) {
        carry_out(app, set);
    } else {
        app_say(app, "%s", problem.text);
    }
}

void command_run(struct app *app, struct command command) {
    if (app->ui.typing.active && !suits_typing(command)) {
        enter_typed_number(app);
    }
    if (app->drag.kind != DRAG_NONE && !command_suits_drag(command)) {
        carry_out(app, (struct command){DO_END_DRAG});
    }
    carry_out(app, command);
}
