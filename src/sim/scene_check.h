/* Whether a scene as a whole is legal. */
#ifndef BROADSIDE_SCENE_CHECK_H
#define BROADSIDE_SCENE_CHECK_H

#include "scene.h"

/* The one check of every limit, for files, --set and the window alike. */
bool scene_check(const struct scene *scene, struct problem *problem);

/* These put a place in the file, such as "targets[2].", before a problem that begins with a field.
 * They return false. */
bool fail_in_list(const char *list, size_t index, struct problem *problem);
bool fail_in_unit(const struct scene *scene, int unit, struct problem *problem);
bool fail_in_route(const struct scene *scene, struct route_id route, struct problem *problem);

#endif
