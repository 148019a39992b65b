/* What a browser's tab shows, kept so that a reload or a duplicate of the tab shows it too.
 *
 * An unsaved scene is in its recovery copy. Any other, or one that has no room there, is kept in
 * the tab's own folder. */
#ifndef BROADSIDE_TAB_MEMORY_H
#define BROADSIDE_TAB_MEMORY_H

#include "app.h"

struct tab_memory {
    struct path folder; /* empty until it has been recalled */

    /* As they were last written. */
    unsigned origin_id;
    uint64_t fingerprint, saved;
    bool had_copy;
    struct view_settings settings;
};

/* Opens what the folder holds. False if that brought no scene. */
bool tab_memory_recall(struct tab_memory *memory, struct app *app, const char *folder);

/* Writes what has changed. A move of the camera alone counts only if the user `is_leaving`. */
void tab_memory_update(struct tab_memory *memory, const struct app *app, bool is_leaving);

#endif
