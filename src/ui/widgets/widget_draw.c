/* How each kind of widget looks. */
#include "widgets.h"

#include "saving.h"

/* ---- Icons ---- */

static void draw_step(struct canvas *canvas, vec2s at, float way, SDL_Color color) {
    const vec2s corners[] = {xy(at.x - 4 * way, at.y - 4), xy(at.x + 2 * way, at.y),
                             xy(at.x - 4 * way, at.y + 4)};
    canvas_polygon(canvas, corners, 3, color);
    canvas_rect(canvas, (SDL_FRect){at.x + 4 * way - 1, at.y - 5, 2, 10}, color);
}

/* An arrow that doubles back, with its head to the left for a `way` of -1. */
static void draw_return(struct canvas *canvas, vec2s at, float way, SDL_Color color) {
    const vec2s bend = xy(at.x - 2 * way, at.y + 1);
    canvas_arc(canvas, bend, 4, GLM_PI_2f * way, GLM_PIf, 1.6f, color);
    canvas_line(canvas, xy(bend.x, bend.y - 4), xy(at.x + 3 * way, bend.y - 4), 1.6f, color);
    canvas_line(canvas, xy(bend.x, bend.y + 4), xy(at.x + 2 * way, bend.y + 4), 1.6f, color);
    canvas_arrowhead(canvas, xy(at.x + 7 * way, bend.y - 4), xy(bend.x, bend.y - 4), 6, color);
}

static void draw_chevron(struct canvas *canvas, vec2s at, vec2s way, SDL_Color color) {
    const vec2s tip = xy_step(at, way, 2);
    const vec2s back = xy_step(at, way, -2);
    canvas_line(canvas, xy_step(back, xy(way.y, way.x), 4), tip, 1.5f, color);
    canvas_line(canvas, xy_step(back, xy(way.y, way.x), -4), tip, 1.5f, color);
}

static void draw_corners(struct canvas *canvas, vec2s at, SDL_Color color) {
    for (int i = 0; i < 4; i++) {
        const vec2s out = xy(i & 1 ? 1 : -1, i & 2 ? 1 : -1);
        const vec2s corner = xy_step(at, out, 6);
        canvas_line(canvas, corner, xy(corner.x - 4 * out.x, corner.y), 1.6f, color);
        canvas_line(canvas, corner, xy(corner.x, corner.y - 4 * out.y), 1.6f, color);
    }
}

static void icon_draw(struct canvas *canvas, enum icon icon, vec2s center, SDL_Color color) {
    const float x = center.x;
    const float y = center.y;
    switch (icon) {
    case ICON_NONE:
        break;
    case ICON_CLOSE:
        canvas_line(canvas, xy(x - 4, y - 4), xy(x + 4, y + 4), 1.5f, color);
        canvas_line(canvas, xy(x - 4, y + 4), xy(x + 4, y - 4), 1.5f, color);
        break;
    case ICON_PLAY:
        canvas_polygon(canvas, (vec2s[]){xy(x - 5, y - 7), xy(x + 7, y), xy(x - 5, y + 7)}, 3,
                       color);
        break;
    case ICON_PAUSE:
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 7, 4, 14}, 1, color);
        canvas_rounded(canvas, (SDL_FRect){x + 2, y - 7, 4, 14}, 1, color);
        break;
    case ICON_STEP_BACK:
    case ICON_STEP_ON:
        draw_step(canvas, center, icon == ICON_STEP_ON ? 1 : -1, color);
        break;
    case ICON_RESTART:
        canvas_arc(canvas, center, 5.5f, -1.8f, 4.9f, 1.6f, color);
        canvas_arrowhead(canvas, xy(x - 5.5f, y - 3.5f), xy(x, y - 6), 5.5f, color);
        break;
    case ICON_UNDO:
    case ICON_REDO:
        draw_return(canvas, center, icon == ICON_REDO ? 1 : -1, color);
        break;
    case ICON_FRAME:
        draw_corners(canvas, center, color);
        break;
    case ICON_FOLDER:
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 5, 6, 4}, 1, color);
        canvas_rounded(canvas, (SDL_FRect){x - 6, y - 3, 13, 8}, 1, color);
        break;
    case ICON_DOWN:
    case ICON_RIGHT:
        draw_chevron(canvas, center, icon == ICON_DOWN ? xy(0, 1) : xy(1, 0), color);
        break;
    case ICON_AGROUND:
    case ICON_COLLISION:
        canvas_alert(canvas, center, 5.5f, icon == ICON_COLLISION);
        break;
    }
}

