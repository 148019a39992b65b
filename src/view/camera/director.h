/* The three views, and the camera's moves within and between them. */
#ifndef BROADSIDE_DIRECTOR_H
#define BROADSIDE_DIRECTOR_H

#include "chart.h"
#include "chase.h"
#include "lens.h"
#include "moment.h"

enum view { VIEW_TOP, VIEW_TILTED, VIEW_CHASE, VIEW_COUNT };

extern const char *const VIEW_NAMES[VIEW_COUNT];

struct director {
    enum view view;
    vec3s focus; /* shared by the top and tilted views */
    float span;
    vec2s tilted_orbit; /* yaw and pitch */
    struct chase chase;

    struct camera leaving; /* where the present glide began */
    float glide;           /* from 0 to 1 */
};

struct director director_default(void);
struct camera director_camera(const struct director *director);
bool director_is_moving(const struct director *director);

/* These two glide from where the camera is. */
void director_set_view(struct director *director, enum view view);
void director_frame(struct director *director, SDL_FRect viewport, const struct chart *chart);

void director_resize(struct director *director, SDL_FRect from, SDL_FRect to);
void director_advance(struct director *director, const struct chart *chart,
                      const struct moment *moment, double seconds);

/* Cuts to where the camera is heading. */
void director_arrive(struct director *director, const struct chart *chart,
                     const struct moment *moment);

/* In the chase view, which cannot leave the ship, a pan orbits. */
void director_pan(struct director *director, const struct lens *lens, vec2s from, vec2s to);
void director_zoom(struct director *director, const struct lens *lens, vec2s about, float factor);
void director_orbit(struct director *director, vec2s movement);

#endif
