/* A line's segments, grouped by where their two ends are. A line that goes over the same water
 * again and again defeats boxes round its stretches, which all overlap. Here each pass along one
 * side falls into one bundle, which is dealt with as a single, slightly thick, segment. */
#ifndef KEEL_BUNDLES_H
#define KEEL_BUNDLES_H

#include "../core/internal.h"

struct strand {
    struct xz ends[2];
    size_t segment;
};

/* Each end of each strand is within `radius` of that end of the core. So every point of a strand
 * is within `radius` of the core, and no distance to the two differs by more. */
struct bundle {
    struct xz core[2];
    double radius;
    size_t first, count; /* of its strands */
    size_t halves;       /* the first of the two bundles that it splits into, or 0 */
};

/* Bundle 0 holds everything. */
struct bundles {
    struct strand *strands;
    struct bundle *tree;
    size_t count, capacity;
};

/* Sorts the strands, which are already set, into bundles. False when out of memory. */
bool keel_internal_bundle(struct bundles *bundles, size_t strand_count);

#endif
