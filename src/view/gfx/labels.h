/* Text beside things in the world. Labels are gathered, then placed where they overlap nothing
 * and stay in view; one with no such place is left out, unless it is urgent. */
#ifndef BROADSIDE_LABELS_H
#define BROADSIDE_LABELS_H

#include "canvas.h"
#include "thing.h"

enum { MAX_LABELS = 128, MAX_OBSTACLES = 768, MAX_LEGEND_LINES = 12 };

/* Lines are remembered as the cells that they cross, in a grid over the viewport. */
enum { LINE_COLUMNS = 256, LINE_ROWS = 160 };

enum { RAMP_COLORS = 4 };

enum label_rank { RANK_URGENT, RANK_MAIN, RANK_MINOR, RANK_COUNT };

/* What a label suggests. It then ends with the key for that, or for a finger can be tapped. */
enum hint { HINT_NONE, HINT_FIT, HINT_MORE_WAYPOINTS, HINT_COUNT };

struct label {
    struct phrase phrase;
    vec2s anchor;
    float clearance;
    SDL_Color color;
    enum label_rank rank;
    vec2s toward; /* the side of the anchor that it would rather be on; or zero */
    bool travels; /* and so passes over lines, since dodging each would make it hop about */
    enum hint hint;
    struct thing names; /* a click on the label is one on this */
    SDL_FRect box;      /* where it was drawn, if it was */
};

/* A scale of colours, for the legend. */
struct ramp {
    struct phrase from, to;
    SDL_Color colors[RAMP_COLORS];
};

struct labels {
    SDL_FRect viewport;
    size_t count, obstacle_count;
    size_t legend_count;
    struct label legend[MAX_LEGEND_LINES];
    struct label pending[MAX_LABELS];
    SDL_FRect obstacles[MAX_OBSTACLES];
    Uint8 crossed[LINE_ROWS][LINE_COLUMNS / 8];
    bool has_ramp;
    struct ramp ramp;
    bool by_finger; /* set it after beginning */

    /* As last drawn. */
    float legend_height;
    SDL_FRect hints[HINT_COUNT]; /* of no size for one that is not on show */
};

void labels_begin(struct labels *labels, SDL_FRect viewport);
void labels_avoid(struct labels *labels, SDL_FRect obstacle);

/* Unlike an obstacle, a line is covered by a label that has nowhere better to go. */
void labels_avoid_line(struct labels *labels, vec2s from, vec2s to);

void labels_add(struct labels *labels, struct label label);

/* A line of the legend, which stacks up from the bottom left corner, and wraps if it must. */
void labels_add_legend(struct labels *labels, SDL_Color color, struct phrase text);
void labels_add_ramp(struct labels *labels, struct ramp ramp);

/* A click within `reach` of a mark, or a finger's within more, is one on that thing. */
void labels_add_mark(struct labels *labels, vec2s at, float reach, struct thing thing);

/* What the label or mark that was last drawn there names, if anything. */
struct thing labels_thing_at(const struct labels *labels, vec2s at);

void labels_draw(struct labels *labels, struct canvas *canvas);

#endif
