#include "offers.h"

#include "command.h"
#include "widgets.h"

#include <time.h>

static const float WIDTH = 520;
static const float TEXT_LINE = 18;
static const float SKETCH_SIDE = 54;

struct phrase offer_time(const struct offer *offer) {
    const time_t moment = (time_t)offer->time;
    const struct tm *local = localtime(&moment);
    struct phrase text;
    return local && strftime(text.text, sizeof text.text, "%d %b, %H:%M:%S", local) ? text
                                                                                    : phrase("?");
}

/* Where the words and the buttons do not fit side by side, the buttons go underneath. */
static void add_offer(struct column *column, const struct offer *offer, size_t index) {
    struct widgets *widgets = column->widgets;
    const float button = fmaxf(24, widgets->sizes->button);
    const bool is_narrow = column->view.w < WIDTH;
    const SDL_FRect row =
        column_row(column, is_narrow ? 3 * TEXT_LINE + button + 4 : SKETCH_SIDE, 10);
    if (row.h == 0) {
        return;
    }
    const float side = is_narrow ? 1.5f * SKETCH_SIDE : SKETCH_SIDE;
    widgets_add(widgets, WIDGET_OUTLINE, (SDL_FRect){row.x, row.y, side, side})->outline =
        &offer->outline;
    SDL_FRect words = {row.x + side + 10, row.y, row.w - side - 10, TEXT_LINE};
    SDL_FRect rest = {words.x, row.y + (row.h - button) / (is_narrow ? 1.0f : 2), words.w, button};
    sheet_button(widgets, &rest, "Discard", COMMAND(DO_DISCARD, {index, 1}));
    sheet_button(widgets, &rest, "Restore", COMMAND(DO_RESTORE, index))->on = true;
    words.w = is_narrow ? words.w : rest.w;
    const char *file = offer->origin.file.text;
    const struct phrase lines[] = {
        phrase("%s", file[0] ? path_name(file) : "Untitled"),
        phrase("%s%s", offer->is_download ? "Downloaded " : "", offer_time(offer).text),
        phrase("%s", offer->contents)};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        widgets_add(widgets, i == 0 ? WIDGET_TEXT : WIDGET_READOUT, words)->label = lines[i];
        words.y += TEXT_LINE;
    }
}

static void add_offers(struct column *column, const void *subject) {
    const struct recovery *recovery = subject;
    for (size_t i = 0; i < recovery->offer_count; i++) {
        add_offer(column, &recovery->offers[i], i);
    }
}

/* The answer that discards is far from the button that asked. */
static void add_foot(struct widgets *widgets, SDL_FRect foot, size_t count, bool is_asking) {
    if (is_asking) {
        sheet_button(widgets, &foot, "Yes, discard", COMMAND(DO_DISCARD, {0, count}));
        sheet_button(widgets, &foot, "No", COMMAND(DO_ASK_TO_DISCARD, false))->on = true;
        struct widget *question = widgets_add(widgets, WIDGET_TEXT, foot);
        question->label = phrase("Lose all %zu for good?", count);
        question->color = COLOR_WAYPOINT;
        return;
    }
    sheet_button(widgets, &foot, "Later", COMMAND(DO_SHOW_SHEET, SHEET_NONE));
    const struct phrase all = phrase("Discard all %zu", count);
    foot.w = widgets_button_width(widgets, all.text);
    widgets_add_button(widgets, foot, all.text, COMMAND(DO_ASK_TO_DISCARD, true), NULL);
}

void offers_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll,
                    bool is_asking) {
    const struct recovery *recovery = state->recovery;
    const float height =
        column_measure(widgets, sheet_width(state->layout.window, WIDTH), add_offers, recovery);
    const float foot = fmaxf(24, widgets->sizes->button);
    SDL_FRect room = sheet_open(widgets, state->layout.window, xy(WIDTH, height + foot + 12),
                                "Unsaved work", true);
    add_foot(widgets, (SDL_FRect){room.x, room.y + room.h - foot, room.w, foot},
             recovery->offer_count, is_asking);
    room.h -= foot + 12;
    sheet_list(widgets, room, add_offers, recovery, scroll);
}
