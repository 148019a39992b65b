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

/* Where cubics, exactly as their floats stand, turn tighter than a radius when seen from above. */

struct interval {
    double from, to;
};

enum { MAX_TIGHT_PARTS = 6 };

struct tight_parts {
    struct interval parts[MAX_TIGHT_PARTS]; /* of t, rising */
    size_t count;
};

/* Curvature may pass 1 / radius by this share. It is under half of the 1% promised, which leaves
 * the rest to a route's table. */
static const double CURVATURE_ALLOWANCE = 0.004;

/* Radians. No rounding excuses a sharper corner than this. */
static const double WIDEST_KINK = 1e-3;

/* Misses none, and may take in up to an eighth of a radius beside one. */
struct tight_parts keel_internal_tight_parts(const keel_cubic *curve, double radius);
bool keel_internal_is_too_tight(const keel_cubic *curve, double radius);

/* The first of the curve's edges, from that end, to have a length on the ground. It points forward,
 * and is zero if there is none. */
struct xz keel_internal_ground_handle(const keel_cubic *curve, bool at_end);

/* Whether two directions differ by no more than `angle`, which is small. */
static inline bool in_line(struct xz a, struct xz b, double angle) {
    return fabs(xz_cross(a, b)) <= angle * xz_dot(a, b);
}

#endif
