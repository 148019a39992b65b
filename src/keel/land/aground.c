/* Each piece of a route's table is a cubic, so it lies within b of its chord, where b is the
 * distance of the farther inner control point. For a clearance c, then, a part of a piece is
 *
 *     away from the shore  if no edge is within c + b of its chord: any one point says which side;
 *     aground              if one edge is within c - b of both ends, as distance to it is convex;
 *     inland               if fewer edges are that near than the outline winds round its start,
 *                          since crossing one changes the winding by one.
 *
 * Any other part is halved. There are no samples for a thin spit to lie between.
 *
 * Where long edges cross each other, every search of the tree meets most of them. So a half looks
 * only at the edges near its whole, and the winding is carried on from one part to the next. */
#include "shore.h"

#include "../core/ends.h"
#include "../route/route_table.h"

/* A route's error, as a share of a curve's length; and the widest gap to ignore, of a clearance. */
static const double CURVE_ERROR = 1e-5;
static const double IGNORED_GAP = 0.01;

struct aground_scan {
    const struct shore *shore;
    double clearance; /* for the present piece */
    double doubt;     /* a part that is clear by less than this may count as aground */
    size_t winding;   /* at least this, round the start of the present part */
    aground_taker *take;
    void *taker;
    keel_stretch found; /* not yet handed over; `to` is below 0 if there is none */
};

static void mark_aground(struct aground_scan *scan, keel_stretch stretch) {
    const double ignored = larger(IGNORED_GAP * scan->clearance, 4 * scan->doubt);
    if (scan->found.to < 0) {
        scan->found = stretch;
    } else if (stretch.from - scan->found.to <= ignored || !scan->take) {
        scan->found.to = stretch.to;
    } else {
        scan->take(scan->taker, scan->found);
        scan->found = stretch;
    }
}

static bool is_beside_edge(const struct xz *ends, struct xz a, struct xz b, double reach) {
    return ends && larger(xz_segment_distance2(a, ends[0], ends[1]),
                          xz_segment_distance2(b, ends[0], ends[1])) < reach * reach;
}

/* `near` is NULL, here and below, if there are too many to list. */
static bool is_beside_one_edge(const struct shore *shore, const struct near_edges *near,
                               struct xz a, struct xz b, double reach) {
    bool found = reach > 0 && !near &&
                 is_beside_edge(keel_internal_nearest_edge(shore, xz_mix(a, b, 0.5), reach).ends, a,
                                b, reach);
    for (size_t i = 0; reach > 0 && near && !found && i < near->count; i++) {
        found = is_beside_edge(near->ends[i], a, b, reach);
    }
    return found;
}

static void scan_for_land(struct aground_scan *scan, const struct near_edges *near_whole,
                          const struct xz p[4], keel_stretch stretch) {
    if (!scan->take && scan->found.to >= 0) {
        return;
    }
    const double bulge = sqrt(
        larger(xz_segment_distance2(p[1], p[0], p[3]), xz_segment_distance2(p[2], p[0], p[3])));
    if (!near_whole) {
        scan->winding = keel_internal_winding_at(scan->shore, p[0]);
    }
    struct near_edges edges;
    keel_internal_find_near_edges(scan->shore, near_whole, p[0], p[3], scan->clearance + bulge,
                                  scan->winding, &edges);
    const struct near_edges *near = edges.count <= MAX_NEAR_EDGES ? &edges : NULL;
    if (near_whole && edges.count == 0 && scan->winding == 0) {
        scan->winding = keel_internal_winding_at(scan->shore, p[0]);
    }
    if (edges.count == 0 && scan->winding == 0) {
        return;
    }
    if (edges.count < scan->winding || stretch.to - stretch.from <= scan->doubt ||
        is_beside_one_edge(scan->shore, near, p[0], p[3], scan->clearance + scan->doubt - bulge)) {
        scan->winding = edges.count < scan->winding ? scan->winding - edges.count : 0;
        mark_aground(scan, stretch);
        return;
    }
    const struct xz across = xz_mix(p[1], p[2], 0.5);
    struct xz halves[7] = {p[0], xz_mix(p[0], p[1], 0.5), [5] = xz_mix(p[2], p[3], 0.5), p[3]};
    halves[2] = xz_mix(halves[1], across, 0.5);
    halves[4] = xz_mix(across, halves[5], 0.5);
    halves[3] = xz_mix(halves[2], halves[4], 0.5);
    const double middle = (stretch.from + stretch.to) / 2;
    scan_for_land(scan, near, halves, (keel_stretch){stretch.from, middle});
    scan_for_land(scan, near, halves + 3, (keel_stretch){middle, stretch.to});
}

