/* Folders: listing one, and holding one for as long as the program runs. Names are UTF-8. */
#ifndef BROADSIDE_FOLDERS_H
#define BROADSIDE_FOLDERS_H

#include "paths.h"

#include <stdint.h>

struct folder_entry {
    const char *name; /* lasts until the visit returns */
    bool is_folder;
    int64_t modified; /* seconds since 1970 */
};

typedef void folder_visitor(const struct folder_entry *entry, void *context);

/* Visits each entry but "." and "..", in no set order. */
bool folder_list(const char *folder, folder_visitor *visit, void *context, struct problem *problem);

/* Only if it is empty. */
void folder_remove(const char *folder);

/* A new folder that other programs see as held until it is released or this one ends. */
struct held_folder {
    struct path path; /* empty while none is held */
    intptr_t lock;
};

/* Its name is `prefix` and a few more characters. */
bool folder_create_held(const char *prefix, struct held_folder *held, struct problem *problem);

/* Removes it too, if it is empty. Accepts one that is not held. */
void folder_release(struct held_folder *held);
bool folder_is_held(const char *folder);

#endif
