/* The points of a course in curves mode: waypoint, handle, handle, waypoint. `point` is an index
 * into them. A closed course's last point is its first. */
#ifndef BROADSIDE_CURVES_H
#define BROADSIDE_CURVES_H

#include "scene.h"

/* Puts the course in curves mode, with these cubics, of which there is at least one. */
bool curves_adopt(struct scene *scene, struct route_id route, const keel_cubic *cubics,
                  size_t count, struct problem *problem);

void curves_move_waypoint(struct course *course, size_t point, vec3s to);

/* A handle's twin is the other handle of its waypoint. 0 if there is none. */
float curves_twin_length(const struct course *course, size_t point);
void curves_align_twin(struct course *course, size_t point, float twin_length);

/* Adds a waypoint at `t` on a cubic, and keeps the shape. */
bool curves_split(struct scene *scene, struct route_id route, size_t cubic, double t,
                  struct problem *problem);

/* Sails on from the end, with no kink, to `to`. */
bool curves_append(struct scene *scene, struct route_id route, vec3s to, struct problem *problem);
bool curves_remove_waypoint(struct scene *scene, struct route_id route, size_t point,
                            struct problem *problem);

#endif
