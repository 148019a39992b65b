/* One small model of a ship and its guns, for every view. */
#ifndef BROADSIDE_SHIP_MODEL_H
#define BROADSIDE_SHIP_MODEL_H

#include "world.h"

/* The ship's own axes, each a hull long. */
struct ship_axes {
    vec3s origin, forward, right, up;
};

/* Of a unit at that pose, which leans as the unit does now. */
struct ship_axes unit_axes(const struct draw_context *context, int unit, keel_pose pose);

/* ---- A mount on a hull: a battery of four along the side, or one gun on a turntable ---- */

enum { GUNS_PER_SIDE = 4 };

struct gun_look {
    keel_mount mount;
    double off_bearing; /* of its aim point */
    float recoil;       /* from 1 at a salvo to 0 when it has run out again */
    bool is_lit;
    SDL_Color color;
};

struct barrel {
    vec3s breech, way; /* the way is a hull long */
    float length;      /* in hulls */
};

struct gun_look gun_look_of(const struct world *world, int unit, size_t mount);

bool is_drawn_as_battery(const keel_mount *mount);

/* Trained as near to the aim point as the arc allows. Returns how many there are. */
int barrels_of(const struct ship_axes *axes, const keel_mount *mount, double off_bearing,
               struct barrel barrels[GUNS_PER_SIDE]);

/* ---- The ship ---- */

/* With its mounts. A target is smaller and dark, with one sail of its side's colour. */
void model_draw_unit(const struct draw_context *context, int unit);

/* A ship that is in no scene, with two broadsides. */
void model_draw_ship(const struct draw_context *context, keel_pose pose, keel_side lit);

/* In points, how far `at` is outside the hull and the sails as they are drawn. Below 0 on them. */
float model_gap(const struct lens *lens, vec2s at, keel_pose pose, float hull, bool is_target);

/* The hull's shape alone. */
void model_draw_ghost(const struct draw_context *context, keel_pose pose, SDL_Color color);

#endif
