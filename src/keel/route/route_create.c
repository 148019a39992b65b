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

/* The tangent's limit at the start or end of a curve. False if the curve is a single point. */
static bool end_heading(const vec3s *control, size_t count, bool at_end, vec3s *heading) {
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

/* Appends a piece that begins at the route's present length. NULL when out of memory. */
static struct piece *add_pose(keel_route *route, keel_pose pose, keel_parameter place) {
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
    end_heading(cutter->control, cutter->count, stretch->from > 0, &pose.heading);
    for (int i = 0; i < NODES && stretch->from > 0; i++) {
        const double *heading = stretch->value[i] + LANE_HEADING;
        /* Slower than this, the squares inside the speed underflow and the heading is not unit. */
        if (stretch->speed[i] > 1e-150) {
            pose.heading = xyz_rounded((struct xyz){heading[0], heading[1], heading[2]});
            break;
        }
    }
    return add_pose(cutter->route, pose, (keel_parameter){cutter->curve, stretch->from});
}

static bool add_cubic(const struct cutter *cutter, double scale, double power[4][LANES]) {
    struct piece *piece =
        add_pose(cutter->route, (keel_pose){0}, (keel_parameter){cutter->curve, 0});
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

/* Appends the pieces of one curve and adds its length. Returns false when out of memory. */
static bool cut_curve(keel_route *route, const vec3s *control, size_t count, size_t curve) {
    vec3s heading;
    if (!end_heading(control, count, false, &heading)) {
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

/* Many buckets make a lookup quick while the table is in the processor's cache. For a table that is
 * far too large for that, they would only double its size. */
enum { BUCKETS_PER_PIECE = 6, MANY_BUCKETS = 1 << 17 };

static keel_route *allocate_route(struct route_source source, size_t curve_count) {
    const size_t size = sizeof(keel_route) + curve_count * sizeof(double);
    keel_route *route = keel_internal_zeroed(1, size + source.count * sizeof(vec3s));
    if (route) {
        route->users = 1;
        route->curve_count = curve_count;
        route->source = source;
        vec3s *points = (vec3s *)((char *)route + size);
        for (size_t i = 0; i < source.count; i++) {
            points[i] = source.points[i];
        }
        route->source.points = points;
    }
    return route;
}

static bool index_pieces(keel_route *route) {
    if (route->piece_count > INT32_MAX / BUCKETS_PER_PIECE) {
        return false;
    }
    const size_t count = (size_t)smaller(BUCKETS_PER_PIECE * (double)route->piece_count,
                                         MANY_BUCKETS + (double)route->piece_count / 8);
    route->bucket_scale = route->length > 0 ? (double)(count - 2) / route->length : 0;
    route->buckets = keel_internal_allocate(count * sizeof *route->buckets);
    if (!route->buckets) {
        return false;
    }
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
    return true;
}

/* Hands the route to the caller, or releases it. */
static keel_status finish_route(keel_route *route, bool built, keel_pose end, keel_route **result) {
    if (built) {
        const keel_parameter place = {route->curve_count > 0 ? route->curve_count - 1 : 0, 1};
        built = add_pose(route, end, place) != NULL;
        struct piece *guard = built ? add_pose(route, end, place) : NULL;
        if (guard) {
            guard->start = HUGE_VAL;
        }
        built = guard && index_pieces(route);
    }
    if (!built) {
        keel_route_destroy(route);
        return KEEL_ERROR_NO_MEMORY;
    }
    *result = route;
    return KEEL_OK;
}

static bool add_curve(keel_route *route, const vec3s *control, size_t count, size_t curve,
                      keel_pose *end) {
    route->curve_starts[curve] = route->length;
    if (curve > 0) {
        route->gaps += xyz_length(xyz_between(end->position, control[0]));
    }
    end->position = control[count - 1];
    end_heading(control, count, true, &end->heading);
    return cut_curve(route, control, count, curve);
}

/* The cubic through four values at u = 0, 1/3, 2/3 and 1, by forward differences. */
static bool add_poses(keel_route *route, keel_pose *end) {
    const vec3s *points = route->source.points;
    struct piece *piece = add_pose(route, (keel_pose){0}, (keel_parameter){0});
    for (int i = 0; piece && i < 6; i++) {
        double at[4];
        for (int k = 0; k < 4; k++) {
            at[k] = points[2 * k + i / 3].raw[i % 3];
        }
        const double first = at[1] - at[0];
        const double second = at[2] - at[1] - first;
        const double third = at[3] - at[0] - 3 * (at[2] - at[1]);
        const double power[] = {at[0], 3 * first - 1.5 * second + third, 4.5 * (second - third),
                                4.5 * third};
        for (int k = 0; k < 4; k++) {
            piece->power[k][i < 3 ? LANE_POSITION + i : LANE_HEADING + i - 3] = (float)power[k];
        }
        piece->scale = 1 / route->source.length;
    }
    route->length = route->source.length;
    *end = (keel_pose){points[6], points[7]};
    return piece != NULL;
}

keel_status keel_internal_route_from(struct route_source source, keel_route **route) {
    if (!route) {
        return KEEL_ERROR_ARGUMENT;
    }
    *route = NULL;
    keel_status status = keel_internal_check_points(source.points, source.count);
    if (status != KEEL_OK) {
        return status;
    }
    const size_t each = source.kind == SOURCE_CUBICS || source.count == 0 ? 4 : source.count;
    keel_route *made = allocate_route(source, source.count / each);
    keel_pose end = {.heading = {{0, 0, 1}}};
    bool built = made != NULL;
    for (size_t i = 0; built && i < made->curve_count; i++) {
        built = source.kind == SOURCE_POSES
                    ? add_poses(made, &end)
                    : add_curve(made, source.points + i * each, each, i, &end);
    }
    status = finish_route(made, built, end, route);
    if (status == KEEL_OK && (source.facing.x != 0 || source.facing.z != 0)) {
        keel_internal_route_face(*route, source.facing);
    }
    return status;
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
        keel_internal_free(route->pieces);
        keel_internal_free(route->buckets);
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
