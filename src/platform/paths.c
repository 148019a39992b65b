#include "paths.h"

#include "native.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <string.h>

bool path_set(struct path *path, const char *format, ...) {
    /* Apart, so that the arguments may include the path's own text. */
    struct path result;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    memcpy(path->text, result.text, strlen(result.text) + 1);
    if (length >= PATH_SIZE) {
        errno = ENAMETOOLONG;
    }
    return length < PATH_SIZE;
}

static bool is_separator(char letter) {
    return letter && strchr(NATIVE_SEPARATORS, letter);
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1])) {
        name--;
    }
    return name;
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path_name(path), '.');
    if (!dot || strlen(dot + 1) != strlen(extension)) {
        return false;
    }
    for (size_t i = 0; extension[i]; i++) {
        if (tolower((unsigned char)dot[i + 1]) != tolower((unsigned char)extension[i])) {
            return false;
        }
    }
    return true;
}

static void trim_separators(struct path *path) {
    const size_t root = native_root_length(path->text);
    for (size_t end = strlen(path->text); end > root && is_separator(path->text[end - 1]); end--) {
        path->text[end - 1] = '\0';
    }
}

struct path path_parent(const char *path) {
    struct path parent;
    path_set(&parent, "%s", path);
    trim_separators(&parent);
    const size_t root = native_root_length(parent.text);
    const size_t end = (size_t)(path_name(parent.text) - parent.text);
    parent.text[end > root ? end : root] = '\0';
    trim_separators(&parent);
    return parent;
}

bool path_join(struct path *path, const char *folder, const char *name) {
    if (native_root_length(name) > 0) {
        return path_set(path, "%s", name);
    }
    const bool needs_separator = *path_name(folder) != '\0';
    return path_set(path, "%s%.*s%s", folder, needs_separator ? 1 : 0, NATIVE_SEPARATORS, name);
}
