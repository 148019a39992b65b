/* Opening a log, a table or a Godot scene in the window, and the commands of the sheet that asks
 * how. */
#include "commands.h"
#include "handlers.h"

#include <ctype.h>
#include <string.h>

static void ask(struct app *app, bool shows_columns, const struct problem *cause) {
    struct file_setup *setup = &app->ui.setup;
    setup->shows_columns = shows_columns;
    if (cause) {
        problem_set(&setup->complaint, "%c%s.", toupper((unsigned char)cause->text[0]),
                    cause->text + 1);
    }
    ui_show_sheet(&app->ui, SHEET_SETUP);
}

static bool open_log(struct app *app, const struct log_options *options, struct problem *problem) {
    const struct file_setup *setup = &app->ui.setup;
    struct opened_log *log = opened_log_read(setup->file.text, setup->text, options, problem);
    return log && opening_adopt_log(app, log, viewer_view_settings(&app->viewer), problem);
}

static void say_how_it_was_read(struct app *app, const struct opened_as *form,
                                const struct problem *warning) {
    static const char *const NAMES[2][3] = {{"x", "y", "z"}, {"column 1", "column 2", "column 3"}};
    const char *const *names = NAMES[form->is_bare];
    const struct compass *compass = &form->frame.compass;
    problem_set(
        message_begin(&app->ui.notices.message, warning->text[0], ""),
        "%s: east is %s, %s is %s%s%s, in %s (%s). File › How it is read changes that.%s%s%s",
        path_name(app->workspace.document.origin.file.text), names[compass->east],
        compass->north_sign > 0 ? "north" : "south", names[compass->north],
        form->has_height ? ", up is " : "", form->has_height ? names[compass->up] : "",
        form->frame.metres == 1 ? "metres" : "centimetres", AXES_INFO[form->frame.axes].label,
        warning->text[0] ? " Note: " : "", warning->text, warning->text[0] ? "." : "");
    app->ui.notices.message.is_worded = false;
}

static void adopt(struct app *app, struct scene_reading *reading, const struct opened_as *opened) {
    opening_adopt(app, &reading->scene, origin_of_reading(reading, app->ui.setup.file.text, true),
                  viewer_view_settings(&app->viewer));
    if (opened->kind == OPENED_TABLE) {
        say_how_it_was_read(app, opened, &reading->warning);
    } else {
        opening_warn(app, reading);
    }
}

static bool open_scene_or_ask(struct app *app, struct problem *problem) {
    const struct file_setup *setup = &app->ui.setup;
    struct scene_reading reading = {0};
    struct opened_as opened;
    const bool read = scene_open(setup->file.text, &setup->options, &reading, &opened);
    if (setup->paths.count > 1 && !setup->options.curve[0]) {
        if (read) {
            scene_free(&reading.scene);
        }
        ask(app, false, read ? NULL : &reading.problem);
    } else if (read) {
        adopt(app, &reading, &opened);
    } else if (opened.lacks_columns && setup->preview.count >= 2) {
        ask(app, true, file_setup_parts(setup) & PART_POSITION ? &reading.problem : NULL);
    } else {
        const bool has_no_row = opened.lacks_columns && setup->preview.problem.text[0];
        return FAIL(problem, "%s", has_no_row ? setup->preview.problem.text : reading.problem.text);
    }
    return true;
}

static bool has_usual_names(const struct file_setup *setup) {
    for (size_t i = 0; i < setup->preview.count; i++) {
        const bool is_rotation = setup->options.axes == AXES_SCREEN &&
                                 same_word(setup->preview.columns[i].name, "rotation");
        const bool is_guess =
            !is_rotation && setup->roles[i] != COLUMN_COUNT && setup->roles[i] != COLUMN_TIME &&
            column_match(&(struct column_renames){0}, setup->preview.columns[i].name).column !=
                setup->roles[i];
        if (is_guess) {
            return false;
        }
    }
    return has_parts(file_setup_parts(setup), PARTS_OF_SIDE_CHECK);
}

