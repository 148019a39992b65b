/* Whether a scene has changed, and from when. */
#ifndef BROADSIDE_SCENE_COMPARE_H
#define BROADSIDE_SCENE_COMPARE_H

#include "scene.h"

/* Equal for scenes that would save the same. */
uint64_t scene_fingerprint(const struct scene *scene);

bool scenes_share_islands(const struct scene *a, const struct scene *b);

/* The first tick on which their voyages may differ; INT64_MAX if they never do. */
int64_t scenes_agree_until(const struct scene *a, const struct scene *b);

#endif
