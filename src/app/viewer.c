#include "viewer.h"

static const float NARROWEST_BESIDE = 620;
static const float LEAST_WATER = 32;
static const float PLOT_HEIGHT = 160;

struct screen screen_make(SDL_Point window, SDL_Point output, float zoom) {
    const vec2s size = xy((float)SDL_max(window.x, 1) / zoom, (float)SDL_max(window.y, 1) / zoom);
    return (struct screen){size, output, (float)SDL_max(output.x, 1) / size.x, zoom};
}

/* A stacked panel is only its header unless `panel_open`. */
static struct layout layout_on(struct screen screen, bool panel_open, bool by_finger) {
    const vec2s size = screen.size;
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
    layout.water = screen.water_only ? layout.window : layout.water;
    return layout;
}

struct viewer viewer_make(struct screen screen) {
    return (struct viewer){screen, layout_on(screen, false, false), camera_control_default(),
                           DEFAULT_OVERLAYS};
}

/* The plot takes its room from the water. */
static void take_layout(struct viewer *viewer, struct layout layout, bool has_plot) {
    const SDL_FRect before = viewer->layout.water;
    const float whole = layout.water.h + layout.plot.h;
    const float height = has_plot ? fminf(PLOT_HEIGHT, ceilf(0.42f * whole)) : 0;
    layout.water.h = whole - height;
    layout.plot = (SDL_FRect){0, layout.water.h, layout.water.w, height};
    viewer->layout = layout;
    if (before.w != viewer->layout.water.w || before.h != viewer->layout.water.h) {
        camera_control_resize(&viewer->camera_control, before, viewer->layout.water);
        viewer->needs_fit = true;
    }
}

void viewer_resize(struct viewer *viewer, struct screen screen, bool panel_open) {
    viewer->screen = screen;
    take_layout(viewer, layout_on(screen, panel_open, viewer->by_finger),
                viewer->layout.plot.h > 0);
}

void viewer_place_plot(struct viewer *viewer, bool is_shown) {
    if (is_shown != (viewer->layout.plot.h > 0)) {
        take_layout(viewer, viewer->layout, is_shown);
    }
}

struct lens viewer_lens(const struct viewer *viewer) {
    return lens_make(camera_control_camera(&viewer->camera_control), viewer->layout.water);
}

struct view_settings viewer_view_settings(const struct viewer *viewer) {
    return (struct view_settings){viewer->overlays, viewer->camera_control.view};
}

void viewer_frame(struct viewer *viewer, const struct planned_scene *planned) {
    camera_control_frame(&viewer->camera_control, viewer->layout.water, planned);
    viewer->needs_fit = true;
}

void viewer_turn_to(struct viewer *viewer, struct view_settings settings,
                    const struct planned_scene *planned) {
    viewer->overlays = settings.overlays;
    viewer_place_plot(viewer, settings.overlays & OVERLAY(MOTION));
    camera_control_set_view(&viewer->camera_control, settings.view);
    viewer_frame(viewer, planned);
}
