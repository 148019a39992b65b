/* Edits of a route's mode, waypoints and handles. `route` is planned from the scene as it is. */
#ifndef BROADSIDE_ROUTE_EDITS_H
#define BROADSIDE_ROUTE_EDITS_H

#include "planned_unit.h"
#include "thing.h"

/* Curves mode keeps the route's shape. The others keep its waypoints. */
bool edit_set_mode(struct scene *scene, const struct route *route, int mode,
                   struct problem *problem);

/* One of the course's own points, which stays the same one however the route is planned again. */
struct grip {
    struct route_id route;
    size_t point;
    float twin_length; /* of a handle: that of the one across its waypoint */
};

/* Makes a waypoint or handle one of the course's points. A chained stroke becomes its waypoints; a
 * fitted one, or any route whose handle is taken, becomes its curves. */
bool edit_take_hold(struct scene *scene, const struct route *route, struct thing thing,
                    struct grip *grip, struct problem *problem);

/* In curves mode a waypoint takes its handles along, and a handle turns its twin unless `alone`. */
void edit_move_held(struct scene *scene, struct grip grip, vec3s to, bool alone);

/* A handle is drawn in to its waypoint. A target that is left with one point stops moving, and an
 * order that is left with none goes. */
bool edit_remove_point(struct scene *scene, const struct route *route, struct thing thing,
                       struct problem *problem);

/* Where a new waypoint goes: before the waypoint `index`, or past the last, at the end. */
struct insertion {
    size_t index;
    bool on_route;
    double t; /* on the curve that ends there; in curves mode this is the place, not `point` */
    vec3s point;
};

bool edit_insert_waypoint(struct scene *scene, const struct route *route,
                          struct insertion insertion, struct problem *problem);

#endif
