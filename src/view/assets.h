/* Files built into the program by CMakeLists.txt. */
#ifndef BROADSIDE_ASSETS_H
#define BROADSIDE_ASSETS_H

#include <stddef.h>
#include <string.h>

struct asset {
    const char *name;
    const void *bytes;
    size_t size;
};

/* Ends with an empty entry. */
extern const struct asset ASSETS[];

static inline struct asset asset_named(const char *name) {
    const struct asset *asset = ASSETS;
    while (asset->name && strcmp(asset->name, name) != 0) {
        asset++;
    }
    return *asset;
}

#endif
