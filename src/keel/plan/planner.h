/* The planner's one entry, for keel's own use. */
#ifndef KEEL_PLANNER_H
#define KEEL_PLANNER_H

#include <keel/land.h>
#include <keel/plan.h>

/* As keel_plan_create_clear. With `ring_keeps_heading`, a closed route does not ignore its start
 * heading: it leaves the first point in that heading, and comes back to both. */
keel_status keel_plan_build(const vec3s *points, size_t count, keel_plan_options options,
                            bool ring_keeps_heading, const keel_land *land, double clearance,
                            keel_plan **plan);

#endif
