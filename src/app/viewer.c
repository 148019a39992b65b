#include "viewer.h"

#include "overlays.h"

struct screen screen_make(SDL_Point window, SDL_Point output, float zoom) {
    const vec2s size = xy((float)SDL_max(window.x, 1) / zoom, (float)SDL_max(window.y, 1) / zoom);
    return (struct screen){size, output, (float)SDL_max(output.x, 1) / size.x, zoom};
}

static struct layout layout_on(struct screen screen, bool panel_open, bool by_finger) {
    struct layout layout = layout_of(screen.size, panel_open, by_finger);
    layout.water = screen.water_only ? layout.window : layout.water;
    return layout;
}

struct viewer viewer_make(struct screen screen) {
    return (struct viewer){screen, layout_on(screen, false, false), camera_control_default(),
                           DEFAULT_OVERLAYS};
}

static void take_layout(struct viewer *viewer, struct layout layout, bool has_plot) {
    const SDL_FRect before = viewer->layout.water;
    viewer->layout = layout_with_plot(layout, has_plot);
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
