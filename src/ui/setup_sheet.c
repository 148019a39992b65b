#include "ui_state.h"

static const float WIDTH = 480, NARROW_WIDTH = 380;
static const float ROLE_WIDTH = 112, GROUP_WIDTH = 78;

static const char *const ROLE_NAMES[COLUMN_COUNT + 1] = {
    "Position x", "Position y",   "Position z",   "Heading x",   "Heading y",  "Heading z",
    "Target x",   "Target y",     "Target z",     "Rotation x",  "Rotation y", "Rotation z",
    "Rotation w", "Yaw, degrees", "Yaw, radians", "Time",        "Side",       "Is left",
    "Is right",   "Ship's id",    "Ship's id",    "Target's id", "Not used"};

static void add_heading(struct column *column, const char *label) {
    column->height += column->height > 0 ? 8 : 0;
    widgets_add(column->widgets, WIDGET_HEADING, column_line(column, 22, ROW_GAP))->label =
        phrase("%s", label);
}

static void add_complaint(struct column *column, const struct file_setup *setup) {
    if (setup->complaint.text[0]) {
        const size_t before = column->widgets->count;
        column_paragraph(column, setup->complaint.text);
        if (column->widgets->count > before) {
            column->widgets->at[before].color = COLOR_FAULT;
        }
    }
}

static struct widget *add_row(struct column *column, const char *label, const char *note,
                              struct command command) {
    struct widget *row = column_add(column, WIDGET_ROW, 30, label, phrase("%s", note), NULL);
    row->command = command;
    return row;
}

static void add_engines(struct column *column, const void *subject) {
    static const char *const NOTES[AXES_COUNT] = {"y up, forward is +z", "y up the screen",
                                                  "y up, forward is −z", "y down the screen",
                                                  "z up, centimetres"};
    const struct file_setup *setup = subject;
    column_paragraph(column, "Left and right depend on the axes, and this log does not name them.");
    for (enum log_axes axes = 0; axes < AXES_COUNT; axes++) {
        add_row(column, AXES_INFO[axes].label, NOTES[axes], COMMAND(DO_PICK_AXES, axes))->on =
            setup->options.has_axes && setup->options.axes == axes;
    }
}

static void add_paths(struct column *column, const void *subject) {
    const struct file_setup *setup = subject;
    add_complaint(column, setup);
    for (size_t i = 0; i < setup->paths.count; i++) {
        add_row(column, setup->paths.names[i],
                i < setup->paths.path_count ? "in world space" : "in no Path",
                COMMAND(DO_PICK_PATH, (int)i))
            ->on = SDL_strcmp(setup->paths.names[i], setup->options.curve) == 0;
    }
    if (setup->paths.has_more) {
        column_paragraph(column, "Only the first 64 curves are listed.");
    }
}

static struct phrase first_values(const struct preview_column *source) {
    struct phrase values = phrase("%s", source->cell_count > 0 ? source->cells[0] : "empty");
    for (size_t i = 1; i < source->cell_count; i++) {
        values = phrase("%s  ·  %s", values.text, source->cells[i]);
    }
    return values;
}

static void add_name_and_values(struct widgets *widgets, SDL_FRect box,
                                const struct preview_column *source) {
    const float middle = roundf(box.y + box.h / 2);
    const bool is_number = source->name[0] >= '1' && source->name[0] <= '9';
    widgets_add(widgets, WIDGET_TEXT, (SDL_FRect){box.x, middle - 18, box.w, 18})->label =
        phrase("%s%s", is_number ? "Column " : "", source->name);
    widgets_add(widgets, WIDGET_READOUT, (SDL_FRect){box.x, middle, box.w, 18})->label =
        first_values(source);
}

