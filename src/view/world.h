/* Draws the water and everything on it. */
#ifndef BROADSIDE_WORLD_H
#define BROADSIDE_WORLD_H

#include "labels.h"
#include "overlays.h"
#include "pen.h"
#include "voyage.h"

/* In points. Markers keep their size at any zoom. */
#define TARGET_RADIUS 11.0f
#define WAYPOINT_RADIUS 10.0f

/* Something that can be picked up: a target, or one of the plan's waypoints. */
struct thing {
    enum { THING_NONE, THING_TARGET, THING_WAYPOINT } kind;
    size_t index;
};

struct world {
    const struct scene *scene;
    const struct plan *plan;
    const struct voyage *voyage;
    unsigned overlays;
    struct thing hovered, selected;
    bool has_pointer;
    vec2s pointer;
};

static inline bool same_thing(struct thing a, struct thing b) {
    return a.kind == b.kind && a.index == b.index;
}

/* In metres. Like the markers, the ship is kept legible however far the view zooms. */
float ship_drawn_length(const struct camera *camera);

/* `labels` has been begun, and holds whatever of the window's own the labels must avoid. */
void world_draw(const struct world *world, const struct pen *pen, struct labels *labels);

#endif