static struct xz piece_term(const struct piece *piece, int power) {
    return (struct xz){piece->power[power][LANE_POSITION], piece->power[power][LANE_POSITION + 2]};
}

/* With a + b u + c u² + d u³ for u up to 1, they are a, a + b / 3, a + (2b + c) / 3 and the sum. */
static void piece_control_points(const struct piece *piece, double length, struct xz p[4]) {
    const double u = length * piece->scale;
    const struct xz b = xz_scale(piece_term(piece, 1), u);
    const struct xz c = xz_scale(piece_term(piece, 2), u * u);
    p[0] = piece_term(piece, 0);
    p[1] = xz_step(p[0], b, 1.0 / 3);
    p[2] = xz_step(p[1], xz_step(b, c, 1), 1.0 / 3);
    p[3] = xz_step(xz_step(p[0], xz_step(b, c, 1), 1), piece_term(piece, 3), u * u * u);
}

/* The last term keeps the halving within what a distance's double can tell apart. */
static double piece_error(const keel_route *route, const struct piece *piece) {
    const struct xz start = piece_term(piece, 0);
    const double length = keel_route_curve_start(route, piece->curve + 1) -
                          keel_route_curve_start(route, piece->curve);
    return CURVE_ERROR * smaller(route_coarseness(route) * length, route->length) +
           FLT_EPSILON * (fabs(start.x) + fabs(start.z)) + FLT_MIN +
           16 * DBL_EPSILON * piece->start;
}

double keel_internal_clearance_at(const keel_route *route, double distance, double clearance) {
    return larger(clearance, piece_error(route, keel_internal_route_piece(route, distance)));
}

/* No place on a route is farther from its middle than half its length, and its jumps. */
static bool is_far_at_sea(const struct shore *shore, const keel_route *route, double clearance) {
    const struct xz place = route_place(route, route->length / 2);
    const double reach = 0.501 * route->length + route->gaps + clearance + FLT_MIN +
                         4 * FLT_EPSILON * (fabs(place.x) + fabs(place.z));
    return !keel_internal_shore_is_near(shore, place, place, reach) &&
           !keel_internal_island_at(shore, place);
}

double keel_internal_find_aground(const struct shore *shore, const keel_route *route,
                                  double clearance, aground_taker *take, void *taker) {
    if (!shore || is_far_at_sea(shore, route, clearance)) {
        return HUGE_VAL;
    }
    struct aground_scan scan = {
        .shore = shore, .take = take, .taker = taker, .found = {HUGE_VAL, -1}};
    for (size_t i = 0; i + 1 < route->piece_count; i++) {
        const struct piece *piece = &route->pieces[i];
        const keel_stretch stretch = {piece->start, smaller(piece[1].start, route->length)};
        const double error = piece_error(route, piece);
        scan.clearance = larger(clearance, error);
        scan.doubt = error / 4;
        struct xz control[4];
        piece_control_points(piece, stretch.to - stretch.from, control);
        scan_for_land(&scan, NULL, control, stretch);
    }
    if (take && scan.found.to >= 0) {
        take(taker, scan.found);
    }
    return scan.found.from;
}

struct stretch_list {
    keel_stretch *items;
    size_t capacity, count;
};

static void list_stretch(void *taker, keel_stretch stretch) {
    struct stretch_list *list = taker;
    if (list->count < list->capacity) {
        list->items[list->count] = stretch;
    }
    list->count++;
}

keel_status keel_land_aground(const keel_land *land, const keel_route *route, double clearance,
                              keel_stretch *stretches, size_t capacity, size_t *count) {
    if (!count) {
        return KEEL_ERROR_ARGUMENT;
    }
    struct stretch_list list = {stretches, capacity};
    const keel_status status = route && (stretches || capacity == 0)
                                   ? keel_internal_check_size(clearance)
                                   : KEEL_ERROR_ARGUMENT;
    if (status == KEEL_OK) {
        keel_internal_find_aground(whole_shore(land), route, clearance, list_stretch, &list);
    }
    *count = list.count;
    return status;
}
