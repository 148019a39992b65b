#include "scene.h"

#include "fields.h"

#include <stdlib.h>
#include <string.h>

struct scene scene_default(void) {
    const keel_simplify_options simplify = keel_simplify_default();
    const keel_guns guns = keel_guns_default();
    return (struct scene){.max_waypoints = (int)simplify.max_waypoints,
                          .tolerance = simplify.tolerance,
                          .metric = (int)simplify.metric,
                          .tangent_size = SETTING_NULL,
                          .speed = 10,
                          .engaged = SETTING_NULL,
                          .arc = guns.arc,
                          .range = guns.range,
                          .reload = 1};
}

void scene_free(struct scene *scene) {
    free(scene->points);
    *scene = scene_default();
}

bool scene_reserve(struct scene *scene, size_t point_count) {
    if (point_count <= scene->point_capacity) {
        return true;
    }
    const size_t doubled = 2 * scene->point_capacity;
    const size_t capacity = point_count > doubled ? point_count : doubled;
    vec3s *points = realloc(scene->points, capacity * sizeof *points);
    if (!points) {
        return false;
    }
    scene->points = points;
    scene->point_capacity = capacity;
    return true;
}

bool scene_copy(struct scene *to, const struct scene *from) {
    if (!scene_reserve(to, from->point_count)) {
        return false;
    }
    vec3s *points = to->points;
    const size_t capacity = to->point_capacity;
    *to = *from;
    to->points = points;
    to->point_capacity = capacity;
    for (size_t i = 0; i < from->point_count; i++) {
        points[i] = from->points[i];
    }
    return true;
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
    uint64_t hash = mix_in_points(1, scene->points, scene->point_count);
    hash = mix_in_points(hash, scene->targets, scene->target_count);
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        hash = mix_in(hash, field_get(scene, field));
    }
    return hash;
}

size_t scene_most_points(int mode) {
    static const size_t MOST[MODE_COUNT] = {MOST_POINTS, MOST_WAYPOINTS, MOST_CONTROL_POINTS};
    return MOST[mode];
}

bool mode_takes(int mode, size_t point_count) {
    return point_count <= scene_most_points(mode) && !(mode == MODE_BEZIER && point_count == 1);
}

static bool check_points(const char *name, const vec3s *points, size_t count,
                         struct problem *problem) {
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            if (!(fabsf(points[i].raw[axis]) <= WORLD_LIMIT)) {
                return FAIL(problem, "%s[%zu]: every coordinate must be within ±1e6", name, i);
            }
        }
    }
    return true;
}

bool scene_check(const struct scene *scene, struct problem *problem) {
    for (enum field field = 0; field < FIELD_COUNT; field++) {
        const double value = field_get(scene, field);
        if (!field_is_null(field, value) && !field_check(field, value, problem)) {
            return false;
        }
    }
    if (!mode_takes(scene->mode, scene->point_count)) {
        return scene->mode == MODE_BEZIER
                   ? FAIL(problem, "points: mode \"bezier\" takes 2 to %d control points, not %zu",
                          MOST_CONTROL_POINTS, scene->point_count)
                   : FAIL(problem, "points: mode \"%s\" takes up to %zu, not %zu",
                          FIELDS[FIELD_MODE].words[scene->mode], scene_most_points(scene->mode),
                          scene->point_count);
    }
    if (scene->engaged >= (int)scene->target_count) {
        return scene->target_count == 0
                   ? FAIL(problem, "engaged: must be null, since there are no targets")
                   : FAIL(problem, "engaged: must be a target's index, 0 to %zu, or null; not %d",
                          scene->target_count - 1, scene->engaged);
    }
    return check_points("points", scene->points, scene->point_count, problem) &&
           check_points("targets", scene->targets, scene->target_count, problem);
}

keel_guns scene_guns(const struct scene *scene) {
    return (keel_guns){scene->arc, scene->range};
}

const vec3s *scene_engaged_target(const struct scene *scene) {
    return scene->engaged == SETTING_NULL ? NULL : &scene->targets[scene->engaged];
}
