#include "files.h"
#include "folders.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem) {
    struct path folder;
    const bool made = path_set(&folder, "%sXXXXXX", prefix) && mkdtemp(folder.text);
    const int lock = made ? open(folder.text, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0) {
        return fail_with_errno(problem);
    }
    flock(lock, LOCK_EX);
    *held = (struct held_folder){.path = folder, .lock = lock};
    return true;
}

void folder_release(struct held_folder *held) {
    if (held->path.text[0]) {
        folder_remove(held->path.text);
        close((int)held->lock);
    }
    *held = (struct held_folder){0};
}

bool folder_is_held(const char *folder) {
    const int descriptor = open(folder, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) {
        return false;
    }
    const bool held = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return held;
}
