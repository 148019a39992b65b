/* Islands, seen from above: where a route is aground, keeping clear, and the line of fire. */
#ifndef KEEL_LAND_H
#define KEEL_LAND_H

#include <keel/base.h>
#include <keel/plan.h>
#include <keel/route.h>

KEEL_BEGIN_DECLS

/* Never changes once made, so threads may share one. NULL is open sea in every call. */
typedef struct keel_land keel_land;

/* An outline of 3 or more points, whose last is joined to its first. It may be concave, run either
 * way, repeat a point or cross itself. Land is the outline and whatever it winds round (the nonzero
 * rule), so a loop drawn past its start has no hole. */
typedef struct keel_island {
    const vec3s *points;
    size_t count;
} keel_island;

/* Distances along a route. */
typedef struct keel_stretch {
    double from, to;
} keel_stretch;

/* Copies the outlines, which may overlap. After an error, *land is NULL. */
KEEL_API keel_status keel_land_create(const keel_island *islands, size_t count, keel_land **land);

/* Accepts NULL. */
KEEL_API void keel_land_destroy(keel_land *land);

/* To the nearest island: 0 on land, infinite if there is none, and NaN if x or z is not finite. */
KEEL_API double keel_land_distance(const keel_land *land, vec3s point);

/* From a point on an island to that island's outline; 0 for any other point. */
KEEL_API double keel_land_depth(const keel_land *land, vec3s point);

/* How far a shell gets on its way from `gun` to `aim` before it touches land: 0 from a muzzle over
 * the shore, infinite if it touches none, and NaN if an x or z is not finite. As for a unit's own
 * guns, an island under its `centre` does not count. Allocates nothing. */
KEEL_API double keel_land_reach(const keel_land *land, vec3s centre, vec3s gun, vec3s aim);

/* Whether the line from one to the other touches an island, not counting one that either stands
 * on. False if an x or z is not finite. Allocates nothing. */
KEEL_API bool keel_land_blocks(const keel_land *land, vec3s gun, vec3s aim);

/* The stretches of a route that are on land, or nearer to it than `clearance` (at least 0), rising.
 * Writes at most `capacity`, and sets *count to how many there are. Allocates nothing.
 *
 * None is missed, however thin the land. A stretch may take in water that is clear by less than the
 * route's own error (see keel_route_at), and a clearance below that error is raised to it. Two
 * stretches less than 1% of the clearance apart are one. */
KEEL_API keel_status keel_land_aground(const keel_land *land, const keel_route *route,
                                       double clearance, keel_stretch *stretches, size_t capacity,
                                       size_t *count);

/* As keel_plan_create, but what keel chooses keeps clear of land. Where a stroke's route is
 * aground, and nearer the shore than the stroke, more places on the stroke become waypoints, up to
 * 256 in all. A plain move may turn the other way round, and a turning radius may swing wide. If no
 * try is clear, the result is one of the least aground: ask keel_land_aground. A route that is
 * clear already is the same as keel_plan_create's. */
KEEL_API keel_status keel_plan_create_clear(const vec3s *points, size_t count,
                                            keel_plan_options options, const keel_land *land,
                                            double clearance, keel_plan **plan);

/* Whether it was added to keep clear. If so, its pick's order follows those of keel_simplify, and
 * its chord joins the waypoints that it was put between. Its index is of the point at or before it.
 * False for NULL, or past the last. */
KEEL_API bool keel_plan_waypoint_was_added(const keel_plan *plan, size_t waypoint);

KEEL_END_DECLS

#endif
