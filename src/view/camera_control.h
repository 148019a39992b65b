/* The three views, and the camera's moves within and between them. */
#ifndef BROADSIDE_CAMERA_CONTROL_H
#define BROADSIDE_CAMERA_CONTROL_H

#include "moment.h"
#include "pen.h"
#include "planned_scene.h"

/* A value that follows a goal, critically damped: neither it nor its speed ever jumps. */
struct spring {
    double value, speed;
};

/* The camera that follows a ship, and keeps its target in view. */
struct chase {
    vec2s orbit; /* the user's yaw, from where the camera would be, and pitch */
    int ship;    /* the one that it follows */
    float zoom;
    float aspect; /* the viewport's width over its height */
    struct spring focus[3], yaw, log_span;
    bool moving;
};

/* How far words reach over the water from its top and bottom edges, in points. */
struct cover {
    float top, bottom;
};

enum view { VIEW_TOP, VIEW_TILTED, VIEW_CHASE, VIEW_COUNT };

extern const char *const VIEW_NAMES[VIEW_COUNT];

struct camera_control {
    enum view view;
    vec3s focus; /* shared by the top and tilted views */
    float span;
    vec2s tilted_orbit; /* yaw and pitch */
    struct chase chase;
    bool has_box;
    vec3s box[2];

    bool is_framed;    /* the user has not taken the view over since the scene was framed */
    float kept_aspect; /* of the viewport when the user last did; 0 while it is still that one */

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

/* Frames the scene clear of `cover`, with no glide of its own. */
void camera_control_fit(struct camera_control *camera_control, SDL_FRect viewport,
                        struct cover cover, const struct planned_scene *planned);

/* For a ship that follows no route of the scene: frames the box between two corners instead.
 * NULL goes back to the scene. */
void camera_control_show_box(struct camera_control *camera_control, const vec3s *box);

/* Glides to a point, unless it is in view. */
void camera_control_reveal(struct camera_control *camera_control, SDL_FRect viewport, vec3s point);

/* The user is working with the view as it is, so it must not be framed again unasked. */
void camera_control_keep(struct camera_control *camera_control);

/* What was in view stays in view, and going back to the first size undoes it. */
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
