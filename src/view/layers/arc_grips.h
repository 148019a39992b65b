/* Where a mount's arc lies on the water, and the grips by which it is dragged. */
#ifndef BROADSIDE_ARC_GRIPS_H
#define BROADSIDE_ARC_GRIPS_H

#include "draw_context.h"

#define GRIP_RADIUS 5.5f

/* On the ground, from where the gunner's mount stands, `degrees` clockwise from its bearing. */
vec3s arc_point(const struct world *world, size_t mount, double degrees, double distance);

/* How many grips the gunner shows: none, until it or one of its mounts is selected. */
size_t arc_grip_count(const struct world *world);

/* For the index of a THING_ARC_GRIP. */
vec3s arc_grip_place(const struct world *world, const struct lens *lens, size_t index);

#endif
