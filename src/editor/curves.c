#include "curves.h"

#include "points.h"

#include <cglm/struct/vec3.h>
#include <stdlib.h>

bool curves_adopt(struct scene *scene, struct route_id route, const keel_cubic *cubics,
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

void curves_move_waypoint(struct course *course, size_t point, vec3s to) {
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

float curves_twin_length(const struct course *course, size_t point) {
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

void curves_align_twin(struct course *course, size_t point, float twin_length) {
    const int way = way_to_waypoint(point);
    vec3s *twin = neighbour(course, point, 2 * way);
    if (twin) {
        *twin = within_limits(
            beyond(course->points[point], *neighbour(course, point, way), twin_length, *twin));
    }
}

bool curves_split(struct scene *scene, struct route_id route, size_t cubic, double t,
                  struct problem *problem) {
    /* De Casteljau's rows have 3, 2 and 1 points. Their first points are the control points of the
     * part before t, and their last points those of the part after. */
    vec3s rows[6] = {0};
    keel_bezier_construction(scene_course(scene, route)->points + 3 * cubic, 4, t, rows);
    const vec3s inner[] = {rows[0], rows[3], rows[5], rows[4], rows[2]};
    return points_splice(scene, route, 3 * cubic + 1, 2, inner, COUNT_OF(inner), problem);
}

bool curves_append(struct scene *scene, struct route_id route, vec3s to, struct problem *problem) {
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

bool curves_remove_waypoint(struct scene *scene, struct route_id route, size_t point,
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
