/* A plan while it is being made. */
#ifndef KEEL_DRAFT_H
#define KEEL_DRAFT_H

#include <keel/plan.h>
#include <keel/turn.h>

#include "../core/ends.h"
#include "../land/shore.h"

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

/* Reads the plan's joins, radius and two routes. `passed_at` comes in as distances along the
 * unlimited route. */
keel_status keel_internal_find_passes(const keel_plan *plan, double *passed_at, double *missed_by);

enum { MAX_CLEAR_WAYPOINTS = 256 };

static inline bool has_room_for_waypoint(const struct picked_stroke *stroke) {
    return stroke->pick_count - stroke->ends.ring < MAX_CLEAR_WAYPOINTS;
}

struct clearing {
    double aground; /* the length of route that is aground where the stroke is not */
    size_t points[MAX_CLEAR_WAYPOINTS]; /* to add: indices into the stroke, rising */
    size_t count;
};

/* `drawn` is the stroke made into an island, for the sake of its tree. `passed_at` is where the
 * route passes each pick but the last. There are from 1 to MAX_CLEAR_WAYPOINTS spans. */
void keel_internal_find_clearing(const struct picked_stroke *stroke, const struct shore *drawn,
                                 const keel_route *route, const double *passed_at,
                                 const struct shore *shore, double clearance,
                                 struct clearing *clearing);

/* Both keep the `count` picks in the stroke's order. The first returns the new one. */
const keel_pick *keel_internal_add_pick(keel_pick *picks, size_t count, const vec3s *points,
                                        size_t index, keel_metric metric);
void keel_internal_keep_earliest_picks(keel_pick *picks, size_t count, size_t kept);

#endif
