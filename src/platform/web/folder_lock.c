/* A folder is only the start of some names in the browser's storage, which all tabs share. */
#include "bridge.h"
#include "files.h"
#include "folders.h"

#include <inttypes.h>
#include <sys/random.h>

bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem) {
    uint64_t name;
    struct path folder;
    if (getentropy(&name, sizeof name) != 0 || !path_set(&folder, "%s%" PRIx64, prefix, name)) {
        return fail_with_errno(problem);
    }
    bridge_hold(folder.text);
    *held = (struct held_folder){.path = folder};
    return true;
}

/* The browser lets go of it when the page does. */
void folder_release(struct held_folder *held) {
    *held = (struct held_folder){0};
}

bool folder_is_held(const char *folder) {
    return bridge_is_held(folder);
}
