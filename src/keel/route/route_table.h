/* A route is a table of short pieces. In each, position, heading and curve parameter are cubics in
 * the distance, so a lookup costs the same at any degree of the curves. */
#ifndef KEEL_ROUTE_TABLE_H
#define KEEL_ROUTE_TABLE_H

#include <keel/route.h>

#include "../core/internal.h"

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

/* What a route was made from, which is all that a save keeps of it. */
enum source_kind {
    SOURCE_CUBICS, /* four points to a curve */
    SOURCE_BEZIER,
    SOURCE_POSES,       /* the positions and headings of four poses, evenly spaced over `length` */
    SOURCE_LEAN_CUBICS, /* as SOURCE_CUBICS, in a smaller table: for curves that obey a radius */
    SOURCE_KNOTS        /* three points to a struct knot */
};

/* A route with a rudder is given by knots, since the curvature of a short cubic is lost in the
 * rounding of its control points. From one to the next, the position, the direction on the ground
 * and the height are each a cubic that has the right value and derivative at both. */
struct knot {
    vec3s position;
    vec3s direction; /* a unit on XZ; its y is the slope */
    float length;    /* over the ground, from the knot before */
    float curvature, spare;
};

struct route_source {
    enum source_kind kind;
    const vec3s *points;
    size_t count;
    double length;
    struct xz facing; /* as given to keel_internal_route_face, or zero */
};

/* One block, with all that it points to. */
struct keel_route {
    long users;
    struct route_source source;
    /* The last two are the exact end, and a guard that starts at infinity. */
    struct piece *pieces;
    size_t piece_count;
    double length;
    double gaps; /* the jumps from one curve to the next, added up */
    struct bucket *buckets;
    double bucket_scale;
    size_t curve_count;
    double curve_starts[];
};

/* The promise in route.h is a share of the whole route's length. A curve keeps it for its own
 * length; or, where the table's size matters, for up to this many times as much. */
static const double MAX_COARSENESS = 24;
enum { MANY_CURVES = 16384 };

static inline double route_coarseness(const keel_route *route) {
    return route->source.kind >= SOURCE_LEAN_CUBICS || route->curve_count >= MANY_CURVES
               ? MAX_COARSENESS
               : 1;
}

static inline size_t route_bucket(const keel_route *route, double distance) {
    return (size_t)(int64_t)(distance * route->bucket_scale);
}

static inline double piece_lane(const struct piece *piece, int lane, double u) {
    const float(*power)[LANES] = piece->power;
    return power[0][lane] + u * (power[1][lane] + u * (power[2][lane] + u * power[3][lane]));
}

static inline float piece_place(const struct piece *piece, double distance) {
    return (float)((distance - piece->start) * piece->scale);
}

static inline float float_lane(const struct piece *piece, int lane, float u) {
    const float(*power)[LANES] = piece->power;
    return power[0][lane] + u * (power[1][lane] + u * (power[2][lane] + u * power[3][lane]));
}

/* Every lookup of a pose has these bits. */
static inline void piece_pose(const struct piece *piece, float u, keel_pose *pose) {
    float value[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        value[lane] = float_lane(piece, lane, u);
    }
    const float *h = value + LANE_HEADING;
    /* The heading is within 4e-4 of unit length, which one Newton step squares away. */
    const float unit = 1.5f - 0.5f * ((h[0] * h[0] + h[1] * h[1]) + h[2] * h[2]);
    pose->position = (vec3s){{value[0], value[1], value[2]}};
    pose->heading = (vec3s){{h[0] * unit, h[1] * unit, h[2] * unit}};
}

static inline struct xz route_place(const keel_route *route, double distance) {
    keel_pose pose = {0};
    keel_route_at(route, distance, &pose);
    return xz_of(pose.position);
}

/* The same route again, to the bit. It copies the points. */
keel_status keel_internal_route_from(struct route_source source, keel_route **route);

/* Each user calls keel_route_destroy. Accepts NULL. */
keel_route *keel_internal_share_route(const keel_route *route);

/* The piece that holds a finite distance. */
const struct piece *keel_internal_route_piece(const keel_route *route, double distance);

/* Turns every pose to face a level direction, and keeps its climb. For a route that is straight. */
void keel_internal_route_face(keel_route *route, struct xz direction);

#endif
