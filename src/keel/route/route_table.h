/* A route is a table of short pieces. In each, position, heading and curve parameter are cubics in
 * the distance, so a lookup costs the same at any degree of the curves. */
#ifndef KEEL_ROUTE_TABLE_H
#define KEEL_ROUTE_TABLE_H

#include <keel/route.h>

#include "../core/internal.h"

#include <stdint.h>

/* One 256-bit vector: x y z t | heading x y z, and a lane that stays 0. */
enum { LANE_POSITION = 0, LANE_T = 3, LANE_HEADING = 4, LANES = 8 };

struct piece {
    float power[4][LANES]; /* coefficients of 1, u, u² and u³ */
    double start;          /* distance along the route */
    double scale;          /* u = (distance - start) * scale; a power of two, so it never rounds */
    size_t curve;
};

/* One of the route's equal stretches of distance. */
struct bucket {
    double split;
    /* The piece before the split, and from it on: NULL if more than one begins in the bucket. */
    const struct piece *pieces[2];
};

struct keel_route {
    /* The last two are the exact end, and a guard that starts at infinity. */
    struct piece *pieces;
    size_t piece_count, piece_capacity;
    double length;
    double gaps; /* the jumps from one curve to the next, added up */
    struct bucket *buckets;
    double bucket_scale;
    size_t curve_count;
    double curve_starts[];
};

static inline size_t route_bucket(const keel_route *route, double distance) {
    return (size_t)(int64_t)(distance * route->bucket_scale);
}

static inline double piece_lane(const struct piece *piece, int lane, double u) {
    const float(*power)[LANES] = piece->power;
    return power[0][lane] + u * (power[1][lane] + u * (power[2][lane] + u * power[3][lane]));
}

/* The piece that holds a finite distance. */
const struct piece *keel_internal_route_piece(const keel_route *route, double distance);

/* Appends the pieces of one curve and adds its length. Returns false when out of memory. */
bool keel_internal_route_add_curve(keel_route *route, const vec3s *control, size_t count,
                                   size_t curve);

/* Appends a piece that begins at the route's present length. NULL when out of memory. */
struct piece *keel_internal_route_add_pose(keel_route *route, keel_pose pose, keel_parameter place);

/* Turns every pose to face a level direction, and keeps its climb. For a route that is straight. */
void keel_internal_route_face(keel_route *route, struct xz direction);

/* The tangent's limit at the start or end of a curve. False if the curve is a single point. */
bool keel_internal_end_heading(const vec3s *control, size_t count, bool at_end, vec3s *heading);

#endif
