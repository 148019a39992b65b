#include "log_panel.h"

#include "actions.h"
#include "overlays.h"

static struct widget *add_heading(struct column *column, const char *label, struct phrase value) {
    column->height += column->height > 0 ? 12 : 2;
    struct widget *heading = column_add(column, WIDGET_HEADING, 22, label, value, NULL);
    column->height += 3;
    return heading;
}

static struct widget *add_readout(struct column *column, const char *label, struct phrase value,
                                  const char *tip) {
    return column_add(column, WIDGET_READOUT, 20, label, value, tip);
}

static SDL_FRect half_of(SDL_FRect row, int half) {
    const float width = roundf((row.w - ROW_GAP) / 2);
    return (SDL_FRect){half ? row.x + row.w - width : row.x, row.y, width, row.h};
}

static void add_pair(struct column *column, const struct choice choices[2],
                     const struct command commands[2], bool dim) {
    const SDL_FRect row = column_row(column, 22, ROW_GAP);
    for (int i = 0; i < 2; i++) {
        widgets_add_button(column->widgets, half_of(row, i), choices[i].label, commands[i],
                           choices[i].tip)
            ->dim = dim;
    }
}

static struct phrase answer_word(keel_side side) {
    return phrase("%s", side == KEEL_SIDE_ERROR ? "nothing" : side_word(side));
}

static struct phrase east_and_north(vec3s vector) {
    return phrase("%s, %s", figure(vector.x).text, figure(vector.z).text);
}

static void add_present_row(struct column *column, const struct replay *replay,
                            const struct moment *moment) {
    static const char *const VERDICTS[] = {"not checked", "in the dead band", "agrees",
                                           "too close to call", "wrong"};
    static const struct choice JUMPS[] = {
        {"‹  Wrong row", "The wrong row before. Key: Shift+N. Page Up goes by runs of them."},
        {"Wrong row  ›", "The next wrong row. Key: N. Page Down goes by runs of them."}};
    const struct replay_row *row = &replay->rows[moment->row];
    const double value = moment->units[FIRST_SHIP].side_value;
    add_heading(column, phrase("ROW %zu", moment->row + 1).text,
                phrase("%s", VERDICTS[row->verdict]))
        ->color = row->verdict == VERDICT_WRONG ? COLOR_FAULT : COLOR_TEXT;
    add_readout(column, "The game says", answer_word(row->answer),
                "The log's side. That battery is lit, and the arrow points that way.")
        ->color = side_text_color(row->answer);
    add_readout(column, "keel says", answer_word(row->truth),
                "The exact side of the logged target. Its marker has that colour.")
        ->color = side_text_color(row->truth);
    add_readout(column, "h × d",
                row->has_target ? phrase("%s%s", value > 0 ? "+" : "", figure(value).text)
                                : phrase("no target"),
                "h.east·d.north − h.north·d.east, with d from the unit to the target. Above 0 is "
                "left.");
    add_readout(column, "Unit", east_and_north(row->unit.position), "East and north.");
    add_readout(column, "Heading h", east_and_north(row->unit.heading),
                "East and north, at unit length.");
    column->height += 4;
    add_pair(column, JUMPS, (struct command[]){{DO_NEXT_WRONG_ROW, -1}, {DO_NEXT_WRONG_ROW, 1}},
             replay->report.wrong_rows == 0);
}

static struct phrase count_text(uint64_t count) {
    return phrase("%.0f", (double)count);
}

static void add_counts(struct column *column, const struct log_report *report) {
    add_heading(column, "THE LOG",
                phrase("%s row%s", count_text(report->rows).text, report->rows == 1 ? "" : "s"));
    add_readout(column, "Wrong", count_text(report->wrong_rows),
                "The game's side differs from keel's, or a number is NaN or infinite.")
        ->color = report->wrong_rows > 0 ? COLOR_FAULT : COLOR_TEXT;
    add_readout(column, "Agree", count_text(report->right), NULL);
    add_readout(column, "Too close to call", count_text(report->too_close),
                "The rounding of the logged digits could tip these either way.");
    if (report->unchecked > 0) {
        add_readout(column, "Not checked", count_text(report->unchecked), "These lack a value.");
    }
}

static void add_cures(struct column *column, const struct replay *replay) {
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (replay->report.diagnosis[i]) {
            add_heading(column, "TO FIX IT", phrase("%s", mistake_name(i)))->color = COLOR_FAULT;
            column_paragraph(column, replay->cure.text);
        }
    }
    if (replay->right_test.text[0]) {
        column_paragraph(column, replay->right_test.text);
    }
}

static void add_reading(struct column *column, const struct opened_log *log, bool in_browser) {
    static const struct choice CHOICES[AXES_COUNT] = {
        {"Unity", "East is x, and north is z."},
        {"2D", "Unity 2D. East is x, and north is y."},
        {"Godot", "East is x, and north is −z."},
        {"Screen", "East is x, and north is −y, as in Godot 2D and SDL."},
        {"Unreal", "East is y, and north is x."}};
    /* A page has only the copy that it was given. */
    const struct command again =
        in_browser ? (struct command){DO_CHOOSE_FILE, PURPOSE_OPEN}
                   : (struct command){DO_READ_LOG_AGAIN, .value = log->options.axes};
    const struct choice uses[] = {
        {in_browser ? "Open it again…" : "Read it again",
         "For after the game has been mended and run."},
        {"Sail its track", "Leave the log, and take the unit's track as a stroke."}};
    add_heading(column, "THE GAME'S AXES", phrase("%s", ""));
    column_choices(column, CHOICES, AXES_COUNT, (struct command){DO_READ_LOG_AGAIN},
                   1U << log->replay.report.frame.axes);
    add_pair(column, uses, (struct command[]){again, {DO_SAIL_TRACK}}, false);
}

static void add_overlays(struct column *column, unsigned shown) {
    static const struct choice CHOICES[] = {
        {"Sides", "Tint the water on each side of the unit's line."},
        {"Compare", "With Sides, hatch where the tutorial formula is backwards. Key: C"}};
    static const enum overlay OFFERED[] = {SHOW_SIDES, SHOW_COMPARE};
    add_heading(column, "SHOW", phrase("%s", ""));
    const SDL_FRect row = column_row(column, 22, ROW_GAP);
    for (int i = 0; i < 2; i++) {
        struct widget *button = widgets_add_button(
            column->widgets, half_of(row, i), CHOICES[i].label,
            (struct command){DO_TOGGLE_OVERLAY, .value = OFFERED[i]}, CHOICES[i].tip);
        button->on = shown >> OFFERED[i] & 1;
        button->dim = OFFERED[i] == SHOW_COMPARE && !(shown & OVERLAY(SIDES));
    }
}

void log_panel_fill(struct column *column, const void *subject) {
    const struct ui_state *state = subject;
    const struct opened_log *log = document_log(state->document);
    add_present_row(column, &log->replay, playback_moment(state->playback));
    add_counts(column, &log->replay.report);
    add_cures(column, &log->replay);
    add_reading(column, log, state->in_browser);
    add_overlays(column, state->overlays);
    column->height += 6;
}
