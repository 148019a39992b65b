/* Which more of a stroke's points its route needs as waypoints, to keep clear of land. */
#ifndef KEEL_PLAN_CLEAR_H
#define KEEL_PLAN_CLEAR_H

#include "../core/ends.h"
#include "../land/shore.h"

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
