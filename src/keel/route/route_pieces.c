/* Cuts a curve into pieces, halving each stretch until a cubic in the distance matches it. The even
 * Lobatto nodes fix the cubic, and the odd ones lie near the peaks of its error, and check it. */
#include "lobatto.h"
#include "route_table.h"

#include <float.h>

enum { MAX_PIECE_HALVINGS = 48 };

/* Shares of the curve's length, but for the heading's, which is in radians. Each leaves a margin
 * under the promise in route.h, since only three places in a piece are checked. */
static const double POSITION_TOLERANCE = 2e-6;
static const double PARAMETER_TOLERANCE = 3e-5;
static const double HEADING_TOLERANCE = 3e-4;
static const double CUSP_LENGTH = 1e-10;
static const double REST_LENGTH = 5e-7;

/* No cubic in the distance fits a stretch that begins or ends at rest; one wider than this is
 * halved without being measured. */
static const double WIDEST_AT_REST = 5e-4;

/* A hairpin can hide between nodes, but not without the speed dipping around it. */
static const double LEAST_SPEED_RATIO = 0.4;

/* The promise is a share of the whole route's length. On a route of very many curves, where the
 * table's size matters, a curve gets the tolerances of one up to this many times as long. */
static const double MAX_COARSENESS = 32;
enum { MANY_CURVES = 16384 };

struct cutter {
    keel_route *route;
    const vec3s *control;
    size_t count, curve;
    struct xyz start, edges[3]; /* of a cubic */
    double rough_length, position_tolerance, parameter_tolerance;
    bool starts_at_rest, ends_at_rest; /* the handle there has no length */
};

struct stretch {
    double from, to;
    double speed[NODES + 1]; /* the spare one makes whole vectors */
    double distance[NODES];
    double value[NODES][LANES];
};

bool keel_internal_end_heading(const vec3s *control, size_t count, bool at_end, vec3s *heading) {
    for (size_t i = 1; i < count; i++) {
        const struct xyz step = at_end ? xyz_between(control[count - 1 - i], control[count - 1])
                                       : xyz_between(control[0], control[i]);
        const double length = xyz_length(step);
        if (length > 0) {
            *heading = xyz_rounded(xyz_scale(step, 1 / length));
            return true;
        }
    }
    return false;
}

struct piece *keel_internal_route_add_pose(keel_route *route, keel_pose pose,
                                           keel_parameter place) {
    struct piece *pieces = keel_internal_reserve(route->pieces, &route->piece_capacity,
                                                 route->piece_count + 1, sizeof *pieces);
    if (!pieces) {
        return NULL;
    }
    route->pieces = pieces;
    struct piece *piece = &pieces[route->piece_count++];
    *piece =
        (struct piece){.power[0] = {pose.position.x, pose.position.y, pose.position.z,
                                    (float)place.t, pose.heading.x, pose.heading.y, pose.heading.z},
                       .start = route->length,
                       .curve = place.curve};
    return piece;
}

static inline struct bezier_sample sample_curve(const struct cutter *cutter, double t) {
    if (cutter->count != 4) {
        return keel_internal_bezier(cutter->control, cutter->count, t);
    }
    /* Cubics are nearly every route, and need no division. */
    const double s = 1 - t;
    const struct xyz a = cutter->edges[0];
    const struct xyz b = cutter->edges[1];
    const struct xyz c = cutter->edges[2];
    const struct xyz ahead = xyz_step(xyz_scale(a, t * (3 * s + t * t)), c, t * t * t);
    return (struct bezier_sample){
        xyz_step(xyz_step(cutter->start, ahead, 1), b, t * t * (3 - 2 * t)),
        xyz_step(xyz_step(xyz_scale(a, 3 * s * s), b, 6 * s * t), c, 3 * t * t)};
}

