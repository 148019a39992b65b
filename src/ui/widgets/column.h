/* Rows of widgets, one below another, which measure their own height and scroll if they must. */
#ifndef BROADSIDE_COLUMN_H
#define BROADSIDE_COLUMN_H

#include "widgets.h"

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

#endif