static void add_column(struct column *column, const struct file_setup *setup, size_t index) {
    const SDL_FRect row = column_row(column, 36, 4);
    if (row.h == 0) {
        return;
    }
    add_name_and_values(column->widgets, (SDL_FRect){row.x, row.y, row.w - ROLE_WIDTH - 8, row.h},
                        &setup->preview.columns[index]);
    const SDL_FRect box = {row.x + row.w - ROLE_WIDTH, row.y + row.h / 2 - 12, ROLE_WIDTH, 24};
    widgets_add_button(column->widgets, widgets_button_box(column->widgets, box),
                       ROLE_NAMES[setup->roles[index]], COMMAND(DO_PICK_COLUMN, (int)index), NULL)
        ->on = setup->roles[index] != COLUMN_COUNT;
}

static void add_everything(struct column *column, const void *subject) {
    static const struct choice UNITS[] = {
        {"Metres", NULL, COMMAND_IS(DO_PICK_UNITS, UNITS_M)},
        {"Centimetres", NULL, COMMAND_IS(DO_PICK_UNITS, UNITS_CM)}};
    const struct file_setup *setup = subject;
    const struct log_options *options = &setup->options;
    const unsigned chosen = (unsigned)options->has_axes << options->axes;
    struct choice engines[AXES_COUNT];
    for (enum log_axes i = 0; i < AXES_COUNT; i++) {
        engines[i] = (struct choice){AXES_INFO[i].label, NULL, COMMAND(DO_PICK_AXES, i)};
    }
    add_complaint(column, setup);
    add_heading(column, "WHICH ENGINE WROTE IT?");
    column_choices(column, engines, AXES_SCREEN, chosen);
    column_choices(column, &engines[AXES_SCREEN], AXES_COUNT - AXES_SCREEN, chosen >> AXES_SCREEN);
    add_heading(column, "WHAT DOES EACH COLUMN HOLD?");
    for (size_t i = 0; i < setup->preview.count; i++) {
        add_column(column, setup, i);
    }
    add_heading(column, "ITS LENGTHS");
    column_choices(column, UNITS, COUNT_OF(UNITS), options->units == UNITS_CM ? 2 : 1);
}

static void add_roles(struct column *column, const void *subject) {
    static const struct {
        const char *label;
        enum log_column first;
        const char *names[4];
    } GROUPS[] = {{"Position", COLUMN_X, {"x", "y", "z"}},
                  {"Heading", COLUMN_HX, {"x", "y", "z"}},
                  {"or yaw", COLUMN_YAW, {"degrees", "radians"}},
                  {"or rotation", COLUMN_QX, {"x", "y", "z", "w"}},
                  {"Target", COLUMN_TX, {"x", "y", "z"}},
                  {"Answer", COLUMN_SIDE, {"left, right", "is left", "is right"}},
                  {"Id", COLUMN_SHIP_ID, {"of the ship", "of the target"}}};
    const struct file_setup *setup = subject;
    const enum log_column own = setup->roles[setup->picking];
    const unsigned chosen = column_bit((int)(own == COLUMN_UNIT_ID ? COLUMN_SHIP_ID : own));
    const SDL_FRect view = column->view;
    const SDL_FRect top = column_line(column, 36, 8);
    if (top.h > 0) {
        add_name_and_values(column->widgets, top, &setup->preview.columns[setup->picking]);
    }
    for (size_t i = 0; i < COUNT_OF(GROUPS); i++) {
        struct column beside = *column;
        SDL_FRect label = column_row(&beside, 22, 0);
        label.w = GROUP_WIDTH;
        widgets_add(column->widgets, WIDGET_READOUT, label)->label = phrase("%s", GROUPS[i].label);
        column->view = (SDL_FRect){view.x + GROUP_WIDTH, view.y, view.w - GROUP_WIDTH, view.h};
        struct choice choices[COUNT_OF(GROUPS[0].names)];
        int count = 0;
        for (; count < (int)COUNT_OF(choices) && GROUPS[i].names[count]; count++) {
            choices[count] =
                (struct choice){GROUPS[i].names[count], NULL,
                                COMMAND(DO_PICK_ROLE, GROUPS[i].first + (unsigned)count)};
        }
        column_choices(column, choices, count, chosen >> GROUPS[i].first);
        column->view = view;
    }
}