/* ---- Widgets ---- */

static const float CORNER = 4;
static const float ICON_ROOM = 18;

static SDL_Color face_color(const struct widget *widget, bool hovered) {
    const SDL_Color face = widget->on ? COLOR_CHOSEN : COLOR_CARD;
    return color_mix(color_mix(face, COLOR_PANEL, widget->dim ? 0.55f : 0), COLOR_ROUTE,
                     hovered ? 0.14f : 0);
}

static SDL_Color ink(const struct widget *widget, SDL_Color color) {
    return widget->dim ? color_mix(color, COLOR_PANEL, 0.5f) : color;
}

static void draw_paragraph(struct canvas *canvas, const struct widget *widget) {
    /* A card may be higher than its lines, to hold a button. */
    const float spare = fmodf(widget->box.h - 2 * (CARD_PADDING - 2), LINE_HEIGHT);
    const vec2s corner =
        xy(widget->box.x + CARD_PADDING, widget->box.y + CARD_PADDING - 2 + spare / 2);
    if (widget->paragraph) {
        text_wrap(canvas->atlas, canvas, corner, widget->extent, widget->color, widget->paragraph);
    }
}

static void draw_slider(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect box = widget->box;
    const SDL_FRect rail = {box.x + CORNER, box.y + fminf(box.h - 2, SLIDER_LABEL_HEIGHT + 8),
                            box.w - 2 * CORNER, 2};
    const vec2s knob = xy(rail.x + rail.w * widget->share, rail.y + 1);
    canvas_rounded(canvas, rail, 1, hovered ? COLOR_CHOSEN : COLOR_RULE);
    if (widget->share > 0.02f) {
        canvas_rounded(canvas, (SDL_FRect){rail.x, rail.y, knob.x - rail.x, rail.h}, 1,
                       ink(widget, COLOR_ROUTE));
    }
    canvas_rounded(canvas, rect_around(knob, widget->extent + (hovered ? 1.0f : 0)),
                   widget->extent + 1, ink(widget, COLOR_TEXT));
    text_draw(canvas, (SDL_FRect){box.x, box.y + 1, box.w, SLIDER_LABEL_HEIGHT - 3}, ALIGN_LEFT,
              TEXT_BODY, ink(widget, COLOR_MUTED), widget->label.text);
}

static void draw_typed(struct canvas *canvas, SDL_FRect box, const struct text_box *typed) {
    const SDL_FRect inside = rect_inset(box, 5, 0);
    canvas_rounded(canvas, rect_inset(box, -1, -1), CORNER + 1, COLOR_ROUTE);
    canvas_rounded(canvas, box, CORNER, COLOR_SHADOW);
    /* Text too long for the box loses its start, so that the caret stays in sight. */
    struct text_box before = *typed;
    before.text[typed->caret] = '\0';
    size_t first = 0;
    while (before.text[first] &&
           ((before.text[first] & 0xc0) == 0x80 ||
            text_width(canvas->atlas, TEXT_BODY, before.text + first) > inside.w - 2)) {
        first++;
    }
    const char *shown = typed->text + first;
    SDL_FRect mark = {inside.x, rect_center(inside).y - 8, 1, 16};
    if (typed->selected && *shown) {
        mark.w = fminf(text_width(canvas->atlas, TEXT_BODY, shown), inside.w);
        canvas_rect(canvas, mark, COLOR_CHOSEN);
    } else {
        mark.x += roundf(text_width(canvas->atlas, TEXT_BODY, before.text + first));
        canvas_rect(canvas, mark, COLOR_TEXT);
    }
    text_draw(canvas, inside, ALIGN_LEFT, TEXT_BODY, COLOR_TEXT, shown);
}

