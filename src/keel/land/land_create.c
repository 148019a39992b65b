/* Making and releasing land. */
#include "shore.h"

#include <stdint.h>
#include <stdlib.h>

enum { EDGES_PER_LEAF = 8 };

static void take_in(struct shore *shore, struct xz point) {
    shore->low = (struct xz){smaller(shore->low.x, point.x), smaller(shore->low.z, point.z)};
    shore->high = (struct xz){larger(shore->high.x, point.x), larger(shore->high.z, point.z)};
}

static struct shore shore_around(const struct shore *parts, size_t count) {
    struct shore all = {parts[0].low, parts[0].high};
    for (size_t i = 1; i < count; i++) {
        take_in(&all, parts[i].low);
        take_in(&all, parts[i].high);
    }
    return all;
}

static struct shore join_shores(keel_land *land, struct shore first, struct shore second) {
    struct shore *halves = &land->shores[land->shore_count];
    land->shore_count += 2;
    halves[0] = first;
    halves[1] = second;
    struct shore both = shore_around(halves, 2);
    both.halves = halves;
    return both;
}

static struct shore shore_of_edges(keel_land *land, const struct xz *points, size_t count) {
    struct shore shore = {points[0], points[0]};
    if (count > EDGES_PER_LEAF) {
        const struct shore first = shore_of_edges(land, points, count / 2);
        shore =
            join_shores(land, first, shore_of_edges(land, points + count / 2, count - count / 2));
    }
    for (size_t i = 1; !shore.halves && i <= count; i++) {
        take_in(&shore, points[i]);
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
    return shore_order((a->low.x + a->high.x) - (b->low.x + b->high.x), a, b);
}

static int south_to_north(const void *first, const void *second) {
    const struct shore *a = first;
    const struct shore *b = second;
    return shore_order((a->low.z + a->high.z) - (b->low.z + b->high.z), a, b);
}

static struct shore shore_of_islands(keel_land *land, struct shore *islands, size_t count) {
    if (count == 1) {
        return islands[0];
    }
    const struct shore all = shore_around(islands, count);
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
