#include "route_edits.h"

#include "curves.h"
#include "edits.h"
#include "fields.h"
#include "points.h"

#include <stdlib.h>

/* A share of its length: how near the cubics stay to a Bézier of another degree. */
static const double CUBIC_TOLERANCE = 1e-4;

static bool become_waypoints(struct scene *scene, const struct route *route, int mode,
                             struct problem *problem) {
    return points_replace(scene, route->id, mode, route->plan->keel->waypoints,
                          route->plan->keel->waypoint_count, problem);
}

static bool become_curves(struct scene *scene, const struct route *route, struct problem *problem) {
    const keel_plan *keel = route->plan->keel;
    if (route->plan->mode != KEEL_MODE_BEZIER || keel->waypoint_count < 2) {
        return keel->join_count == 0
                   ? become_waypoints(scene, route, KEEL_MODE_CURVES, problem)
                   : curves_adopt(scene, route->id, keel->joins, keel->join_count, problem);
    }
    enum { MAX_CUBICS = 1024 };
    keel_cubic *cubics = calloc(MAX_CUBICS, sizeof *cubics);
    size_t count = 0;
    const bool made = cubics &&
                      keel_bezier_to_cubics(keel->waypoints, keel->waypoint_count,
                                            CUBIC_TOLERANCE * route->plan->length, cubics,
                                            MAX_CUBICS, &count) == KEEL_OK &&
                      count > 0 && count <= MAX_CUBICS;
    const bool adopted = made ? curves_adopt(scene, route->id, cubics, count, problem)
                              : FAIL(problem, "This Bézier cannot be made into cubics.");
    free(cubics);
    return adopted;
}

bool edit_set_mode(struct scene *scene, const struct route *route, int mode,
                   struct problem *problem) {
    const struct course *course = scene_course(scene, route->id);
    if (mode == course->mode) {
        return true;
    }
    if (mode == KEEL_MODE_BEZIER && course->closed) {
        return FAIL(problem, "A single Bézier can't be closed. Open the route first.");
    }
    if (route->plan->is_order && route->plan->keel->waypoint_count < 2) {
        return FAIL(problem, "This order goes nowhere, so it has no route to change.");
    }
    return mode == KEEL_MODE_CURVES ? become_curves(scene, route, problem)
                                    : become_waypoints(scene, route, mode, problem);
}

bool edit_take_hold(struct scene *scene, const struct route *route, struct thing thing,
                    struct grip *grip, struct problem *problem) {
    const struct course *course = scene_course(scene, route->id);
    const bool is_stroke = course->mode == KEEL_MODE_STROKE;
    const bool is_fitted =
        is_stroke && course_in_force(scene, route->id).tangents == KEEL_TANGENTS_FIT;
    if (route->plan->is_order && thing.kind == THING_WAYPOINT && thing.index == 0) {
        return FAIL(problem, "An order starts where the unit is at that time.");
    }
    *grip = (struct grip){route->id, thing.index};
    if (thing.kind == THING_WAYPOINT && course->mode != KEEL_MODE_CURVES && !is_fitted) {
        return become_waypoints(scene, route, is_stroke ? KEEL_MODE_WAYPOINTS : course->mode,
                                problem);
    }
    if (!become_curves(scene, route, problem)) {
        return false;
    }
    grip->point =
        thing.kind == THING_WAYPOINT ? 3 * thing.index : thing.index / 2 * 3 + 1 + thing.index % 2;
    grip->twin_length = curves_twin_length(course, grip->point);
    return true;
}

void edit_move_held(struct scene *scene, struct grip grip, vec3s to, bool alone) {
    struct course *course = scene_course(scene, grip.route);
    if (course->mode != KEEL_MODE_CURVES) {
        course->points[grip.point] = within_limits(to);
    } else if (grip.point % 3 == 0) {
        curves_move_waypoint(course, grip.point, within_limits(to));
    } else {
        course->points[grip.point] = within_limits(to);
        if (!alone) {
            curves_align_twin(course, grip.point, grip.twin_length);
        }
    }
}

bool edit_remove_point(struct scene *scene, const struct route *route, struct thing thing,
                       struct problem *problem) {
    const keel_plan *keel = route->plan->keel;
    const bool leaves_one = thing.kind == THING_WAYPOINT && keel->waypoint_count <= 2;
    if (leaves_one && route->plan->is_order && thing.index > 0) {
        unit_remove_order(&scene->units[route->id.unit], (size_t)route->id.order);
        return true;
    }
    if (leaves_one && !route->plan->is_order && !is_ship(scene, route->id.unit)) {
        edit_anchor_target(scene, route->id.unit,
                           keel->waypoints[keel->waypoint_count - 1 - thing.index]);
        return true;
    }
    struct grip grip;
    if (!edit_take_hold(scene, route, thing, &grip, problem)) {
        return false;
    }
    if (thing.kind == THING_HANDLE) {
        const vec3s *points = scene_course(scene, route->id)->points;
        edit_move_held(scene, grip, points[(grip.point + 1) / 3 * 3], true);
        return true;
    }
    return scene_course(scene, route->id)->mode == KEEL_MODE_CURVES
               ? curves_remove_waypoint(scene, route->id, grip.point, problem)
               : points_splice(scene, route->id, grip.point, 1, NULL, 0, problem);
}

bool edit_insert_waypoint(struct scene *scene, const struct route *route,
                          struct insertion insertion, struct problem *problem) {
    const struct course *course = scene_course(scene, route->id);
    if (course->mode == KEEL_MODE_STROKE) {
        return FAIL(problem, "A point can be added in the other modes. Curves keeps this route's "
                             "shape.{ M changes the mode.|}");
    }
    if (!route->passage) {
        return FAIL(problem, "This ship follows another, and has no route of its own.");
    }
    if (route->plan->is_order && route->plan->keel->waypoint_count < 2) {
        return FAIL(problem, "This order goes nowhere, so it has no route to change.");
    }
    if (course->point_count == 0) {
        /* With no route the ship lies at the origin, and the first stretch starts there. */
        const vec3s line[] = {plan_pose(route->plan, 0).position, insertion.point};
        const bool as_curves = course->mode == KEEL_MODE_CURVES;
        return points_splice(scene, route->id, 0, 0, line, as_curves ? 1 : 2, problem) &&
               (!as_curves || curves_append(scene, route->id, insertion.point, problem));
    }
    if (course->mode != KEEL_MODE_CURVES) {
        return become_waypoints(scene, route, course->mode, problem) &&
               points_splice(scene, route->id, insertion.index, 0, &insertion.point, 1, problem);
    }
    if (!insertion.on_route && course->closed) {
        return FAIL(problem, "A ring has no end to add to. {Shift+click|Tap} on the route itself.");
    }
    return become_curves(scene, route, problem) &&
           (insertion.on_route
                ? curves_split(scene, route->id, insertion.index - 1, insertion.t, problem)
                : curves_append(scene, route->id, insertion.point, problem));
}
