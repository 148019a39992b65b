/* One small model of a ship, for every view. */
#ifndef BROADSIDE_SHIP_MODEL_H
#define BROADSIDE_SHIP_MODEL_H

#include "draw_context.h"

/* With its mounts. A target is smaller and dark, with one sail of its side's colour. */
void model_draw_unit(const struct draw_context *context, int unit);

/* A ship that is in no scene, with two broadsides. */
void model_draw_ship(const struct draw_context *context, keel_pose pose, keel_side lit);

/* In points, how far `at` is outside the hull and the sails as they are drawn. Below 0 on them. */
float model_gap(const struct lens *lens, vec2s at, keel_pose pose, float hull, bool is_target);

/* The hull's shape alone. */
void model_draw_ghost(const struct draw_context *context, keel_pose pose, SDL_Color color);

#endif
