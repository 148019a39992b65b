#include "route_edits.h"

#include "curves.h"
#include "edits.h"
#include "points.h"

#include <stdlib.h>

/* A share of its length: how near the cubics stay to a Bézier of another degree. */
static const double CUBIC_TOLERANCE = 1e-4;

static bool become_waypoints(struct scene *scene, int unit, const struct plan *plan, int mode,
                             struct problem *problem) {
    return points_replace(scene, unit, mode, plan->keel->waypoints, plan->keel->waypoint_count,
                          problem);
}

static bool become_curves(struct scene *scene, int unit, const struct plan *plan,
                          struct problem *problem) {
    const keel_plan *keel = plan->keel;
    if (plan->mode != KEEL_MODE_BEZIER || keel->waypoint_count < 2) {
        return keel->join_count == 0
                   ? become_waypoints(scene, unit, plan, KEEL_MODE_CURVES, problem)
                   : curves_adopt(scene, unit, keel->joins, keel->join_count, problem);
    }
    enum { MAX_CUBICS = 1024 };
    keel_cubic *cubics = calloc(MAX_CUBICS, sizeof *cubics);
    size_t count = 0;
    const bool made =
        cubics &&
        keel_bezier_to_cubics(keel->waypoints, keel->waypoint_count, CUBIC_TOLERANCE * plan->length,
                              cubics, MAX_CUBICS, &count) == KEEL_OK &&
        count > 0 && count <= MAX_CUBICS;
    const bool adopted = made ? curves_adopt(scene, unit, cubics, count, problem)
                              : FAIL(problem, "This Bézier cannot be made into cubics.");
    free(cubics);
    return adopted;
}

bool edit_set_mode(struct scene *scene, int unit, const struct plan *plan, int mode,
                   struct problem *problem) {
    const struct course *course = scene_course(scene, unit);
    if (mode == course->mode) {
        return true;
    }
    if (mode == KEEL_MODE_BEZIER && course->closed) {
        return FAIL(problem, "A single Bézier can't be closed. Open the route first.");
    }
    return mode == KEEL_MODE_CURVES ? become_curves(scene, unit, plan, problem)
                                    : become_waypoints(scene, unit, plan, mode, problem);
}

bool edit_take_hold(struct scene *scene, int unit, const struct plan *plan, struct thing thing,
                    struct grip *grip, struct problem *problem) {
    const struct course *course = scene_course(scene, unit);
    const bool is_stroke = course->mode == KEEL_MODE_STROKE;
    *grip = (struct grip){unit, thing.index};
    if (thing.kind == THING_WAYPOINT && course->mode != KEEL_MODE_CURVES &&
        !(is_stroke && course->tangents == KEEL_TANGENTS_FIT)) {
        return become_waypoints(scene, unit, plan, is_stroke ? KEEL_MODE_WAYPOINTS : course->mode,
                                problem);
    }
    if (!become_curves(scene, unit, plan, problem)) {
        return false;
    }
    grip->point =
        thing.kind == THING_WAYPOINT ? 3 * thing.index : thing.index / 2 * 3 + 1 + thing.index % 2;
    grip->twin_length = curves_twin_length(course, grip->point);
    return true;
}

void edit_move_held(struct scene *scene, struct grip grip, vec3s to, bool alone) {
    struct course *course = scene_course_to_edit(scene, grip.unit);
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

bool edit_remove_point(struct scene *scene, int unit, const struct plan *plan, struct thing thing,
                       struct problem *problem) {
    const keel_plan *keel = plan->keel;
    if (unit != UNIT_SHIP && thing.kind == THING_WAYPOINT && keel->waypoint_count <= 2) {
        edit_anchor_target(scene, (size_t)unit,
                           keel->waypoints[keel->waypoint_count - 1 - thing.index]);
        return true;
    }
    struct grip grip;
    if (!edit_take_hold(scene, unit, plan, thing, &grip, problem)) {
        return false;
    }
    if (thing.kind == THING_HANDLE) {
        const vec3s *points = scene_course(scene, unit)->points;
        edit_move_held(scene, grip, points[(grip.point + 1) / 3 * 3], true);
        return true;
    }
    return scene_course(scene, unit)->mode == KEEL_MODE_CURVES
               ? curves_remove_waypoint(scene, unit, grip.point, problem)
               : points_splice(scene, unit, grip.point, 1, NULL, 0, problem);
}

bool edit_insert_waypoint(struct scene *scene, int unit, const struct plan *plan,
                          struct insertion insertion, struct problem *problem) {
    const struct course *course = scene_course(scene, unit);
    if (course->mode == KEEL_MODE_STROKE) {
        return FAIL(problem, "Shift+click adds a point in the other modes. Curves keeps this "
                             "route's shape; M changes the mode.");
    }
    if (course->point_count == 0) {
        /* With no route the ship lies at the origin, and the first stretch starts there. */
        const vec3s line[] = {plan_pose(plan, 0).position, insertion.point};
        const bool as_curves = course->mode == KEEL_MODE_CURVES;
        return points_splice(scene, unit, 0, 0, line, as_curves ? 1 : 2, problem) &&
               (!as_curves || curves_append(scene, unit, insertion.point, problem));
    }
    if (course->mode != KEEL_MODE_CURVES) {
        return become_waypoints(scene, unit, plan, course->mode, problem) &&
               points_splice(scene, unit, insertion.index, 0, &insertion.point, 1, problem);
    }
    if (!insertion.on_route && course->closed) {
        return FAIL(problem, "A ring has no end to add to. Shift+click on the route itself.");
    }
    return become_curves(scene, unit, plan, problem) &&
           (insertion.on_route
                ? curves_split(scene, unit, insertion.index - 1, insertion.t, problem)
                : curves_append(scene, unit, insertion.point, problem));
}
