/* Bringing a stroke, or curves, back to their start. See also keel_chain_ring and keel_fit_ring. */
#ifndef KEEL_RING_H
#define KEEL_RING_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

/* How many of a stroke's points make one lap: all of them, unless it passes its start and runs on
 * for up to a quarter of its length. Joined to the start, such an overshoot would be sailed twice,
 * once backwards. A stroke that comes back just beside its start also loses its last few points,
 * so that it need not step sideways.
 *
 * To make a ring, end those points with the first one again, and simplify them to one waypoint
 * more than the ring is to have. keel_route_plan does all of that. */
KEEL_API keel_status keel_lap_count(const vec3s *stroke, size_t count, size_t *lap_count);

/* The cubic from the end of `curves` (at least one) to their start, with no kink at either. */
KEEL_API keel_status keel_closing_curve(const keel_cubic *curves, size_t count,
                                        keel_cubic *closing);

KEEL_END_DECLS

#endif
