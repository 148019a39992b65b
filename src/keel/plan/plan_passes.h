/* Where a route that a turning radius has changed passes its waypoints. */
#ifndef KEEL_PLAN_PASSES_H
#define KEEL_PLAN_PASSES_H

#include <keel/plan.h>

/* Reads the plan's joins, radius and two routes. `passed_at` comes in as distances along the
 * unlimited route. */
keel_status keel_internal_find_passes(const keel_plan *plan, double *passed_at, double *missed_by);

#endif
