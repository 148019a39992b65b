/* A route being drawn: from places on the screen to a unit's stroke. */
#ifndef BROADSIDE_SKETCH_H
#define BROADSIDE_SKETCH_H

#include "lens.h"
#include "workspace.h"

/* In points: a stroke that stays within this of where it began is a click. */
#define SHORTEST_STROKE 16.0f

struct sketch {
    int unit;
    int64_t tick;     /* of the route: 0, or an order's */
    int64_t began_at; /* where the clock goes back to, if it is cancelled */
    float height;     /* of the level that it is drawn on */
    bool may_close;   /* an order never does */
    float ring_light; /* from 0 to 1, as the pointer nears the start of a ring */

    /* A unit is pressed off its centre. Until the pointer has left that circle, where it goes is
     * not yet the route. */
    vec2s center;
    float clearance;
};

/* `from` is a ship for an order, a target for its route, or nothing for a new voyage. Holds the
 * clock. The workspace is settled. */
bool sketch_begin(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                  struct thing from, vec2s pressed_at, struct problem *problem);
bool sketch_extend(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                   vec2s at, struct problem *problem);

/* Whether it has become a route at all. */
bool sketch_has_length(const struct sketch *sketch, const struct workspace *workspace);

#endif
