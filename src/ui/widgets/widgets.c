#include "widgets.h"

#include "command.h"

#include <math.h>
#include <string.h>

/* ---- A slider's travel ---- */

/* The share of the travel that the notch takes. */
static const double NOTCH = 0.05;

float scale_share(struct scale scale, double value) {
    if (scale.has_notch && value == scale.notch) {
        return 0;
    }
    const double held = fmin(fmax(value, scale.least), scale.most);
    const double share = scale.spacing == SPACING_EVEN
                             ? (held - scale.least) / (scale.most - scale.least)
                             : log(held / scale.least) / log(scale.most / scale.least);
    return (float)(scale.has_notch ? NOTCH + share * (1 - NOTCH) : share);
}

double two_figures(double value, double magnitude) {
    const double exponent = floor(log10(magnitude)) - 1;
    /* Dividing by a whole power of ten gives the double that the decimal stands for. */
    return exponent < 0 ? round(value * pow(10, -exponent)) / pow(10, -exponent)
                        : round(value / pow(10, exponent)) * pow(10, exponent);
}

double scale_value(struct scale scale, double share) {
    if (scale.has_notch && share < NOTCH * 0.6) {
        return scale.notch;
    }
    share = fmin(fmax(scale.has_notch ? (share - NOTCH) / (1 - NOTCH) : share, 0), 1);
    const bool even = scale.spacing == SPACING_EVEN;
    const double value = even ? scale.least + share * (scale.most - scale.least)
                              : scale.least * pow(scale.most / scale.least, share);
    if (scale.is_whole) {
        return round(value);
    }
    /* A scale that runs through zero sticks there a little. */
    if (scale.least < 0 && fabs(value) < scale.most / 40) {
        return 0;
    }
    return two_figures(value, even ? scale.most / 2 : value);
}

/* ---- A line being typed ---- */

void text_box_set(struct text_box *box, const char *text) {
    box->caret = SDL_utf8strlcpy(box->text, text, sizeof box->text);
    box->selected = true;
}

static void cut(struct text_box *box, size_t from, size_t to) {
    memmove(box->text + from, box->text + to, strlen(box->text + to) + 1);
    box->caret = from;
}

void text_box_type(struct text_box *box, const char *text) {
    if (box->selected) {
        text_box_edit(box, TEXT_ERASE);
    }
    char fitting[sizeof box->text];
    SDL_utf8strlcpy(fitting, text, sizeof box->text - strlen(box->text));
    const size_t length = strcspn(fitting, "\r\n");
    char *at = box->text + box->caret;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, fitting, length);
    box->caret += length;
}

/* The place one character before or after the caret. */
static size_t step(const struct text_box *box, bool onward) {
    size_t at = box->caret;
    while (onward ? box->text[at] != '\0' : at > 0) {
        at = onward ? at + 1 : at - 1;
        if ((box->text[at] & 0xc0) != 0x80) {
            break;
        }
    }
    return at;
}

void text_box_edit(struct text_box *box, enum text_edit edit) {
    const bool all = box->selected;
    const size_t before = all || edit == TEXT_HOME ? 0 : step(box, false);
    const size_t after = all || edit == TEXT_END ? strlen(box->text) : step(box, true);
    box->selected = edit == TEXT_SELECT;
    if (edit == TEXT_ERASE) {
        cut(box, before, all ? after : box->caret);
    } else if (edit == TEXT_DELETE) {
        cut(box, all ? before : box->caret, after);
    } else if (edit != TEXT_SELECT) {
        box->caret = edit == TEXT_LEFT || edit == TEXT_HOME ? before : after;
    }
}

/* ---- Widgets ---- */

struct widget *widgets_add(struct widgets *widgets, enum widget_kind kind, SDL_FRect box) {
    const bool shows = widgets->count < MAX_WIDGETS && box.h > 0;
    struct widget *widget = shows ? &widgets->at[widgets->count++] : &widgets->spare;
    *widget = (struct widget){.kind = kind, .box = box, .color = COLOR_TEXT};
    return widget;
}

struct widget *widgets_add_button(struct widgets *widgets, SDL_FRect box, const char *label,
                                  struct command command, const char *tip) {
    struct widget *button = widgets_add(widgets, WIDGET_BUTTON, box);
    button->label = phrase("%s", label);
    button->command = command;
    button->tip = tip;
    return button;
}

struct widget *widgets_add_icon(struct widgets *widgets, SDL_FRect box, enum icon icon,
                                struct command command, const char *tip) {
    struct widget *button = widgets_add_button(widgets, box, "", command, tip);
    button->kind = WIDGET_ICON;
    button->icon = icon;
    return button;
}

