#include "overlays.h"
#include "ui_state.h"

/* The rest go last, so that a large fleet buries nothing. */
enum { SHIPS_AT_THE_TOP = 6 };

static struct widget *add_heading(struct column *column, const char *label, struct phrase value) {
    column->height += column->height > 0 ? 12 : 2;
    struct widget *heading = column_add(column, WIDGET_HEADING, 22, label, value, NULL);
    column->height += 3;
    return heading;
}

static struct phrase answer_word(keel_side side) {
    return phrase("%s", side == KEEL_SIDE_ERROR ? "nothing" : side_word(side));
}

/* A vector's two parts on the ground, as the game has them. */
static void add_vector(struct column *column, const char *label, const struct log_frame *frame,
                       vec3s vector, double scale) {
    const struct compass *compass = &frame->compass;
    double own[3] = {0};
    own[compass->east] = vector.x * scale;
    own[compass->north] = vector.z * scale * compass->north_sign + 0.0;
    const int other = compass->east + compass->north;
    column_readout(column, phrase("%s x, %c", label, "xyz"[other]).text,
                   phrase("%s, %s", figure(own[0]).text, figure(own[other]).text), NULL);
}

static void add_present_row(struct column *column, const struct log_player *player) {
    const struct replay *replay = player->replay;
    const struct moment *moment = &player->moment;
    static const char *const VERDICTS[] = {"not checked", "in the dead band", "agrees",
                                           "too close to call", "wrong"};
    static const struct choice JUMPS[] = {
        {"‹  Wrong row", "The wrong row before. Key: Shift+N. Page Up goes by runs of them.",
         COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_BACK)},
        {"Wrong row  ›", "The next wrong row. Key: N. Page Down goes by runs of them.",
         COMMAND_IS(DO_NEXT_WRONG_ROW, WAY_ON)}};
    const struct replay_row *row = &replay->rows[player->row];
    const struct log_frame *frame = &replay->report.frame;
    const struct engine_cross cross = engine_cross_of(frame);
    const double value =
        moment->units[LOGGED_UNIT].side_value * cross.left_sign / frame->metres + 0.0;
    add_heading(column, phrase("ROW %.0f", (double)row->number).text,
                phrase("%s", VERDICTS[row->verdict]))
        ->color = row->verdict == VERDICT_WRONG ? COLOR_FAULT : COLOR_TEXT;
    column_readout(column, "The game says", answer_word(row->answer),
                   "The log's side. That battery is lit, and the arrow points that way.")
        ->color = side_text_color(row->answer);
    column_readout(column, "keel says", answer_word(row->truth),
                   "The exact side of the logged target. Its marker has that colour.")
        ->color = side_text_color(row->truth);
    column_readout(column, cross.formula,
                   row->has_target ? phrase("%s%s", value > 0 ? "+" : "", figure(value).text)
                                   : phrase("no target"),
                   cross.left_sign > 0
                       ? "With h the heading, and d from the unit to the target. Above 0 is left."
                       : "With h the heading, and d from the unit to the target. Below 0 is left.");
    add_vector(column, "Unit", frame, row->unit.position, 1 / frame->metres);
    add_vector(column, "Heading", frame, row->unit.heading, 1);
    if (row->has_target) {
        add_vector(column, "Target", frame, row->target, 1 / frame->metres);
    } else {
        column_readout(column, "Target", phrase("none"), NULL);
    }
    column->height += 4;
    column->dim = replay->report.wrong_rows == 0;
    column_choices(column, JUMPS, COUNT_OF(JUMPS), 0);
    column->dim = false;
}

static struct phrase count_text(size_t count) {
    return phrase("%zu", count);
}

static void add_words(struct column *column, const struct problem *words) {
    if (words->text[0]) {
        column_paragraph(column, words->text);
    }
}

