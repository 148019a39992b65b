/* Where land cuts a mount's arc short. keel answers for one aim point at a time, which gives no
 * outline to draw, so this finds one. The tests hold it to keel's answers. */
#ifndef BROADSIDE_LAND_SHADOW_H
#define BROADSIDE_LAND_SHADOW_H

#include "scene.h"

/* A full circle's rays are less than a point apart at 600 points from the gun. */
enum { SHADOW_RAYS = 4096, NO_SHORE = -1 };

/* Ray i runs through the middle of the i-th of SHADOW_RAYS equal parts of the arc, clockwise. */
struct land_shadow {
    float distances[SHADOW_RAYS]; /* to the first shore, or else the range */
    int edges[SHADOW_RAYS];       /* the same for rays that end on the same edge; or NO_SHORE */
};

/* `left_edge` is a level unit vector, and `arc` is in degrees. There is one shadow, which lasts
 * until the next call. */
const struct land_shadow *land_shadow_of(const struct scene *scene, vec3s gun, vec3s left_edge,
                                         double arc, float range);

#endif
