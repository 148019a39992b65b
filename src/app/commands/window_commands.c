/* The commands that work the window's own controls: sheets, folds, scrolling and typing. */
#include "commands.h"
#include "controls.h"
#include "drag_commands.h"
#include "frame.h"
#include "handlers.h"
#include "panel_scroll.h"

/* Backs out of whatever is in front. */
HANDLER(DO_ESCAPE) {
    struct ui *ui = &app->ui;
    if (app->drag.kind != DRAG_NONE) {
        drag_cancel(app);
    } else if (ui->typing.active) {
        ui->typing.active = false;
    } else if (ui->sheet == SHEET_CHOOSER && ui->chooser.is_asking) {
        chooser_note_typing(&ui->chooser);
    } else if (ui->asks_to_discard) {
        ui->asks_to_discard = false;
    } else if (ui->sheet != SHEET_NONE) {
        ui_show_sheet(ui, SHEET_NONE);
    } else if (ui->draws_island) {
        ui->draws_island = false;
        message_clear(&ui->notices.message);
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
    if (app->ui.panel.unfolded >> command.which & 1) {
        frame_lay_out(app);
        const struct ui_state state = app_ui_state(app);
        panel_scroll_to_section(&app->ui, &state, command.which);
    }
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

/* A number that is refused keeps its box, so that the next keys are not taken for commands. */
HANDLER(DO_NEXT_BOX) {
    struct ui *ui = &app->ui;
    if (ui->sheet == SHEET_CHOOSER) {
        handle_DO_PICK_FORM(app, (struct command){.value = (double)ui->chooser.form + 1}, problem);
        return;
    }
    if (!ui->typing.active) {
        return;
    }
    const bool is_taken = command_enter_number(app);
    ui->typing.active = ui->typing.box.selected = true;
    if (is_taken) {
        frame_lay_out(app);
        const struct ui_state state = app_ui_state(app);
        const struct command begin = panel_scroll_to_next_box(ui, &state, command.which);
        ui->typing.active = false;
        command_run(app, begin);
    }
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
        chooser_set_form(chooser, (size_t)command.value);
    }
}

HANDLER(DO_LEAVE_FOLDER) {
    chooser_leave_folder(&app->ui.chooser);
    app->ui.sheet_scroll = 0;
}

HANDLER(DO_POSTPONE) {
    app->ui.notices.offers_postponed = true;
}

HANDLER(DO_ASK_TO_DISCARD) {
    app->ui.asks_to_discard = command.which;
}

HANDLER(DO_CLOSE_CAPTION) {
    app->ui.notices.closed_caption = app->workspace.document.origin.id + 1;
    app->viewer.needs_fit = true;
}

HANDLER(DO_SHOW_DOCUMENT) {
    app->page->show((enum page_document)command.value);
}

HANDLER(DO_DISMISS_MESSAGE) {
    message_clear(&app->ui.notices.message);
}
