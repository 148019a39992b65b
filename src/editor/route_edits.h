/* Edits of a unit's mode, waypoints and handles. `plan` is that unit's, for the scene as it is. */
#ifndef BROADSIDE_ROUTE_EDITS_H
#define BROADSIDE_ROUTE_EDITS_H

#include "plan.h"
#include "scene.h"
#include "thing.h"

/* Curves mode keeps the route's shape. The others keep its waypoints. */
bool edit_set_mode(struct scene *scene, int unit, const struct plan *plan, int mode,
                   struct problem *problem);

/* One of the course's own points, which stays the same one however the route is planned again. */
struct grip {
    int unit;
    size_t point;
    float twin_length; /* of a handle: that of the one across its waypoint */
};

/* Makes a waypoint or handle one of the course's points. A chained stroke becomes its waypoints; a
 * fitted one, or any route whose handle is taken, becomes its curves. */
bool edit_take_hold(struct scene *scene, int unit, const struct plan *plan, struct thing thing,
                    struct grip *grip, struct problem *problem);

/* In curves mode a waypoint takes its handles along, and a handle turns its twin unless `alone`. */
void edit_move_held(struct scene *scene, struct grip grip, vec3s to, bool alone);

/* A handle is drawn in to its waypoint. A target that is left with one point stops moving. */
bool edit_remove_point(struct scene *scene, int unit, const struct plan *plan, struct thing thing,
                       struct problem *problem);

/* Where a new waypoint goes: before the waypoint `index`, or past the last, at the end. */
struct insertion {
    size_t index;
    bool on_route;
    double t; /* on the curve that ends there; in curves mode this is the place, not `point` */
    vec3s point;
};

bool edit_insert_waypoint(struct scene *scene, int unit, const struct plan *plan,
                          struct insertion insertion, struct problem *problem);

#endif
