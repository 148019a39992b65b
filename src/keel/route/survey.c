/* A route's curvature, as its turn over a short window that slides along it. */
#include <keel/survey.h>

#include "../core/plane.h"
#include "route_table.h"

#include <float.h>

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

static keel_bend bend_at(const keel_route *route, double distance) {
    const double width = window_width(route);
    if (width == 0) {
        return (keel_bend){0};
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
