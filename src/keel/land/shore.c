/* Land: its tree of boxes, and the points, segments and lines of fire that are asked about. */
#include "shore.h"

#include <stdlib.h>

enum { EDGES_PER_LEAF = 8 };

static struct shore join_shores(keel_land *land, struct shore first, struct shore second) {
    struct shore *halves = &land->shores[land->shore_count];
    land->shore_count += 2;
    halves[0] = first;
    halves[1] = second;
    return (struct shore){box_union(first.box, second.box), halves};
}

static struct shore shore_of_edges(keel_land *land, const struct xz *points, size_t count) {
    struct shore shore = {{points[0], points[0]}};
    if (count > EDGES_PER_LEAF) {
        const struct shore first = shore_of_edges(land, points, count / 2);
        shore =
            join_shores(land, first, shore_of_edges(land, points + count / 2, count - count / 2));
    }
    for (size_t i = 1; !shore.halves && i <= count; i++) {
        shore.box = box_with(shore.box, points[i]);
    }
    shore.points = points;
    shore.edge_count = count;
    return shore;
}

/* Ties go by the order given, so that every C library's qsort makes the same tree. */
static int shore_order(double lead, const struct shore *a, const struct shore *b) {
    return lead != 0 ? (lead > 0) - (lead < 0) : (a->points > b->points) - (a->points < b->points);
}

static int west_to_east(const void *first, const void *second) {
    const struct shore *a = first;
    const struct shore *b = second;
    return shore_order((a->box.low.x + a->box.high.x) - (b->box.low.x + b->box.high.x), a, b);
}

static int south_to_north(const void *first, const void *second) {
    const struct shore *a = first;
    const struct shore *b = second;
    return shore_order((a->box.low.z + a->box.high.z) - (b->box.low.z + b->box.high.z), a, b);
}

static struct shore shore_of_islands(keel_land *land, struct shore *islands, size_t count) {
    if (count == 1) {
        return islands[0];
    }
    struct box all = islands[0].box;
    for (size_t i = 1; i < count; i++) {
        all = box_union(all, islands[i].box);
    }
    const struct xz size = xz_sub(all.high, all.low);
    qsort(islands, count, sizeof *islands, size.x > size.z ? west_to_east : south_to_north);
    const struct shore first = shore_of_islands(land, islands, count / 2);
    return join_shores(land, first, shore_of_islands(land, islands + count / 2, count - count / 2));
}

static bool index_islands(keel_land *land, const keel_island *islands, size_t count,
                          size_t point_count) {
    struct shore *shores = keel_internal_zeroed(count, sizeof *shores);
    struct xz *points = land->points = keel_internal_zeroed(point_count, sizeof *points);
    if (shores && points) {
        land->shore_count = 1;
        for (size_t i = 0; i < count; i++) {
            const keel_island island = islands[i];
            for (size_t k = 0; k < island.count; k++) {
                points[k] = xz_of(island.points[k]);
                land->hash = mix_in(mix_in(land->hash, points[k].x + 0.0), points[k].z + 0.0);
            }
            land->hash = mix_in_bits(land->hash, island.count);
            points[island.count] = points[0];
            shores[i] = shore_of_edges(land, points, island.count);
            points += island.count + 1;
        }
        land->shores[0] = shore_of_islands(land, shores, count);
    }
    keel_internal_free(shores);
    return land->shore_count > 0;
}

keel_status keel_land_create(const keel_island *islands, size_t count, keel_land **land) {
    if (!land) {
        return KEEL_ERROR_ARGUMENT;
    }
    *land = NULL;
    size_t point_count = 0;
    for (size_t i = 0; i < count; i++) {
        const keel_status status =
            islands && islands[i].count >= 3
                ? keel_internal_check_points(islands[i].points, islands[i].count)
                : KEEL_ERROR_ARGUMENT;
        if (status != KEEL_OK) {
            return status;
        }
        point_count += islands[i].count + 1;
        if (point_count > SIZE_MAX / 2 / sizeof(struct shore)) {
            return KEEL_ERROR_NO_MEMORY;
        }
    }
    /* There is a leaf for every half a leaf's points at most, and a tree is twice its leaves. */
    const size_t shore_count = 2 * (point_count / (EDGES_PER_LEAF / 2));
    keel_land *made = keel_internal_zeroed(1, sizeof *made + shore_count * sizeof(struct shore));
    if (!made || (count > 0 && !index_islands(made, islands, count, point_count))) {
        keel_land_destroy(made);
        return KEEL_ERROR_NO_MEMORY;
    }
    *land = made;
    return KEEL_OK;
}

void keel_land_destroy(keel_land *land) {
    if (land) {
        keel_internal_free(land->points);
        keel_internal_free(land);
    }
}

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
    const double gaps[2] = {box_distance2(&shore->halves[0].box, point),
                            box_distance2(&shore->halves[1].box, point)};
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
    struct xz a, b;
    struct box box;
    double reach;
    double width; /* the reach, in the units of a cross product with b - a */
};

