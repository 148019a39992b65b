/* One value of a scene's top level, from a file or from --set. */
#ifndef BROADSIDE_SCENE_KEY_READ_H
#define BROADSIDE_SCENE_KEY_READ_H

#include "unit_read.h"

/* For any key but KEY_UNKNOWN. */
bool read_scene_key(struct unit_reader *reader, int key, json_t *json);

bool read_version(const json_t *json, struct problem *problem);
bool read_unit_list(struct unit_reader *reader, bool of_ships, json_t *list);

/* Item `index` of the ships or of the targets, in place of what that unit was. */
bool read_listed_unit(struct unit_reader *reader, int id, size_t index, json_t *json);

#endif
