/* What is written goes to the page, whole or not at all, and none of it stays in memory. */
#include "bridge.h"
#include "native.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

bool native_replace(const char *path, file_writer *writer, const void *subject) {
    char *bytes = NULL;
    size_t size = 0;
    bool written = stream_write_and_close(open_memstream(&bytes, &size), writer, subject);
    if (written && !bridge_write(path, bytes, size)) {
        written = false;
        errno = ENOSPC;
    }
    free(bytes);
    return written;
}

/* The browser numbers its downloads itself. */
bool native_claim(__attribute__((unused)) const char *path) {
    return true;
}

bool native_remove(const char *path) {
    bridge_remove(path);
    return unlink(path) == 0;
}
