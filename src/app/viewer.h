/* How the water is being looked at: the screen, the camera, the overlays and the pointer. */
#ifndef BROADSIDE_VIEWER_H
#define BROADSIDE_VIEWER_H

#include "ui_state.h"

struct screen {
    vec2s size;        /* in points */
    SDL_Point pixels;  /* the output's size */
    float scale;       /* pixels to a point */
    float event_scale; /* a mouse event's units to a point */
    bool water_only;
};

/* It is no edit, but comes back when opening another scene is undone. */
struct view_settings {
    unsigned overlays;
    enum view view;
};

struct viewer {
    struct screen screen;
    struct layout layout;
    struct camera_control camera_control;
    unsigned overlays;
    struct view_settings left[RING_SIZE]; /* how each recent origin was last seen, by its id */

    bool needs_fit; /* the words over a framed scene, or the room for it, may have changed */

    bool has_pointer;
    bool by_finger;      /* the last pointer was one */
    double held_seconds; /* that it has rested where it is */
    bool explains;       /* a long press has been shown to be one, and so is no tap */
    vec2s pointer;
};

/* For a window of one size, in the units of its events, whose output has another. `zoom` enlarges
 * everything further. */
struct screen screen_make(SDL_Point window, SDL_Point output, float zoom);

struct viewer viewer_make(struct screen screen);
void viewer_resize(struct viewer *viewer, struct screen screen, bool panel_open);
void viewer_place_plot(struct viewer *viewer, bool is_shown);
struct lens viewer_lens(const struct viewer *viewer);

struct view_settings viewer_view_settings(const struct viewer *viewer);

void viewer_frame(struct viewer *viewer, const struct planned_scene *planned);

/* Takes the view settings, and frames the scene. */
void viewer_turn_to(struct viewer *viewer, struct view_settings settings,
                    const struct planned_scene *planned);

#endif
