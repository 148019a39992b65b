/* Douglas-Peucker in order of distance. */
#include <keel/simplify.h>

#include "../core/avx2.h"
#include "../core/internal.h"

#include <stdlib.h>

/* Points as two arrays, which vector code can load directly. */
struct columns {
    double *x, *z;
};

static struct xz point_at(struct columns points, size_t i) {
    return (struct xz){points.x[i], points.z[i]};
}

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

static struct farthest scan(struct columns points, size_t begin, size_t end,
                            const struct chord *chord) {
    struct farthest best = {-1, begin};
    for (size_t i = begin; i < end; i++) {
        const struct xz offset = xz_sub(point_at(points, i), chord->start);
        const double cross = xz_cross(chord->edge, offset);
        const double along = xz_dot(chord->edge, offset);
        const double overshoot = along - clamped(along, chord->low, chord->high);
        const double score = cross * cross + overshoot * overshoot;
        if (score > best.score) {
            best = (struct farthest){score, i};
        }
    }
    return best;
}

#ifdef KEEL_AVX2
/* Needs four points or more. The last step overlaps the one before, which changes no maximum. */
KEEL_AVX2 static struct farthest scan_avx2(struct columns points, size_t begin, size_t end,
                                           const struct chord *chord) {
    const __m256d start_x = _mm256_set1_pd(chord->start.x);
    const __m256d start_z = _mm256_set1_pd(chord->start.z);
    const __m256d edge_x = _mm256_set1_pd(chord->edge.x);
    const __m256d edge_z = _mm256_set1_pd(chord->edge.z);
    const __m256d low = _mm256_set1_pd(chord->low);
    const __m256d high = _mm256_set1_pd(chord->high);
    const __m256d last = _mm256_set1_pd((double)(end - 4)) + _mm256_setr_pd(0, 1, 2, 3);
    __m256d index = _mm256_set1_pd((double)begin) + _mm256_setr_pd(0, 1, 2, 3);
    __m256d best = _mm256_set1_pd(-1);
    __m256d best_index = index;
    for (size_t next = begin; next < end; next += 4) {
        const size_t i = next < end - 4 ? next : end - 4;
        const __m256d x = _mm256_loadu_pd(points.x + i) - start_x;
        const __m256d z = _mm256_loadu_pd(points.z + i) - start_z;
        const __m256d cross = edge_x * z - edge_z * x;
        const __m256d along = edge_x * x + edge_z * z;
        const __m256d overshoot = along - _mm256_min_pd(_mm256_max_pd(along, low), high);
        const __m256d score = cross * cross + overshoot * overshoot;
        best_index = _mm256_blendv_pd(best_index, _mm256_min_pd(index, last),
                                      _mm256_cmp_pd(score, best, _CMP_GT_OQ));
        best = _mm256_max_pd(best, score);
        index += _mm256_set1_pd(4);
    }
    __m256d top = _mm256_max_pd(best, _mm256_permute2f128_pd(best, best, 1));
    top = _mm256_max_pd(top, _mm256_permute_pd(top, 5));
    __m256d first = _mm256_blendv_pd(index, best_index, _mm256_cmp_pd(best, top, _CMP_EQ_OQ));
    first = _mm256_min_pd(first, _mm256_permute2f128_pd(first, first, 1));
    first = _mm256_min_pd(first, _mm256_permute_pd(first, 5));
    return (struct farthest){top[0], (size_t)(long long)first[0]};
}
#endif

/* Over [begin, end). Of equal scores the earliest wins. */
static struct farthest farthest_of(struct columns points, size_t begin, size_t end,
                                   const struct chord *chord) {
#ifdef KEEL_AVX2
    if (begin + 4 <= end && KEEL_HAS_AVX2()) {
        return scan_avx2(points, begin, end, chord);
    }
#endif
    return scan(points, begin, end, chord);
}

/* Convex hulls of ever longer runs. Distance from a chord is convex, so a run's greatest is at a
 * corner of its hull. On zigzags and spirals, which split off one point at a time, this replaces a
 * scan of the whole span with a scan of a few corners. */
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

static void hull_tree_destroy(struct hull_tree *tree) {
    for (size_t node = 1; tree && node < 2 * tree->leaves; node++) {
        keel_internal_free(tree->nodes[node].corners.x);
    }
    keel_internal_free(tree);
}

