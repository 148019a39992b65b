/* Everything derived from a scene's points, with keel's evidence for it. */
#ifndef BROADSIDE_PLAN_H
#define BROADSIDE_PLAN_H

#include "scene.h"
#include "turns.h"

/* Owns `route`. In bezier mode the waypoints are the control points of the one curve, and `cubics`
 * is unused. */
struct plan {
    int mode;
    size_t waypoint_count, curve_count;
    vec3s waypoints[MOST_WAYPOINTS];
    keel_pick picks[MOST_WAYPOINTS];
    keel_cubic cubics[MOST_WAYPOINTS - 1];
    keel_route *route;
    double length;
    double size; /* the diagonal of the points' bounding box on the ground */
    struct turns turns;

    /* Only for a stroke. */
    keel_deviation deviation;
    keel_pick other_metric_picks[MOST_WAYPOINTS];
    size_t other_metric_count;
};

struct curve {
    const vec3s *control;
    size_t count;
};

/* `plan` starts zeroed or holds an earlier plan, which a failure leaves in place. */
bool plan_build(struct plan *plan, const struct scene *scene, struct problem *problem);
void plan_free(struct plan *plan);

struct curve plan_curve(const struct plan *plan, size_t index);
keel_pose plan_pose(const struct plan *plan, double distance);

/* The deviation as a share of the stroke's size. */
double plan_relative_deviation(const struct plan *plan);

/* The waypoint chosen `order`th between the ends, or NULL. */
const keel_pick *plan_pick_in_order(const struct plan *plan, size_t order);

#endif
