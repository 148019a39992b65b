/* lib2geom's nearest place on a path, called as its manual says, behind a C interface. */
#ifndef TESTS_RIVAL_NEAREST_H
#define TESTS_RIVAL_NEAREST_H

#include <keel/keel.h>

KEEL_BEGIN_DECLS

struct rival_path;
struct rival_path *rival_path_create(const keel_cubic *curves, size_t count);
void rival_path_destroy(struct rival_path *path);

/* Returns how far the path is from the point. */
double rival_path_gap(const struct rival_path *path, vec3s point);

KEEL_END_DECLS

#endif
