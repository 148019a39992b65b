/* --set: a change to one field of a scene that has been read. */
#ifndef BROADSIDE_SCENE_OVERRIDE_H
#define BROADSIDE_SCENE_OVERRIDE_H

#include "unit_read.h"

/* `text` is FIELD=VALUE, where FIELD may be a path such as ships[0].mounts[1].arc. */
bool read_override(struct unit_reader *reader, const char *text);

#endif
