#include "bundles.h"

enum { LEAF_STRANDS = 8, DEEPEST_SPLIT = 96 };

/* One of the four coordinates of a strand's ends, and a value of it. */
struct cut {
    int end;
    bool along_x;
    double at;
};

/* Sets the bundle's core and radius, and returns the cut across the middle of its widest extent. */
static struct cut enclose(struct bundle *bundle, const struct strand *strands) {
    struct cut cut = {0};
    double widest = 0;
    for (int end = 0; end < 2; end++) {
        struct xz low = strands[0].ends[end];
        struct xz high = low;
        for (size_t i = 1; i < bundle->count; i++) {
            const struct xz at = strands[i].ends[end];
            low = (struct xz){smaller(low.x, at.x), smaller(low.z, at.z)};
            high = (struct xz){larger(high.x, at.x), larger(high.z, at.z)};
        }
        const struct xz size = xz_sub(high, low);
        const struct xz middle = xz_mix(low, high, 0.5);
        bundle->core[end] = middle;
        bundle->radius = larger(bundle->radius, sqrt(xz_dot(size, size)) / 2);
        if (larger(size.x, size.z) > widest) {
            widest = larger(size.x, size.z);
            cut = (struct cut){end, size.x > size.z, size.x > size.z ? middle.x : middle.z};
        }
    }
    return cut;
}

/* Returns how many strands are below the cut, and puts them first. */
static size_t partition(struct strand *strands, size_t count, struct cut cut) {
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        const struct strand strand = strands[i];
        strands[i] = strands[below];
        strands[below] = strand;
        below += (cut.along_x ? strand.ends[cut.end].x : strand.ends[cut.end].z) < cut.at;
    }
    return below;
}

static bool add_bundle(struct bundles *bundles, size_t first, size_t count) {
    struct bundle *tree =
        keel_internal_reserve(bundles->tree, &bundles->capacity, bundles->count + 1, sizeof *tree);
    if (tree) {
        bundles->tree = tree;
        tree[bundles->count++] = (struct bundle){.first = first, .count = count};
    }
    return tree != NULL;
}

static bool split(struct bundles *bundles, size_t index, int depth) {
    struct bundle *bundle = &bundles->tree[index];
    const size_t first = bundle->first;
    const size_t count = bundle->count;
    const struct cut cut = enclose(bundle, bundles->strands + first);
    if (bundle->radius == 0) {
        bundle->count = 1; /* one stands for all */
    }
    const size_t below = bundle->count > LEAF_STRANDS && depth < DEEPEST_SPLIT
                             ? partition(bundles->strands + first, count, cut)
                             : 0;
    if (below == 0) {
        return true;
    }
    const size_t halves = bundle->halves = bundles->count;
    return add_bundle(bundles, first, below) && add_bundle(bundles, first + below, count - below) &&
           split(bundles, halves, depth + 1) && split(bundles, halves + 1, depth + 1);
}

bool keel_internal_bundle(struct bundles *bundles, size_t strand_count) {
    return add_bundle(bundles, 0, strand_count) && split(bundles, 0, 0);
}
