/* Questions about a route's shape, seen from above. None allocates. */
#ifndef KEEL_SURVEY_H
#define KEEL_SURVEY_H

#include <keel/base.h>
#include <keel/route.h>

KEEL_BEGIN_DECLS

typedef struct keel_place {
    double distance; /* along the route */
    keel_pose pose;
    double gap; /* from the point asked about, on XZ */
} keel_place;

typedef struct keel_bend {
    double distance; /* along the route */
    double curvature;
} keel_bend;

/* In 1/m, positive to the left: the turn over the nearest 0.2% of the route, divided by that
 * distance, since the true curvature is infinite at a cusp and at both ends of a chain. Both
 * the turn and the distance are seen from above, and whole circles count. A route planned
 * with a rudder has no cusp, and gives the true curvature. */
KEEL_API keel_status keel_route_curvature(const keel_route *route, double distance,
                                          double *curvature);

/* Where that curvature is greatest in size. On a straight route it is exactly 0. */
KEEL_API keel_status keel_route_tightest(const keel_route *route, keel_bend *bend);

/* The place on the route that is nearest to `point` on XZ. The gap is as good as the route's
 * positions. Of places that are equally near, it may be any. */
KEEL_API keel_status keel_route_nearest(const keel_route *route, vec3s point, keel_place *place);

KEEL_END_DECLS

#endif
