#include "edits.h"

#include "points.h"

#include <cglm/struct/vec3.h>
#include <string.h>

bool edit_set_field(struct scene *scene, int unit, enum field field, double value,
                    struct problem *problem) {
    if (!field_check(field, value, problem)) {
        return false;
    }
    if (field == FIELD_ENGAGED && value >= (double)scene->target_count) {
        return FAIL(problem, "There is no target %.0f.", value + 1);
    }
    if (field == FIELD_CLOSED && value != 0 &&
        scene_course(scene, unit)->mode == KEEL_MODE_BEZIER) {
        return FAIL(problem, "A single Bézier can't be closed.");
    }
    field_set(scene, unit, field, value);
    return true;
}

bool edit_add_target(struct scene *scene, vec3s point, struct problem *problem) {
    if (scene->target_count == MAX_TARGETS) {
        return FAIL(problem, "A scene takes up to %d targets. Right-click one to remove it.",
                    MAX_TARGETS);
    }
    scene->engaged = (int)scene->target_count;
    scene->targets[scene->target_count++] =
        (struct target){.position = within_limits(point), .course = course_default()};
    return true;
}

void edit_remove_target(struct scene *scene, size_t index) {
    course_free(&scene->targets[index].course);
    memmove(scene->targets + index, scene->targets + index + 1,
            (--scene->target_count - index) * sizeof(struct target));
    scene->targets[scene->target_count] = (struct target){.course = course_default()};
    if (scene->engaged >= (int)index) {
        scene->engaged = scene->engaged == (int)index ? NO_TARGET : scene->engaged - 1;
    }
}

void edit_move_target(struct scene *scene, size_t index, vec3s from, vec3s to) {
    struct target *target = &scene->targets[index];
    if (!target->moves) {
        target->position = within_limits(to);
        return;
    }
    const vec3s way = glms_vec3_sub(to, from);
    for (size_t i = 0; i < target->course.point_count; i++) {
        target->course.points[i] = within_limits(glms_vec3_add(target->course.points[i], way));
    }
}

void edit_anchor_target(struct scene *scene, size_t index, vec3s point) {
    course_free(&scene->targets[index].course);
    scene->targets[index] =
        (struct target){.position = within_limits(point), .course = course_default()};
}
