#include <keel/simplify.h>

#include "farthest.h"

#include <stdint.h>
#include <stdlib.h>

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
    const struct xz start = {s->points.x[first], s->points.z[first]};
    const struct xz edge = xz_sub((struct xz){s->points.x[last], s->points.z[last]}, start);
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
    const struct farthest best =
        s->tree && last - first >= SHORTEST_TREE_SPAN
            ? keel_internal_hull_tree_farthest(s->tree, first + 1, last, &chord)
            : keel_internal_farthest(s->points, first + 1, last, &chord);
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
            s->tree = keel_internal_hull_tree_create(s->points, s->count);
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
    keel_status status = check_options(options);
    if (status == KEEL_OK) {
        status = keel_internal_check_points(stroke, count);
    }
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
    keel_internal_hull_tree_destroy(s.tree);
    keel_internal_free(block);
    return status;
}
