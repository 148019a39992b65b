#include "scene_check.h"

#include "fields.h"

#include <string.h>

bool fail_in_unit(int unit, struct problem *problem) {
    return unit != UNIT_SHIP && FAIL(problem, "targets[%d].%s", unit, problem->text);
}

static bool check_point(const char *list, size_t index, vec3s point, struct problem *problem) {
    return (fabsf(point.x) <= WORLD_LIMIT && fabsf(point.y) <= WORLD_LIMIT &&
            fabsf(point.z) <= WORLD_LIMIT) ||
           FAIL(problem, "%s[%zu]: every coordinate must be within ±1e6", list, index);
}

static bool check_course(const struct course *course, struct problem *problem) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope != SCOPE_SCENE &&
            !field_check(field, course_field(course, field), problem)) {
            return false;
        }
    }
    if (course->closed && course->mode == KEEL_MODE_BEZIER) {
        return FAIL(problem, "closed: a single Bézier can't be closed; use mode \"waypoints\" or "
                             "\"curves\" in place of \"bezier\"");
    }
    for (size_t i = 0; i < course->point_count; i++) {
        if (!check_point("points", i, course->points[i], problem)) {
            return false;
        }
    }
    return mode_takes(course->mode, course->point_count, problem);
}

static bool check_target(const struct target *target, size_t index, struct problem *problem) {
    if (!target->moves) {
        return check_point("targets", index, target->position, problem);
    }
    if (target->course.point_count == 0) {
        return FAIL(problem, "targets[%zu].points: a moving target needs at least one", index);
    }
    return check_course(&target->course, problem) || fail_in_unit((int)index, problem);
}

static bool check_totals(const struct scene *scene, struct problem *problem) {
    if (scene_moving_count(scene) > MAX_MOVING_TARGETS) {
        return FAIL(problem, "targets: up to %d may move, not %zu", MAX_MOVING_TARGETS,
                    scene_moving_count(scene));
    }
    if (scene_point_count(scene) > MAX_POINTS) {
        return FAIL(problem,
                    "points: the ship and the moving targets may have up to %d in all, not %zu",
                    MAX_POINTS, scene_point_count(scene));
    }
    if (scene->engaged >= (int)scene->target_count) {
        return scene->target_count == 0
                   ? FAIL(problem, "engaged: must be null, since there are no targets")
                   : FAIL(problem, "engaged: must be a target's index, 0 to %zu, or null; not %d",
                          scene->target_count - 1, scene->engaged);
    }
    return true;
}

bool scene_check(const struct scene *scene, struct problem *problem) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        if (FIELDS[field].scope == SCOPE_SCENE &&
            !field_check(field, field_get(scene, UNIT_SHIP, field), problem)) {
            return false;
        }
    }
    if (!check_course(&scene->ship, problem)) {
        return false;
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        if (!check_target(&scene->targets[i], i, problem)) {
            return false;
        }
    }
    return check_totals(scene, problem);
}

static uint64_t mix_in(uint64_t hash, double value) {
    const double without_negative_zero = value + 0.0;
    uint64_t bits = 0;
    memcpy(&bits, &without_negative_zero, sizeof bits);
    hash = (hash ^ bits ^ bits >> 32) * 0x9e3779b97f4a7c15U;
    return hash ^ hash >> 29;
}

static uint64_t mix_in_points(uint64_t hash, const vec3s *points, size_t count) {
    for (size_t i = 0; i < count; i++) {
        hash = mix_in(mix_in(mix_in(hash, points[i].x), points[i].y), points[i].z);
    }
    return mix_in(hash, (double)count);
}

uint64_t scene_fingerprint(const struct scene *scene) {
    uint64_t hash = 1;
    for (int unit = UNIT_SHIP; unit < (int)scene->target_count; unit++) {
        const struct course *course = scene_course(scene, unit);
        hash = course ? mix_in_points(hash, course->points, course->point_count)
                      : mix_in_points(hash, &scene->targets[unit].position, 1);
        for (enum field field = 0; course && field < FIELD_COUNT; field++) {
            hash = mix_in(hash, field_get(scene, unit, field));
        }
    }
    return hash;
}
