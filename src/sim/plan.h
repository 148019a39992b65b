/* Everything derived from a course, with keel's evidence for it. */
#ifndef BROADSIDE_PLAN_H
#define BROADSIDE_PLAN_H

#include "course.h"
#include "crowd_lanes.h"
#include "turns.h"

/* Owns what it points to. */
struct plan {
    int mode;
    bool closed;
    keel_plan *keel;
    keel_passage *passage;
    double length;
    double size; /* the diagonal of the points' bounding box on the ground */
    struct turns turns;
    keel_bend tightest;

    /* Only for a stroke: the other metric's choice of waypoints. */
    keel_pick other_metric_picks[MAX_WAYPOINTS];
    size_t other_metric_count;

    /* For a chained stroke that strays far, in the window: the fitted route, if that does much
     * better. Otherwise NULL. */
    keel_plan *fitted;
    bool fit_was_tried;

    struct crowd_lanes lanes; /* laid only for a crowd */
};

struct curve {
    const vec3s *control;
    size_t count;
};

/* `plan` starts zeroed or holds an earlier plan, which a failure leaves in place. */
bool plan_build(struct plan *plan, const struct course *course, struct problem *problem);
void plan_free(struct plan *plan);

/* A passage along the plan's route, for a course that differs from the plan's only in how it is
 * sailed. NULL after a problem. */
keel_passage *plan_new_passage(const struct plan *plan, const struct course *course,
                               struct problem *problem);

/* Makes `fitted`, once. It is only an offer, so a failure leaves it out. */
void plan_offer_fit(struct plan *plan, const struct course *course);

/* What is sailed: cubics, or one Bézier. */
size_t plan_curve_count(const struct plan *plan);
struct curve plan_curve(const struct plan *plan, size_t index);

keel_pose plan_pose(const struct plan *plan, double distance);
keel_motion plan_motion(const struct plan *plan, double seconds);

/* Handle 2i leaves waypoint i, and handle 2i + 1 arrives at the next: two for each of keel's joins.
 */
vec3s plan_handle(const struct plan *plan, size_t index);

/* The deviation as a share of the stroke's size, and whether that is enough to point out. */
double plan_relative_deviation(const struct plan *plan);
bool plan_strays(const struct plan *plan);

/* The waypoint chosen `order`th between the ends, or NULL. */
const keel_pick *plan_pick_in_order(const struct plan *plan, size_t order);

#endif
