#include "layout.h"

static const float NARROWEST_BESIDE = 620;
static const float LEAST_WATER = 32;
static const float PLOT_HEIGHT = 160;

struct layout layout_of(vec2s size, bool panel_open, bool by_finger) {
    struct layout layout = {{0, 0, size.x, size.y},
                            .is_stacked = size.x < NARROWEST_BESIDE,
                            .sizes = sizes_for(by_finger)};
    /* The tools are never over the water: they lie below it, or at the foot of the panel. */
    const float tools = by_finger ? layout.sizes->pitch + 4 : 0;
    if (layout.is_stacked) {
        const float panel = fmaxf(panel_open ? roundf(size.y * 0.44f) : 0, HEADER_HEIGHT);
        const float water = fmaxf(size.y - tools - BAR_HEIGHT - panel, LEAST_WATER);
        layout.water = (SDL_FRect){0, 0, fmaxf(size.x, LEAST_WATER), water};
        layout.tools = (SDL_FRect){0, water, layout.water.w, tools};
        layout.bar = (SDL_FRect){0, water + tools, layout.water.w, BAR_HEIGHT};
        layout.panel = (SDL_FRect){0, water + tools + BAR_HEIGHT, layout.water.w, panel};
    } else {
        layout.water =
            (SDL_FRect){0, 0, size.x - PANEL_WIDTH, fmaxf(size.y - BAR_HEIGHT, LEAST_WATER)};
        layout.bar = (SDL_FRect){0, layout.water.h, layout.water.w, BAR_HEIGHT};
        layout.panel = (SDL_FRect){layout.water.w, 0, PANEL_WIDTH, size.y - tools};
        layout.tools = (SDL_FRect){layout.water.w, layout.panel.h, PANEL_WIDTH, tools};
    }
    return layout;
}

struct layout layout_with_plot(struct layout layout, bool has_plot) {
    const float whole = layout.water.h + layout.plot.h;
    const float height = has_plot ? fminf(PLOT_HEIGHT, ceilf(0.42f * whole)) : 0;
    layout.water.h = whole - height;
    layout.plot = (SDL_FRect){0, layout.water.h, layout.water.w, height};
    return layout;
}
