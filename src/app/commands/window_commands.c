#include "window_commands.h"

#include "controls.h"
#include "file_commands.h"

bool window_command_back(struct app *app) {
    struct ui *ui = &app->ui;
    if (ui->typing.active) {
        ui->typing.active = false;
    } else if (ui->sheet == SHEET_CHOOSER && ui->chooser.is_asking) {
        chooser_note_typing(&ui->chooser);
    } else if (ui->sheet != SHEET_NONE) {
        ui_show_sheet(ui, SHEET_NONE);
    } else {
        return false;
    }
    return true;
}

static void change_text(struct ui *ui, struct command command) {
    struct text_box *box = ui_text_box(ui);
    if (!box) {
        return;
    }
    if (command.action == DO_TYPE) {
        text_box_type(box, command.text);
    } else {
        text_box_edit(box, (enum text_edit)command.which);
    }
    chooser_note_typing(&ui->chooser);
}

static void work_chooser(struct app *app, struct command command) {
    struct chooser *chooser = &app->ui.chooser;
    const struct path folder = chooser->folder;
    const bool opens_entry = command.action == DO_PICK_ENTRY && command.value > 1 &&
                             chooser->picked == (size_t)command.which;
    if (command.action == DO_ACCEPT || opens_entry) {
        file_command_accept(app);
    } else if (command.action == DO_PICK_ENTRY) {
        chooser_pick(chooser, (size_t)command.which);
    } else if (command.action == DO_STEP_ENTRY) {
        chooser_step(chooser, command.which);
        app->ui.follows_pick = true;
    } else if (command.action == DO_LEAVE_FOLDER) {
        chooser_leave_folder(chooser);
    } else if (chooser->purpose == PURPOSE_EXPORT) {
        chooser_set_form(chooser, command.value < 0 ? chooser->form + 1 : (size_t)command.value);
    }
    if (SDL_strcmp(folder.text, chooser->folder.text) != 0) {
        app->ui.sheet_scroll = 0;
    }
}

static void begin_typing(struct app *app, int control) {
    app_settle(app);
    const struct ui_state state = app_ui_state(app);
    typing_begin(&app->ui.typing, control, control_value(&state, control));
}

void window_command_run(struct app *app, struct command command) {
    struct ui *ui = &app->ui;
    float *scroll = ui_scroll(ui);
    switch (command.action) {
    case DO_SHOW_SHEET:
        ui_show_sheet(ui, (int)ui->sheet == command.which ? SHEET_NONE : (enum sheet)command.which);
        break;
    case DO_FOLD:
        ui->panel.unfolded ^= 1U << command.which;
        break;
    case DO_TOGGLE_PANEL:
        ui->panel.is_open = !ui->panel.is_open;
        app_resize(app, app->viewer.screen);
        break;
    case DO_HOLD_SHIFT:
        ui->holds_shift = command.which;
        break;
    case DO_SCROLL_TO:
    case DO_SCROLL_BY:
        *scroll = (float)command.value + (command.action == DO_SCROLL_BY ? *scroll : 0);
        break;
    case DO_BEGIN_TYPING:
        begin_typing(app, command.which);
        break;
    case DO_TYPE:
    case DO_EDIT_TEXT:
        change_text(ui, command);
        break;
    case DO_POSTPONE:
        ui->notices.offers_postponed = true;
        break;
    case DO_DISMISS_MESSAGE:
        message_clear(&ui->notices.message);
        break;
    default:
        if (ui->sheet == SHEET_CHOOSER) {
            work_chooser(app, command);
        }
        break;
    }
}
