/* Edits of a route's points: by hand, a point at a time, or as a stroke. */
#include "edits.h"

#include <cglm/struct/vec3.h>
#include <stdlib.h>
#include <string.h>

/* ---- A course's points, within the scene's limits ---- */

vec3s within_limits(vec3s point) {
    return glms_vec3_clamp(point, -(float)WORLD_LIMIT, (float)WORLD_LIMIT);
}

static bool splice(struct scene *scene, struct route_id route, int mode, size_t first,
                   size_t removed, const vec3s *added, size_t count, struct problem *problem) {
    struct course *course = scene_course(scene, route);
    const size_t total = course->point_count - removed + count;
    if (!mode_takes(mode, total, problem)) {
        return false;
    }
    if (scene_point_count(scene) + count > removed + MAX_POINTS) {
        return FAIL(problem, "A scene takes up to %d points in all.", MAX_POINTS);
    }
    if (!course_reserve(course, total)) {
        return FAIL(problem, "Out of memory: cannot add a point.");
    }
    const size_t following = course->point_count - first - removed;
    if (following > 0) {
        memmove(course->points + first + count, course->points + first + removed,
                following * sizeof(vec3s));
    }
    for (size_t i = 0; i < count; i++) {
        course->points[first + i] = within_limits(added[i]);
    }
    course->point_count = total;
    course->mode = mode;
    return true;
}

/* Replaces `removed` points from `first` on by `count` others, which may be NULL if there are none.
 * Refuses what the course's mode, the scene or memory cannot take. */
static bool points_splice(struct scene *scene, struct route_id route, size_t first, size_t removed,
                          const vec3s *added, size_t count, struct problem *problem) {
    return splice(scene, route, scene_course(scene, route)->mode, first, removed, added, count,
                  problem);
}

bool points_replace(struct scene *scene, struct route_id route, int mode, const vec3s *points,
                    size_t count, struct problem *problem) {
    return splice(scene, route, mode, 0, scene_course(scene, route)->point_count, points, count,
                  problem);
}

/* ---- Curves mode: waypoint, handle, handle, waypoint. A ring ends on its first point ---- */

/* Puts the course in curves mode, with these cubics, of which there is at least one. */
static bool curves_adopt(struct scene *scene, struct route_id route, const keel_cubic *cubics,
                         size_t count, struct problem *problem) {
    const size_t total = 3 * count + 1;
    vec3s *points = calloc(total, sizeof *points);
    if (!points) {
        return FAIL(problem, "Out of memory: cannot keep the curves.");
    }
    bool fits = true;
    for (size_t i = 0; i < total; i++) {
        points[i] = i + 1 < total ? cubics[i / 3].control[i % 3] : cubics[count - 1].control[3];
        fits &= glms_vec3_eqv(points[i], within_limits(points[i]));
    }
    const bool adopted =
        fits ? points_replace(scene, route, KEEL_MODE_CURVES, points, total, problem)
             : FAIL(problem, "A handle lies beyond ±1e6 m, so it cannot be kept.");
    free(points);
    return adopted;
}

/* The point `offset` places on, round the ring if there is one. NULL past an open end. */
static vec3s *neighbour(const struct course *course, size_t point, int offset) {
    const ptrdiff_t last = (ptrdiff_t)course->point_count - 1;
    const ptrdiff_t index = (ptrdiff_t)point + offset;
    if (index >= 0 && index <= last) {
        return &course->points[index];
    }
    return course->closed && last > 0 ? &course->points[(index + last) % last] : NULL;
}

static void curves_move_waypoint(struct course *course, size_t point, vec3s to) {
    const vec3s from = course->points[point];
    for (int offset = -1; offset <= 1; offset += 2) {
        vec3s *handle = neighbour(course, point, offset);
        if (handle) {
            *handle = within_limits(glms_vec3_add(to, glms_vec3_sub(*handle, from)));
        }
    }
    course->points[point] = to;
    if (course->closed) {
        course->points[course->point_count - 1] = course->points[0];
    }
}

/* From a handle, its waypoint is one place this way, and its twin two. */
static int way_to_waypoint(size_t point) {
    return point % 3 == 1 ? -1 : 1;
}

