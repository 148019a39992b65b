/* Edits of settings and targets. Like every edit, each changes the scene and nothing else. One that
 * would break a limit says so, and the caller then goes back to the last commit. */
#ifndef BROADSIDE_EDITS_H
#define BROADSIDE_EDITS_H

#include "fields.h"

/* `closed` and the ending are the route's. Any other field is its unit's, and an order's own value
 * gives way to it. The mode, `engaged`, `follows` and a mount's fields have edits of their own. */
bool edit_set_field(struct scene *scene, struct route_id route, enum field field, double value,
                    struct problem *problem);

/* It becomes the last. Its id, or NO_UNIT after a problem. */
int edit_add_target(struct scene *scene, vec3s point, struct problem *problem);

/* For any but the only ship. Whatever engaged it holds fire. Its followers close up on its leader,
 * or else the first of them takes over its route. */
bool edit_remove_unit(struct scene *scene, int id, struct problem *problem);

/* A target that moves takes all of its routes along, by the way from `from` to `to`. */
void edit_move_target(struct scene *scene, int id, vec3s from, vec3s to);

/* Takes a target's routes away, and leaves it at `point`. */
void edit_anchor_target(struct scene *scene, int id, vec3s point);

#endif
