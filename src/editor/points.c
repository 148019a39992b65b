#include "points.h"

#include <cglm/struct/vec3.h>
#include <string.h>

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

bool points_splice(struct scene *scene, struct route_id route, size_t first, size_t removed,
                   const vec3s *added, size_t count, struct problem *problem) {
    return splice(scene, route, scene_course(scene, route)->mode, first, removed, added, count,
                  problem);
}

bool points_replace(struct scene *scene, struct route_id route, int mode, const vec3s *points,
                    size_t count, struct problem *problem) {
    return splice(scene, route, mode, 0, scene_course(scene, route)->point_count, points, count,
                  problem);
}