/* From one place in the ranking up to another. */
static void add_ships(struct column *column, const struct replay *replay, const char *heading,
                      size_t from, size_t to) {
    if (replay->track_count < 2 || from >= replay->track_count) {
        return;
    }
    add_heading(column, heading, phrase("wrong rows"));
    for (size_t place = from; place < to && place < replay->track_count; place++) {
        const size_t index = replay->ranking[place];
        const struct unit_tally *unit = &replay->report.units[index];
        const SDL_FRect box = column_row(column, 24, 0);
        if (box.h > 0) {
            struct widget *row = widgets_add(column->widgets, WIDGET_ROW, box);
            row->label = phrase("%s", unit->id[0] ? unit->id : "No id");
            row->value = phrase("%zu of %zu", unit->wrong_rows, unit->rows);
            row->color = unit->wrong_rows > 0 ? COLOR_FAULT : COLOR_TEXT;
            row->command = COMMAND(DO_SHOW_LOGGED_UNIT, index);
            row->on = index == replay->shown;
        }
    }
}

static void add_counts(struct column *column, const struct log_report *report) {
    add_heading(column, "THE LOG", phrase("%zu row%s", report->rows, report->rows == 1 ? "" : "s"));
    column_readout(column, "Wrong", count_text(report->wrong_rows),
                   "The game's side differs from keel's, or a number is NaN or infinite.")
        ->color = report->wrong_rows > 0 ? COLOR_FAULT : COLOR_TEXT;
    column_readout(column, "Agree", count_text(report->right), NULL);
    column_readout(column, "Too close to call", count_text(report->too_close),
                   "The rounding of the logged digits could tip these either way.");
    if (report->dead_band > 0) {
        column_readout(column, phrase("Within %g° of the line", report->dead_band).text,
                       count_text(report->in_dead_band),
                       "These are in the dead band, and not judged.");
    }
    if (report->unchecked > 0) {
        column_readout(column, "Not checked", count_text(report->unchecked), "These lack a value.");
    }
}

static void add_cures(struct column *column, const struct replay *replay) {
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (replay->cures[i].text[0]) {
            add_heading(column, "TO FIX IT",
                        phrase("%s%s", MISTAKE_NAMES[i],
                               i == MISTAKE_LATE && replay->report.may_be_dead_band
                                   ? ", or a dead band"
                                   : ""))
                ->color = COLOR_FAULT;
            column_paragraph(column, replay->cures[i].text);
        }
    }
    add_words(column, &replay->right_test);
    if (replay->cures[MISTAKE_DEAD_BAND].text[0]) {
        widgets_add_button(column->widgets, column_row(column, 22, ROW_GAP),
                           phrase("Allow a dead band of %.1f°", replay->report.passing_band).text,
                           COMMAND(DO_READ_LOG_AGAIN, replay->report.passing_band), NULL);
    }
}

static void add_reading(struct column *column, const struct opened_log *log, bool in_browser) {
    const struct replay *replay = &log->replay;
    const struct log_frame *frame = &replay->report.frame;
    /* A page has only the copy that it was given. */
    const struct command again = in_browser ? COMMAND(DO_CHOOSE_FILE, PURPOSE_OPEN)
                                            : COMMAND(DO_READ_LOG_AGAIN, log->options.dead_band);
    const struct choice uses[] = {{in_browser ? "Open it again…" : "Read it again",
                                   "For after the game has been fixed and run.", again},
                                  {"Sail its track",
                                   "Leave the log, and take the unit's track as a stroke.",
                                   {DO_SAIL_TRACK}}};
    add_heading(column, "READ AS",
                phrase("%s%s%s", AXES_INFO[frame->axes].label, frame->metres == 1 ? "" : ", in cm",
                       frame->has_axes ? "" : ", assumed"));
    add_words(column, &replay->caveats);
    add_words(column, &replay->ignored);
    column_choices(
        column, &(struct choice){"Engine, columns and units…", NULL, {DO_ASK_HOW_TO_READ}}, 1, 0);
    if (log->options.dead_band > 0) {
        column_choices(column,
                       &(struct choice){"Allow no dead band", NULL, COMMAND(DO_READ_LOG_AGAIN, 0)},
                       1, 0);
    }
    column_choices(column, uses, COUNT_OF(uses), 0);
}