bool file_open_or_ask(struct app *app, const char *path, const struct log_options *options,
                      struct problem *problem) {
    struct file_setup *setup = &app->ui.setup;
    file_setup_begin(setup, path, (struct log_source){0}, options);
    const bool is_replay = is_replay_file(setup->file.text, &setup->options);
    if (!is_replay && !file_setup_suggests_log(setup)) {
        return open_scene_or_ask(app, problem);
    }
    const bool is_plain = is_replay && has_usual_names(setup);
    if (setup->preview.rows == 0) {
        return FAIL(problem, "%s", setup->preview.problem.text);
    }
    if (is_plain && setup->options.has_axes) {
        if (!open_log(app, &setup->options, problem)) {
            ask(app, true, problem);
        }
        return true;
    }
    file_setup_recall(setup, app->recovery.root.text);
    ask(app, !is_plain, NULL);
    return true;
}

void file_ask_after_start(struct app *app, const struct log_options *options,
                          const struct opened_as *opened, const struct problem *warning) {
    struct file_setup *setup = &app->ui.setup;
    if (opened && opened->kind == OPENED_SCENE) {
        return;
    }
    file_setup_begin(setup, app->workspace.document.origin.file.text, (struct log_source){0},
                     options);
    if (!opened) {
        if (!setup->options.has_axes) {
            file_setup_recall(setup, app->recovery.root.text);
            ask(app, false, NULL);
        }
    } else if (opened->kind == OPENED_TABLE) {
        say_how_it_was_read(app, opened, warning);
    } else if (setup->paths.count > 1 && !options->curve[0]) {
        ask(app, false, NULL);
    }
}

/* The sheet stays, and says why, if the file will not open. */
HANDLER_OF(DO_OPEN_AS_SET_UP, bool as_log) {
    struct file_setup *setup = &app->ui.setup;
    const struct log_options options = file_setup_options(setup);
    struct scene_reading reading = {0};
    struct opened_as opened;
    ui_show_sheet(&app->ui, SHEET_NONE);
    const bool is_open = as_log ? open_log(app, &options, &reading.problem)
                         : setup->is_godot
                             ? scene_open(setup->file.text, &options, &reading, &opened)
                             : table_open((struct log_source){.path = setup->file.text}, &options,
                                          &reading, &opened);
    if (!is_open) {
        ask(app, !setup->is_godot, &reading.problem);
        return;
    }
    setup->options = options;
    if (as_log) {
        file_setup_remember(setup, app->recovery.root.text);
    } else {
        adopt(app, &reading, &opened);
    }
}

HANDLER_OF(DO_PICK_AXES, enum log_axes axes) {
    file_setup_set_axes(&app->ui.setup, axes);
    if (!app->ui.setup.shows_columns) {
        handle_DO_OPEN_AS_SET_UP(app, true, problem);
    }
}

HANDLER_OF(DO_PICK_UNITS, enum log_units units) {
    app->ui.setup.options.units = units;
}

HANDLER(DO_SHOW_COLUMNS) {
    ask(app, true, NULL);
}

HANDLER_OF(DO_PICK_COLUMN, int column) {
    app->ui.setup.picking = column;
}

HANDLER_OF(DO_PICK_ROLE, enum log_column role) {
    file_setup_set_role(&app->ui.setup, role);
}

HANDLER_OF(DO_PICK_PATH, int path) {
    struct file_setup *setup = &app->ui.setup;
    memcpy(setup->options.curve, setup->paths.names[path], ID_SIZE);
    handle_DO_OPEN_AS_SET_UP(app, false, problem);
}

HANDLER(DO_ASK_HOW_TO_READ) {
    struct file_setup *setup = &app->ui.setup;
    const struct opened_log *log = document_log(&app->workspace.document);
    const char *path = app->workspace.document.origin.file.text;
    const bool is_same = strcmp(setup->file.text, path) == 0;
    file_setup_begin(setup, path, log ? log->text : (struct log_source){0},
                     log       ? &log->options
                     : is_same ? &setup->options
                               : &(struct log_options){0});
    if (setup->preview.count + setup->paths.count > 0) {
        ask(app, !setup->is_godot, NULL);
    } else {
        app_say(app, "There is nothing to choose in %s.", path_name(path));
    }
}

SETUP_ACTIONS(RUN_PLAIN, RUN_WITH)
