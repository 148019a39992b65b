/* A plan while it is being made. */
#ifndef KEEL_DRAFT_H
#define KEEL_DRAFT_H

#include <keel/land.h>

#include "../core/ends.h"
#include "../route/route_table.h"

/* Metres. A ship with no turning radius still leaves in its own heading, by a turn this wide. */
static const double EASY_RADIUS = 5;

/* A radius may leave so many curves that the size of their tables matters. */
enum { MANY_TURNED_CURVES = 64 };

/* `shown` comes first, so that a keel_plan's address is its draft's. The rest is what it owns. */
struct draft {
    keel_plan shown;
    long users;
    struct draft *self; /* to share it from a const plan */
    uint64_t key;       /* of the request that it came from, or 0 */
    bool wants_evidence;
    size_t first_added_order; /* of picks added to keep clear; 0 if there are none */
    size_t *kept;
    vec3s *waypoints;
    keel_pick *picks;
    double *passed_at; /* and missed_by */
    keel_cubic *joins;
    keel_cubic *turned; /* what is sailed, if keel has put turns of its own into the joins */

    /* The rest is of use only while the plan is being made. */
    const struct route_request *request;
    keel_plan_options options;
    const keel_land *land; /* to keep clear of, or NULL */
    bool is_order, is_plain_move;
    bool turns_keep_clear;
    double aground; /* the length of route that is aground where what was drawn is not */

    /* The points that were simplified: the caller's own, or else `cleaned`. */
    struct picked_stroke stroke;
    vec3s *cleaned;
    size_t *origins; /* for each of those, the given point at or before it */
};

static inline struct ends ends_of(const struct draft *draft) {
    const keel_plan_options *options = &draft->options;
    const bool headed = options->has_start_heading && (!options->closed || draft->is_order);
    return (struct ends){options->closed, headed, headed ? options->start_heading : 0};
}

static inline keel_status route_along(const keel_cubic *curves, size_t count, bool is_lean,
                                      keel_route **route) {
    const enum source_kind kind = is_lean ? SOURCE_LEAN_CUBICS : SOURCE_CUBICS;
    return keel_internal_route_from((struct route_source){kind, (const vec3s *)curves, 4 * count},
                                    route);
}

/* Halfway between a cubic's chord and its control polygon, which bound its length. */
static inline double likely_length(const keel_cubic *curve) {
    double sum = 0;
    for (int i = 0; i < 4; i++) {
        sum += span_between(curve->control[i], curve->control[(i + 1) % 4]);
    }
    return sum / 2;
}

/* From points to waypoints and joins, as the mode says. */
keel_status keel_internal_plan_joins(struct draft *draft, const vec3s *points, size_t count);

/* A stroke's waypoints and joins again, after its picks have changed. */
keel_status keel_internal_plan_rejoin(struct draft *draft);

/* Where the route passes each waypoint, unless that is known. */
keel_status keel_internal_plan_passes(struct draft *draft);

/* The rest of a finished plan's evidence. From here on, picks count all of the given points. */
keel_status keel_internal_plan_evidence(struct draft *draft);

/* From the joins to the route, with the turns that keel chooses, in place of any route before. */
keel_status keel_internal_plan_route(struct draft *draft);

/* Each sets `aground`. The first adds a stroke's own points as waypoints. The second, for when that
 * is not enough, may also add them between its points, and has the turns keep clear too. */
keel_status keel_internal_plan_clear(struct draft *draft);
keel_status keel_internal_plan_clear_carefully(struct draft *draft);

#endif
