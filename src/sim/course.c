#include "course.h"

#include <stdlib.h>
#include <string.h>

struct course course_default(void) {
    const keel_simplify_options simplify = keel_simplify_default();
    return (struct course){.max_waypoints = (int)simplify.max_waypoints,
                           .tolerance = simplify.tolerance,
                           .metric = (int)simplify.metric,
                           .tangent_size = SETTING_NULL,
                           .start_heading = SETTING_NULL,
                           .clearance = keel_course_default().clearance,
                           .keep_clear = keel_course_default().keep_clear,
                           .speed = keel_sailing_default().speed,
                           .acceleration = SETTING_NULL};
}

void course_free(struct course *course) {
    free(course->points);
    *course = course_default();
}

bool course_reserve(struct course *course, size_t point_count) {
    if (point_count <= course->point_capacity) {
        return true;
    }
    const size_t doubled = 2 * course->point_capacity;
    const size_t capacity = point_count > doubled ? point_count : doubled;
    vec3s *points = realloc(course->points, capacity * sizeof *points);
    if (!points) {
        return false;
    }
    course->points = points;
    course->point_capacity = capacity;
    return true;
}

bool course_copy(struct course *to, const struct course *from) {
    if (!course_reserve(to, from->point_count)) {
        return false;
    }
    vec3s *points = to->points;
    const size_t capacity = to->point_capacity;
    *to = *from;
    to->points = points;
    to->point_capacity = capacity;
    if (from->point_count > 0) {
        memmove(points, from->points, from->point_count * sizeof *points);
    }
    return true;
}

static double value_or(double setting, double for_null) {
    return setting == SETTING_NULL ? for_null : setting;
}

static keel_plan_options plan_options_of(const struct course *course) {
    return (keel_plan_options){
        .mode = (keel_mode)course->mode,
        .simplify = {(size_t)course->max_waypoints, course->tolerance, (keel_metric)course->metric},
        .tangents = (keel_tangents)course->tangents,
        .tangent_size = value_or(course->tangent_size, KEEL_AUTO_SIZE),
        .jitter = course->jitter,
        .closed = course->closed,
        .has_start_heading = course->start_heading != SETTING_NULL,
        .start_heading = value_or(course->start_heading, 0),
        .turn_radius = course->turn_radius};
}

static keel_sailing sailing_of(const struct course *course) {
    return (keel_sailing){.speed = course->speed,
                          .acceleration = value_or(course->acceleration, 0),
                          .start_speed = course->start_speed,
                          .head_start = course->head_start,
                          .at_end = (keel_ending)course->at_end,
                          .turn_radius = course->turn_radius};
}

keel_course course_for_keel(const struct course *course) {
    return (keel_course){plan_options_of(course), sailing_of(course), course->clearance,
                         course->keep_clear};
}

bool mode_takes(int mode, size_t point_count, struct problem *problem) {
    if (mode == KEEL_MODE_BEZIER && (point_count == 1 || point_count > MAX_CONTROL_POINTS)) {
        return FAIL(problem, "points: mode \"bezier\" takes 2 to %d control points, not %zu",
                    MAX_CONTROL_POINTS, point_count);
    }
    if (mode == KEEL_MODE_WAYPOINTS && point_count > MAX_WAYPOINTS) {
        return FAIL(problem, "points: mode \"waypoints\" takes up to %d, not %zu", MAX_WAYPOINTS,
                    point_count);
    }
    if (mode == KEEL_MODE_CURVES && point_count > 0 && point_count % 3 != 1) {
        return FAIL(problem,
                    "points: mode \"curves\" takes 3n + 1 control points (4, 7, 10, ...), not %zu",
                    point_count);
    }
    return point_count <= MAX_POINTS ||
           FAIL(problem, "points: there may be up to %d, not %zu", MAX_POINTS, point_count);
}
