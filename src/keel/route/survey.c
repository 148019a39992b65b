/* A route's curvature, as its turn over a short window that slides along it. */
#include <keel/survey.h>

#include "../core/plane.h"
#include "route_table.h"

#include <string.h>

static const double WINDOW_SHARE = 0.002;

/* A heading with less than this on the ground is vertical, to the table's accuracy. */
static const double LEAST_GROUND = 1e-3;

/* Radians. Two float headings can differ by this much and mean the same. */
static const double HEADING_ROUNDING = 3e-7;

enum { SAMPLES_PER_PIECE = 4, REFINEMENTS = 10 };

/* Moves forward only, piece by piece, so that it counts whole turns too. */
struct walker {
    const struct piece *piece;
    double distance;
    double ground; /* distance covered, seen from above */
    struct xz heading;
    double turn;   /* radians to the left so far */
    bool vertical; /* if so, the heading is the last there was, or zero */
};

static struct xz ground_heading(const struct piece *piece, double distance) {
    const double u = (distance - piece->start) * piece->scale;
    return (struct xz){piece_lane(piece, LANE_HEADING, u), piece_lane(piece, LANE_HEADING + 2, u)};
}

/* Simpson's rule on the level part of the heading. */
static double ground_covered(const struct piece *piece, double from, double to) {
    const float(*power)[LANES] = piece->power;
    const int y = LANE_HEADING + 1;
    if (power[0][y] == 0 && power[1][y] == 0 && power[2][y] == 0 && power[3][y] == 0) {
        return to - from;
    }
    return (to - from) / 6 *
           (xz_length(ground_heading(piece, from)) + xz_length(ground_heading(piece, to)) +
            4 * xz_length(ground_heading(piece, (from + to) / 2)));
}

static void face(struct walker *walker) {
    const struct xz heading = ground_heading(walker->piece, walker->distance);
    walker->vertical = xz_dot(heading, heading) < LEAST_GROUND * LEAST_GROUND;
    if (!walker->vertical) {
        if (!xz_is_zero(walker->heading)) {
            walker->turn += xz_angle(walker->heading, heading);
        }
        walker->heading = heading;
    }
}

static struct walker walker_at(const keel_route *route, double distance) {
    struct walker walker = {keel_internal_route_piece(route, distance), distance};
    face(&walker);
    return walker;
}

static void walk_to(struct walker *walker, double distance) {
    while (walker->distance < distance || walker->piece[1].start <= distance) {
        const double next = smaller(distance, walker->piece[1].start);
        walker->ground += ground_covered(walker->piece, walker->distance, next);
        walker->distance = next;
        walker->piece += walker->piece[1].start <= next;
        face(walker);
    }
}

static double window_width(const keel_route *route) {
    return WINDOW_SHARE * route->length;
}

static double curvature_between(const struct walker *rear, const struct walker *front) {
    const double turn = front->turn - rear->turn;
    const double least = LEAST_GROUND * (front->distance - rear->distance);
    return fabs(turn) > HEADING_ROUNDING ? turn / larger(front->ground - rear->ground, least) : 0;
}

/* Over the ground. On a route of knots it is continuous, and needs no mean. */
static double piece_curvature(const struct piece *piece, double distance) {
    const double u = (distance - piece->start) * piece->scale;
    double x[4];
    double z[4];
    for (int k = 0; k < 4; k++) {
        x[k] = piece->power[k][LANE_HEADING];
        z[k] = piece->power[k][LANE_HEADING + 2];
    }
    const struct xz heading = {power_at(x, u), power_at(z, u)};
    const double level2 = xz_dot(heading, heading) + 1e-30;
    return xz_cross(heading, (struct xz){rate_at(x, u), rate_at(z, u)}) * piece->scale /
           (level2 * sqrt(level2));
}

