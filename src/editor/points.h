/* A course's list of points, changed within the scene's limits. */
#ifndef BROADSIDE_POINTS_H
#define BROADSIDE_POINTS_H

#include "scene.h"

vec3s within_limits(vec3s point);

/* Replaces `removed` points from `first` on by `count` others, which may be NULL if there are none.
 * Refuses what the course's mode, the scene or memory cannot take. */
bool points_splice(struct scene *scene, struct route_id route, size_t first, size_t removed,
                   const vec3s *added, size_t count, struct problem *problem);

/* Gives the course a mode and all of its points. Refuses likewise. */
bool points_replace(struct scene *scene, struct route_id route, int mode, const vec3s *points,
                    size_t count, struct problem *problem);

#endif