static struct capsule capsule_of(struct xz a, struct xz b, double reach) {
    return (struct capsule){a,
                            b,
                            {{smaller(a.x, b.x) - reach, smaller(a.z, b.z) - reach},
                             {larger(a.x, b.x) + reach, larger(a.z, b.z) + reach}},
                            reach,
                            reach * xz_length(xz_sub(b, a))};
}

static double capsule_offset(const struct capsule *capsule, struct xz point) {
    return xz_cross(xz_sub(capsule->b, capsule->a), xz_sub(point, capsule->a));
}

/* By the three axes that could part them: x, z, and square to the segment. */
static bool capsule_misses_box(const struct capsule *capsule, struct box box) {
    const struct xz low = box.low;
    const struct xz high = box.high;
    if (low.x > capsule->box.high.x || high.x < capsule->box.low.x || low.z > capsule->box.high.z ||
        high.z < capsule->box.low.z) {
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
    if (capsule_misses_box(capsule, box_with((struct box){c, c}, d))) {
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
    if (near->count >= enough || capsule_misses_box(capsule, shore->box)) {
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

bool keel_internal_shore_is_near(const struct shore *shore, struct xz a, struct xz b,
                                 double reach) {
    const struct capsule capsule = capsule_of(a, b, reach);
    struct near_edges near;
    near.count = 0;
    add_near_edges(&capsule, shore, 1, &near);
    return near.count > 0;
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
    if (point.z < shore->box.low.z || point.z >= shore->box.high.z || point.x > shore->box.high.x) {
        return 0;
    }
    if (point.x < shore->box.low.x) {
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
    if (box_distance2(&shore->box, point) > 0) {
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
    if (box_distance2(&shore->box, point) > 0) {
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

double keel_land_depth(const keel_land *land, vec3s point) {
    const struct shore *shore = whole_shore(land);
    const struct shore *island =
        shore && is_on_ground(point) ? keel_internal_island_at(shore, xz_of(point)) : NULL;
    return island ? sqrt(keel_internal_nearest_edge(island, xz_of(point), HUGE_VAL).distance2) : 0;
}

struct line_of_fire {
    struct capsule line;
    struct xz centres[2]; /* an island under either does not count */
    double enough;        /* the search may stop at a share no more than this */
};

/* The share of the way from a to b at which the line first touches an edge that it does touch. */
static double share_to_edge(const struct capsule *line, struct xz c, struct xz d) {
    const double across = xz_cross(xz_sub(line->b, line->a), xz_sub(d, c));
    return across != 0 ? clamped(xz_cross(xz_sub(c, line->a), xz_sub(d, c)) / across, 0, 1)
                       : smaller(xz_nearest_fraction(c, line->a, line->b),
                                 xz_nearest_fraction(d, line->a, line->b));
}

/* The same for any land that counts; infinite if there is none. */
static double share_to_land(const struct line_of_fire *fire, const struct shore *shore,
                            bool is_part_of_island) {
    const struct capsule *line = &fire->line;
    double share = HUGE_VAL;
    if (capsule_misses_box(line, shore->box)) {
        return share;
    }
    if (shore->points && !is_part_of_island) {
        share = keel_internal_island_at(shore, line->a) ? 0 : share_to_land(fire, shore, true);
        return share > 1 || keel_internal_island_at(shore, fire->centres[0]) ||
                       keel_internal_island_at(shore, fire->centres[1])
                   ? HUGE_VAL
                   : share;
    }
    for (size_t i = 0; shore->halves && i < 2 && share > fire->enough; i++) {
        share = smaller(share, share_to_land(fire, &shore->halves[i], is_part_of_island));
    }
    for (size_t i = 0; shore->points && !shore->halves && i < shore->edge_count; i++) {
        if (capsule_meets_edge(line, shore->points[i], shore->points[i + 1])) {
            share = smaller(share, share_to_edge(line, shore->points[i], shore->points[i + 1]));
        }
    }
    return share;
}

bool keel_internal_line_is_blocked(const keel_land *land, struct xz gun, struct xz aim,
                                   struct xz own_centre, struct xz target_centre) {
    const struct shore *shore = whole_shore(land);
    return shore &&
           share_to_land(
               &(struct line_of_fire){capsule_of(gun, aim, 0), {own_centre, target_centre}, 1},
               shore, false) <= 1;
}

bool keel_land_blocks(const keel_land *land, vec3s gun, vec3s aim) {
    return is_on_ground(gun) && is_on_ground(aim) &&
           keel_internal_line_is_blocked(land, xz_of(gun), xz_of(aim), xz_of(gun), xz_of(aim));
}

double keel_land_reach(const keel_land *land, vec3s centre, vec3s gun, vec3s aim) {
    if (!is_on_ground(centre) || !is_on_ground(gun) || !is_on_ground(aim)) {
        return NAN;
    }
    const struct line_of_fire fire = {
        capsule_of(xz_of(gun), xz_of(aim), 0), {xz_of(centre), xz_of(centre)}, 0};
    const double share = whole_shore(land) ? share_to_land(&fire, land->shores, false) : HUGE_VAL;
    return share > 1 ? HUGE_VAL : share * xz_length(xz_between(gun, aim));
}
