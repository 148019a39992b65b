/* Position and heading by distance along curves. */
#ifndef KEEL_ROUTE_H
#define KEEL_ROUTE_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* Owns its memory and never changes once made, so threads may share one. */
typedef struct keel_route keel_route;

/* A place on a route in the curves' own terms. */
typedef struct keel_parameter {
    size_t curve;
    double t;
} keel_parameter;

/* A route along cubics, one after another. With none, it is the origin. Release it with
 * keel_route_destroy. After an error, *route is NULL.
 *
 * Where a cubic does not begin at the end of the one before, the route jumps. The gap adds nothing
 * to the length, and the pose at that very distance is the later cubic's. */
KEEL_API keel_status keel_route_create(const keel_cubic *curves, size_t count, keel_route **route);

/* The same along one Bézier of degree count - 1. One control point makes a route of no length. */
KEEL_API keel_status keel_route_create_bezier(const vec3s *control, size_t count,
                                              keel_route **route);

/* Accepts NULL. */
KEEL_API void keel_route_destroy(keel_route *route);

/* The arc length in 3D; 0 for NULL. */
KEEL_API double keel_route_length(const keel_route *route);

/* The distance at which a curve begins; past the last curve, the route's length. */
KEEL_API double keel_route_curve_start(const keel_route *route, size_t curve);

/* The pose at `distance`, clamped to the route, whose two ends are exact.
 *
 * The position is good to 1e-5 of the length plus float rounding, and the heading to 0.1° away from
 * cusps. Where the derivative is zero the heading is the tangent's limit, and on a route of no
 * length it is +Z. A distance that is not finite gives an error, and the pose at the start. */
KEEL_API keel_status keel_route_at(const keel_route *route, double distance, keel_pose *pose);

/* keel_route_at for many distances in any order, with the same results to the bit. Every pose is
 * written even if some distance is not finite. */
KEEL_API keel_status keel_route_follow(const keel_route *route, const double *distances,
                                       size_t count, keel_pose *poses);

/* The curve and parameter whose point is within 1e-4 of the length from the pose at `distance`. */
KEEL_API keel_status keel_route_parameter(const keel_route *route, double distance,
                                          keel_parameter *parameter);

KEEL_END_DECLS

#endif
