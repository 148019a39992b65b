/* Cubics through a stroke's waypoints, with every handle fitted to the stroke. */
#ifndef KEEL_FIT_H
#define KEEL_FIT_H

#include <keel/base.h>
#include <keel/deviation.h>
#include <keel/simplify.h>

KEEL_BEGIN_DECLS

/* Writes pick_count - 1 cubics, or none for fewer than two picks. Only each pick's index is read;
 * indices must rise from 0 to count - 1, as keel_simplify leaves them.
 *
 * The two handles of an inner waypoint lie on one line through it, on opposite sides, and the route
 * follows the stroke in the order it was drawn. It sets off the way that the stroke does, avoids
 * turns much sharper than the stroke's, and keeps to the stroke's range of height. If the chain of
 * `tangent_size` (see keel_chain) deviates no more, that chain is the result. `deviation` is the
 * result's, and may be NULL. */
KEEL_API keel_status keel_fit(const vec3s *stroke, size_t count, const keel_pick *picks,
                              size_t pick_count, double tangent_size, keel_cubic *curves,
                              keel_deviation *deviation);

/* The same, leaving the first waypoint level, at `start_heading` degrees clockwise from +Z. The
 * chain to beat is keel_chain_from's, of KEEL_AUTO_SIZE. */
KEEL_API keel_status keel_fit_from(double start_heading, const vec3s *stroke, size_t count,
                                   const keel_pick *picks, size_t pick_count, keel_cubic *curves,
                                   keel_deviation *deviation);

/* The same for a stroke whose last point repeats its first (see ring.h), with no kink there. The
 * chain to beat is keel_chain_ring's, of KEEL_AUTO_SIZE. */
KEEL_API keel_status keel_fit_ring(const vec3s *stroke, size_t count, const keel_pick *picks,
                                   size_t pick_count, keel_cubic *curves,
                                   keel_deviation *deviation);

KEEL_END_DECLS

#endif