/* In stages over all the nodes, so that their square roots and divisions overlap. */
static void measure(const struct cutter *cutter, struct stretch *stretch) {
    const double width = stretch->to - stretch->from;
    double speed2[NODES + 1] = {0};
    for (int i = 0; i < NODES; i++) {
        const double t = stretch->from + width * NODE_AT[i];
        const struct bezier_sample sample = sample_curve(cutter, t);
        const struct xyz d = sample.derivative;
        const double value[LANES] = {
            sample.point.x, sample.point.y, sample.point.z, t, d.x, d.y, d.z};
        for (int lane = 0; lane < LANES; lane++) {
            stretch->value[i][lane] = value[lane];
        }
        speed2[i] = d.x * d.x + d.y * d.y + d.z * d.z;
    }
    double slowness[NODES + 1];
    for (int i = 0; i <= NODES; i++) {
        stretch->speed[i] = sqrt(speed2[i]);
        slowness[i] = 1 / (stretch->speed[i] + DBL_MIN);
    }
    for (int i = 0; i < NODES; i++) {
        for (int lane = LANE_HEADING; lane < LANES; lane++) {
            stretch->value[i][lane] *= slowness[i];
        }
    }
    stretch->distance[0] = 0;
    for (int i = 1; i < NODES; i++) {
        double sum = 0;
        for (int k = 0; k < NODES; k++) {
            sum += INTEGRAL_TO[i - 1][k] * stretch->speed[k];
        }
        stretch->distance[i] = sum * width;
    }
}

/* The cubic in u = distance * scale through the even nodes, by divided differences. */
static void interpolate(const struct stretch *stretch, double scale, double power[4][LANES]) {
    const double a = stretch->distance[2] * scale;
    const double b = stretch->distance[4] * scale;
    const double c = stretch->distance[6] * scale;
    const double over[6] = {1 / a, 1 / (b - a), 1 / (c - b), 1 / b, 1 / (c - a), 1 / c};
    for (int lane = 0; lane < LANES; lane++) {
        const double slope0 = (stretch->value[2][lane] - stretch->value[0][lane]) * over[0];
        const double slope1 = (stretch->value[4][lane] - stretch->value[2][lane]) * over[1];
        const double slope2 = (stretch->value[6][lane] - stretch->value[4][lane]) * over[2];
        const double bend = (slope1 - slope0) * over[3];
        const double twist = ((slope2 - slope1) * over[4] - bend) * over[5];
        power[0][lane] = stretch->value[0][lane];
        power[1][lane] = slope0 - bend * a + twist * a * b;
        power[2][lane] = bend - twist * (a + b);
        power[3][lane] = twist;
    }
}

static bool within(const double *error, double tolerance) {
    return error[0] * error[0] + error[1] * error[1] + error[2] * error[2] <= tolerance * tolerance;
}

static bool matches(const struct cutter *cutter, const struct stretch *stretch, double scale,
                    double power[4][LANES]) {
    for (int i = 1; i < NODES; i += 2) {
        const double u = stretch->distance[i] * scale;
        double error[LANES];
        for (int lane = 0; lane < LANES; lane++) {
            error[lane] = power[0][lane] - stretch->value[i][lane] +
                          u * (power[1][lane] + u * (power[2][lane] + u * power[3][lane]));
        }
        if (!within(error + LANE_POSITION, cutter->position_tolerance) ||
            !within(error + LANE_HEADING, HEADING_TOLERANCE) ||
            fabs(error[LANE_T]) * stretch->speed[i] > cutter->parameter_tolerance) {
            return false;
        }
    }
    return true;
}

static bool touches_rest(const struct cutter *cutter, double from, double to) {
    return (from == 0 && cutter->starts_at_rest) || (to == 1 && cutter->ends_at_rest);
}

/* Judged by the inner nodes, since an end at rest has no heading. */
static bool is_straight(const struct stretch *stretch) {
    for (int i = 2; i < NODES - 1; i++) {
        const double *first = stretch->value[1] + LANE_HEADING;
        const double *heading = stretch->value[i] + LANE_HEADING;
        if (!within((double[]){heading[0] - first[0], heading[1] - first[1], heading[2] - first[2]},
                    HEADING_TOLERANCE)) {
            return false;
        }
    }
    return true;
}

/* Too short to move along: it holds one pose, with the first heading that the stretch has. */
static bool add_cusp(const struct cutter *cutter, const struct stretch *stretch) {
    const double *start = stretch->value[0];
    keel_pose pose = {.position = xyz_rounded((struct xyz){start[0], start[1], start[2]})};
    keel_internal_end_heading(cutter->control, cutter->count, stretch->from > 0, &pose.heading);
    for (int i = 0; i < NODES && stretch->from > 0; i++) {
        const double *heading = stretch->value[i] + LANE_HEADING;
        /* Slower than this, the squares inside the speed underflow and the heading is not unit. */
        if (stretch->speed[i] > 1e-150) {
            pose.heading = xyz_rounded((struct xyz){heading[0], heading[1], heading[2]});
            break;
        }
    }
    return keel_internal_route_add_pose(cutter->route, pose,
                                        (keel_parameter){cutter->curve, stretch->from});
}

