/* Where a mount's arc lies on the water, and the grips by which it is dragged. */
#ifndef BROADSIDE_ARC_GRIPS_H
#define BROADSIDE_ARC_GRIPS_H

#include "draw_context.h"

#define GRIP_RADIUS 5.5f

/* On the ground, `degrees` clockwise from the bearing of the gunner's mount: a unit vector, and a
 * point that far from where the mount stands. */
vec3s arc_way(const struct world *world, size_t mount, double degrees);
vec3s arc_point(const struct world *world, size_t mount, double degrees, double distance);

/* How many grips the gunner shows: none, until it or one of its mounts is selected. */
size_t arc_grip_count(const struct world *world);

/* For the index of a THING_ARC_GRIP. */
vec3s arc_grip_place(const struct world *world, const struct lens *lens, size_t index);

/* The mount whose edges and rim can be dragged all along, or NO_MOUNT. */
int chosen_arc(const struct world *world);

/* The point of a grip's edge or rim that is nearest to a place on the ground. False for a full
 * circle's edges, which are not drawn. */
bool arc_nearest_point(const struct world *world, size_t index, vec3s place, vec3s *point);

#endif
