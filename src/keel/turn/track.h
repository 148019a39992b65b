/* Cubics, one after another, seen from above. A place on them is one number, `at`: the index of a
 * cubic plus its t. */
#ifndef KEEL_TRACK_H
#define KEEL_TRACK_H

#include "../core/plane.h"

struct track {
    const keel_cubic *curves;
    size_t count; /* at least 1 */
};

/* Where two cubics meet, these are the later one's. */
vec3s keel_internal_track_point(struct track track, double at);
struct xz keel_internal_track_heading(struct track track, double at); /* unit, or zero if none */

/* The first handle on the ground from that end, pointing forward; zero if there is none. */
struct xz keel_internal_track_handle(struct track track, bool at_end);

/* The part of one cubic between two places on it. All of it is the cubic itself, to the bit. */
keel_cubic keel_internal_track_part(struct track track, double from, double to);

/* The first place about `stride` away in a straight line, going forward, or back if it is negative;
 * or the track's end. It prefers a joint, so that no sliver of a cubic is left beside it. */
double keel_internal_track_step(struct track track, double at, double stride);

#endif
