/* The first Curve2D or Curve3D in a text resource or scene of Godot 3 or 4, in curves mode. */
#ifndef BROADSIDE_GODOT_CURVE_H
#define BROADSIDE_GODOT_CURVE_H

#include "scene_file.h"

bool godot_curve_parse(const char *text, size_t size, struct scene_reading *reading);

#endif