static keel_bend bend_at(const keel_route *route, double distance) {
    const double width = window_width(route);
    if (width == 0) {
        return (keel_bend){0};
    }
    if (route->source.kind == SOURCE_KNOTS) {
        const double at = clamped(distance, 0, route->length * (1 - DBL_EPSILON));
        return (keel_bend){at, piece_curvature(keel_internal_route_piece(route, at), at)};
    }
    const struct walker rear =
        walker_at(route, clamped(distance - width / 2, 0, route->length - width));
    struct walker front = rear;
    walk_to(&front, smaller(rear.distance + width, route->length));
    return (keel_bend){clamped(distance, 0, route->length), curvature_between(&rear, &front)};
}

keel_status keel_route_curvature(const keel_route *route, double distance, double *curvature) {
    if (!route || !curvature) {
        return KEEL_ERROR_ARGUMENT;
    }
    *curvature = isfinite(distance) ? bend_at(route, distance).curvature : 0;
    return isfinite(distance) ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}

struct sweep {
    const keel_route *route;
    struct walker rear, front;
    keel_bend best;
    double spacing, best_spacing; /* of the samples: here, and beside the best */
    double widest_turn;           /* from the first heading */
};

static void sample_window(struct sweep *sweep, double start) {
    const double width = window_width(sweep->route);
    walk_to(&sweep->rear, start);
    walk_to(&sweep->front, smaller(start + width, sweep->route->length));
    sweep->widest_turn =
        larger(sweep->widest_turn, larger(fabs(sweep->rear.turn), fabs(sweep->front.turn)));
    const double curvature = sweep->rear.vertical
                                 ? bend_at(sweep->route, start + width / 2).curvature
                                 : curvature_between(&sweep->rear, &sweep->front);
    if (fabs(curvature) > fabs(sweep->best.curvature)) {
        sweep->best = (keel_bend){start + width / 2, curvature};
        sweep->best_spacing = sweep->spacing;
    }
}

/* The curvature is smooth until an edge of the window meets a new piece, and a sharp turn has
 * pieces of its own however short it is. So sampling between those meetings misses nothing. */
static void sweep_route(struct sweep *sweep) {
    const double width = window_width(sweep->route);
    const double last = sweep->route->length - width;
    /* Far more than the rounding of a distance, and far less than a piece that matters. */
    const double nudge = 1e-9 * width;
    sample_window(sweep, 0);
    while (sweep->rear.distance < last) {
        const double from = sweep->rear.distance;
        const double meeting =
            smaller(sweep->rear.piece[1].start, sweep->front.piece[1].start - width);
        const double to = smaller(larger(meeting, from) + nudge, last);
        const int samples = (int)smaller(1 + 8 * (to - from) / width, SAMPLES_PER_PIECE);
        sweep->spacing = (to - from) / samples;
        for (int i = 1; i < samples; i++) {
            sample_window(sweep, from + sweep->spacing * i);
        }
        if (to - from > 4 * nudge) {
            sample_window(sweep, to - 2 * nudge);
        }
        sample_window(sweep, to);
    }
}

static keel_bend refined(const keel_route *route, double distance, double step) {
    keel_bend best = bend_at(route, distance);
    for (int i = 0; i < REFINEMENTS; i++) {
        step /= 2;
        const keel_bend sides[2] = {bend_at(route, best.distance - step),
                                    bend_at(route, best.distance + step)};
        for (int side = 0; side < 2; side++) {
            best = fabs(sides[side].curvature) > fabs(best.curvature) ? sides[side] : best;
        }
    }
    return best;
}

/* How far the headings of a straight line can differ once its control points are floats. */
static double straightness(const keel_route *route) {
    const float *start = route->pieces[0].power[0];
    const double reach = fabsf(start[0]) + fabsf(start[2]) + route->length;
    const double curve_length = route->length / (double)route->curve_count;
    return smaller(16 * FLT_EPSILON * reach / curve_length, 1e-3);
}

keel_status keel_route_tightest(const keel_route *route, keel_bend *bend) {
    if (!route || !bend) {
        return KEEL_ERROR_ARGUMENT;
    }
    *bend = (keel_bend){0};
    if (route->length > 0) {
        struct sweep sweep = {route, walker_at(route, 0), walker_at(route, 0)};
        sweep_route(&sweep);
        if (sweep.widest_turn > straightness(route)) {
            const double step = larger(sweep.best_spacing, window_width(route));
            *bend = refined(route, sweep.best.distance, step);
        }
    }
    return KEEL_OK;
}

