/* The controls on show, as a list that is laid out afresh, then drawn and hit-tested. */
#ifndef BROADSIDE_WIDGETS_H
#define BROADSIDE_WIDGETS_H

#include "commands.h"
#include "text.h"

enum { MOST_WIDGETS = 128 };

#define CARD_PADDING 10.0f

enum widget_kind {
    WIDGET_SURFACE,
    WIDGET_TITLE,
    WIDGET_HEADING,
    WIDGET_READOUT,
    WIDGET_BUTTON,
    WIDGET_ICON, /* drawn as its command suggests */
    WIDGET_SLIDER,
    WIDGET_VALUE, /* a slider's number, which can be typed over */
    WIDGET_TRACK,
    WIDGET_SCROLLBAR,
    WIDGET_CARD,
    WIDGET_CAPTION /* a card that the pointer passes through */
};

struct widget {
    enum widget_kind kind;
    SDL_FRect box;
    struct phrase label, value;
    const char *tip;
    const char *paragraph; /* of a card, wrapped to `extent` */
    struct command command;
    SDL_Color color;
    float share;  /* how far along a slider or scrollbar is */
    float extent; /* the length of a scrollbar's thumb */
    bool on, dim;
};

/* Later ones lie on top. */
struct widgets {
    struct widget at[MOST_WIDGETS];
    size_t count;
};

struct widget *widgets_add(struct widgets *widgets, enum widget_kind kind, SDL_FRect box);
struct widget *widgets_add_button(struct widgets *widgets, SDL_FRect box, const char *label,
                                  struct command command, const char *tip);
const struct widget *widgets_hit(const struct widgets *widgets, vec2s at);

/* Of a card that holds just this text, wrapped to `width`. */
vec2s widget_card_size(struct atlas *atlas, float width, const char *text);

void widget_draw(struct canvas *canvas, const struct widget *widget, bool hovered);
void widget_draw_card(struct canvas *canvas, SDL_FRect box, SDL_Color edge);

#endif
