/* A scene as a whole: whether it is legal, and whether it has changed. */
#ifndef BROADSIDE_SCENE_CHECK_H
#define BROADSIDE_SCENE_CHECK_H

#include "scene.h"

/* The one check of every limit, for files, --set and the window alike. */
bool scene_check(const struct scene *scene, struct problem *problem);

/* Puts "targets[2]." before a problem that begins with a target's field, and returns false. */
bool fail_in_unit(int unit, struct problem *problem);

/* Equal for scenes that would save the same. */
uint64_t scene_fingerprint(const struct scene *scene);

#endif
