#include "widgets.h"

static const float CORNER = 4;

struct widget *widgets_add(struct widgets *widgets, enum widget_kind kind, SDL_FRect box) {
    SDL_assert_release(widgets->count < MOST_WIDGETS);
    struct widget *widget = &widgets->at[widgets->count++];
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

const struct widget *widgets_hit(const struct widgets *widgets, vec2s at) {
    for (size_t i = widgets->count; i-- > 0;) {
        const struct widget *widget = &widgets->at[i];
        if (widget->kind != WIDGET_CAPTION && rect_holds(rect_inset(widget->box, -1, -1), at)) {
            return widget;
        }
    }
    return NULL;
}

vec2s widget_card_size(struct atlas *atlas, float width, const char *text) {
    const vec2s size = text_wrap(atlas, NULL, xy(0, 0), width, COLOR_TEXT, text);
    return xy(ceilf(size.x) + 2 * CARD_PADDING, size.y + 2 * CARD_PADDING - 4);
}

static void draw_paragraph(struct canvas *canvas, const struct widget *widget) {
    const vec2s corner = xy(widget->box.x + CARD_PADDING, widget->box.y + CARD_PADDING - 2);
    text_wrap(canvas->atlas, canvas, corner, widget->extent, widget->color, widget->paragraph);
}

void widget_draw_card(struct canvas *canvas, SDL_FRect box, SDL_Color edge) {
    canvas_rounded(canvas, rect_inset(box, -1, -1), 7, edge);
    canvas_rounded(canvas, box, 6, COLOR_PANEL);
}

static SDL_Color face_color(const struct widget *widget, bool hovered) {
    const SDL_Color face = widget->on ? COLOR_CHOSEN : COLOR_CARD;
    return color_mix(color_mix(face, COLOR_PANEL, widget->dim ? 0.55f : 0), COLOR_ROUTE,
                     hovered ? 0.14f : 0);
}

static SDL_Color ink(const struct widget *widget, SDL_Color color) {
    return widget->dim ? color_mix(color, COLOR_PANEL, 0.5f) : color;
}

static void draw_slider(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect box = widget->box;
    const SDL_FRect rail = {box.x + CORNER, box.y + box.h - 2, box.w - 2 * CORNER, 2};
    const vec2s knob = xy(rail.x + rail.w * widget->share, rail.y + 1);
    canvas_rounded(canvas, rail, 1, hovered ? COLOR_CHOSEN : COLOR_RULE);
    if (widget->share > 0.02f) {
        canvas_rounded(canvas, (SDL_FRect){rail.x, rail.y, knob.x - rail.x, rail.h}, 1,
                       ink(widget, COLOR_ROUTE));
    }
    canvas_rounded(canvas, rect_around(knob, hovered ? 5 : 4), 5, ink(widget, COLOR_TEXT));
    text_draw(canvas, (SDL_FRect){box.x, box.y + 1, box.w, box.h - 8}, ALIGN_LEFT, TEXT_BODY,
              ink(widget, COLOR_MUTED), widget->label.text);
}

static void draw_value(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect inside = rect_inset(widget->box, 5, 0);
    if (widget->on) {
        canvas_rounded(canvas, rect_inset(widget->box, -1, -1), CORNER + 1, COLOR_ROUTE);
        canvas_rounded(canvas, widget->box, CORNER, COLOR_SHADOW);
        canvas_rect(canvas, (SDL_FRect){inside.x + inside.w + 1, inside.y + 4, 1, inside.h - 8},
                    COLOR_TEXT);
    } else {
        canvas_rounded(canvas, widget->box, CORNER, face_color(widget, hovered));
    }
    text_draw(canvas, inside, ALIGN_RIGHT, TEXT_BODY, ink(widget, widget->color),
              widget->value.text);
}

static void draw_icon(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const vec2s at = rect_center(widget->box);
    const SDL_Color color =
        hovered || widget->command.action == DO_PAUSE ? COLOR_TEXT : COLOR_MUTED;
    if (hovered) {
        canvas_rounded(canvas, widget->box, CORNER, COLOR_RULE);
    }
    if (widget->command.action == DO_PAUSE && widget->on) {
        canvas_polygon(
            canvas, (vec2s[]){xy(at.x - 5, at.y - 7), xy(at.x + 7, at.y), xy(at.x - 5, at.y + 7)},
            3, color);
    } else if (widget->command.action == DO_PAUSE) {
        canvas_rounded(canvas, (SDL_FRect){at.x - 6, at.y - 7, 4, 14}, 1, color);
        canvas_rounded(canvas, (SDL_FRect){at.x + 2, at.y - 7, 4, 14}, 1, color);
    } else if (widget->command.action == DO_STEP) {
        const float way = (float)widget->command.which;
        canvas_polygon(canvas,
                       (vec2s[]){xy(at.x - 4 * way, at.y - 4), xy(at.x + 2 * way, at.y),
                                 xy(at.x - 4 * way, at.y + 4)},
                       3, color);
        canvas_rect(canvas, (SDL_FRect){at.x + 4 * way - 1, at.y - 5, 2, 10}, color);
    } else if (widget->command.action == DO_RESTART) {
        canvas_arc(canvas, at, 5.5f, -1.8f, 4.9f, 1.6f, color);
        canvas_arrowhead(canvas, xy(at.x - 5.5f, at.y - 3.5f), xy(at.x, at.y - 6), 5.5f, color);
    } else {
        canvas_line(canvas, xy(at.x - 4, at.y - 4), xy(at.x + 4, at.y + 4), 1.5f, color);
        canvas_line(canvas, xy(at.x - 4, at.y + 4), xy(at.x + 4, at.y - 4), 1.5f, color);
    }
}

static void draw_pair(struct canvas *canvas, const struct widget *widget) {
    const bool heading = widget->kind == WIDGET_HEADING;
    const enum text_style style = heading ? TEXT_SMALL : TEXT_BODY;
    const float taken = text_width(canvas->atlas, style, widget->label.text) + 8;
    const SDL_FRect box = widget->box;
    text_draw(canvas, box, ALIGN_LEFT, style, heading ? COLOR_ROUTE : ink(widget, COLOR_MUTED),
              widget->label.text);
    text_draw(canvas, (SDL_FRect){box.x + taken, box.y, box.w - taken, box.h}, ALIGN_RIGHT,
              TEXT_BODY, ink(widget, widget->color), widget->value.text);
}

void widget_draw(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect box = widget->box;
    switch (widget->kind) {
    case WIDGET_SURFACE:
        canvas_rect(canvas, box, widget->color);
        break;
    case WIDGET_TITLE:
        text_draw(canvas, box, ALIGN_LEFT, TEXT_TITLE, COLOR_TEXT, widget->label.text);
        break;
    case WIDGET_HEADING:
    case WIDGET_READOUT:
        draw_pair(canvas, widget);
        break;
    case WIDGET_BUTTON:
        canvas_rounded(canvas, box, CORNER, face_color(widget, hovered));
        text_draw(canvas, box, ALIGN_CENTER, TEXT_BODY,
                  ink(widget, widget->on || hovered ? COLOR_TEXT : COLOR_MUTED),
                  widget->label.text);
        break;
    case WIDGET_ICON:
        draw_icon(canvas, widget, hovered);
        break;
    case WIDGET_SLIDER:
        draw_slider(canvas, widget, hovered);
        break;
    case WIDGET_VALUE:
        draw_value(canvas, widget, hovered);
        break;
    case WIDGET_SCROLLBAR:
        canvas_rounded(canvas,
                       (SDL_FRect){box.x + box.w - 7,
                                   box.y + (box.h - widget->extent) * widget->share, 4,
                                   widget->extent},
                       2, faded(COLOR_MUTED, hovered ? 1 : 0.55f));
        break;
    case WIDGET_CARD:
        widget_draw_card(canvas, box, color_mix(COLOR_RULE, widget->color, 0.3f));
        draw_paragraph(canvas, widget);
        break;
    case WIDGET_CAPTION:
        canvas_rounded(canvas, box, 6, COLOR_LABEL);
        draw_paragraph(canvas, widget);
        break;
    case WIDGET_TRACK: /* bar_draw_track has the timeline */
        break;
    }
}
