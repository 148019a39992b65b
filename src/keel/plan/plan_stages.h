/* A plan while it is being made. */
#ifndef KEEL_PLAN_STAGES_H
#define KEEL_PLAN_STAGES_H

#include <keel/plan.h>
#include <keel/turn.h>

#include "../core/ends.h"

/* `shown` comes first, so that a keel_plan's address is its draft's. The rest is what it owns. */
struct draft {
    keel_plan shown;
    keel_plan_options options;
    bool wants_evidence;
    size_t *kept;
    vec3s *waypoints;
    keel_pick *picks;
    double *passed_at, *missed_by;
    keel_cubic *joins;
    keel_limited *limited;

    /* The points that were simplified: the caller's own, or else `cleaned`. */
    struct picked_stroke stroke;
    vec3s *cleaned;
};

/* From points to waypoints and joins, as the mode says. */
keel_status keel_internal_plan_joins(struct draft *draft, const vec3s *points, size_t count);

/* Of a stroke from what is sailed, unless the fit has measured that already. */
keel_status keel_internal_plan_deviation(struct draft *draft);

#endif
