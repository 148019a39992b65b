#include "offers.h"

#include "command.h"
#include "widgets.h"

#include <time.h>

static const float WIDTH = 520;

struct phrase offer_time(const struct offer *offer) {
    const time_t moment = (time_t)offer->time;
    const struct tm *local = localtime(&moment);
    struct phrase text;
    return local && strftime(text.text, sizeof text.text, "%d %b, %H:%M:%S", local) ? text
                                                                                    : phrase("?");
}

static void add_offers(struct column *column, const void *subject) {
    const struct recovery *recovery = subject;
    for (size_t i = 0; i < recovery->offer_count; i++) {
        const struct offer *offer = &recovery->offers[i];
        const char *file = offer->origin.file.text;
        const SDL_FRect row = column_row(column, fmaxf(38, column->widgets->sizes->button), 6);
        if (row.h == 0) {
            continue;
        }
        SDL_FRect rest = rect_inset(row, 0, 7);
        sheet_button(column->widgets, &rest, "Discard", COMMAND(DO_DISCARD, {i, 1}));
        sheet_button(column->widgets, &rest, "Restore", COMMAND(DO_RESTORE, i))->on = true;
        widgets_add(column->widgets, WIDGET_TEXT, (SDL_FRect){row.x, row.y, rest.w, 19})->label =
            phrase("%s", file[0] ? path_name(file) : "Untitled");
        widgets_add(column->widgets, WIDGET_READOUT, (SDL_FRect){row.x, row.y + 19, rest.w, 19})
            ->label = phrase("%s%s%s", offer_time(offer).text, offer->contents[0] ? " · " : "",
                             offer->contents);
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
    const float height = column_measure(widgets, WIDTH, add_offers, recovery);
    const float foot = fmaxf(24, widgets->sizes->button);
    SDL_FRect room = sheet_open(widgets, state->layout.window, xy(WIDTH, height + foot + 12),
                                "Unsaved work", true);
    add_foot(widgets, (SDL_FRect){room.x, room.y + room.h - foot, room.w, foot},
             recovery->offer_count, is_asking);
    room.h -= foot + 12;
    sheet_list(widgets, room, add_offers, recovery, scroll);
}