/* A handle's twin is the other handle of its waypoint. 0 if there is none. */
static float curves_twin_length(const struct course *course, size_t point) {
    const int way = way_to_waypoint(point);
    const vec3s *twin = point % 3 == 0 ? NULL : neighbour(course, point, 2 * way);
    return twin ? glms_vec3_distance(*twin, *neighbour(course, point, way)) : 0;
}

/* `length` beyond `through`, on the line from `from`. Where those coincide, `otherwise`. */
static vec3s beyond(vec3s from, vec3s through, float length, vec3s otherwise) {
    const vec3s way = glms_vec3_sub(through, from);
    const float scale = length / glms_vec3_norm(way);
    return isfinite(scale) ? glms_vec3_add(through, glms_vec3_scale(way, scale)) : otherwise;
}

static void curves_align_twin(struct course *course, size_t point, float twin_length) {
    const int way = way_to_waypoint(point);
    vec3s *twin = neighbour(course, point, 2 * way);
    if (twin) {
        *twin = within_limits(
            beyond(course->points[point], *neighbour(course, point, way), twin_length, *twin));
    }
}

/* Adds a waypoint at `t` on a cubic, and keeps the shape. */
static bool curves_split(struct scene *scene, struct route_id route, size_t cubic, double t,
                         struct problem *problem) {
    /* De Casteljau's rows have 3, 2 and 1 points. Their first points are the control points of the
     * part before t, and their last points those of the part after. */
    vec3s rows[6] = {0};
    keel_bezier_construction(scene_course(scene, route)->points + 3 * cubic, 4, t, rows);
    const vec3s inner[] = {rows[0], rows[3], rows[5], rows[4], rows[2]};
    return points_splice(scene, route, 3 * cubic + 1, 2, inner, COUNT_OF(inner), problem);
}

/* Sails on from the end, with no kink, to `to`. */
static bool curves_append(struct scene *scene, struct route_id route, vec3s to,
                          struct problem *problem) {
    const struct course *course = scene_course(scene, route);
    const size_t last = course->point_count - 1;
    const vec3s end = course->points[last];
    /* The end's tangent comes from the nearest control point that differs from it. */
    size_t before = last;
    while (before > 0 && glms_vec3_eqv(course->points[before], end)) {
        before--;
    }
    const vec3s leaving = beyond(course->points[before], end, glms_vec3_distance(end, to) / 3,
                                 glms_vec3_lerp(end, to, 1.0f / 3));
    const vec3s added[] = {leaving, glms_vec3_center(leaving, to), to};
    return points_splice(scene, route, last + 1, 0, added, COUNT_OF(added), problem);
}

static bool curves_remove_waypoint(struct scene *scene, struct route_id route, size_t point,
                                   struct problem *problem) {
    struct course *course = scene_course(scene, route);
    const size_t last = course->point_count - 1;
    if (last == 0 || (course->closed && last == 3)) {
        return points_splice(scene, route, 0, last + 1, NULL, 0, problem);
    }
    if (course->closed && point == 0) {
        /* The last cubic now ends where the first did. */
        course->points[last - 1] = course->points[2];
        course->points[last] = course->points[3];
    }
    const size_t first = point == 0 ? 0 : point == last ? last - 2 : point - 1;
    return points_splice(scene, route, first, 3, NULL, 0, problem);
}

