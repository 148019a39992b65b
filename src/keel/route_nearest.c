/* The nearest place on a route, by halving its table of pieces.
 *
 * A stretch of length l whose ends are c apart lies inside the ellipse with those ends as foci, and
 * so within sqrt(l² - c²) / 2 of its chord. The table already holds l and both ends for any run of
 * pieces, which makes it a tree of bounds that costs nothing to build. */
#include <keel/survey.h>

#include "plane.h"
#include "route_table.h"

enum { BRACKETS = 4, MOST_STEPS = 24 };

struct search {
    const keel_route *route;
    struct xz point;
    double gap, distance; /* the best so far */
};

static struct xyz piece_start(const struct piece *piece) {
    return (struct xyz){piece->power[0][0], piece->power[0][1], piece->power[0][2]};
}

/* No place on the pieces from `first` up to `end` is nearer than this. */
static inline double least_gap(const struct search *search, const struct piece *first,
                               const struct piece *end) {
    const struct xyz a = piece_start(first);
    const struct xyz b = piece_start(end);
    const struct xyz chord = xyz_sub(b, a);
    const double rounding = 2 * FLT_EPSILON * (fabs(a.x) + fabs(a.y) + fabs(a.z));
    const double jumps = first->curve == end->curve ? 0 : search->route->gaps;
    const double length = (end->start - first->start + jumps) * (1 + 1e-5) + rounding;
    const double slack2 =
        length * length - (chord.x * chord.x + chord.y * chord.y + chord.z * chord.z);
    const struct xz foot = xz_nearest(search->point, (struct xz){a.x, a.z}, (struct xz){b.x, b.z});
    return sqrt(xz_distance2(foot, search->point)) - sqrt(larger(slack2, 0)) / 2;
}

/* A piece on the ground, with the point asked about as the origin. */
struct offset {
    struct xz power[4];
};

static inline struct xz offset_at(const struct offset *offset, double u) {
    const struct xz *p = offset->power;
    return xz_step(p[0], xz_step(p[1], xz_step(p[2], p[3], u), u), u);
}

static inline struct xz velocity_at(const struct offset *offset, double u) {
    const struct xz *p = offset->power;
    return xz_step(p[1], xz_step(p[2], p[3], 1.5 * u), 2 * u);
}

/* Half the derivative of the squared gap. It rises through 0 at a nearest place. */
static inline double recession(const struct offset *offset, double u) {
    return xz_dot(offset_at(offset, u), velocity_at(offset, u));
}

/* Newton's method from u, halving the bracket whenever a step would leave it. */
static double settle(const struct offset *offset, double low, double high, double u) {
    for (int i = 0; i < MOST_STEPS; i++) {
        const struct xz at = offset_at(offset, u);
        const struct xz velocity = velocity_at(offset, u);
        const struct xz bend = xz_step(offset->power[2], offset->power[3], 3 * u);
        const double value = xz_dot(at, velocity);
        const double slope = xz_dot(velocity, velocity) + 2 * xz_dot(at, bend);
        *(value < 0 ? &low : &high) = u;
        const double next = slope > 0 ? u - value / slope : -1;
        const bool inside = next >= low && next <= high;
        if (inside && fabs(next - u) < 1e-4) {
            return next;
        }
        u = inside ? next : (low + high) / 2;
    }
    return u;
}

static inline void offer(struct search *search, struct xz offset, double distance) {
    const double gap = xz_length(offset);
    if (gap < search->gap || (gap == search->gap && distance < search->distance)) {
        search->gap = gap;
        search->distance = distance;
    }
}

static void search_piece(struct search *search, const struct piece *piece) {
    struct offset offset;
    for (int k = 0; k < 4; k++) {
        offset.power[k] = (struct xz){piece->power[k][0], piece->power[k][2]};
    }
    offset.power[0] = xz_sub(offset.power[0], search->point);
    double before = recession(&offset, 0);
    if (before >= 0) {
        offer(search, offset.power[0], piece->start);
    }
    /* The very end belongs to the next piece, which may lie across a gap. */
    const double last = larger(piece->start, piece[1].start * (1 - DBL_EPSILON));
    const double step = (piece[1].start - piece->start) * piece->scale / BRACKETS;
    for (int i = 1; i <= BRACKETS; i++) {
        const double high = step * i;
        const double after = recession(&offset, high);
        if (before < 0 && after >= 0) {
            const double guess = high - step * after / (after - before);
            const double u = settle(&offset, high - step, high, guess);
            offer(search, offset_at(&offset, u), smaller(piece->start + u / piece->scale, last));
        }
        before = after;
    }
    if (before < 0) {
        offer(search, offset_at(&offset, step * BRACKETS), last);
    }
}

static void search_pieces(struct search *search, const struct piece *first,
                          const struct piece *end) {
    if (end - first == 1) {
        search_piece(search, first);
        return;
    }
    const struct piece *const edges[3] = {first, first + (end - first) / 2, end};
    const double least[2] = {least_gap(search, first, edges[1]), least_gap(search, edges[1], end)};
    const int nearer = least[1] < least[0];
    if (least[nearer] <= search->gap) {
        search_pieces(search, edges[nearer], edges[nearer + 1]);
    }
    if (least[1 - nearer] <= search->gap) {
        search_pieces(search, edges[1 - nearer], edges[2 - nearer]);
    }
}

keel_status keel_route_nearest(const keel_route *route, vec3s point, keel_place *place) {
    const keel_status status =
        route && place ? keel_internal_check_points(&point, 1) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    const struct piece *end = &route->pieces[route->piece_count - 2];
    const struct xz to_end = xz_sub((struct xz){end->power[0][0], end->power[0][2]}, xz_of(point));
    struct search search = {route, xz_of(point), xz_length(to_end), route->length};
    if (end > route->pieces) {
        search_pieces(&search, route->pieces, end);
    }
    place->distance = search.distance;
    place->gap = search.gap;
    return keel_route_at(route, search.distance, &place->pose);
}
