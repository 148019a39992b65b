#include "widgets.h"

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

const struct widget *widgets_mark_near(const struct widgets *widgets, float x) {
    const struct widget *best = NULL;
    float reach = widgets_span(widgets, 16) / 2;
    for (const struct widget *widget = widgets->at; widget < widgets->at + widgets->count;
         widget++) {
        if (widget->kind == WIDGET_MARK && fabsf(rect_center(widget->box).x - x) < reach) {
            reach = fabsf(rect_center(widget->box).x - x);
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
    return widget->kind == WIDGET_SLIDER || widget->kind == WIDGET_TRACK ||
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
    return widget->kind == WIDGET_TRACK
               ? COMMAND(DO_SCRUB, (at.x - box.x) / box.w)
               : COMMAND(DO_SET, {widget->command.DO_SET.control,
                                  scale_value(widget->scale, (at.x - box.x - 4) / (box.w - 8))});
}
