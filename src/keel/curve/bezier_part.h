#ifndef KEEL_BEZIER_PART_H
#define KEEL_BEZIER_PART_H

#include "../core/internal.h"

/* The cubic with a Bézier's point and derivative at two values of t. Up to degree 3, that is the
 * curve itself between them. */
static inline keel_cubic bezier_part(const vec3s *control, size_t count, double from, double to) {
    const struct bezier_sample a = keel_internal_bezier(control, count, from);
    const struct bezier_sample b = keel_internal_bezier(control, count, to);
    const double third = (to - from) / 3;
    return (keel_cubic){{xyz_rounded(a.point), xyz_rounded(xyz_step(a.point, a.derivative, third)),
                         xyz_rounded(xyz_step(b.point, b.derivative, -third)),
                         xyz_rounded(b.point)}};
}

#endif
