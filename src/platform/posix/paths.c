#include "paths.h"
#include "native.h"

#include <stdlib.h>
#include <string.h>

const char NATIVE_SEPARATORS[] = "/";

size_t native_root_length(const char *path) {
    return path[0] == '/' ? 1 : 0;
}

/* Leaves a path that does not exist as it is. */
static void resolve(struct path *path) {
    char *real = realpath(path->text, NULL);
    if (real) {
        path_set(path, "%s", real);
    }
    free(real);
}

struct path path_absolute(const char *path) {
    struct path absolute;
    path_set(&absolute, "%s", path[0] == '/' ? "/" : ".");
    resolve(&absolute);
    for (const char *rest = path; *(rest += strspn(rest, "/"));) {
        const int length = (int)strcspn(rest, "/");
        const char *separator = *path_name(absolute.text) ? "/" : "";
        if (!path_set(&absolute, "%s%s%.*s", absolute.text, separator, length, rest)) {
            break;
        }
        resolve(&absolute);
        rest += length;
    }
    return absolute;
}
