/* The controls on show, as a list that is laid out afresh, then drawn and hit-tested. Each only
 * holds a command, to be handed back when it is used. */
#ifndef BROADSIDE_WIDGETS_H
#define BROADSIDE_WIDGETS_H

#include "command.h"
#include "scale.h"
#include "sizes.h"
#include "text.h"
#include "text_box.h"

enum { MAX_WIDGETS = 320 };

#define CARD_PADDING 10.0f
/* The top of a slider, which holds its label. The rail runs below. */
#define SLIDER_LABEL_HEIGHT 19.0f

enum widget_kind {
    WIDGET_SURFACE,
    WIDGET_TITLE,
    WIDGET_HEADING, /* with a command, it folds and unfolds */
    WIDGET_READOUT,
    WIDGET_TEXT,
    WIDGET_BUTTON,
    WIDGET_ICON,
    WIDGET_ROW, /* of a menu or a list */
    WIDGET_SLIDER,
    WIDGET_FIELD, /* a value, or the text being typed over it */
    WIDGET_TRACK,
    WIDGET_MARK, /* on a track, which takes the pointer for it */
    WIDGET_SCROLLBAR,
    WIDGET_CARD,
    WIDGET_CAPTION /* a card that the pointer passes through */
};

enum icon {
    ICON_NONE,
    ICON_CLOSE,
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_ON,
    ICON_RESTART,
    ICON_UNDO,
    ICON_REDO,
    ICON_FRAME,
    ICON_FOLDER,
    ICON_UP,
    ICON_DOWN,
    ICON_RIGHT
};

/* Two rows of marks along a track, above and below it. */
struct marks {
    const bool *at[2];
    SDL_Color colors[2];
    int count;
};

struct widget {
    enum widget_kind kind;
    SDL_FRect box;
    struct phrase label, value;
    enum icon icon;
    const char *tip;
    const char *paragraph; /* of a card, wrapped to `extent` */
    const struct text_box *typed;
    struct command command; /* for a click; see widget_command_at for a drag */
    struct command reset;   /* for a right click */
    struct scale scale;
    struct marks marks;
    SDL_Color color;
    float share;  /* how far along a slider, track or scrollbar is */
    float extent; /* the length of a scrollbar's thumb, or the radius of a slider's knob */
    bool on, dim;
};

/* Later ones lie on top. */
struct widgets {
    struct atlas *atlas; /* to measure text by */
    const struct sizes *sizes;
    struct widget at[MAX_WIDGETS];
    size_t count;
    struct widget spare; /* takes what is out of sight, or past the limit */
};

struct widget *widgets_add(struct widgets *widgets, enum widget_kind kind, SDL_FRect box);
struct widget *widgets_add_button(struct widgets *widgets, SDL_FRect box, const char *label,
                                  struct command command, const char *tip);
struct widget *widgets_add_icon(struct widgets *widgets, SDL_FRect box, enum icon icon,
                                struct command command, const char *tip);
const struct widget *widgets_hit(const struct widgets *widgets, vec2s at);

/* For a blunt pointer. If it hits a widget that does nothing, `*at` moves on to the nearest one
 * within `reach` that does something. */
const struct widget *widgets_hit_near(const struct widgets *widgets, vec2s *at, float reach);

/* The mark that a click on a track is for, or NULL. */
const struct widget *widgets_mark_near(const struct widgets *widgets, float x);

/* `length`, or more if the tool in use needs that to hit a control. */
float widgets_span(const struct widgets *widgets, float length);

/* The box, grown about its middle until it is as high as a button. */
SDL_FRect widgets_button_box(const struct widgets *widgets, SDL_FRect box);

float widgets_button_width(const struct widgets *widgets, const char *label);

/* Of a card that holds just this text, wrapped to `width`. */
vec2s widgets_card_size(const struct widgets *widgets, float width, const char *text);

bool widget_is_dragged(const struct widget *widget);

/* Across layouts. A control is known by its tip, as its label may change, or else by its label. */
bool widget_is_same_control(const struct widget *a, const struct widget *b);

/* What a slider, a track or a scrollbar asks for, with the pointer there. */
struct command widget_command_at(const struct widget *widget, vec2s at);

#endif
