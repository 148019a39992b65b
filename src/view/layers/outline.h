/* A route as a line that looks smooth in this view, traced from the table that units sail by. */
#ifndef BROADSIDE_OUTLINE_H
#define BROADSIDE_OUTLINE_H

#include "draw_context.h"

enum { MAX_OUTLINE_POINTS = 16384 };

struct outline {
    size_t count;
    bool coarse; /* there was no room to make it smooth */
    size_t gaps; /* stretches of a coarse outline that no straight line could stand for */
    bool gap_before[MAX_OUTLINE_POINTS];
    double distances[MAX_OUTLINE_POINTS];
    vec3s points[MAX_OUTLINE_POINTS];
};

/* No stretch in view is longer than `longest`, in points, which may be INFINITY. There is one
 * outline, which lasts until the next call. */
const struct outline *outline_trace(const struct lens *lens, const keel_route *route,
                                    double longest);

/* Takes a line on to the point `index`, or across a gap, leaves a dot there. */
void outline_step(const struct outline *outline, size_t index, struct world_trail *line);

void outline_draw(const struct outline *outline, const struct pen *pen, float width,
                  SDL_Color color);
void outline_keep_labels_off(const struct outline *outline, const struct draw_context *context);

#endif
