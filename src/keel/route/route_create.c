/* Cuts a curve into pieces, halving each stretch until a cubic in the distance matches it. The even
 * Lobatto nodes fix the cubic, and the odd ones lie near the peaks of its error, and check it. */
#include "../core/ends.h"
#include "lobatto.h"
#include "route_table.h"

#include <string.h>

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

/* A lean table uses this many times the first two. */
static const double LEAN_SLACK = 3;

/* A piece of length l on an arc that turns by a is off by this times a³ l. */
static const double ARC_ERROR = 5.7e-4;

/* A route that is being made. It moves as it grows, and its pieces begin `head` bytes into it. */
struct table {
    keel_route *route;
    size_t head, capacity;
};

struct cutter {
    struct table *table;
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

static bool resize_table(struct table *table, size_t capacity, size_t tail) {
    keel_route *route =
        capacity < SIZE_MAX / 2 / sizeof(struct piece) && capacity < INT32_MAX / 8
            ? keel_internal_resize(table->route,
                                   table->head + capacity * sizeof(struct piece) + tail)
            : NULL;
    if (route) {
        route->pieces = (struct piece *)((char *)route + table->head);
        *table = (struct table){route, table->head, capacity};
    }
    return route != NULL;
}

/* Appends a piece that begins at the route's present length. False when out of memory. */
static bool add_piece(struct table *table, size_t curve, double scale, double power[4][LANES]) {
    if (table->route->piece_count == table->capacity &&
        !resize_table(table, 2 * table->capacity, 0)) {
        return false;
    }
    keel_route *route = table->route;
    struct piece *piece = &route->pieces[route->piece_count++];
    *piece = (struct piece){.start = route->length, .scale = scale, .curve = curve};
    for (int k = 0; k < 4; k++) {
        for (int lane = 0; lane < LANES; lane++) {
            piece->power[k][lane] = (float)power[k][lane];
        }
    }
    return true;
}

static bool add_pose(struct table *table, keel_pose pose, keel_parameter place) {
    double power[4][LANES] = {{pose.position.x, pose.position.y, pose.position.z, place.t,
                               pose.heading.x, pose.heading.y, pose.heading.z}};
    return add_piece(table, place.curve, 0, power);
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
    pose.heading = xyz_rounded(end_tangent(cutter->control, cutter->count, stretch->from > 0));
    for (int i = 0; i < NODES && stretch->from > 0; i++) {
        const double *heading = stretch->value[i] + LANE_HEADING;
        /* Slower than this, the squares inside the speed underflow and the heading is not unit. */
        if (stretch->speed[i] > 1e-150) {
            pose.heading = xyz_rounded((struct xyz){heading[0], heading[1], heading[2]});
            break;
        }
    }
    return add_pose(cutter->table, pose, (keel_parameter){cutter->curve, stretch->from});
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
        const double scale = 1 / power_of_two_within(length);
        double power[4][LANES];
        interpolate(&stretch, scale, power);
        if (!matches(cutter, &stretch, scale, power)) {
            return NEEDS_HALVING;
        }
        added = add_piece(cutter->table, cutter->curve, scale, power);
    }
    cutter->table->route->length += length;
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

/* As many as an arc that turns as much would need, which spares measuring those that fail. */
static size_t lean_stretches(const struct cutter *cutter) {
    const struct xyz *edges = cutter->edges;
    const double turn =
        3 / cutter->rough_length *
        (xyz_length(xyz_sub(edges[1], edges[0])) + xyz_length(xyz_sub(edges[2], edges[1])));
    const double excess =
        ARC_ERROR * turn * turn * turn * cutter->rough_length / cutter->position_tolerance;
    return (size_t)smaller(1 + sqrt(sqrt(excess)), 8);
}

/* Appends the pieces of one curve and adds its length. The route is no shorter than `whole`. */
static bool cut_curve(struct table *table, const vec3s *control, size_t count, size_t curve,
                      double whole) {
    struct cutter cutter = {table, control, count, curve, xyz_of(control[0])};
    for (size_t i = 0; i < 3 && count == 4; i++) {
        cutter.edges[i] = xyz_between(control[i], control[i + 1]);
    }
    cutter.starts_at_rest = same_point(control[0], control[1]);
    cutter.ends_at_rest = same_point(control[count - 2], control[count - 1]);
    for (size_t i = 0; i < count; i++) {
        const double t = ((double)i + 0.5) / (double)count;
        cutter.rough_length += xyz_length(sample_curve(&cutter, t).derivative) / (double)count;
    }
    const double coarseness = route_coarseness(table->route);
    const double size = (coarseness > 1 ? LEAN_SLACK : 1) *
                        clamped(whole, cutter.rough_length, coarseness * cutter.rough_length);
    cutter.parameter_tolerance = PARAMETER_TOLERANCE * size;
    /* Far from the origin a tiny curve is lost in rounding, which no halving would fix. */
    cutter.position_tolerance = POSITION_TOLERANCE * size + 1e-12 * xyz_length(xyz_of(control[0]));
    const size_t stretches = coarseness > 1 ? lean_stretches(&cutter) : count;
    for (size_t i = 0; i < stretches; i++) {
        if (!cut(&cutter, (double)i / (double)stretches, (double)(i + 1) / (double)stretches, 0)) {
            return false;
        }
    }
    return true;
}

static bool add_curves(struct table *table, struct route_source source, keel_pose *end) {
    const size_t count = source.kind == SOURCE_BEZIER ? source.count : 4;
    const size_t curve_count = table->route->curve_count;
    double chords = 0;
    for (size_t i = 0; i < curve_count; i++) {
        chords += span_between(source.points[i * count], source.points[(i + 1) * count - 1]);
    }
    for (size_t i = 0; i < curve_count; i++) {
        const vec3s *control = source.points + i * count;
        table->route->curve_starts[i] = table->route->length;
        table->route->gaps += i > 0 ? span_between(end->position, control[0]) : 0;
        end->position = control[count - 1];
        const struct xyz heading = end_tangent(control, count, true);
        if (xyz_length(heading) == 0) {
            continue;
        }
        end->heading = xyz_rounded(heading);
        if (!cut_curve(table, control, count, i, chords)) {
            return false;
        }
    }
    return true;
}

/* From one knot to the next, in the share t of the ground between them. */
struct knot_span {
    double position[3][4], direction[2][4];
    double length;
    size_t curve;
};

/* The lanes of a piece at one place, and their derivatives by distance. */
struct lanes {
    double value[LANES], rate[LANES];
};

/* With the slope m, a metre covers c = 1 / sqrt(1 + m²) of ground. The heading is c (d.x, m, d.z),
 * and as m changes, c changes by -m c³ and m c by c³ times as much. */
static struct lanes lanes_of(const struct knot_span *span, double t) {
    const double *y = span->position[1];
    const double m = rate_at(y, t) / span->length;
    const double c = 1 / sqrt(1 + m * m);
    const double pace = c / span->length;
    const double pitch = (2 * y[2] + 6 * t * y[3]) / span->length * c * c * c;
    struct lanes lanes = {{[LANE_T] = t, [LANE_HEADING + 1] = m * c},
                          {[LANE_T] = pace, [LANE_HEADING + 1] = pitch * pace}};
    for (int axis = 0; axis < 3; axis++) {
        lanes.value[axis] = power_at(span->position[axis], t);
        lanes.rate[axis] = rate_at(span->position[axis], t) * pace;
    }
    for (int i = 0; i < 2; i++) {
        const double along = power_at(span->direction[i], t);
        lanes.value[LANE_HEADING + 2 * i] = c * along;
        lanes.rate[LANE_HEADING + 2 * i] =
            (c * rate_at(span->direction[i], t) - m * pitch * along) * pace;
    }
    return lanes;
}

/* Level water takes one piece. A climb is halved until it is nearly steady, and Simpson's rule
 * gives its length. */
static bool add_span(struct table *table, const struct knot_span *span, const struct lanes *a,
                     const struct lanes *b, int depth) {
    const double width = b->value[LANE_T] - a->value[LANE_T];
    const struct lanes middle = lanes_of(span, a->value[LANE_T] + width / 2);
    const double paces[] = {a->rate[LANE_T], middle.rate[LANE_T], b->rate[LANE_T]};
    const int y = LANE_HEADING + 1;
    const double change = fabs(a->value[y] - middle.value[y]) +
                          fabs(b->value[y] - middle.value[y]) +
                          (fabs(paces[0] - paces[1]) + fabs(paces[2] - paces[1])) / paces[1];
    const bool is_steady = change <= 0.1;
    if (!is_steady && depth < 24) {
        return add_span(table, span, a, &middle, depth + 1) &&
               add_span(table, span, &middle, b, depth + 1);
    }
    const double length = width / 6 * (1 / paces[0] + 4 / paces[1] + 1 / paces[2]);
    double power[4][LANES] = {{0}};
    for (int lane = 0; lane < LANES; lane++) {
        double cubic[4];
        hermite(a->value[lane], a->rate[lane] * length, b->value[lane], b->rate[lane] * length,
                cubic);
        /* What never became steady is a cusp, and holds one pose. */
        for (int k = 0; k < (is_steady ? 4 : 1); k++) {
            power[k][lane] = cubic[k];
        }
    }
    const bool added = add_piece(table, span->curve, 1 / length, power);
    table->route->length += length;
    return added;
}

static bool add_knots(struct table *table, const struct knot *knots, keel_pose *end) {
    for (size_t i = 0; i < table->route->curve_count; i++) {
        const struct knot *a = &knots[i];
        const struct knot *b = a + 1;
        const double length = b->length;
        struct knot_span span = {.length = length, .curve = i};
        for (int k = 0; k < 3; k++) {
            hermite(a->position.raw[k], a->direction.raw[k] * length, b->position.raw[k],
                    b->direction.raw[k] * length, span.position[k]);
        }
        const struct xz from = xz_scale(xz_left(xz_of(a->direction)), a->curvature * length);
        const struct xz to = xz_scale(xz_left(xz_of(b->direction)), b->curvature * length);
        hermite(a->direction.x, from.x, b->direction.x, to.x, span.direction[0]);
        hermite(a->direction.z, from.z, b->direction.z, to.z, span.direction[1]);
        const struct lanes ends[] = {lanes_of(&span, 0), lanes_of(&span, 1)};
        const double *heading = ends[1].value + LANE_HEADING;
        *end =
            (keel_pose){b->position, xyz_rounded((struct xyz){heading[0], heading[1], heading[2]})};
        table->route->curve_starts[i] = table->route->length;
        if (!add_span(table, &span, &ends[0], &ends[1], 0)) {
            return false;
        }
    }
    return true;
}

/* The cubic through four values at u = 0, 1/3, 2/3 and 1, by forward differences. */
static bool add_poses(struct table *table, struct route_source source, keel_pose *end) {
    const vec3s *points = source.points;
    double power[4][LANES] = {{0}};
    for (int i = 0; i < 6; i++) {
        double at[4];
        for (int k = 0; k < 4; k++) {
            at[k] = points[2 * k + i / 3].raw[i % 3];
        }
        const double first = at[1] - at[0];
        const double second = at[2] - at[1] - first;
        const double third = at[3] - at[0] - 3 * (at[2] - at[1]);
        const int lane = i < 3 ? LANE_POSITION + i : LANE_HEADING + i - 3;
        power[0][lane] = at[0];
        power[1][lane] = 3 * first - 1.5 * second + third;
        power[2][lane] = 4.5 * (second - third);
        power[3][lane] = 4.5 * third;
    }
    const bool added = add_piece(table, 0, 1 / source.length, power);
    table->route->curve_starts[0] = 0;
    table->route->length = source.length;
    *end = (keel_pose){points[6], points[7]};
    return added;
}

/* Many buckets make a lookup quick. A few pieces are quick to search without. */
static size_t bucket_count(const keel_route *route) {
    const size_t count = route->piece_count;
    return route_coarseness(route) == 1 ? 6 * count : count < 20 ? 4 : 2 * count;
}

static void index_pieces(keel_route *route) {
    const size_t count = bucket_count(route);
    route->bucket_scale = route->length > 0 ? (double)(count - 2) / route->length : 0;
    route->buckets = (struct bucket *)(route->pieces + route->piece_count);
    const struct piece *end = &route->pieces[route->piece_count - 2];
    const struct piece *piece = route->pieces;
    for (size_t bucket = 0; bucket < count; bucket++) {
        const struct piece *first = piece;
        while (piece < end && route_bucket(route, piece[1].start) <= bucket) {
            piece++;
        }
        route->buckets[bucket] =
            (struct bucket){first[1].start, {first, piece - first > 1 ? NULL : piece}};
    }
}

static bool fill_table(struct table *table, struct route_source source) {
    keel_pose end = {.heading = {{0, 0, 1}}};
    const bool filled = source.kind == SOURCE_POSES ? add_poses(table, source, &end)
                        : source.kind == SOURCE_KNOTS
                            ? add_knots(table, (const struct knot *)source.points, &end)
                            : add_curves(table, source, &end);
    const size_t count = table->route->curve_count;
    const keel_parameter place = {count > 0 ? count - 1 : 0, 1};
    if (!filled || !add_pose(table, end, place) || !add_pose(table, end, place) ||
        !resize_table(table, table->route->piece_count,
                      bucket_count(table->route) * sizeof(struct bucket))) {
        return false;
    }
    keel_route *route = table->route;
    route->pieces[route->piece_count - 1].start = HUGE_VAL;
    index_pieces(route);
    vec3s *points = (vec3s *)&route->curve_starts[count];
    route->source.points =
        source.count > 0 ? memcpy(points, source.points, source.count * sizeof *points) : points;
    return true;
}

/* A save may hold anything. */
static bool is_sound(struct route_source source) {
    const struct knot *knots = (const struct knot *)source.points;
    for (size_t i = 1; source.kind == SOURCE_KNOTS && i < source.count / 3; i++) {
        if (knots[i].length <= 0) {
            return false;
        }
    }
    return source.kind == SOURCE_KNOTS ? source.count >= 6
                                       : source.kind != SOURCE_POSES || source.count == 8;
}

keel_status keel_internal_route_from(struct route_source source, keel_route **route) {
    if (!route) {
        return KEEL_ERROR_ARGUMENT;
    }
    *route = NULL;
    const keel_status status = keel_internal_check_points(source.points, source.count);
    if (status != KEEL_OK || !is_sound(source)) {
        return first_error(status, KEEL_ERROR_ARGUMENT);
    }
    const bool is_one = source.kind == SOURCE_BEZIER || source.kind == SOURCE_POSES;
    const size_t curve_count = is_one                        ? source.count > 0
                               : source.kind == SOURCE_KNOTS ? source.count / 3 - 1
                                                             : source.count / 4;
    const size_t head =
        sizeof(keel_route) + curve_count * sizeof(double) + source.count * sizeof(vec3s);
    struct table table = {NULL, (head + 15) / 16 * 16};
    if (!resize_table(&table, 64 + 2 * curve_count, 0)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    *table.route = (keel_route){1, source, table.route->pieces, .curve_count = curve_count};
    if (!fill_table(&table, source)) {
        keel_internal_free(table.route);
        return KEEL_ERROR_NO_MEMORY;
    }
    *route = table.route;
    if (!xz_is_zero(source.facing)) {
        keel_internal_route_face(*route, source.facing);
    }
    return KEEL_OK;
}

keel_status keel_route_create(const keel_cubic *curves, size_t count, keel_route **route) {
    return keel_internal_route_from(
        (struct route_source){SOURCE_CUBICS, (const vec3s *)curves, 4 * count}, route);
}

keel_status keel_route_create_bezier(const vec3s *control, size_t count, keel_route **route) {
    return keel_internal_route_from((struct route_source){SOURCE_BEZIER, control, count}, route);
}

keel_route *keel_internal_share_route(const keel_route *route) {
    /* Only its count of users changes. */
    union {
        const keel_route *lent;
        keel_route *shared;
    } same = {route};
    if (route) {
        keel_internal_add_user(&same.shared->users);
    }
    return same.shared;
}

void keel_internal_route_face(keel_route *route, struct xz direction) {
    route->source.facing = direction;
    for (size_t i = 0; i < route->piece_count; i++) {
        float(*power)[LANES] = route->pieces[i].power;
        const double climb = power[0][LANE_HEADING + 1];
        const double level = sqrt(larger(1 - climb * climb, 0));
        const double heading[] = {level * direction.x, climb, level * direction.z};
        for (int k = 0; k < 4; k++) {
            for (int axis = 0; axis < 3; axis++) {
                power[k][LANE_HEADING + axis] = k == 0 ? (float)heading[axis] : 0;
            }
        }
    }
}

void keel_route_destroy(keel_route *route) {
    if (route && keel_internal_drop_user(&route->users)) {
        keel_internal_free(route);
    }
}

double keel_route_length(const keel_route *route) {
    return route ? route->length : 0;
}

double keel_route_curve_start(const keel_route *route, size_t curve) {
    return route && curve < route->curve_count ? route->curve_starts[curve]
                                               : keel_route_length(route);
}
