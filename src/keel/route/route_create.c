/* Making and releasing routes. */
#include "route_table.h"

#include <stdlib.h>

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
        built = keel_internal_route_add_pose(route, end, place) != NULL;
        struct piece *guard = built ? keel_internal_route_add_pose(route, end, place) : NULL;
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
    keel_internal_end_heading(control, count, true, &end->heading);
    return keel_internal_route_add_curve(route, control, count, curve);
}

/* The cubic through four values at u = 0, 1/3, 2/3 and 1, by forward differences. */
static bool add_poses(keel_route *route, keel_pose *end) {
    const vec3s *points = route->source.points;
    struct piece *piece = keel_internal_route_add_pose(route, (keel_pose){0}, (keel_parameter){0});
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
