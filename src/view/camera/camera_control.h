/* The three views, and the camera's moves within and between them. */
#ifndef BROADSIDE_CAMERA_CONTROL_H
#define BROADSIDE_CAMERA_CONTROL_H

#include "chase.h"
#include "lens.h"
#include "moment.h"
#include "planned_scene.h"

enum view { VIEW_TOP, VIEW_TILTED, VIEW_CHASE, VIEW_COUNT };

extern const char *const VIEW_NAMES[VIEW_COUNT];

struct camera_control {
    enum view view;
    vec3s focus; /* shared by the top and tilted views */
    float span;
    vec2s tilted_orbit; /* yaw and pitch */
    struct chase chase;

    struct camera leaving; /* where the present glide began */
    float glide;           /* from 0 to 1 */
};

struct camera_control camera_control_default(void);
struct camera camera_control_camera(const struct camera_control *camera_control);
bool camera_control_is_moving(const struct camera_control *camera_control);

/* These two glide from where the camera is. */
void camera_control_set_view(struct camera_control *camera_control, enum view view);
void camera_control_frame(struct camera_control *camera_control, SDL_FRect viewport,
                          const struct planned_scene *planned);

void camera_control_resize(struct camera_control *camera_control, SDL_FRect from, SDL_FRect to);
void camera_control_advance(struct camera_control *camera_control,
                            const struct planned_scene *planned, const struct moment *moment,
                            double seconds);

/* Cuts to where the camera is heading. */
void camera_control_arrive(struct camera_control *camera_control,
                           const struct planned_scene *planned, const struct moment *moment);

/* In the chase view, which cannot leave the ship, a pan orbits. */
void camera_control_pan(struct camera_control *camera_control, const struct lens *lens, vec2s from,
                        vec2s to);
void camera_control_zoom(struct camera_control *camera_control, const struct lens *lens,
                         vec2s about, float factor);
void camera_control_orbit(struct camera_control *camera_control, vec2s movement);

#endif
