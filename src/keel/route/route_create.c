/* Making and releasing routes. */
#include "route_table.h"

#include <stdlib.h>

/* Many buckets make a lookup quick while the table is in the processor's cache. For a table that is
 * far too large for that, they would only double its size. */
enum { BUCKETS_PER_PIECE = 6, MANY_BUCKETS = 1 << 17 };

static keel_route *allocate_route(size_t curve_count) {
    keel_route *route =
        keel_internal_zeroed(1, sizeof *route + curve_count * sizeof route->curve_starts[0]);
    if (route) {
        route->curve_count = curve_count;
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

keel_status keel_route_create(const keel_cubic *curves, size_t count, keel_route **route) {
    if (!route) {
        return KEEL_ERROR_ARGUMENT;
    }
    *route = NULL;
    const keel_status status = keel_internal_check_cubics(curves, count);
    if (status != KEEL_OK) {
        return status;
    }
    keel_route *made = allocate_route(count);
    keel_pose end = {.heading = {{0, 0, 1}}};
    bool built = made != NULL;
    for (size_t i = 0; built && i < count; i++) {
        built = add_curve(made, curves[i].control, 4, i, &end);
    }
    return finish_route(made, built, end, route);
}

keel_status keel_route_create_bezier(const vec3s *control, size_t count, keel_route **route) {
    if (!route || count == 0) {
        return keel_route_create(NULL, 0, route);
    }
    *route = NULL;
    const keel_status status = keel_internal_check_points(control, count);
    if (status != KEEL_OK) {
        return status;
    }
    keel_route *made = allocate_route(1);
    keel_pose end = {.heading = {{0, 0, 1}}};
    const bool built = made && add_curve(made, control, count, 0, &end);
    return finish_route(made, built, end, route);
}

void keel_internal_route_face(keel_route *route, struct xz direction) {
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
    if (route) {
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