struct widget *widgets_add_card(struct widgets *widgets, enum widget_kind kind, SDL_FRect box,
                                const char *text, float width, SDL_Color color) {
    struct widget *card = widgets_add(widgets, kind, box);
    card->paragraph = text;
    card->extent = width;
    card->color = color;
    return card;
}

const struct widget *widgets_hit(const struct widgets *widgets, vec2s at) {
    for (size_t i = widgets->count; i-- > 0;) {
        const struct widget *widget = &widgets->at[i];
        if (widget->kind != WIDGET_CAPTION && widget->kind != WIDGET_MARK &&
            rect_holds(rect_inset(widget->box, -1, -1), at)) {
            return widget;
        }
    }
    return NULL;
}

const struct widget *widgets_hit_near(const struct widgets *widgets, vec2s *at, float reach) {
    const vec2s from = *at;
    const struct widget *best = widgets_hit(widgets, from);
    if (!best || best->command.action) {
        return best;
    }
    /* Only those that lie on top of it, and not a shade that lies round it. */
    for (const struct widget *widget = best + 1; widget < widgets->at + widgets->count; widget++) {
        const SDL_FRect box = rect_inset(widget->box, 1, 1);
        const vec2s nearest =
            xy(glm_clamp(from.x, box.x, box.x + box.w), glm_clamp(from.y, box.y, box.y + box.h));
        if (widget->command.action && glms_vec2_distance(nearest, from) < reach &&
            widgets_hit(widgets, nearest) == widget) {
            reach = glms_vec2_distance(nearest, from);
            *at = nearest;
            best = widget;
        }
    }
    return best;
}

const struct widget *widgets_mark_near(const struct widgets *widgets, vec2s at) {
    const struct widget *best = NULL;
    float least = INFINITY;
    for (const struct widget *widget = widgets->at; widget < widgets->at + widgets->count;
         widget++) {
        const vec2s offset = glms_vec2_sub(rect_center(widget->box), at);
        if (widget->kind == WIDGET_MARK && fabsf(offset.x) < widgets_span(widgets, 16) / 2 &&
            glms_vec2_norm(offset) < least) {
            least = glms_vec2_norm(offset);
            best = widget;
        }
    }
    return best;
}

float widgets_span(const struct widgets *widgets, float length) {
    return fmaxf(length, widgets->sizes->pitch);
}

SDL_FRect widgets_button_box(const struct widgets *widgets, SDL_FRect box) {
    return box.h > 0 ? rect_inset(box, 0, fminf(roundf((box.h - widgets->sizes->button) / 2), 0))
                     : box;
}

float widgets_button_width(const struct widgets *widgets, const char *label) {
    return widgets_span(widgets, ceilf(text_width(widgets->atlas, TEXT_BODY, label)) + 20);
}

vec2s widgets_card_size(const struct widgets *widgets, float width, const char *text) {
    const vec2s size = text_wrap(widgets->atlas, NULL, xy(0, 0), width, COLOR_TEXT, text);
    return xy(ceilf(size.x) + 2 * CARD_PADDING, size.y + 2 * CARD_PADDING - 4);
}

bool widget_is_dragged(const struct widget *widget) {
    return widget->kind == WIDGET_SLIDER || widget->command.action == DO_SCRUB ||
           widget->kind == WIDGET_SCROLLBAR;
}

bool widget_is_same_control(const struct widget *a, const struct widget *b) {
    return a->command.action == b->command.action && a->tip == b->tip &&
           (a->tip || SDL_strcmp(a->label.text, b->label.text) == 0);
}

struct command widget_command_at(const struct widget *widget, vec2s at) {
    const SDL_FRect box = widget->box;
    if (widget->kind == WIDGET_SCROLLBAR) {
        return COMMAND(DO_SCROLL_TO, (float)widget->scale.most *
                                         (at.y - box.y - widget->extent / 2) /
                                         fmaxf(box.h - widget->extent, 1));
    }
    return widget->command.action == DO_SCRUB
               ? COMMAND(DO_SCRUB, (at.x - box.x) / box.w)
               : COMMAND(DO_SET, {widget->command.DO_SET.control,
                                  scale_value(widget->scale, (at.x - box.x - 4) / (box.w - 8))});
}

/* ---- Columns ---- */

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
    widgets_add_card(column->widgets, WIDGET_CAPTION, column_line(column, height, ROW_GAP), text,
                     width, COLOR_TEXT);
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

/* ---- Sheets ---- */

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
