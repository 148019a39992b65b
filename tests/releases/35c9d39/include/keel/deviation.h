/* How far a route strays from its stroke. */
#ifndef KEEL_DEVIATION_H
#define KEEL_DEVIATION_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

typedef struct keel_deviation {
    double distance;
    vec3s on_stroke; /* the two ends of the worst gap, with y = 0 */
    vec3s on_route;
} keel_deviation;

/* The two-sided Hausdorff distance on XZ between the stroke's polyline and the curves, good to 2%,
 * or to 1e-4 of the diagonal of the stroke's bounding box if that is more. With no points or no
 * curves the result is all zero. Where a cubic does not begin at the end of the one before, the way
 * between them is no part of the route, which jumps there. */
KEEL_API keel_status keel_measure_deviation(const vec3s *stroke, size_t count,
                                            const keel_cubic *curves, size_t curve_count,
                                            keel_deviation *deviation);

KEEL_END_DECLS

#endif
