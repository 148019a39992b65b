#include "farthest.h"

#include <stdlib.h>

enum { LEAF_POINTS = 64 };

/* Corners are kept in order of x, then z, so that a parent is a merge of its children. */
struct hull {
    struct columns corners;
    size_t count;
};

/* Node 1 is the root, node n has children 2n and 2n + 1, and the leaves begin at `leaves`. */
struct hull_tree {
    struct columns points;
    size_t count, leaves;
    struct hull nodes[];
};

struct workspace {
    struct xz *sorted;
    size_t *stack;
    bool *is_corner;
};

static struct xz point_at(struct columns points, size_t i) {
    return (struct xz){points.x[i], points.z[i]};
}

static bool precedes(struct xz a, struct xz b) {
    return a.x < b.x || (a.x == b.x && a.z < b.z);
}

static int compare_points(const void *a, const void *b) {
    const struct xz *first = a;
    const struct xz *second = b;
    return precedes(*second, *first) - precedes(*first, *second);
}

static size_t leaf_end(const struct hull_tree *tree, size_t begin) {
    return begin + LEAF_POINTS < tree->count ? begin + LEAF_POINTS : tree->count;
}

static size_t sort_leaf(const struct hull_tree *tree, size_t node, struct xz *sorted) {
    const size_t begin = (node - tree->leaves) * LEAF_POINTS;
    size_t count = 0;
    for (size_t i = begin; i < leaf_end(tree, begin); i++) {
        sorted[count++] = point_at(tree->points, i);
    }
    qsort(sorted, count, sizeof *sorted, compare_points);
    return count;
}

static size_t merge(const struct hull *a, const struct hull *b, struct xz *sorted) {
    size_t i = 0;
    size_t j = 0;
    while (i < a->count || j < b->count) {
        const bool from_a = j == b->count || (i < a->count && precedes(point_at(a->corners, i),
                                                                       point_at(b->corners, j)));
        sorted[i + j] = from_a ? point_at(a->corners, i) : point_at(b->corners, j);
        i += from_a;
        j += !from_a;
    }
    return i + j;
}

/* Andrew's monotone chain, for the half that turns the way of `turn`. Returns the corners added. */
static size_t mark_half(const struct workspace *work, size_t count, double turn) {
    size_t height = 0;
    for (size_t i = 0; i < count; i++) {
        while (height >= 2) {
            const struct xz base = work->sorted[work->stack[height - 2]];
            const struct xz top = work->sorted[work->stack[height - 1]];
            if (turn * xz_cross(xz_sub(top, base), xz_sub(work->sorted[i], base)) > 0) {
                break;
            }
            height--;
        }
        work->stack[height++] = i;
    }
    size_t added = 0;
    for (size_t i = 0; i < height; i++) {
        added += !work->is_corner[work->stack[i]];
        work->is_corner[work->stack[i]] = true;
    }
    return added;
}

static bool build_node(struct hull_tree *tree, size_t node, const struct workspace *work) {
    const size_t count = node >= tree->leaves ? sort_leaf(tree, node, work->sorted)
                                              : merge(&tree->nodes[2 * node],
                                                      &tree->nodes[2 * node + 1], work->sorted);
    const size_t corners = mark_half(work, count, 1) + mark_half(work, count, -1);
    if (corners == 0) {
        return true;
    }
    struct hull *hull = &tree->nodes[node];
    hull->corners.x = keel_internal_allocate(2 * corners * sizeof(double));
    if (!hull->corners.x) {
        return false;
    }
    hull->corners.z = hull->corners.x + corners;
    for (size_t i = 0; i < count; i++) {
        if (work->is_corner[i]) {
            work->is_corner[i] = false;
            hull->corners.x[hull->count] = work->sorted[i].x;
            hull->corners.z[hull->count++] = work->sorted[i].z;
        }
    }
    return true;
}

struct hull_tree *keel_internal_hull_tree_create(struct columns points, size_t count) {
    size_t leaves = 1;
    while (leaves * LEAF_POINTS < count) {
        leaves *= 2;
    }
    struct hull_tree *tree =
        keel_internal_zeroed(1, sizeof *tree + 2 * leaves * sizeof tree->nodes[0]);
    if (!tree) {
        return NULL;
    }
    tree->points = points;
    tree->count = count;
    tree->leaves = leaves;
    const struct workspace work = {keel_internal_zeroed(count, sizeof(struct xz)),
                                   keel_internal_zeroed(count, sizeof(size_t)),
                                   keel_internal_zeroed(count, sizeof(bool))};
    bool built = work.sorted && work.stack && work.is_corner;
    for (size_t node = 2 * leaves - 1; built && node >= 1; node--) {
        built = build_node(tree, node, &work);
    }
    keel_internal_free(work.sorted);
    keel_internal_free(work.stack);
    keel_internal_free(work.is_corner);
    if (!built) {
        keel_internal_hull_tree_destroy(tree);
        return NULL;
    }
    return tree;
}

void keel_internal_hull_tree_destroy(struct hull_tree *tree) {
    for (size_t node = 1; tree && node < 2 * tree->leaves; node++) {
        keel_internal_free(tree->nodes[node].corners.x);
    }
    keel_internal_free(tree);
}

static double node_score(const struct hull_tree *tree, size_t node, const struct chord *chord) {
    const struct hull *hull = &tree->nodes[node];
    return keel_internal_farthest(hull->corners, 0, hull->count, chord).score;
}

/* A hull gives the score but not the earliest point that has it, so walk down to a leaf. */
static struct farthest farthest_in_node(const struct hull_tree *tree, size_t node,
                                        const struct chord *chord) {
    while (node < tree->leaves) {
        node *= 2;
        node += node_score(tree, node + 1, chord) > node_score(tree, node, chord);
    }
    const size_t begin = (node - tree->leaves) * LEAF_POINTS;
    return keel_internal_farthest(tree->points, begin, leaf_end(tree, begin), chord);
}

struct farthest keel_internal_hull_tree_farthest(const struct hull_tree *tree, size_t begin,
                                                 size_t end, const struct chord *chord) {
    size_t leaf = (begin + LEAF_POINTS - 1) / LEAF_POINTS;
    const size_t end_leaf = end / LEAF_POINTS;
    if (leaf >= end_leaf) {
        return keel_internal_farthest(tree->points, begin, end, chord);
    }
    struct farthest best = keel_internal_farthest(tree->points, begin, leaf * LEAF_POINTS, chord);
    size_t best_node = 0;
    while (leaf < end_leaf) {
        size_t node = tree->leaves + leaf;
        size_t width = 1;
        while (node % 2 == 0 && leaf + 2 * width <= end_leaf) {
            node /= 2;
            width *= 2;
        }
        const double score = node_score(tree, node, chord);
        if (score > best.score) {
            best.score = score;
            best_node = node;
        }
        leaf += width;
    }
    const struct farthest tail =
        keel_internal_farthest(tree->points, end_leaf * LEAF_POINTS, end, chord);
    if (tail.score > best.score) {
        return tail;
    }
    return best_node ? farthest_in_node(tree, best_node, chord) : best;
}