static const char *what_is_missing(const struct file_setup *setup) {
    const unsigned parts = file_setup_parts(setup);
    return !(parts & PART_POSITION)   ? "Pick the position's columns."
           : !(parts & PART_HEADING)  ? "A check needs a heading."
           : !(parts & PART_TARGET)   ? "A check needs a target."
           : !(parts & PART_SIDE)     ? "A check needs the game's answer."
           : !setup->options.has_axes ? "A check needs the engine."
                                      : NULL;
}

static void add_foot(struct widgets *widgets, SDL_FRect foot, const struct file_setup *setup) {
    if (setup->picking != NO_COLUMN) {
        sheet_button(widgets, &foot, "Back", COMMAND(DO_PICK_COLUMN, NO_COLUMN));
        const enum log_column OTHERS[] = {COLUMN_COUNT, COLUMN_TIME};
        for (size_t i = 0; i < COUNT_OF(OTHERS); i++) {
            sheet_button(widgets, &foot, ROLE_NAMES[OTHERS[i]], COMMAND(DO_PICK_ROLE, OTHERS[i]))
                ->on = setup->roles[setup->picking] == OTHERS[i];
        }
        return;
    }
    if (!setup->shows_columns) {
        sheet_button(widgets, &foot, "Columns and units…", (struct command){DO_SHOW_COLUMNS});
        return;
    }
    const bool is_ready = !what_is_missing(setup);
    struct widget *check =
        sheet_button(widgets, &foot, "Check it",
                     is_ready ? COMMAND(DO_OPEN_AS_SET_UP, true) : (struct command){DO_NOTHING});
    check->on = is_ready;
    check->dim = !is_ready;
    if (setup->file.text[0]) {
        const bool has_track = file_setup_parts(setup) & PART_POSITION;
        sheet_button(widgets, &foot, "Open as a route",
                     has_track ? COMMAND(DO_OPEN_AS_SET_UP, false) : (struct command){DO_NOTHING})
            ->dim = !has_track;
    }
}

void setup_sheet_lay_out(struct widgets *widgets, SDL_FRect window, const struct file_setup *setup,
                         float *scroll) {
    const bool is_picking = setup->picking != NO_COLUMN;
    column_filler *fill = setup->is_godot        ? add_paths
                          : is_picking           ? add_roles
                          : setup->shows_columns ? add_everything
                                                 : add_engines;
    const struct phrase title =
        setup->is_godot ? phrase("Which path?")
        : is_picking    ? phrase("What does it hold?")
        : setup->shows_columns
            ? phrase("How to read %s", setup->file.text[0] ? path_name(setup->file.text) : "it")
            : phrase("Which engine wrote it?");
    const float width = sheet_width(window, setup->shows_columns ? WIDTH : NARROW_WIDTH);
    const float button = fmaxf(24, widgets->sizes->button);
    const bool has_hint = fill == add_everything;
    /* Where there is no room beside the buttons, the hint has a line of its own. */
    const float hint = has_hint && width < WIDTH ? 22 : 0;
    const float foot = setup->is_godot ? 0 : button + hint + 10;
    SDL_FRect room =
        sheet_open(widgets, window, xy(width, column_measure(widgets, width, fill, setup) + foot),
                   title.text, false);
    room.h -= foot;
    sheet_list(widgets, room, fill, setup, scroll);
    const SDL_FRect buttons = {room.x, room.y + room.h + foot - button, room.w, button};
    if (!setup->is_godot) {
        add_foot(widgets, buttons, setup);
    }
    if (has_hint && what_is_missing(setup)) {
        struct widget *words =
            widgets_add(widgets, WIDGET_TEXT,
                        hint > 0 ? (SDL_FRect){room.x, buttons.y - hint - 2, room.w, hint}
                                 : (SDL_FRect){room.x, buttons.y, room.w / 2, button});
        words->label = phrase("%s", what_is_missing(setup));
        words->color = COLOR_WAYPOINT;
    }
}
