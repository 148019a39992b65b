/* The names of files, in UTF-8. */
#ifndef BROADSIDE_PATHS_H
#define BROADSIDE_PATHS_H

#include "problem.h"

enum { PATH_SIZE = 4096 };

struct path {
    char text[PATH_SIZE];
};

/* False if the result does not fit. */
PRINTF_LIKE(2) bool path_set(struct path *path, const char *format, ...);

/* What follows the last separator. */
const char *path_name(const char *path);

/* `extension` has no dot, and letter case is ignored. */
bool path_has_extension(const char *path, const char *extension);

/* Absolute, with links and ".." resolved as far as the path exists. */
struct path path_absolute(const char *path);

/* The folder that holds an absolute path. A root is its own. */
struct path path_parent(const char *path);

/* `name` within `folder`, or `name` alone if it is absolute. False if that does not fit. */
bool path_join(struct path *path, const char *folder, const char *name);

#endif
