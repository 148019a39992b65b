#include "sheet.h"

#include "command.h"

static const float PADDING = 18;
static const float TITLE_HEIGHT = 46;

float sheet_width(SDL_FRect window, float wanted) {
    return fminf(wanted, window.w - 12 - 2 * PADDING);
}

SDL_FRect sheet_open(struct widgets *widgets, SDL_FRect window, vec2s room, const char *title,
                     bool is_light) {
    const float width = sheet_width(window, room.x) + 2 * PADDING;
    const float height = fminf(room.y + TITLE_HEIGHT + PADDING, window.h - 12);
    const SDL_FRect card = {roundf((window.w - width) / 2), roundf((window.h - height) / 2), width,
                            height};
    struct widget *shade = widgets_add(widgets, WIDGET_SURFACE, window);
    shade->color = faded(COLOR_SHADOW, 0.6f);
    shade->command.action = is_light ? DO_ESCAPE : DO_NOTHING;
    widgets_add(widgets, WIDGET_CARD, card);
    widgets_add(widgets, WIDGET_TITLE, (SDL_FRect){card.x + PADDING, card.y + 12, width - 60, 26})
        ->label = phrase("%s", title);
    widgets_add_icon(
        widgets, rect_around(xy(card.x + width - 25, card.y + 25), widgets_span(widgets, 26) / 2),
        ICON_CLOSE, COMMAND(DO_SHOW_SHEET, SHEET_NONE), NULL);
    return (SDL_FRect){card.x + PADDING, card.y + TITLE_HEIGHT, width - 2 * PADDING,
                       height - TITLE_HEIGHT - PADDING};
}

void sheet_list(struct widgets *widgets, SDL_FRect view, column_filler *fill, const void *subject,
                float *scroll) {
    column_lay_out((struct column){widgets, view, .spill = 1}, fill, subject, scroll);
}

struct widget *sheet_button(struct widgets *widgets, SDL_FRect *row, const char *label,
                            struct command command) {
    const float width = widgets_button_width(widgets, label) + 4;
    row->w -= width + 6;
    return widgets_add_button(
        widgets,
        widgets_button_box(widgets, (SDL_FRect){row->x + row->w + 6, row->y, width, row->h}), label,
        command, NULL);
}
