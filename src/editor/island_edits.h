/* Edits of islands. */
#ifndef BROADSIDE_ISLAND_EDITS_H
#define BROADSIDE_ISLAND_EDITS_H

#include "scene.h"

/* From a drawn shore, of which it keeps the points that stray more than `tolerance` metres. It
 * becomes the last. */
bool edit_add_island(struct scene *scene, const vec3s *shore, size_t count, double tolerance,
                     struct problem *problem);

/* On the level, by the way from `from` to `to`. */
void edit_move_island(struct scene *scene, size_t index, vec3s from, vec3s to);

#endif
