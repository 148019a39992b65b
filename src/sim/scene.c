#include "scene.h"

#include <stdlib.h>
#include <string.h>

void scene_start(struct scene *scene) {
    const keel_gunnery gunnery = keel_gunnery_default();
    memset(scene, 0, sizeof *scene);
    scene->ship = course_default();
    for (size_t i = 0; i < MAX_TARGETS; i++) {
        scene->targets[i].course = scene->ship;
    }
    scene->engaged = NO_TARGET;
    scene->lead = (int)gunnery.lead;
    scene->arc = gunnery.guns.arc;
    scene->range = gunnery.guns.range;
    scene->reload = 1;
    scene->shell_speed = gunnery.shell_speed;
}

struct scene scene_default(void) {
    struct scene scene;
    scene_start(&scene);
    return scene;
}

void scene_free(struct scene *scene) {
    course_free(&scene->ship);
    for (size_t i = 0; i < scene->target_count; i++) {
        course_free(&scene->targets[i].course);
    }
    scene_start(scene);
}

/* Makes room for every course, so that the copy itself cannot fail. */
static bool reserve_courses(struct scene *to, const struct scene *from) {
    bool reserved = course_reserve(&to->ship, from->ship.point_count);
    for (size_t i = to->target_count; i < from->target_count; i++) {
        to->targets[i] = (struct target){.course = course_default()};
    }
    for (size_t i = 0; reserved && i < from->target_count; i++) {
        reserved = !from->targets[i].moves ||
                   course_reserve(&to->targets[i].course, from->targets[i].course.point_count);
    }
    for (size_t i = 0; !reserved && i < from->target_count; i++) {
        if (!to->targets[i].moves) {
            course_free(&to->targets[i].course);
        }
    }
    return reserved;
}

bool scene_copy(struct scene *to, const struct scene *from) {
    if (!reserve_courses(to, from)) {
        return false;
    }
    course_copy(&to->ship, &from->ship);
    for (size_t i = 0; i < from->target_count || i < to->target_count; i++) {
        struct target *target = &to->targets[i];
        target->moves = i < from->target_count && from->targets[i].moves;
        target->position = from->targets[i].position;
        if (target->moves) {
            course_copy(&target->course, &from->targets[i].course);
        } else {
            course_free(&target->course);
        }
    }
    const size_t plain = offsetof(struct scene, target_count);
    memmove((char *)to + plain, (const char *)from + plain, sizeof *to - plain);
    return true;
}

static bool target_moves(const struct scene *scene, int unit) {
    return unit >= 0 && (size_t)unit < scene->target_count && scene->targets[unit].moves;
}

const struct course *scene_course(const struct scene *scene, int unit) {
    if (unit == UNIT_SHIP) {
        return &scene->ship;
    }
    return target_moves(scene, unit) ? &scene->targets[unit].course : NULL;
}

struct course *scene_course_to_edit(struct scene *scene, int unit) {
    if (unit == UNIT_SHIP) {
        return &scene->ship;
    }
    return target_moves(scene, unit) ? &scene->targets[unit].course : NULL;
}

size_t scene_point_count(const struct scene *scene) {
    size_t count = scene->ship.point_count;
    for (size_t i = 0; i < scene->target_count; i++) {
        count += scene->targets[i].moves ? scene->targets[i].course.point_count : 0;
    }
    return count;
}

size_t scene_moving_count(const struct scene *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->target_count; i++) {
        count += scene->targets[i].moves;
    }
    return count;
}

keel_gunnery scene_gunnery(const struct scene *scene) {
    return (keel_gunnery){{scene->arc, scene->range}, scene->shell_speed, (keel_lead)scene->lead};
}
