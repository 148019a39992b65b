/* Where a camera may go, and what it must hold to show a whole scene. */
#ifndef BROADSIDE_FRAMING_H
#define BROADSIDE_FRAMING_H

#include "lens.h"
#include "planned_scene.h"

#define EMPTY_SPAN 120.0f

vec3s within_world(vec3s point);

/* No closer than floats can tell neighbouring pixels apart. */
float usable_span(float span, vec3s focus);

/* The scene; or in its place a box, by its least and greatest corners. */
struct framed {
    const struct planned_scene *planned;
    const vec3s *box;
};

/* The middle of every unit's points and route, and a span that they just fill from above. */
void framing_start(struct framed subject, SDL_FRect viewport, vec3s *focus, float *span);

/* How far words reach over the water from its top and bottom edges, in points. */
struct cover {
    float top, bottom;
};

/* The part of the viewport that a framed scene may fill. */
SDL_FRect framing_room(SDL_FRect viewport, struct cover cover);

/* Whether the whole scene is seen within `room`. */
bool framing_holds(struct framed subject, const struct lens *lens, SDL_FRect room);

#endif
