#include "shore.h"

static void find_nearer_edge(const struct shore *shore, const struct shore *island, struct xz point,
                             struct shore_edge *best) {
    island = !island && shore->edge_count > 0 ? shore : island;
    if (!shore->halves) {
        for (size_t i = 0; i < shore->edge_count; i++) {
            const struct xz *ends = shore->points + i;
            const double distance2 = xz_segment_distance2(point, ends[0], ends[1]);
            if (distance2 < best->distance2) {
                *best = (struct shore_edge){ends, island, distance2};
            }
        }
        return;
    }
    const double gaps[2] = {shore_box_distance2(&shore->halves[0], point),
                            shore_box_distance2(&shore->halves[1], point)};
    for (size_t turn = 0; turn < 2; turn++) {
        const size_t half = turn ^ (gaps[1] < gaps[0]);
        if (gaps[half] < best->distance2) {
            find_nearer_edge(&shore->halves[half], island, point, best);
        }
    }
}

struct shore_edge keel_internal_nearest_edge(const struct shore *shore, struct xz point,
                                             double limit) {
    struct shore_edge best = {.distance2 = limit * limit};
    find_nearer_edge(shore, NULL, point, &best);
    return best;
}

/* A segment widened by `reach`. */
struct capsule {
    struct xz a, b, low, high;
    double reach;
    double width; /* the reach, in the units of a cross product with b - a */
};

static struct capsule capsule_of(struct xz a, struct xz b, double reach) {
    return (struct capsule){a,
                            b,
                            {smaller(a.x, b.x) - reach, smaller(a.z, b.z) - reach},
                            {larger(a.x, b.x) + reach, larger(a.z, b.z) + reach},
                            reach,
                            reach * xz_length(xz_sub(b, a))};
}

static double capsule_offset(const struct capsule *capsule, struct xz point) {
    return xz_cross(xz_sub(capsule->b, capsule->a), xz_sub(point, capsule->a));
}

/* By the three axes that could part them: x, z, and square to the segment. */
static bool capsule_misses_box(const struct capsule *capsule, struct xz low, struct xz high) {
    if (low.x > capsule->high.x || high.x < capsule->low.x || low.z > capsule->high.z ||
        high.z < capsule->low.z) {
        return true;
    }
    const bool east = capsule->b.x > capsule->a.x;
    const bool north = capsule->b.z > capsule->a.z;
    const struct xz leftmost = {north ? low.x : high.x, east ? high.z : low.z};
    const struct xz rightmost = {north ? high.x : low.x, east ? low.z : high.z};
    return capsule_offset(capsule, leftmost) < -capsule->width ||
           capsule_offset(capsule, rightmost) > capsule->width;
}

static bool straddles(double first, double second) {
    return smaller(first, second) <= 0 && larger(first, second) >= 0;
}

/* Two segments that don't meet are nearest at an end of one of them. */
static bool capsule_meets_edge(const struct capsule *capsule, struct xz c, struct xz d) {
    if (capsule_misses_box(capsule, (struct xz){smaller(c.x, d.x), smaller(c.z, d.z)},
                           (struct xz){larger(c.x, d.x), larger(c.z, d.z)})) {
        return false;
    }
    const struct xz a = capsule->a;
    const struct xz b = capsule->b;
    const double offsets[] = {capsule_offset(capsule, c), capsule_offset(capsule, d)};
    const double sides[] = {xz_cross(xz_sub(d, c), xz_sub(a, c)),
                            xz_cross(xz_sub(d, c), xz_sub(b, c))};
    /* On one line, they meet if their boxes do, and these are wider by the reach. */
    const bool on_one_line = offsets[0] == offsets[1] && sides[0] == sides[1];
    if (straddles(offsets[0], offsets[1]) && straddles(sides[0], sides[1]) &&
        (capsule->reach == 0 || !on_one_line)) {
        return true;
    }
    const double reach2 = capsule->reach * capsule->reach;
    return reach2 > 0 &&
           (xz_segment_distance2(a, c, d) < reach2 || xz_segment_distance2(b, c, d) < reach2 ||
            xz_segment_distance2(c, a, b) < reach2 || xz_segment_distance2(d, a, b) < reach2);
}

static void try_near_edge(const struct capsule *capsule, const struct xz *ends,
                          struct near_edges *near) {
    if (capsule_meets_edge(capsule, ends[0], ends[1]) && near->count++ < MAX_NEAR_EDGES) {
        near->ends[near->count - 1] = ends;
    }
}

