#include "layout.h"

static const float NARROWEST_BESIDE = 620;
static const float LEAST_WATER = 32;

struct layout layout_of(vec2s size, bool panel_open) {
    struct layout layout = {{0, 0, size.x, size.y}, .is_stacked = size.x < NARROWEST_BESIDE};
    layout.row_padding = layout.is_stacked ? 8 : 0;
    const float below = !layout.is_stacked ? 0
                        : panel_open       ? fmaxf(roundf(size.y * 0.46f), HEADER_HEIGHT)
                                           : HEADER_HEIGHT;
    layout.water =
        (SDL_FRect){0, 0, fmaxf(size.x - (layout.is_stacked ? 0 : PANEL_WIDTH), LEAST_WATER),
                    fmaxf(size.y - BAR_HEIGHT - below, LEAST_WATER)};
    layout.bar = (SDL_FRect){0, layout.water.h, layout.water.w, BAR_HEIGHT};
    layout.panel = layout.is_stacked
                       ? (SDL_FRect){0, layout.water.h + BAR_HEIGHT, layout.water.w, below}
                       : (SDL_FRect){layout.water.w, 0, PANEL_WIDTH, size.y};
    return layout;
}
