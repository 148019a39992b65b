/* Every island's outline in one tree of boxes, and what can be asked of any part of it. */
#ifndef KEEL_SHORE_H
#define KEEL_SHORE_H

#include <keel/land.h>

#include "../core/plane.h"

/* Several islands, one island, or a run of one island's edges. */
struct shore {
    struct box box;
    const struct shore *halves; /* two, or NULL */
    const struct xz *points;    /* edge_count + 1 of them; NULL for several islands */
    size_t edge_count;
};

struct keel_land {
    uint64_t hash; /* of the outlines; saves hold it, so it may never change */
    struct xz *points;
    size_t shore_count;
    struct shore shores[]; /* the first holds all the others */
};

static inline uint64_t land_hash(const keel_land *land) {
    return land ? land->hash : 0;
}

/* NULL for open sea. */
static inline const struct shore *whole_shore(const keel_land *land) {
    return land && land->shore_count > 0 ? land->shores : NULL;
}

struct shore_edge {
    const struct xz *ends; /* two; NULL if there is no edge */
    const struct shore *island;
    double distance2;
};

/* The nearest edge, of those nearer than `limit`. */
struct shore_edge keel_internal_nearest_edge(const struct shore *shore, struct xz point,
                                             double limit);

/* Whether an edge touches the segment from a to b, or is nearer to it than `reach`. */
bool keel_internal_shore_is_near(const struct shore *shore, struct xz a, struct xz b, double reach);

/* An island that the point is on, or NULL. `shore` is one island or several. */
const struct shore *keel_internal_island_at(const struct shore *shore, struct xz point);

/* How many times an island's outline winds round the point, either way; 0 if none does. */
size_t keel_internal_winding_at(const struct shore *shore, struct xz point);

enum { MAX_NEAR_EDGES = 64 };

struct near_edges {
    size_t count; /* if this is more than fit, only the first are listed */
    const struct xz *ends[MAX_NEAR_EDGES];
};

/* The edges that keel_internal_shore_is_near means: of those `among`, or else of the whole shore.
 * Once the list has overflowed, it may stop counting at `enough`. */
void keel_internal_find_near_edges(const struct shore *shore, const struct near_edges *among,
                                   struct xz a, struct xz b, double reach, size_t enough,
                                   struct near_edges *near);

/* Whether the line from a gun to its aim point touches land. Only an island on which the centre of
 * the firing unit or of its target stands does not count. All four points are finite. */
bool keel_internal_line_is_blocked(const keel_land *land, struct xz gun, struct xz aim,
                                   struct xz own_centre, struct xz target_centre);

typedef void aground_taker(void *taker, keel_stretch stretch);

/* Hands over keel_land_aground's stretches, one by one. With no `take` it stops at the first, and
 * returns where that begins: infinite if there is none. */
double keel_internal_find_aground(const struct shore *shore, const keel_route *route,
                                  double clearance, aground_taker *take, void *taker);

/* The clearance that is applied at a distance along the route: at least the route's own error. */
double keel_internal_clearance_at(const keel_route *route, double distance, double clearance);

#endif