static void add_near_edges(const struct capsule *capsule, const struct shore *shore, size_t enough,
                           struct near_edges *near) {
    if (near->count >= enough || capsule_misses_box(capsule, shore->low, shore->high)) {
        return;
    }
    if (shore->halves) {
        add_near_edges(capsule, &shore->halves[0], enough, near);
        add_near_edges(capsule, &shore->halves[1], enough, near);
        return;
    }
    for (size_t i = 0; i < shore->edge_count && near->count < enough; i++) {
        try_near_edge(capsule, shore->points + i, near);
    }
}

static bool capsule_meets_shore(const struct capsule *capsule, const struct shore *shore) {
    struct near_edges near;
    near.count = 0;
    add_near_edges(capsule, shore, 1, &near);
    return near.count > 0;
}

bool keel_internal_shore_is_near(const struct shore *shore, struct xz a, struct xz b,
                                 double reach) {
    const struct capsule capsule = capsule_of(a, b, reach);
    return capsule_meets_shore(&capsule, shore);
}

void keel_internal_find_near_edges(const struct shore *shore, const struct near_edges *among,
                                   struct xz a, struct xz b, double reach, size_t enough,
                                   struct near_edges *near) {
    const struct capsule capsule = capsule_of(a, b, reach);
    near->count = 0;
    if (!among) {
        add_near_edges(&capsule, shore, enough > MAX_NEAR_EDGES ? enough : MAX_NEAR_EDGES + 1,
                       near);
    }
    for (size_t i = 0; among && i < among->count; i++) {
        try_near_edge(&capsule, among->ends[i], near);
    }
}

/* How many more times the edges cross the ray east from the point going north than going south. A
 * run of edges that is wholly east of the point has that from its two ends alone. */
static ptrdiff_t shore_winding(const struct shore *shore, struct xz point) {
    const struct xz *points = shore->points;
    if (point.z < shore->low.z || point.z >= shore->high.z || point.x > shore->high.x) {
        return 0;
    }
    if (point.x < shore->low.x) {
        return (points[shore->edge_count].z > point.z) - (points[0].z > point.z);
    }
    if (shore->halves) {
        return shore_winding(&shore->halves[0], point) + shore_winding(&shore->halves[1], point);
    }
    ptrdiff_t winding = 0;
    for (size_t i = 0; i < shore->edge_count; i++) {
        const int north = (points[i + 1].z > point.z) - (points[i].z > point.z);
        const double left = xz_cross(xz_sub(points[i + 1], points[i]), xz_sub(point, points[i]));
        winding += north * left > 0 ? north : 0;
    }
    return winding;
}

const struct shore *keel_internal_island_at(const struct shore *shore, struct xz point) {
    if (shore_box_distance2(shore, point) > 0) {
        return NULL;
    }
    if (shore->points) {
        return shore_winding(shore, point) != 0 ||
                       keel_internal_shore_is_near(shore, point, point, 0)
                   ? shore
                   : NULL;
    }
    const struct shore *island = keel_internal_island_at(&shore->halves[0], point);
    return island ? island : keel_internal_island_at(&shore->halves[1], point);
}

size_t keel_internal_winding_at(const struct shore *shore, struct xz point) {
    if (shore_box_distance2(shore, point) > 0) {
        return 0;
    }
    if (shore->points) {
        const ptrdiff_t winding = shore_winding(shore, point);
        return (size_t)(winding < 0 ? -winding : winding);
    }
    const size_t winding = keel_internal_winding_at(&shore->halves[0], point);
    return winding > 0 ? winding : keel_internal_winding_at(&shore->halves[1], point);
}

static bool is_on_ground(vec3s point) {
    return isfinite(point.x) && isfinite(point.z);
}

double keel_land_distance(const keel_land *land, vec3s point) {
    const struct shore *shore = whole_shore(land);
    if (!is_on_ground(point)) {
        return NAN;
    }
    if (!shore) {
        return HUGE_VAL;
    }
    return keel_internal_island_at(shore, xz_of(point))
               ? 0
               : sqrt(keel_internal_nearest_edge(shore, xz_of(point), HUGE_VAL).distance2);
}

/* With neither end on an island, the line touches it only if it touches its outline. */
static bool shore_blocks(const struct shore *shore, const struct capsule *line) {
    if (shore->points) {
        return capsule_meets_shore(line, shore) && !keel_internal_island_at(shore, line->a) &&
               !keel_internal_island_at(shore, line->b);
    }
    return !capsule_misses_box(line, shore->low, shore->high) &&
           (shore_blocks(&shore->halves[0], line) || shore_blocks(&shore->halves[1], line));
}

bool keel_land_blocks(const keel_land *land, vec3s gun, vec3s aim) {
    const struct shore *shore = whole_shore(land);
    if (!shore || !is_on_ground(gun) || !is_on_ground(aim)) {
        return false;
    }
    const struct capsule line = capsule_of(xz_of(gun), xz_of(aim), 0);
    return shore_blocks(shore, &line);
}
