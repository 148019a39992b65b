/* A Curve2D or Curve3D in a text resource or scene of Godot 3 or 4, in curves mode. */
#ifndef BROADSIDE_GODOT_CURVE_H
#define BROADSIDE_GODOT_CURVE_H

#include "log_options.h"
#include "scene_file.h"

/* That of the Path node which the options name, in world space; or else the first, as it is. */
bool godot_curve_parse(const char *text, size_t size, const struct log_options *options,
                       struct scene_reading *reading);

#endif
