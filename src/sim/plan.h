/* The route that is planned from a course, with keel's evidence for it. */
#ifndef BROADSIDE_PLAN_H
#define BROADSIDE_PLAN_H

#include "route_bends.h"
#include "scene.h"

/* Owns what it points to. */
struct plan {
    int users;            /* a plan is shared by the planned scenes before and after an edit */
    struct course course; /* as planned, with an order's start as its point 0; not its sailing */
    bool is_order;
    int mode;
    bool closed;
    keel_plan *keel;
    double length;
    double size; /* the diagonal of the points' bounding box on the ground */
    struct turns turns;
    keel_bend tightest;

    keel_stretch *aground;
    size_t aground_count;
    keel_plan *uncleared; /* the route with no waypoints added to keep clear; NULL if none were */

    /* Only for a stroke: the other metric's choice of waypoints. */
    keel_pick other_metric_picks[MAX_WAYPOINTS];
    size_t other_metric_count;

    /* For a chained stroke in the window: the fitted route, if that is plainly closer, or NULL. */
    keel_plan *fitted;
    bool needs_waypoints; /* even a fit strays */
    bool fit_was_tried;

    struct crowd_lanes lanes; /* laid only for a crowd */
};

struct curve {
    const vec3s *control;
    size_t count;
};

/* A route order that a fleet's unit is about to be given. */
struct plan_request {
    const keel_fleet *fleet;
    keel_unit unit;
    keel_order order;
    bool queued;
    struct course course; /* in force */
    const keel_land *land;
    struct plan *earlier; /* NULL, or one to share if the fleet says that it still serves */
};

/* After an error, *plan is NULL or as it was. */
keel_status plan_find(const struct plan_request *request, struct plan **plan);

/* Frees it when its last user has gone. Accepts NULL. */
void plan_release(struct plan *plan);

/* Makes `fitted`, once. It is only an offer, so a failure leaves it out. */
void plan_offer_fit(struct plan *plan, const struct plan_request *request);

/* What is sailed: cubics, or one Bézier. */
size_t plan_curve_count(const struct plan *plan);
struct curve plan_curve(const struct plan *plan, size_t index);

keel_pose plan_pose(const struct plan *plan, double distance);

/* Handle 2i leaves waypoint i, and handle 2i + 1 arrives at the next: two for each of keel's joins.
 */
vec3s plan_handle(const struct plan *plan, size_t index);

/* The deviation as a share of the stroke's size, and whether that is enough to point out. */
double plan_relative_deviation(const struct plan *plan);
bool plan_strays(const struct plan *plan);

/* The waypoint chosen `order`th between the ends, or NULL. */
const keel_pick *plan_pick_in_order(const struct plan *plan, size_t order);

#endif
