/* A mount as it is seen on a hull: a battery of four along the side, or one gun on a turntable. */
#ifndef BROADSIDE_GUN_MODEL_H
#define BROADSIDE_GUN_MODEL_H

#include "ship_axes.h"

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
struct gun_look broadside_look(keel_side side, keel_side lit);

bool is_drawn_as_battery(const keel_mount *mount);

/* Trained as near to the aim point as the arc allows. Returns how many there are. */
int barrels_of(const struct ship_axes *axes, const keel_mount *mount, double off_bearing,
               struct barrel barrels[GUNS_PER_SIDE]);

void gun_draw(const struct pen *pen, const struct ship_axes *axes, float points_per_hull,
              bool is_plain, const struct gun_look *look);

#endif