/* The nearest place on a route, by cutting its table of pieces in eight, and again.
 *
 * A stretch of length l whose ends are c apart lies inside the ellipse with those ends as foci, and
 * so within sqrt(l² - c²) / 2 of its chord. The table already holds l and both ends for any run of
 * pieces, which makes it a tree of bounds that costs nothing to build. */

enum { BRANCHES = 8, NEWTON_STEPS = 4, BRACKETS = 4, HALVINGS = 18 };

/* In u, which is 1 or 2 at a piece's end. A step this small leaves an error of about its square. */
static const double SETTLED = 5e-3;

static const float STEEP = 0.7f; /* the height of a unit heading */

struct nearest_search {
    const keel_route *route;
    struct xz point;
    float scale;          /* makes every length at most 1, so that a float holds its square */
    float bound;          /* the gap, scaled */
    double gap, distance; /* the best so far */
};

/* Runs of pieces, side by side so that the compiler measures them all at once. */
struct branches {
    float least_gap[BRANCHES]; /* scaled; no place on the run is nearer */
    float foot[BRANCHES];      /* how far along its chord the point lies */
    int nearest;               /* the one with the nearest chord */
};

static inline float least_of(float a, float b) {
    return a < b ? a : b;
}

static inline float greatest_of(float a, float b) {
    return a > b ? a : b;
}

static inline void measure_branches(const struct nearest_search *search, const struct piece *first,
                                    size_t count, size_t stride, struct branches *branches) {
    const float scale = search->scale;
    float x[BRANCHES + 1];
    float y[BRANCHES + 1];
    float z[BRANCHES + 1];
    double start[BRANCHES + 1];
    for (size_t i = 0; i <= BRANCHES; i++) {
        const struct piece *piece = first + (i * stride < count ? i * stride : count);
        x[i] = piece->power[0][0];
        y[i] = piece->power[0][1];
        z[i] = piece->power[0][2];
        start[i] = piece->start;
    }
    const double jumps = first->curve == first[count].curve ? 0 : search->route->gaps;
    const float point_x = (float)search->point.x;
    const float point_z = (float)search->point.z;
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < BRANCHES; i++) {
        const float cx = (x[i + 1] - x[i]) * scale;
        const float cy = (y[i + 1] - y[i]) * scale;
        const float cz = (z[i + 1] - z[i]) * scale;
        const float px = (point_x - x[i]) * scale;
        const float pz = (point_z - z[i]) * scale;
        const float chord2 = cx * cx + cz * cz;
        const float foot = least_of(greatest_of(px * cx + pz * cz, 0), chord2) / (chord2 + FLT_MIN);
        const float gap2 =
            (px - foot * cx) * (px - foot * cx) + (pz - foot * cz) * (pz - foot * cz);
        const float rounding = 2 * FLT_EPSILON * scale * (fabsf(x[i]) + fabsf(y[i]) + fabsf(z[i]));
        const float length =
            (float)((start[i + 1] - start[i] + jumps) * scale) * 1.00001f + rounding;
        branches->least_gap[i] = sqrtf(gap2) - sqrtf(fabsf(length * length - chord2 - cy * cy)) / 2;
        branches->foot[i] = foot;
        /* Floats that are not negative order as their bits do, and the lowest can carry an index.
         */
        int32_t key = 0;
        memcpy(&key, &gap2, sizeof key);
        key = (key & -BRANCHES) | i;
        nearest = key < nearest ? key : nearest;
    }
    branches->nearest = nearest % BRANCHES;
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

/* Newton's step toward the least gap. Near a centre of curvature the gap is too flat for one, and
 * the step is then far out of any piece. */
