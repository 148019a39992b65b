/* The commands that work the window's own controls: sheets, folds, scrolling and typing. */
#include "controls.h"
#include "drag_commands.h"
#include "handlers.h"

/* Backs out of whatever is in front. */
HANDLER(DO_ESCAPE) {
    struct ui *ui = &app->ui;
    if (app->drag.kind != DRAG_NONE) {
        drag_cancel(app);
    } else if (ui->typing.active) {
        ui->typing.active = false;
    } else if (ui->sheet == SHEET_CHOOSER && ui->chooser.is_asking) {
        chooser_note_typing(&ui->chooser);
    } else if (ui->sheet != SHEET_NONE) {
        ui_show_sheet(ui, SHEET_NONE);
    } else if (!document_log(&app->workspace.document)) {
        handle_DO_SET(app, (struct command){DO_SET, FIELD_ENGAGED, SETTING_NULL}, problem);
    }
}

HANDLER(DO_SHOW_SHEET) {
    const enum sheet sheet = (enum sheet)command.which;
    ui_show_sheet(&app->ui, app->ui.sheet == sheet ? SHEET_NONE : sheet);
}

HANDLER(DO_FOLD) {
    app->ui.panel.unfolded ^= 1U << command.which;
}

HANDLER(DO_TOGGLE_PANEL) {
    app->ui.panel.is_open = !app->ui.panel.is_open;
    app_resize(app, app->viewer.screen);
}

HANDLER(DO_HOLD_SHIFT) {
    app->ui.holds_shift = command.which;
}

HANDLER(DO_SCROLL_TO) {
    *ui_scroll(&app->ui) = (float)command.value;
}

HANDLER(DO_SCROLL_BY) {
    *ui_scroll(&app->ui) += (float)command.value;
}

HANDLER(DO_BEGIN_TYPING) {
    const struct ui_state state = app_ui_state(app);
    typing_begin(&app->ui.typing, command.which, control_value(&state, command.which));
}

HANDLER(DO_TYPE) {
    if (ui_takes_text(&app->ui)) {
        text_box_type(ui_text_box(&app->ui), command.text);
        chooser_note_typing(&app->ui.chooser);
    }
}

HANDLER(DO_EDIT_TEXT) {
    if (ui_takes_text(&app->ui)) {
        text_box_edit(ui_text_box(&app->ui), (enum text_edit)command.which);
        chooser_note_typing(&app->ui.chooser);
    }
}

HANDLER(DO_PICK_ENTRY) {
    if (command.value > 1 && app->ui.chooser.picked == (size_t)command.which) {
        handle_DO_ACCEPT(app, command, problem);
    } else {
        chooser_pick(&app->ui.chooser, (size_t)command.which);
    }
}

HANDLER(DO_STEP_ENTRY) {
    chooser_step(&app->ui.chooser, command.which);
    app->ui.follows_pick = true;
}

HANDLER(DO_PICK_FORM) {
    struct chooser *chooser = &app->ui.chooser;
    if (chooser->purpose == PURPOSE_EXPORT) {
        chooser_set_form(chooser, command.value < 0 ? chooser->form + 1 : (size_t)command.value);
    }
}

HANDLER(DO_LEAVE_FOLDER) {
    chooser_leave_folder(&app->ui.chooser);
    app->ui.sheet_scroll = 0;
}

HANDLER(DO_POSTPONE) {
    app->ui.notices.offers_postponed = true;
}

HANDLER(DO_DISMISS_MESSAGE) {
    message_clear(&app->ui.notices.message);
}
