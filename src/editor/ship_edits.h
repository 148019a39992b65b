/* Edits of the squadron: more ships, their line, and any unit's mounts. */
#ifndef BROADSIDE_SHIP_EDITS_H
#define BROADSIDE_SHIP_EDITS_H

#include "fields.h"

/* A ship with the same settings, guns and targets as `like`, at the end of that ship's line. Its
 * id, or NO_UNIT after a problem. */
int edit_add_ship(struct scene *scene, int like, struct problem *problem);

/* The ship that leads its line at the start, which may be itself. */
int line_head(const struct scene *scene, int ship);

/* Puts a ship in an earlier one's line, in place of its own route and orders to move. With a
 * `leader` of NO_UNIT, it lies at `place` instead. */
bool edit_set_leader(struct scene *scene, int ship, int leader, vec3s place,
                     struct problem *problem);

enum mount_preset { PRESET_BROADSIDES, PRESET_CHASER, PRESET_TURRET, PRESET_NONE, PRESET_COUNT };

/* PRESET_COUNT for mounts that are none of them. */
enum mount_preset unit_preset(const struct scene *scene, int unit);
bool edit_set_preset(struct scene *scene, int unit, enum mount_preset preset,
                     struct problem *problem);

/* A ship's own two broadsides become listed mounts first, here and below. The new one is last. */
bool edit_add_mount(struct scene *scene, int unit, struct problem *problem);
bool edit_remove_mount(struct scene *scene, int unit, size_t mount, struct problem *problem);
bool edit_set_mount_field(struct scene *scene, int unit, size_t mount, enum field field,
                          double value, struct problem *problem);

#endif
