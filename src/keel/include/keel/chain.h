/* The tangent chain: cubics through waypoints, with one tangent at each. */
#ifndef KEEL_CHAIN_H
#define KEEL_CHAIN_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* As a tangent size: a third of the shorter of the two chords at each waypoint. Beside a steep
 * climb it is less, so that on XZ no handle is longer than half of either chord. */
#define KEEL_AUTO_SIZE (-1.0)

/* Writes count - 1 cubics, or none for fewer than two waypoints.
 *
 * An inner waypoint has handles at W[i] ± normalize(W[i+1] - W[i-1]) * size, and none where that
 * difference is zero. The first and last have handles of zero length. `tangent_size` is at least 0,
 * or KEEL_AUTO_SIZE. */
KEEL_API keel_status keel_chain(const vec3s *waypoints, size_t count, double tangent_size,
                                keel_cubic *curves);

/* The same, leaving the first waypoint level, at `start_heading` degrees clockwise from +Z. That
 * handle is sized as the others are, but is never shorter than 2% of its chord. */
KEEL_API keel_status keel_chain_from(double start_heading, const vec3s *waypoints, size_t count,
                                     double tangent_size, keel_cubic *curves);

/* One cubic from each waypoint to the next round a ring, or none for fewer than two waypoints.
 * `curves` needs room for `count`. A last point on the first, or within 0.1% of the ring's length
 * and much nearer to it than to the one before, is the same waypoint.
 *
 * Every waypoint is an inner one. Where its two neighbours are one point, its handles lie square to
 * the chord, turning left, so two waypoints make an oval. */
KEEL_API keel_status keel_chain_ring(const vec3s *waypoints, size_t count, double tangent_size,
                                     keel_cubic *curves, size_t *curve_count);

KEEL_END_DECLS

#endif
