/* Any file that opens as a scene. */
#ifndef BROADSIDE_SCENE_OPEN_H
#define BROADSIDE_SCENE_OPEN_H

#include "log_options.h"
#include "scene_file.h"

/* As scene_load, but the extension may also call for a table of positions or a Godot curve, and
 * those are foreign. `options` apply to a table; NULL is the default. */
bool scene_open(const char *path, const struct log_options *options, struct scene_reading *reading);

#endif
