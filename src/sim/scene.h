/* What the user authored: the only thing that is saved or undone. */
#ifndef BROADSIDE_SCENE_H
#define BROADSIDE_SCENE_H

#include "course.h"

enum {
    SCENE_VERSION = 2,
    MAX_TARGETS = 256,
    MAX_MOVING_TARGETS = 16,
    MAX_CROWD = 100000,
    NO_TARGET = -1,
    /* A unit is a target's index, or this. */
    UNIT_SHIP = -1
};

struct target {
    bool moves;
    vec3s position;       /* of one that does not */
    struct course course; /* of one that does, with at least one point; otherwise the default */
};

/* Owns its courses. Their points together are at most MAX_POINTS. */
struct scene {
    struct course ship;
    struct target targets[MAX_TARGETS];
    size_t target_count; /* from here on, nothing owns memory */
    int engaged;         /* a target's index, or NO_TARGET */
    int lead;            /* a keel_lead */
    int crowd;
    double arc, range, reload, shell_speed;
};

struct scene scene_default(void);
void scene_start(struct scene *scene); /* the same, in place, for small stacks */
void scene_free(struct scene *scene);

/* `to` is zeroed or holds a scene. False when out of memory, and `to` is then as it was. */
bool scene_copy(struct scene *to, const struct scene *from);

/* NULL for a target that does not move. */
const struct course *scene_course(const struct scene *scene, int unit);
struct course *scene_course_to_edit(struct scene *scene, int unit);

size_t scene_point_count(const struct scene *scene);
size_t scene_moving_count(const struct scene *scene);
keel_gunnery scene_gunnery(const struct scene *scene);

#endif
