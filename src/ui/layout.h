/* Where the water, the bar and the panel are, in points. */
#ifndef BROADSIDE_LAYOUT_H
#define BROADSIDE_LAYOUT_H

#include "canvas.h"
#include "widgets.h"

#define PANEL_WIDTH 288.0f
#define BAR_HEIGHT 44.0f
#define HEADER_HEIGHT 44.0f

struct layout {
    SDL_FRect window, water, bar, panel;
    bool is_stacked; /* too narrow for the panel to stand beside the water, so it lies below */
    SDL_FRect tools; /* for the buttons that stand in for keys; no height for a mouse */
    const struct sizes *sizes;
    SDL_FRect plot; /* of the Motion overlay, below the water; no height without it */
};

/* A stacked panel is only its header unless `panel_open`. */
struct layout layout_of(vec2s size, bool panel_open, bool by_finger);

/* The plot takes its room from the water. */
struct layout layout_with_plot(struct layout layout, bool has_plot);

#endif
