/* From points and options to a route, in one call. */
#ifndef KEEL_PLAN_H
#define KEEL_PLAN_H

#include <keel/base.h>
#include <keel/deviation.h>
#include <keel/route.h>
#include <keel/simplify.h>

KEEL_BEGIN_DECLS

typedef enum keel_mode {
    KEEL_MODE_STROKE,    /* simplify the points, then join the waypoints */
    KEEL_MODE_WAYPOINTS, /* chain through every point, skipping a repeat of the one before */
    KEEL_MODE_BEZIER,    /* one curve, with the points as its control points */
    KEEL_MODE_CURVES     /* the 3n + 1 control points of n cubics, sailed as given */
} keel_mode;

typedef enum keel_tangents { KEEL_TANGENTS_CHAIN, KEEL_TANGENTS_FIT } keel_tangents;

typedef struct keel_plan_options {
    keel_mode mode;
    keel_simplify_options simplify;
    keel_tangents tangents; /* for a stroke */
    double tangent_size;    /* of a chain: at least 0, or KEEL_AUTO_SIZE. A fit ignores it. */
    double jitter;          /* at least 0; a stroke's movement smaller than this is left out */
    bool closed; /* return to the first waypoint with no gap or kink; not for a Bézier */
    bool has_start_heading;
    /* Degrees clockwise from +Z. For open strokes and chains, and any open route with a radius. */
    double start_heading;
    double turn_radius; /* at least 0; 0 is no limit */
} keel_plan_options;

/* A route with the evidence for it. Only keel makes one, and it owns all that it points to. */
typedef struct keel_plan {
    keel_route *route;

    /* The indices of a stroke's points that jitter, and a ring's overshoot, left in, rising. */
    const size_t *kept;
    size_t kept_count;

    /* A ring's first waypoint is listed once. In Bézier mode these are the control points. A
     * pick's indices count all of the given points; outside stroke mode it has only its index. */
    const vec3s *waypoints;
    const keel_pick *picks;
    size_t waypoint_count;

    /* For each waypoint: the distance along the route at which it is passed, and by how much a
     * turning radius misses it. A Bézier passes only its ends: the distances between are evenly
     * spaced, and nothing counts as missed. */
    const double *passed_at, *missed_by;

    /* One cubic from each waypoint to the next, before any turning radius. None for a Bézier. */
    const keel_cubic *joins;
    size_t join_count;

    /* What is sailed. For a Bézier there are none, unless keel has put turns into it. */
    const keel_cubic *curves;
    size_t curve_count;

    keel_route *unlimited;    /* the route before keel's own turns; NULL if there are none */
    double turn_radius;       /* as applied: more than was asked, if floats could not hold that */
    keel_deviation deviation; /* of a stroke's kept points from the route; otherwise zero */
} keel_plan;

/* A stroke, simplified to three waypoints and chained: open, with no jitter, heading or radius. */
KEEL_API keel_plan_options keel_plan_default(void);

/* A closed Bézier, or curves of other than 3n + 1 points, are KEEL_ERROR_ARGUMENT. No points make a
 * route at the origin. On a closed route, an end within 0.1% of the length from the start is moved
 * onto it; other curves get keel_closing_curve.
 *
 * A start heading and one goal are a plain move: the shortest way, by a turn and then a line, which
 * is also its one join. With no radius it is a chain, unless the goal is within 45° of astern.
 *
 * An order may be repeated on every frame, from the unit's position and heading. When too little is
 * left for floats to hold a turn, the unit goes straight to its goal and keeps its start heading.
 * It keeps it on a route of no length too.
 *
 * Release the route with keel_route_destroy. After an error, *route is NULL. */
KEEL_API keel_status keel_route_plan(const vec3s *points, size_t count, keel_plan_options options,
                                     keel_route **route);

/* The same route, with each stage's results. After an error, *plan is NULL. */
KEEL_API keel_status keel_plan_create(const vec3s *points, size_t count, keel_plan_options options,
                                      keel_plan **plan);

/* Accepts NULL. */
KEEL_API void keel_plan_destroy(keel_plan *plan);

KEEL_END_DECLS

#endif
