/* Where a ring's end meets its start. Exported and hand-placed ends seldom meet exactly, and to
 * sail the tiny step between them a unit would have to turn right round. */
#ifndef KEEL_SEAM_H
#define KEEL_SEAM_H

#include "../core/ends.h"

/* Ends meet if they are within this share of the length, and are in line if within 1°. */
static const double SEAM_GAP = 1e-3;
static const double SEAM_RADIANS = 0.017453292519943295;

/* How many of two or more waypoints a ring has, without any last ones that meet the first. */
size_t keel_internal_ring_count(const vec3s *waypoints, size_t count);

/* Moves the end of one or more curves onto their start if the two meet, or else adds
 * keel_closing_curve, for which there must be room. A heading turns the handles at the seam. */
keel_status keel_internal_close_curves(keel_cubic *curves, size_t *count, struct ends ends);

#endif
