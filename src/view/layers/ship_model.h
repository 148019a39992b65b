/* One small model of a ship, for every view. */
#ifndef BROADSIDE_SHIP_MODEL_H
#define BROADSIDE_SHIP_MODEL_H

#include "draw_context.h"

enum { GUNS_PER_SIDE = 4 };

/* A moving target's length, as a share of the ship's. */
#define TARGET_HULL 0.72f

/* The ship's own axes, each a hull long. */
struct ship_axes {
    vec3s origin, forward, right, up;
};

struct ship_axes ship_axes_of(keel_pose pose, float hull);
vec3s ship_muzzle(const struct ship_axes *axes, keel_side side, int gun);

/* `recoil` is by battery_index, from 0 with the guns run out to 1. */
void model_draw_ship(const struct draw_context *context, keel_pose pose, keel_side lit,
                     const float recoil[2]);

/* Smaller, dark and unarmed, with one coloured sail. */
void model_draw_target(const struct draw_context *context, keel_pose pose, SDL_Color color);

/* The hull's shape alone. */
void model_draw_ghost(const struct draw_context *context, keel_pose pose, SDL_Color color);

#endif