static void draw_field(struct canvas *canvas, const struct widget *widget, bool hovered) {
    if (widget->typed) {
        draw_typed(canvas, widget->box, widget->typed);
        return;
    }
    canvas_rounded(canvas, widget->box, CORNER, face_color(widget, hovered));
    text_draw(canvas, rect_inset(widget->box, 5, 0), ALIGN_RIGHT, TEXT_BODY,
              ink(widget, widget->color), widget->value.text);
}

/* An icon, a label, and against the right edge a value. */
static void draw_pair(struct canvas *canvas, const struct widget *widget, SDL_FRect box,
                      enum text_style style, SDL_Color label_color, SDL_Color value_color) {
    if (widget->icon != ICON_NONE) {
        icon_draw(canvas, widget->icon, xy(box.x + 5, rect_center(box).y),
                  widget->kind == WIDGET_ROW ? COLOR_ROUTE : label_color);
        box = (SDL_FRect){box.x + ICON_ROOM, box.y, box.w - ICON_ROOM, box.h};
    }
    const float value = text_width(canvas->atlas, TEXT_BODY, widget->value.text);
    const float label = text_width(canvas->atlas, style, widget->label.text);
    /* A row's label gives way to its value; elsewhere the value gives way. */
    const float split = widget->kind == WIDGET_ROW ? box.w - value - 8 : fminf(label, box.w);
    text_draw(canvas, (SDL_FRect){box.x, box.y, split, box.h}, ALIGN_LEFT, style, label_color,
              widget->label.text);
    if (value > 0) {
        text_draw(canvas, (SDL_FRect){box.x + split + 8, box.y, box.w - split - 8, box.h},
                  ALIGN_RIGHT, TEXT_BODY, value_color, widget->value.text);
    }
}

static void draw_track(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect box = widget->box;
    const struct marks *marks = &widget->marks;
    const float middle = rect_center(box).y;
    const float now = box.w * widget->share;
    canvas_rounded(canvas, (SDL_FRect){box.x, middle - 2, box.w, 4}, 2, COLOR_RULE);
    canvas_rounded(canvas, (SDL_FRect){box.x, middle - 2, fmaxf(now, 4), 4}, 2, COLOR_ROUTE);
    for (int row = 0; row < 2; row++) {
        float last = -1;
        for (int i = 0; i < marks->count; i++) {
            const float x = box.w * (float)i / (float)(marks->count - 1);
            if (marks->at[row][i] && x - last >= 1) {
                last = x;
                canvas_rect(
                    canvas,
                    (SDL_FRect){roundf(box.x + x) - 1, middle + (row ? 7.0f : -14.0f), 2, 7},
                    color_mix(marks->colors[row], COLOR_PANEL, x > now + 1 ? 0.5f : 0));
            }
        }
    }
    canvas_disc(canvas, xy(box.x + now, middle), hovered ? 7 : 6, COLOR_TEXT);
}

static void draw_outline(struct canvas *canvas, SDL_FRect box, const struct outline *outline) {
    const vec2s middle = rect_center(box);
    const float reach = box.w / 2 - 7;
    canvas_rounded(canvas, box, CORNER, COLOR_WATER);
    struct trail trail = {canvas, 1.5f, COLOR_ROUTE};
    for (size_t i = 0; i < outline->route_count; i++) {
        trail_to(&trail, xy_step(middle, outline->route[i], reach));
    }
    trail_end(&trail);
    if (outline->route_count > 0) {
        canvas_disc(canvas, xy_step(middle, outline->route[0], reach), 2.5f, COLOR_WAYPOINT);
    }
    for (size_t i = 0; i < outline->target_count; i++) {
        canvas_ring(canvas, xy_step(middle, outline->targets[i], reach), 2.5f, 1, COLOR_TEXT);
    }
}

