#include "native.h"
#include "wide.h"

#include <string.h>

const char NATIVE_SEPARATORS[] = "\\/";

size_t native_root_length(const char *path) {
    size_t length = strspn(path, NATIVE_SEPARATORS);
    if (length == 2) {
        /* \\server\share\ */
        for (int part = 0; part < 2; part++) {
            length += strcspn(path + length, NATIVE_SEPARATORS);
            length += path[length] ? 1 : 0;
        }
    } else if (length == 0 && path[0] && path[1] == ':') {
        length = strspn(path + 2, NATIVE_SEPARATORS) ? 3 : 2;
    }
    return length;
}

struct path path_absolute(const char *path) {
    const struct wide_path wide = path_to_wide(*path ? path : ".");
    struct path absolute = path_from_wide(wide.text);
    struct path existing = absolute;
    HANDLE handle;
    while (!(handle = handle_open(existing.text, 0, OPEN_EXISTING))) {
        const struct path parent = path_parent(existing.text);
        if (strcmp(parent.text, existing.text) == 0) {
            return absolute;
        }
        existing = parent;
    }
    const char *rest = absolute.text + strlen(existing.text);
    rest += strspn(rest, NATIVE_SEPARATORS);
    const bool resolved =
        path_of_handle(handle, &existing) && (!*rest || path_join(&existing, existing.text, rest));
    CloseHandle(handle);
    return resolved ? existing : absolute;
}