static inline double newton_step(const struct offset *offset, double u) {
    const struct xz at = offset_at(offset, u);
    const struct xz velocity = velocity_at(offset, u);
    const struct xz bend = xz_step(offset->power[2], offset->power[3], 3 * u);
    const double speed2 = xz_dot(velocity, velocity);
    const double slope = speed2 + 2 * xz_dot(at, bend);
    return 2 * slope > speed2 ? -xz_dot(at, velocity) / slope : HUGE_VAL;
}

/* The usual case: a step or two from the foot of the point on the chord. */
static inline bool settles(const struct offset *offset, double end, double *u) {
    for (int i = 0; i < NEWTON_STEPS; i++) {
        const double step = newton_step(offset, *u);
        const double before = *u;
        *u = clamped(before + step, 0, end);
        if (step == HUGE_VAL || fabs(*u - before) < SETTLED) {
            return step != HUGE_VAL;
        }
    }
    return false;
}

/* Any other: the best of both ends and of every place where the gap stops falling. */
static double search_brackets(const struct offset *offset, double end) {
    double best = 0;
    double before = recession(offset, 0);
    for (int i = 1; i <= BRACKETS; i++) {
        double low = end * (i - 1) / BRACKETS;
        double high = end * i / BRACKETS;
        const double after = recession(offset, high);
        for (int k = 0; before < 0 && after >= 0 && k < HALVINGS; k++) {
            const double middle = (low + high) / 2;
            *(recession(offset, middle) < 0 ? &low : &high) = middle;
        }
        const struct xz here = offset_at(offset, high);
        const struct xz there = offset_at(offset, best);
        best = xz_dot(here, here) < xz_dot(there, there) ? high : best;
        before = after;
    }
    return best;
}

static inline void search_piece(struct nearest_search *search, const struct piece *piece,
                                double foot) {
    struct offset offset;
    for (int k = 0; k < 4; k++) {
        offset.power[k] = (struct xz){piece->power[k][0], piece->power[k][2]};
    }
    offset.power[0] = xz_sub(offset.power[0], search->point);
    const double end = (piece[1].start - piece->start) * piece->scale;
    double u = foot * end;
    /* Seen from above, a steep piece can double back, and so have two nearest places. */
    const bool is_steep = fabsf(piece->power[0][LANE_HEADING + 1]) > STEEP;
    if (is_steep || !settles(&offset, end, &u)) {
        u = search_brackets(&offset, end);
    }
    const double gap = xz_length(offset_at(&offset, u));
    /* The very end belongs to the next piece, which may lie across a gap. */
    const double last = larger(piece->start, piece[1].start * (1 - DBL_EPSILON));
    const double distance = smaller(piece->start + u / (piece->scale + DBL_MIN), last);
    if (gap < search->gap || (gap == search->gap && distance < search->distance)) {
        search->gap = gap;
        search->bound = (float)gap * search->scale;
        search->distance = distance;
    }
}

static void search_pieces(struct nearest_search *search, const struct piece *first, size_t count) {
    const size_t stride = (count + BRANCHES - 1) / BRANCHES;
    struct branches branches;
    measure_branches(search, first, count, stride, &branches);
    for (int turn = 0; turn < BRANCHES; turn++) {
        const size_t i = (size_t)(branches.nearest + turn) % BRANCHES;
        const size_t skipped = i * stride;
        if (branches.least_gap[i] > search->bound || skipped >= count) {
            continue;
        }
        if (stride == 1) {
            search_piece(search, first + i, branches.foot[i]);
        } else {
            search_pieces(search, first + skipped,
                          count - skipped < stride ? count - skipped : stride);
        }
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
    const double gap = xz_length(to_end);
    const double scale = 1 / larger(gap + route->length + route->gaps, FLT_MIN);
    struct nearest_search search = {route, xz_of(point), (float)scale, (float)(gap * scale),
                                    gap,   route->length};
    if (end > route->pieces) {
        search_pieces(&search, route->pieces, route->piece_count - 2);
    }
    place->distance = search.distance;
    place->gap = search.gap;
    return keel_route_at(route, search.distance, &place->pose);
}
