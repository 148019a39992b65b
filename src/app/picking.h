/* What lies under a place on the screen. */
#ifndef BROADSIDE_PICKING_H
#define BROADSIDE_PICKING_H

#include "app.h"

struct thing pick_thing(const struct app *app, vec2s at);

/* The point at `height`, in decimals no finer than the screen can tell apart, so that saved scenes
 * read well. False above the horizon. */
bool pick_point(const struct app *app, vec2s at, float height, vec3s *point);

/* `metres` rounded likewise, at `zoom` screen points to a metre. */
float tidy_metres(double metres, float zoom);

/* Where a new waypoint goes: between the two whose stretch of the route (or of the control polygon)
 * is under `at`, at that stretch's height; or else at the end. */
struct insertion {
    size_t index;
    float height;
};
struct insertion pick_insertion(const struct app *app, vec2s at);

#endif