/* NULL when out of memory. The tree borrows `points`. */
static struct hull_tree *hull_tree_create(struct columns points, size_t count) {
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
        hull_tree_destroy(tree);
        return NULL;
    }
    return tree;
}

static double node_score(const struct hull_tree *tree, size_t node, const struct chord *chord) {
    const struct hull *hull = &tree->nodes[node];
    return farthest_of(hull->corners, 0, hull->count, chord).score;
}

/* A hull gives the score but not the earliest point that has it, so walk down to a leaf. */
static struct farthest farthest_in_node(const struct hull_tree *tree, size_t node,
                                        const struct chord *chord) {
    while (node < tree->leaves) {
        node *= 2;
        node += node_score(tree, node + 1, chord) > node_score(tree, node, chord);
    }
    const size_t begin = (node - tree->leaves) * LEAF_POINTS;
    return farthest_of(tree->points, begin, leaf_end(tree, begin), chord);
}

static struct farthest hull_tree_farthest(const struct hull_tree *tree, size_t begin, size_t end,
                                          const struct chord *chord) {
    size_t leaf = (begin + LEAF_POINTS - 1) / LEAF_POINTS;
    const size_t end_leaf = end / LEAF_POINTS;
    if (leaf >= end_leaf) {
        return farthest_of(tree->points, begin, end, chord);
    }
    struct farthest best = farthest_of(tree->points, begin, leaf * LEAF_POINTS, chord);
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
    const struct farthest tail = farthest_of(tree->points, end_leaf * LEAF_POINTS, end, chord);
    if (tail.score > best.score) {
        return tail;
    }
    return best_node ? farthest_in_node(tree, best_node, chord) : best;
}

/* A hull tree costs about as much to build as this many scans of the whole stroke. */
enum { SCANS_BEFORE_TREE = 96, SHORTEST_TREE_SPAN = 512 };

/* Kept points in the order chosen, and linked in stroke order. The two ends come first. */
struct kept {
    size_t index, next, chord_first, chord_last;
};

/* The stretch from kept point `from` to the next one, and its farthest point. */
struct span {
    double distance2;
    size_t farthest, from;
};

struct simplifier {
    struct columns points;
    size_t count, scanned;
    keel_simplify_options options;
    struct hull_tree *tree;
    struct kept *kept;
    size_t kept_count;
    struct span *heap;
    size_t heap_count;
};

keel_simplify_options keel_simplify_default(void) {
    return (keel_simplify_options){.max_waypoints = 3, .metric = KEEL_METRIC_SEGMENT};
}

keel_nearest keel_nearest_on_chord(vec3s point, vec3s a, vec3s b, keel_metric metric) {
    return metric == KEEL_METRIC_LINE ? keel_nearest_on_line(point, a, b)
                                      : keel_nearest_on_segment(point, a, b);
}

static bool outranks(struct span a, struct span b) {
    return a.distance2 > b.distance2 || (a.distance2 == b.distance2 && a.farthest < b.farthest);
}

static void heap_push(struct simplifier *s, struct span span) {
    size_t at = s->heap_count++;
    for (; at > 0 && outranks(span, s->heap[(at - 1) / 2]); at = (at - 1) / 2) {
        s->heap[at] = s->heap[(at - 1) / 2];
    }
    s->heap[at] = span;
}

static struct span heap_pop(struct simplifier *s) {
    const struct span top = s->heap[0];
    const struct span last = s->heap[--s->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < s->heap_count; child = 2 * at + 1) {
        child += child + 1 < s->heap_count && outranks(s->heap[child + 1], s->heap[child]);
        if (!outranks(s->heap[child], last)) {
            break;
        }
        s->heap[at] = s->heap[child];
        at = child;
    }
    s->heap[at] = last;
    return top;
}

static struct chord chord_between(const struct simplifier *s, size_t first, size_t last) {
    const struct xz start = point_at(s->points, first);
    const struct xz edge = xz_sub(point_at(s->points, last), start);
    const double length2 = xz_dot(edge, edge);
    if (length2 == 0) {
        /* Any unit edge with no room along it scores the distance to the point. */
        return (struct chord){start, {1, 0}, 0, 0, 1};
    }
    if (s->options.metric == KEEL_METRIC_LINE) {
        return (struct chord){start, edge, -HUGE_VAL, HUGE_VAL, length2};
    }
    return (struct chord){start, edge, 0, length2, length2};
}