/* ---- Modes, waypoints and handles ---- */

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
    /* keel holds a fit or a plain move to a radius in its own way, which their joins would lose. */
    const struct plan *plan = route->plan;
    const bool is_fit =
        course->mode == KEEL_MODE_STROKE && plan->course.tangents == KEEL_TANGENTS_FIT;
    if (mode == KEEL_MODE_CURVES && (is_fit || (plan->is_order && course->point_count == 2)) &&
        plan->course.turn_radius > 0 && plan->course.rudder_length == 0 &&
        plan->keel->curve_count > 0) {
        return curves_adopt(scene, route->id, plan->keel->curves, plan->keel->curve_count, problem);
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

/* ---- Strokes ---- */

/* As a share of its length, how far apart a ring's way out and way back must come. A circle's are
 * 0.32, and those of an ellipse eight times as long as it is wide 0.06. */
static const double NARROWEST_RING = 0.06;

static void reset_for_stroke(struct course *course, double jitter) {
    course->jitter = fmin(jitter, FIELDS[FIELD_JITTER].most);
    course->closed = false;
    course->start_heading = SETTING_NULL;
    course->start_speed = course->head_start = 0;
}

void edit_begin_voyage(struct scene *scene, int ship, int64_t tick, double jitter) {
    struct unit *unit = &scene->units[ship];
    if (unit->follows != NO_UNIT) {
        edit_start_alone(scene, ship);
    }
    edit_clear_orders(unit, tick);
    struct station stations[MAX_UNITS];
    scene_lines_at(scene, tick, stations);
    for (int id = ship; id != NO_UNIT; id = ship_astern(scene, stations, id)) {
        scene->units[id].engaged = unit_engaged_at(&scene->units[id], tick);
        edit_drop_orders(&scene->units[id], ORDER_ENGAGE, 0);
    }
    unit->course.mode = KEEL_MODE_STROKE;
    unit->course.point_count = 0;
    reset_for_stroke(&unit->course, jitter);
}

bool edit_begin_order(struct scene *scene, int ship, const struct moment *moment, double jitter,
                      bool queue, struct problem *problem) {
    const vec3s start = moment_pose(moment, ship).position;
    if (!glms_vec3_eqv(start, within_limits(start))) {
        return FAIL(problem, "The ship is beyond ±1e6 m, where no route can start.");
    }
    struct order order = order_default(ORDER_ROUTE);
    order.queue = queue;
    order_set_field(&order, FIELD_JITTER, fmin(jitter, FIELDS[FIELD_JITTER].most));
    if (!edit_add_order(scene, ship, order, moment->tick, problem) ||
        (!queue && !edit_go_on(scene, ship, moment->tick, problem))) {
        return false;
    }
    const struct route_id route = scene_route_at(scene, ship, moment->tick);
    /* Until the pointer moves, it is an order to stay where it is. */
    return points_replace(scene, route, KEEL_MODE_STROKE, (vec3s[]){start, start}, 2, problem);
}

bool edit_begin_target_route(struct scene *scene, int target, const struct moment *moment,
                             double jitter, struct problem *problem) {
    struct unit *unit = &scene->units[target];
    const vec3s start = moment_pose(moment, target).position;
    if (!unit_moves(unit) && scene_moving_count(scene) == MAX_MOVING_TARGETS) {
        return FAIL(problem, "Up to %d targets move.", MAX_MOVING_TARGETS);
    }
    unit->is_marker = false;
    edit_drop_orders(unit, ORDER_ROUTE, 0);
    edit_drop_orders(unit, ORDER_SPEED, 0);
    reset_for_stroke(&unit->course, jitter);
    return points_replace(scene, (struct route_id){target, FIRST_ROUTE}, KEEL_MODE_STROKE, &start,
                          1, problem);
}

bool edit_extend_stroke(struct scene *scene, struct route_id route, vec3s point,
                        struct problem *problem) {
    const struct course *course = scene_course(scene, route);
    const size_t count = course->point_count;
    const bool stays_put = count == 2 && glms_vec3_eqv(course->points[0], course->points[1]);
    return (count > 0 && glms_vec3_eqv(course->points[count - 1], within_limits(point))) ||
           points_splice(scene, route, count - stays_put, stays_put, &point, 1, problem);
}

static vec3s along(const struct course *course, double distance) {
    const vec3s *points = course->points;
    for (size_t i = 1; i < course->point_count; i++) {
        const double step = glms_vec3_distance(points[i - 1], points[i]);
        if (distance < step) {
            return glms_vec3_lerp(points[i - 1], points[i], (float)(distance / step));
        }
        distance -= step;
    }
    return points[course->point_count - 1];
}

/* The enclosed area would not do: a figure of eight has none. */
bool stroke_goes_round(const struct course *course) {
    double length = 0;
    for (size_t i = 1; i < course->point_count; i++) {
        length += glms_vec3_distance(course->points[i - 1], course->points[i]);
    }
    for (int eighths = 1; eighths <= 3 && length > 0; eighths++) {
        const double out = length * eighths / 8;
        if (glms_vec3_distance(along(course, out), along(course, length - out)) >
            NARROWEST_RING * length) {
            return true;
        }
    }
    return false;
}
