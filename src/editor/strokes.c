#include "strokes.h"

#include "fields.h"
#include "order_edits.h"
#include "points.h"

#include <cglm/struct/vec3.h>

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
    for (size_t i = 0; i < scene->ship_count; i++) {
        if (is_in_line_of(scene, scene_ship(scene, i), ship, tick)) {
            edit_keep_target(&scene->units[scene_ship(scene, i)], tick);
        }
    }
    edit_drop_orders(unit, ORDER_ROUTE, 0);
    unit->follows = NO_UNIT;
    unit->course.mode = KEEL_MODE_STROKE;
    unit->course.point_count = 0;
    reset_for_stroke(&unit->course, jitter);
}

bool edit_begin_order(struct scene *scene, int ship, const struct moment *moment, double jitter,
                      struct problem *problem) {
    const vec3s start = moment_pose(moment, ship).position;
    if (!glms_vec3_eqv(start, within_limits(start))) {
        return FAIL(problem, "The ship is beyond ±1e6 m, where no route can start.");
    }
    struct order *order = edit_add_order(scene, ship, ORDER_ROUTE, moment->tick, problem);
    if (!order) {
        return false;
    }
    order_set_field(order, FIELD_JITTER, fmin(jitter, FIELDS[FIELD_JITTER].most));
    const struct route_id route = {ship, (int)(order - scene->units[ship].orders)};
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
