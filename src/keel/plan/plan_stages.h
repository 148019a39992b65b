/* A plan while it is being made. */
#ifndef KEEL_PLAN_STAGES_H
#define KEEL_PLAN_STAGES_H

#include <keel/plan.h>
#include <keel/turn.h>

#include "plan_clear.h"

/* `shown` comes first, so that a keel_plan's address is its draft's. The rest is what it owns. */
struct draft {
    keel_plan shown;
    long users;
    struct draft *self; /* to share it from a const plan */
    uint64_t key;       /* of the request that it came from, or 0 */
    keel_plan_options options;
    bool wants_evidence;
    bool ring_keeps_heading;
    const struct shore *shore; /* to keep clear of, while the plan is being made; or NULL */
    double clearance;
    size_t first_added_order; /* of picks added to keep clear; 0 if there are none */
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

static inline struct ends ends_of(const struct draft *draft) {
    const keel_plan_options *options = &draft->options;
    const bool headed =
        options->has_start_heading && (!options->closed || draft->ring_keeps_heading);
    return (struct ends){options->closed, headed, headed ? options->start_heading : 0};
}

/* From points to waypoints and joins, as the mode says. */
keel_status keel_internal_plan_joins(struct draft *draft, const vec3s *points, size_t count);

/* A stroke's waypoints and joins again, after its picks have changed. */
keel_status keel_internal_plan_rejoin(struct draft *draft);

/* From here on, a stroke's picks count all of the given points. */
void keel_internal_plan_renumber(struct draft *draft);

/* Of a stroke from what is sailed, unless the fit has measured that already. */
keel_status keel_internal_plan_deviation(struct draft *draft);

#endif