static void add_overlays(struct column *column, unsigned shown) {
    const struct choice choices[] = {
        {"Sides", "Tint the water on each side of the unit's line.",
         COMMAND_IS(DO_TOGGLE_OVERLAY, SHOW_SIDES)},
        {"Compare", "With Sides, hatch where the tutorial formula is backwards. Key: C",
         COMMAND_IS(DO_TOGGLE_OVERLAY, SHOW_COMPARE), .dim = !(shown & OVERLAY(SIDES))}};
    add_heading(column, "SHOW", phrase("%s", ""));
    column_choices(column, choices, COUNT_OF(choices),
                   (shown & OVERLAY(SIDES) ? 1U : 0) | (shown & OVERLAY(COMPARE) ? 2U : 0));
}

void log_panel_fill(struct column *column, const void *subject) {
    const struct ui_state *state = subject;
    const struct opened_log *log = document_log(state->document);
    const struct replay *replay = &log->replay;
    add_cures(column, replay);
    add_present_row(column, state->log);
    add_ships(column, replay, "SHIPS", 0, SHIPS_AT_THE_TOP);
    add_counts(column, &replay->report);
    add_words(column, &replay->coverage);
    add_reading(column, log, state->in_browser);
    add_overlays(column, state->overlays);
    add_ships(column, replay, "THE OTHER SHIPS", SHIPS_AT_THE_TOP, MAX_IDS);
    column->height += 6;
}

static const float HELP_WIDTH = 460;

static void add_line(struct column *column, enum widget_kind kind, const char *label,
                     const char *value) {
    column->height += kind == WIDGET_HEADING ? 6 : 0;
    struct widget *line = widgets_add(column->widgets, kind, column_line(column, 21, 0));
    line->label = phrase("%s", label);
    line->value = phrase("%s", value);
}

static void add_help(struct column *column, const void *subject) {
    static const char *const COLUMNS[][2] = {
        {"Position", "x, z; or x, y in 2D"},
        {"Heading", "hx, hz; or yaw; or qx, qy, qz, qw"},
        {"Target's position", "tx, tz"},
        {"The game's answer", "side (left, right); or is_left"},
        {"If you have them", "time, ship_id, target_id"}};
    static const char *const SAMPLE[] = {"# axes: unity", "time,x,z,hx,hz,tx,tz,side",
                                         "0.00,12.50,3.00,0.00,1.00,40.00,9.00,right"};
    (void)subject;
    column_paragraph(column, "Have your game write one row each frame, as CSV or JSON Lines. Then "
                             "open the file here, to see whether its left and right are correct.");
    add_line(column, WIDGET_HEADING, "A ROW MUST HOLD", "");
    for (size_t i = 0; i < COUNT_OF(COLUMNS); i++) {
        add_line(column, WIDGET_READOUT, COLUMNS[i][0], COLUMNS[i][1]);
    }
    add_line(column, WIDGET_HEADING, "FOR EXAMPLE", "");
    for (size_t i = 0; i < COUNT_OF(SAMPLE); i++) {
        add_line(column, WIDGET_TEXT, SAMPLE[i], "");
    }
    column->height += 8;
    column_paragraph(column, "The axes are unity, unity2d, godot, screen or unreal. Without that "
                             "line, or with other names for the columns, you are asked.");
    column_paragraph(column,
                     "Log two decimals or more. Turn through every heading, pass the target "
                     "on both sides, and go round the world's origin.");
}

void log_help_lay_out(struct widgets *widgets, SDL_FRect window, float *scroll) {
    const float width = sheet_width(window, HELP_WIDTH);
    const vec2s room = xy(width, column_measure(widgets, width, add_help, NULL));
    sheet_list(widgets, sheet_open(widgets, window, room, "Check your own game", true), add_help,
               NULL, scroll);
}
