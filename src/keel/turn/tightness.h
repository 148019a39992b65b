/* Where cubics, exactly as their floats stand, turn tighter than a radius when seen from above. */
#ifndef KEEL_TIGHTNESS_H
#define KEEL_TIGHTNESS_H

#include "../core/plane.h"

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
