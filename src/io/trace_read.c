#include "trace_read.h"

#include <cglm/struct/vec3.h>

enum { CUBIC_POINTS = 4 };

bool is_trace(json_t *document) {
    return json_is_array(member_named(document, "curves")) && !member_named(document, "points") &&
           (member_named(document, "samples") || member_named(document, "waypoints"));
}

/* Each curve after the first begins on the course's last point, which is not repeated. */
static bool append_curve(json_t *curve, size_t index, struct course *course,
                         struct ignored *ignored, struct problem *problem) {
    const size_t count = json_array_size(curve);
    if (!course_reserve(course, course->point_count + count)) {
        return FAIL(problem, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        vec3s point;
        if (!read_point(json_array_get(curve, i), "curves", index, &point, ignored, problem)) {
            return false;
        }
        if (i > 0 || index == 0) {
            course->points[course->point_count++] = point;
        } else if (!glms_vec3_eqv(point, course->points[course->point_count - 1])) {
            return FAIL(problem, "curves[%zu]: must begin where the curve before it ends", index);
        }
    }
    return true;
}

/* A ship with no route to sail lies at its one waypoint, if it has one. */
static bool read_resting_place(json_t *trace, struct course *course, struct ignored *ignored,
                               struct problem *problem) {
    json_t *first = json_array_get(member_named(trace, "waypoints"), 0);
    json_t *position = member_named(first, "position");
    if (!position) {
        return true;
    }
    if (!course_reserve(course, 1)) {
        return FAIL(problem, "out of memory");
    }
    course->point_count = 1;
    return read_point(position, "waypoints", 0, course->points, ignored, problem);
}

bool trace_read_route(json_t *trace, struct course *course, struct ignored *ignored,
                      struct problem *problem) {
    json_t *curves = member_named(trace, "curves");
    const size_t count = json_array_size(curves);
    const bool is_bezier = count == 1 && json_array_size(json_array_get(curves, 0)) != CUBIC_POINTS;
    course->mode = is_bezier ? KEEL_MODE_BEZIER : KEEL_MODE_CURVES;
    for (size_t i = 0; i < count; i++) {
        json_t *curve = json_array_get(curves, i);
        if (is_bezier ? json_array_size(curve) < 2 : json_array_size(curve) != CUBIC_POINTS) {
            return FAIL(problem, "curves[%zu]: must be an array of 4 control points", i);
        }
        if (!append_curve(curve, i, course, ignored, problem)) {
            return false;
        }
    }
    return count > 0 || read_resting_place(trace, course, ignored, problem);
}
