/* The tangent chain: cubics through waypoints, with one tangent at each. */
#ifndef KEEL_CHAIN_H
#define KEEL_CHAIN_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* As a tangent size: a third of the shorter of the two chords at each waypoint. */
#define KEEL_AUTO_SIZE (-1.0)

/* Writes count - 1 cubics, or none for fewer than two waypoints.
 *
 * An inner waypoint has handles at W[i] ± normalize(W[i+1] - W[i-1]) * size, and none where that
 * difference is zero. The first and last have handles of zero length. `tangent_size` is at least 0,
 * or KEEL_AUTO_SIZE. */
KEEL_API keel_status keel_chain(const vec3s *waypoints, size_t count, double tangent_size,
                                keel_cubic *curves);

KEEL_END_DECLS

#endif
