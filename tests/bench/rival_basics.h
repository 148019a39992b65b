/* lib2geom, CGAL and Boost.Geometry, called as their manuals say, behind a C interface. */
#ifndef TESTS_RIVALS_H
#define TESTS_RIVALS_H

#include <keel/keel.h>

KEEL_BEGIN_DECLS

struct rival_route;
struct rival_route *rival_route_create(const keel_cubic *curves, size_t count);
void rival_route_destroy(struct rival_route *route);
void rival_route_follow(const struct rival_route *route, const double *distances, size_t count,
                        keel_pose *poses);

void rival_sides(const keel_pose *ships, const vec3s *targets, size_t count, keel_side *sides);

/* Converted to Boost's own type beforehand, so that the conversion is not timed. */
struct rival_stroke;
struct rival_stroke *rival_stroke_create(const vec3s *points, size_t count);
void rival_stroke_destroy(struct rival_stroke *stroke);
size_t rival_simplify(struct rival_stroke *stroke, double tolerance);
vec3s rival_waypoint(const struct rival_stroke *stroke, size_t index);

KEEL_END_DECLS

#endif
