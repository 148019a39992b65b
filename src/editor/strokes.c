#include "strokes.h"

#include "fields.h"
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

void edit_begin_voyage(struct scene *scene, double jitter) {
    scene->ship.mode = KEEL_MODE_STROKE;
    scene->ship.point_count = 0;
    reset_for_stroke(&scene->ship, jitter);
}

bool edit_begin_order(struct scene *scene, const struct moment *moment, double jitter,
                      struct problem *problem) {
    const keel_pose pose = moment->ship.pose;
    if (!glms_vec3_eqv(pose.position, within_limits(pose.position))) {
        return FAIL(problem, "The ship is beyond ±1e6 m, where no route can start.");
    }
    if (!points_replace(scene, UNIT_SHIP, KEEL_MODE_STROKE, &pose.position, 1, problem)) {
        return false;
    }
    reset_for_stroke(&scene->ship, jitter);
    const double yaw = atan2((double)pose.heading.x, (double)pose.heading.z) * 180 / GLM_PI;
    scene->ship.start_heading = yaw < 0 ? yaw + 360 : yaw;
    scene->ship.start_speed = moment->ship.speed;
    for (size_t i = 0; i < scene->target_count; i++) {
        struct course *course = scene_course_to_edit(scene, (int)i);
        if (course) {
            course->head_start =
                fmin(course->head_start + moment->seconds, FIELDS[FIELD_HEAD_START].most);
        }
    }
    return true;
}

bool edit_begin_target_route(struct scene *scene, size_t index, const struct moment *moment,
                             double jitter, struct problem *problem) {
    struct target *target = &scene->targets[index];
    const bool moved = target->moves;
    if (!moved && scene_moving_count(scene) == MAX_MOVING_TARGETS) {
        return FAIL(problem, "Up to %d targets move.", MAX_MOVING_TARGETS);
    }
    target->moves = true;
    if (!points_replace(scene, (int)index, KEEL_MODE_STROKE, &moment->targets[index].pose.position,
                        1, problem)) {
        target->moves = moved;
        return false;
    }
    reset_for_stroke(&target->course, jitter);
    target->position = GLMS_VEC3_ZERO;
    scene->engaged = (int)index;
    return true;
}

bool edit_extend_stroke(struct scene *scene, int unit, vec3s point, struct problem *problem) {
    const struct course *course = scene_course(scene, unit);
    const size_t count = course->point_count;
    return (count > 0 && glms_vec3_eqv(course->points[count - 1], within_limits(point))) ||
           points_splice(scene, unit, count, 0, &point, 1, problem);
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