/* A diamond, with its label below; or an icon, with a tail. */
static void draw_mark(struct canvas *canvas, const struct widget *widget) {
    const vec2s at = rect_center(widget->box);
    const float reach = widget->on ? 6.5f : 5;
    if (widget->extent > 0) {
        canvas_rect(canvas, (SDL_FRect){at.x, at.y - 1, widget->extent, 3}, widget->color);
    } else {
        canvas_diamond(canvas, at, reach + 2, widget->on ? COLOR_TEXT : COLOR_PANEL);
        canvas_diamond(canvas, at, reach, widget->color);
    }
    icon_draw(canvas, widget->icon, at, COLOR_TEXT);
    if (widget->label.text[0]) {
        const float width = text_width(canvas->atlas, TEXT_SMALL, widget->label.text) + 2;
        const SDL_FRect below = {at.x - width / 2, at.y + 7, width, 13};
        canvas_rect(canvas, below, COLOR_PANEL);
        text_draw(canvas, below, ALIGN_CENTER, TEXT_SMALL, COLOR_MUTED, widget->label.text);
    }
}

static void draw_button(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_Color color = ink(widget, widget->on || hovered ? COLOR_TEXT : COLOR_MUTED);
    if (widget->kind == WIDGET_BUTTON) {
        canvas_rounded(canvas, widget->box, CORNER, face_color(widget, hovered));
    } else if (hovered) {
        canvas_rounded(canvas, widget->box, CORNER, COLOR_RULE);
    }
    icon_draw(canvas, widget->icon, rect_center(widget->box), color);
    text_draw(canvas, widget->box, ALIGN_CENTER, TEXT_BODY, color, widget->label.text);
}

void widget_draw(struct canvas *canvas, const struct widget *widget, bool hovered) {
    const SDL_FRect box = widget->box;
    const SDL_Color color = ink(widget, widget->color);
    switch (widget->kind) {
    case WIDGET_SURFACE:
        if (widget->color.a > 0) {
            canvas_rect(canvas, box, widget->color);
        }
        break;
    case WIDGET_TITLE:
        text_draw(canvas, box, ALIGN_LEFT, TEXT_TITLE, COLOR_TEXT, widget->label.text);
        break;
    case WIDGET_HEADING:
        if (hovered && widget->command.action) {
            canvas_rounded(canvas, rect_inset(box, -5, 0), CORNER, COLOR_CARD);
        }
        draw_pair(canvas, widget, box, TEXT_SMALL, COLOR_ROUTE, color);
        break;
    case WIDGET_READOUT:
        draw_pair(canvas, widget, box, TEXT_BODY, ink(widget, COLOR_MUTED), color);
        break;
    case WIDGET_TEXT:
        draw_pair(canvas, widget, box, TEXT_BODY, color, COLOR_MUTED);
        break;
    case WIDGET_BUTTON:
    case WIDGET_ICON:
        draw_button(canvas, widget, hovered);
        break;
    case WIDGET_ROW:
        if (hovered || widget->on) {
            canvas_rounded(canvas, box, CORNER, face_color(widget, hovered));
        }
        draw_pair(canvas, widget, rect_inset(box, 8, 0), TEXT_BODY,
                  color_mix(color, COLOR_TEXT, widget->on ? 0.6f : 0),
                  widget->on ? COLOR_TEXT : COLOR_MUTED);
        break;
    case WIDGET_SLIDER:
        draw_slider(canvas, widget, hovered);
        break;
    case WIDGET_FIELD:
        draw_field(canvas, widget, hovered);
        break;
    case WIDGET_MARK:
        draw_mark(canvas, widget);
        break;
    case WIDGET_PLOT:
        break;
    case WIDGET_OUTLINE:
        draw_outline(canvas, box, widget->outline);
        break;
    case WIDGET_TRACK:
        draw_track(canvas, widget, hovered);
        break;
    case WIDGET_SCROLLBAR:
        canvas_rounded(canvas,
                       (SDL_FRect){box.x + box.w - 7,
                                   box.y + (box.h - widget->extent) * widget->share, 4,
                                   widget->extent},
                       2, faded(COLOR_MUTED, hovered ? 1 : 0.55f));
        break;
    case WIDGET_CARD:
        canvas_rounded(canvas, rect_inset(box, -1, -1), 7,
                       color_mix(COLOR_RULE, widget->color, widget->paragraph ? 0.3f : 0.08f));
        canvas_rounded(canvas, box, 6, COLOR_PANEL);
        draw_paragraph(canvas, widget);
        break;
    case WIDGET_CAPTION:
        canvas_rounded(canvas, box, 6, COLOR_LABEL);
        draw_paragraph(canvas, widget);
        break;
    }
}