static bool add_cubic(const struct cutter *cutter, double scale, double power[4][LANES]) {
    struct piece *piece = keel_internal_route_add_pose(cutter->route, (keel_pose){0},
                                                       (keel_parameter){cutter->curve, 0});
    if (!piece) {
        return false;
    }
    piece->scale = scale;
    for (int k = 0; k < 4; k++) {
        for (int lane = 0; lane < LANES; lane++) {
            piece->power[k][lane] = (float)power[k][lane];
        }
    }
    return true;
}

enum outcome { ADDED, NEEDS_HALVING, OUT_OF_MEMORY };

static enum outcome try_stretch(const struct cutter *cutter, double from, double to, int depth) {
    struct stretch stretch;
    stretch.from = from;
    stretch.to = to;
    measure(cutter, &stretch);
    double slowest = stretch.speed[0];
    double fastest = slowest;
    for (int i = 1; i < NODES; i++) {
        slowest = smaller(slowest, stretch.speed[i]);
        fastest = larger(fastest, stretch.speed[i]);
    }
    const double length = stretch.distance[NODES - 1];
    bool added = false;
    const double reach = fastest * (to - from);
    if (depth == MAX_PIECE_HALVINGS || reach <= CUSP_LENGTH * cutter->rough_length ||
        (reach <= REST_LENGTH * cutter->rough_length && touches_rest(cutter, from, to) &&
         is_straight(&stretch))) {
        added = add_cusp(cutter, &stretch);
    } else {
        if (slowest < LEAST_SPEED_RATIO * fastest) {
            return NEEDS_HALVING;
        }
        const double scale = ldexp(1, -ilogb(length));
        double power[4][LANES];
        interpolate(&stretch, scale, power);
        if (!matches(cutter, &stretch, scale, power)) {
            return NEEDS_HALVING;
        }
        added = add_cubic(cutter, scale, power);
    }
    cutter->route->length += length;
    return added ? ADDED : OUT_OF_MEMORY;
}

static bool cut(const struct cutter *cutter, double from, double to, int depth) {
    const enum outcome outcome = to - from > WIDEST_AT_REST && touches_rest(cutter, from, to)
                                     ? NEEDS_HALVING
                                     : try_stretch(cutter, from, to, depth);
    if (outcome != NEEDS_HALVING) {
        return outcome == ADDED;
    }
    const double middle = (from + to) / 2;
    return cut(cutter, from, middle, depth + 1) && cut(cutter, middle, to, depth + 1);
}

bool keel_internal_route_add_curve(keel_route *route, const vec3s *control, size_t count,
                                   size_t curve) {
    vec3s heading;
    if (!keel_internal_end_heading(control, count, false, &heading)) {
        return true;
    }
    struct cutter cutter = {route, control, count, curve, xyz_of(control[0])};
    for (size_t i = 0; i < 3 && count == 4; i++) {
        cutter.edges[i] = xyz_between(control[i], control[i + 1]);
    }
    cutter.starts_at_rest = xyz_length(xyz_between(control[0], control[1])) == 0;
    cutter.ends_at_rest = xyz_length(xyz_between(control[count - 2], control[count - 1])) == 0;
    const bool is_coarse = route->curve_count >= MANY_CURVES;
    const size_t stretches = is_coarse ? 1 : count;
    for (size_t i = 0; i < count; i++) {
        const double t = ((double)i + 0.5) / (double)count;
        cutter.rough_length += xyz_length(sample_curve(&cutter, t).derivative) / (double)count;
    }
    const double size = clamped(is_coarse ? route->length : 0, cutter.rough_length,
                                MAX_COARSENESS * cutter.rough_length);
    cutter.parameter_tolerance = PARAMETER_TOLERANCE * size;
    /* Far from the origin a tiny curve is lost in rounding, which no halving would fix. */
    cutter.position_tolerance = POSITION_TOLERANCE * size + 1e-12 * xyz_length(xyz_of(control[0]));
    for (size_t i = 0; i < stretches; i++) {
        if (!cut(&cutter, (double)i / (double)stretches, (double)(i + 1) / (double)stretches, 0)) {
            return false;
        }
    }
    return true;
}
