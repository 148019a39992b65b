/* One Bézier curve of any degree, over `count` control points (at least one). */
#ifndef KEEL_BEZIER_H
#define KEEL_BEZIER_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* B(t) = sum of C(n, i) t^i (1 - t)^(n - i) P[i], with n = count - 1. t is clamped to [0, 1], and
 * the ends are exact. Takes time in proportion to count, and allocates nothing. */
KEEL_API keel_status keel_bezier_point(const vec3s *control, size_t count, double t, vec3s *point);

/* dB/dt. It is zero at an end whose handle has no length; for a heading there, use a route. */
KEEL_API keel_status keel_bezier_derivative(const vec3s *control, size_t count, double t,
                                            vec3s *derivative);

/* De Casteljau's construction at t, row after row: count - 1 points, then count - 2, down to the
 * one point on the curve. `rows` needs room for count (count - 1) / 2 points. */
KEEL_API keel_status keel_bezier_construction(const vec3s *control, size_t count, double t,
                                              vec3s *rows);

KEEL_END_DECLS

#endif
