/* A polyline on the ground that can find its point nearest to another, and its widest gap. */
#ifndef KEEL_POLYLINE_H
#define KEEL_POLYLINE_H

#include <keel/deviation.h>

#include "../core/plane.h"

/* A line's segments, grouped by where their two ends are. A line that goes over the same water
 * again and again defeats boxes round its stretches, which all overlap. Here each pass along one
 * side falls into one bundle, which is dealt with as a single, slightly thick, segment. */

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
    struct bundle *items;
    size_t count, capacity;
    bool has_failed;
};

struct vertex {
    struct xz at;
    double along; /* length up to here */
    bool jumps;   /* the way to the next vertex is no part of the line */
};

/* Starts zeroed. Add two vertices or more, index it, and release it with _free. */
struct polyline {
    struct vertex *vertices;
    size_t count, capacity;
    struct box *boxes; /* box 1 holds everything; box n holds boxes 2n and 2n + 1 */
    size_t leaves;
    size_t effort; /* boxes and segments searched so far */

    /* Once it is bundled. `hints` holds the last answer in each cell of a grid over box 1. */
    struct bundles bundles;
    size_t *hints;
};

struct contact {
    struct xz foot;
    double distance2;
    size_t segment;
};

/* These three return false when out of memory. */
bool keel_internal_polyline_add(struct polyline *line, struct xz point);
bool keel_internal_polyline_index(struct polyline *line);
bool keel_internal_polyline_bundle(struct polyline *line);
void keel_internal_polyline_free(struct polyline *line);

static inline struct xz segment_end(const struct polyline *line, size_t segment) {
    return line->vertices[segment + !line->vertices[segment].jumps].at;
}

static inline struct contact polyline_contact(const struct polyline *line, size_t segment,
                                              struct xz point) {
    const struct xz foot =
        xz_nearest(point, line->vertices[segment].at, segment_end(line, segment));
    return (struct contact){foot, xz_distance2(point, foot), segment};
}

/* Looks near segment `hint` first. A result farther than `enough` is the true nearest; a closer one
 * may be merely close. */
struct contact keel_internal_polyline_nearest(struct polyline *line, struct xz point, size_t hint,
                                              double enough);

double keel_internal_ground_length(const vec3s *stroke, size_t first, size_t last);

/* For one point or more. False when out of memory. Either way, release `drawn` as a polyline. */
bool keel_internal_trace_stroke(struct polyline *drawn, const vec3s *stroke, size_t count);

/* For one curve or more. It gives up at the first gap wider than `ceiling`, and returns that. */
keel_status keel_internal_hausdorff(struct polyline *drawn, const keel_cubic *curves,
                                    size_t curve_count, double ceiling, keel_deviation *deviation);

/* Whether a rough measure is enough to show that the first curves deviate less than the second. */
keel_status keel_internal_is_far_closer(struct polyline *drawn, const keel_cubic *curves,
                                        const keel_cubic *others, size_t count, bool *is_closer);

#endif
