/* What the user authored: the only thing that is saved or undone. */
#ifndef BROADSIDE_SCENE_H
#define BROADSIDE_SCENE_H

#include "problem.h"

#include <keel/keel.h>

#include <math.h>
#include <stdint.h>

enum {
    SCENE_VERSION = 1,
    MOST_POINTS = 100000,
    MOST_WAYPOINTS = 256,
    MOST_CONTROL_POINTS = 64,
    MOST_TARGETS = 256,
    MOST_CROWD = 100000,
    /* JSON's null: an automatic tangent size, or no engaged target. */
    SETTING_NULL = -1
};

#define WORLD_LIMIT 1e6

enum mode { MODE_STROKE, MODE_WAYPOINTS, MODE_BEZIER, MODE_COUNT };
enum tangents { TANGENTS_CHAIN, TANGENTS_FIT };
enum at_end { AT_END_STOP, AT_END_LOOP, AT_END_PINGPONG };

/* Owns `points`. Settings that are words are ints, so that fields.h can reach them alike. */
struct scene {
    vec3s *points;
    size_t point_count, point_capacity;
    vec3s targets[MOST_TARGETS];
    size_t target_count;
    int mode, max_waypoints, metric, tangents, at_end, engaged, crowd;
    double tolerance, tangent_size, speed, arc, range, reload;
};

struct scene scene_default(void);
void scene_free(struct scene *scene);

/* These return false when out of memory, and leave the scene as it was. */
bool scene_reserve(struct scene *scene, size_t point_count);
bool scene_copy(struct scene *to, const struct scene *from);

/* Equal for scenes that would save the same. */
uint64_t scene_fingerprint(const struct scene *scene);

/* The one check of every limit, for files, --set and the window alike. */
bool scene_check(const struct scene *scene, struct problem *problem);

size_t scene_most_points(int mode);
bool mode_takes(int mode, size_t point_count);
keel_guns scene_guns(const struct scene *scene);

/* NULL while holding fire. */
const vec3s *scene_engaged_target(const struct scene *scene);

#endif
