/* The controls on show, as a list that is laid out afresh, then drawn and hit-tested. Each only
 * holds a command, to be handed back when it is used. */
#ifndef BROADSIDE_WIDGETS_H
#define BROADSIDE_WIDGETS_H

#include "canvas.h"
#include "command.h"

#include <stdbool.h>

/* ---- Every size that depends on the tool in use, in points ---- */

struct sizes {
    float pitch;  /* the least from one control's middle to the next one's */
    float button; /* a button's height */
    float line;   /* the least height of a line of figures */
    float knob;   /* a slider's radius */
};

static inline const struct sizes *sizes_for(bool by_finger) {
    static const struct sizes FOR_MOUSE = {0, 22, 0, 4};
    static const struct sizes FOR_FINGER = {44, 40, 24, 7};
    return by_finger ? &FOR_FINGER : &FOR_MOUSE;
}

/* ---- A slider's travel, which covers the useful part of a range. Typing reaches the rest ---- */

struct scale {
    double least, most;
    enum { SPACING_EVEN, SPACING_LOGARITHMIC } spacing;
    bool is_whole;
    bool has_notch; /* the far left stands for `notch`, a value off the scale */
    double notch;
};

/* Between a value and its place on the slider, from 0 to 1. Values come out round. */
float scale_share(struct scale scale, double value);
double scale_value(struct scale scale, double share);

/* To the second significant figure of `magnitude`, which is above 0. */
double two_figures(double value, double magnitude);

/* ---- A line of UTF-8 being typed ---- */

struct text_box {
    char text[1024];
    size_t caret;
    bool selected; /* all of it, so that typing replaces it */
};

/* Leaves it selected. */
void text_box_set(struct text_box *box, const char *text);

/* Up to the first line break, or as much as fits. */
void text_box_type(struct text_box *box, const char *text);
void text_box_edit(struct text_box *box, enum text_edit edit);

/* ---- Widgets ---- */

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
    WIDGET_MARK,    /* on a track, which takes the pointer for it */
    WIDGET_PLOT,    /* which scrubs as a track does; see plot_draw */
    WIDGET_OUTLINE, /* a small map of a scene */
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
    ICON_DOWN,
    ICON_RIGHT,
    ICON_AGROUND,
    ICON_COLLISION
};

/* Two rows of marks along a track, above and below it. */
struct marks {
    const bool *at[2];
    SDL_Color colors[2];
    int count;
};

struct plotted {
    const struct planned_scene *planned, *nimble; /* the second may be NULL */
    int unit;
    double now, end;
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
    const struct outline *outline;
    struct plotted plotted;
    SDL_Color color;
    float share;  /* how far along a slider, track or scrollbar is */
    float extent; /* the length of a scrollbar's thumb or a mark's tail, or the radius of a knob */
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
/* Of `text`, which must outlast the widgets, wrapped to `width`. */
struct widget *widgets_add_card(struct widgets *widgets, enum widget_kind kind, SDL_FRect box,
                                const char *text, float width, SDL_Color color);
const struct widget *widgets_hit(const struct widgets *widgets, vec2s at);

/* For a blunt pointer. If it hits a widget that does nothing, `*at` moves on to the nearest one
 * within `reach` that does something. */
const struct widget *widgets_hit_near(const struct widgets *widgets, vec2s *at, float reach);

/* The mark that a click on a track is for, or NULL. */
const struct widget *widgets_mark_near(const struct widgets *widgets, vec2s at);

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

void widget_draw(struct canvas *canvas, const struct widget *widget, bool hovered);

/* ---- Rows of widgets, which measure their own height and scroll if they must ---- */

#define ROW_GAP 3.0f

struct column {
    struct widgets *widgets;
    SDL_FRect view; /* a row that reaches outside this by more than `spill` is left out */
    float spill;
    float scroll;
    float height; /* of the rows so far */
    bool dim;     /* the rows being added have no effect */
};

struct choice {
    const char *label, *tip;
    struct command command;
    bool dim;
};

typedef void column_filler(struct column *column, const void *subject);

/* Fills `view`, with `*scroll` held to what the rows turn out to need, and a scrollbar beside it if
 * they overflow. */
void column_lay_out(struct column column, column_filler *fill, const void *subject, float *scroll);

/* The height that the rows would take. */
float column_measure(struct widgets *widgets, float width, column_filler *fill,
                     const void *subject);

/* The box of the next row of controls, which has no height if it is out of sight. `height` is for
 * a mouse, and a finger gets more. */
SDL_FRect column_row(struct column *column, float height, float gap);

/* The same for a row that is only read. */
SDL_FRect column_line(struct column *column, float height, float gap);

struct widget *column_add(struct column *column, enum widget_kind kind, float height,
                          const char *label, struct phrase value, const char *tip);
struct widget *column_readout(struct column *column, const char *label, struct phrase value,
                              const char *tip);

/* Wrapped text, which must outlast the widgets. */
void column_paragraph(struct column *column, const char *text);

/* A row of buttons, each as wide as its label allows. Each is on if its bit of `chosen` is. */
void column_choices(struct column *column, const struct choice *choices, int count,
                    unsigned chosen);

/* ---- A card over the whole window, which takes all of its input ---- */

/* Shades the window and centres a card with a title, no larger than fits. Returns the room below
 * the title. A click outside the card closes it if `is_light`. */
SDL_FRect sheet_open(struct widgets *widgets, SDL_FRect window, vec2s room, const char *title,
                     bool is_light);

/* Of the room that it will return. */
float sheet_width(SDL_FRect window, float wanted);

/* Rows that scroll within `view`. */
void sheet_list(struct widgets *widgets, SDL_FRect view, column_filler *fill, const void *subject,
                float *scroll);

/* Takes a button off the right end of `row`. It is at least the sizes' `button` high. */
struct widget *sheet_button(struct widgets *widgets, SDL_FRect *row, const char *label,
                            struct command command);

#endif
