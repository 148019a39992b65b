/* Edits of settings and targets. Like every edit, each changes the scene and nothing else; one that
 * would break a limit says so, and changes nothing. */
#ifndef BROADSIDE_EDITS_H
#define BROADSIDE_EDITS_H

#include "fields.h"

/* For any field but the mode, which changes the points too: see edit_set_mode. */
bool edit_set_field(struct scene *scene, int unit, enum field field, double value,
                    struct problem *problem);

/* It becomes the last, and is engaged. */
bool edit_add_target(struct scene *scene, vec3s point, struct problem *problem);
void edit_remove_target(struct scene *scene, size_t index);

/* A target that moves takes its whole route along, by the way from `from` to `to`. */
void edit_move_target(struct scene *scene, size_t index, vec3s from, vec3s to);

/* Takes a target's route away, and leaves it at `point`. */
void edit_anchor_target(struct scene *scene, size_t index, vec3s point);

#endif
