/* Distances on the ground, the XZ plane. */
#ifndef KEEL_GROUND_H
#define KEEL_GROUND_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

typedef struct keel_nearest {
    vec3s foot;      /* the nearest point, with y = 0 */
    double distance; /* NaN if an input's x or z is NaN or infinite */
} keel_nearest;

/* (x, 0, z) */
KEEL_API vec3s keel_to_ground(vec3s point);

/* To the infinite line through a and b: |Ax + Bz + C| / sqrt(A² + B²), with A = z2 - z1,
 * B = x1 - x2 and C = x2 z1 - x1 z2. Where a and b coincide, to that point. */
KEEL_API keel_nearest keel_nearest_on_line(vec3s point, vec3s a, vec3s b);

/* To the segment from a to b. Where they coincide, to that point. */
KEEL_API keel_nearest keel_nearest_on_segment(vec3s point, vec3s a, vec3s b);

KEEL_END_DECLS

#endif
