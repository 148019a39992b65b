#include "column.h"

float column_measure(struct widgets *widgets, float width, column_filler *fill,
                     const void *subject) {
    /* With a view of no height, every row is out of sight. */
    struct column unseen = {widgets, {0, 0, width, 0}};
    fill(&unseen, subject);
    return unseen.height;
}

void column_lay_out(struct column column, column_filler *fill, const void *subject, float *scroll) {
    const SDL_FRect view = column.view;
    const float height = column_measure(column.widgets, view.w, fill, subject);
    const float overflow = fmaxf(height - view.h, 0);
    *scroll = glm_clamp(*scroll, 0, overflow);
    column.scroll = ceilf(*scroll);
    fill(&column, subject);
    if (overflow > 0) {
        struct widget *scrollbar = widgets_add(
            column.widgets, WIDGET_SCROLLBAR, (SDL_FRect){view.x + view.w + 2, view.y, 12, view.h});
        scrollbar->command.action = DO_SCROLL_TO;
        scrollbar->scale.most = overflow;
        scrollbar->share = *scroll / overflow;
        scrollbar->extent = fmaxf(view.h * view.h / height, 20);
    }
}

SDL_FRect column_line(struct column *column, float height, float gap) {
    const SDL_FRect view = column->view;
    const float top = column->height - column->scroll;
    height = fmaxf(height, column->widgets->sizes->line);
    const bool shows = top >= -column->spill && top + height <= view.h + column->spill;
    column->height += height + gap;
    return (SDL_FRect){view.x, view.y + top, view.w, shows ? height : 0};
}

SDL_FRect column_row(struct column *column, float height, float gap) {
    return column_line(column, widgets_span(column->widgets, height + gap) - gap, gap);
}

struct widget *column_add(struct column *column, enum widget_kind kind, float height,
                          const char *label, struct phrase value, const char *tip) {
    const bool is_only_read = kind == WIDGET_READOUT || kind == WIDGET_TEXT;
    struct widget *widget = widgets_add(
        column->widgets, kind, (is_only_read ? column_line : column_row)(column, height, 0));
    widget->label = phrase("%s", label);
    widget->value = value;
    widget->tip = tip;
    widget->dim = column->dim;
    return widget;
}

struct widget *column_readout(struct column *column, const char *label, struct phrase value,
                              const char *tip) {
    return column_add(column, WIDGET_READOUT, 20, label, value, tip);
}

void column_paragraph(struct column *column, const char *text) {
    const float width = column->view.w - 2 * CARD_PADDING;
    const float height = widgets_card_size(column->widgets, width, text).y;
    struct widget *card =
        widgets_add(column->widgets, WIDGET_CAPTION, column_line(column, height, ROW_GAP));
    card->paragraph = text;
    card->extent = width;
    card->color = COLOR_TEXT;
}

void column_choices(struct column *column, const struct choice *choices, int count,
                    unsigned chosen) {
    const SDL_FRect row = column_row(column, 22, ROW_GAP);
    if (row.h == 0) {
        return;
    }
    float total = 0;
    float widest = 0;
    for (int i = 0; i < count; i++) {
        const float width = widgets_button_width(column->widgets, choices[i].label);
        total += width;
        widest = fmaxf(widest, width);
    }
    const float room = row.w - ROW_GAP * (float)(count - 1);
    const bool are_equal = (widest - 10) * (float)count <= room;
    float left = row.x;
    for (int i = 0; i < count; i++) {
        const float width = are_equal ? room / (float)count
                                      : widgets_button_width(column->widgets, choices[i].label) +
                                            (room - total) / (float)count;
        const SDL_FRect cell = {roundf(left), row.y, roundf(left + width) - roundf(left), row.h};
        struct widget *button = widgets_add_button(column->widgets, cell, choices[i].label,
                                                   choices[i].command, choices[i].tip);
        button->on = chosen >> i & 1;
        button->dim = column->dim || choices[i].dim;
        left += width + ROW_GAP;
    }
}
