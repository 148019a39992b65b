/* The point of a run that lies farthest from a chord: the inner loop of simplification. */
#ifndef KEEL_FARTHEST_H
#define KEEL_FARTHEST_H

#include "../core/internal.h"

/* Points as two arrays, which vector code can load directly. */
struct columns {
    double *x, *z;
};

/* A point scores cross² + overshoot², its squared distance times `scale`, so the loop never
 * divides. The overshoot is how far its dot product with `edge` falls outside [low, high]. */
struct chord {
    struct xz start, edge;
    double low, high, scale;
};

struct farthest {
    double score; /* -1 for an empty run */
    size_t index;
};

/* Over [begin, end). Of equal scores the earliest wins. */
struct farthest keel_internal_farthest(struct columns points, size_t begin, size_t end,
                                       const struct chord *chord);

/* Convex hulls of ever longer runs. Distance from a chord is convex, so a run's greatest is at a
 * corner of its hull. On zigzags and spirals, which split off one point at a time, this replaces a
 * scan of the whole span with a scan of a few corners. */
struct hull_tree;

/* NULL when out of memory. The tree borrows `points`. */
struct hull_tree *keel_internal_hull_tree_create(struct columns points, size_t count);
void keel_internal_hull_tree_destroy(struct hull_tree *tree);
struct farthest keel_internal_hull_tree_farthest(const struct hull_tree *tree, size_t begin,
                                                 size_t end, const struct chord *chord);

#endif