static void consider_span(struct simplifier *s, size_t from) {
    const size_t first = s->kept[from].index;
    const size_t last = s->kept[s->kept[from].next].index;
    if (last - first < 2 || s->kept_count == s->options.max_waypoints) {
        return;
    }
    const struct chord chord = chord_between(s, first, last);
    const struct farthest best = s->tree && last - first >= SHORTEST_TREE_SPAN
                                     ? hull_tree_farthest(s->tree, first + 1, last, &chord)
                                     : farthest_of(s->points, first + 1, last, &chord);
    s->scanned += last - first;
    const double distance2 = best.score / chord.scale;
    if (sqrt(distance2) > s->options.tolerance) {
        heap_push(s, (struct span){distance2, best.index, from});
    }
}

static keel_status choose_points(struct simplifier *s) {
    s->kept[0] = (struct kept){0, 1, 0, 0};
    s->kept_count = 1;
    if (s->count > 1) {
        s->kept[s->kept_count++] = (struct kept){s->count - 1, 0, s->count - 1, s->count - 1};
        consider_span(s, 0);
    }
    while (s->heap_count > 0 && s->kept_count < s->options.max_waypoints) {
        if (!s->tree && s->scanned / SCANS_BEFORE_TREE > s->count + SHORTEST_TREE_SPAN) {
            s->tree = hull_tree_create(s->points, s->count);
            if (!s->tree) {
                return KEEL_ERROR_NO_MEMORY;
            }
        }
        const struct span span = heap_pop(s);
        struct kept *before = &s->kept[span.from];
        const size_t added = s->kept_count++;
        s->kept[added] =
            (struct kept){span.farthest, before->next, before->index, s->kept[before->next].index};
        before->next = added;
        consider_span(s, span.from);
        consider_span(s, added);
    }
    return KEEL_OK;
}

static void write_results(const struct simplifier *s, const vec3s *stroke, vec3s *waypoints,
                          keel_pick *picks) {
    for (size_t i = 0, at = 0; i < s->kept_count; i++, at = s->kept[at].next) {
        const struct kept *kept = &s->kept[at];
        if (waypoints) {
            waypoints[i] = stroke[kept->index];
        }
        if (picks) {
            picks[i] =
                (keel_pick){kept->index, at < 2 ? 0 : at - 1, kept->chord_first, kept->chord_last,
                            keel_nearest_on_chord(stroke[kept->index], stroke[kept->chord_first],
                                                  stroke[kept->chord_last], s->options.metric)};
        }
    }
}

static keel_status check_options(keel_simplify_options options) {
    if (!isfinite(options.tolerance)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    const bool known = options.metric == KEEL_METRIC_SEGMENT || options.metric == KEEL_METRIC_LINE;
    return known && options.max_waypoints >= 2 && options.tolerance >= 0 ? KEEL_OK
                                                                         : KEEL_ERROR_ARGUMENT;
}

keel_status keel_simplify(const vec3s *stroke, size_t count, keel_simplify_options options,
                          vec3s *waypoints, keel_pick *picks, size_t *waypoint_count) {
    if (!waypoint_count) {
        return KEEL_ERROR_ARGUMENT;
    }
    *waypoint_count = 0;
    keel_status status =
        first_error(check_options(options), keel_internal_check_points(stroke, count));
    if (status != KEEL_OK || count == 0) {
        return status;
    }

    const size_t most = count < options.max_waypoints ? count : options.max_waypoints;
    const size_t kept_size = sizeof(struct kept) + sizeof(struct span);
    double *block = count <= SIZE_MAX / (2 * sizeof(double) + kept_size)
                        ? keel_internal_allocate(2 * count * sizeof(double) + most * kept_size)
                        : NULL;
    if (!block) {
        return KEEL_ERROR_NO_MEMORY;
    }
    struct simplifier s = {.points = {block, block + count}, .count = count, .options = options};
    s.heap = (struct span *)(block + 2 * count);
    s.kept = (struct kept *)(s.heap + most);
    for (size_t i = 0; i < count; i++) {
        s.points.x[i] = stroke[i].x;
        s.points.z[i] = stroke[i].z;
    }
    status = choose_points(&s);
    if (status == KEEL_OK) {
        write_results(&s, stroke, waypoints, picks);
        *waypoint_count = s.kept_count;
    }
    hull_tree_destroy(s.tree);
    keel_internal_free(block);
    return status;
}
