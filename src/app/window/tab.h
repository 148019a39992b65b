/* The window's loop in a browser, where the page asks for each frame and brings the news. */
#ifndef BROADSIDE_TAB_H
#define BROADSIDE_TAB_H

#include "app.h"
#include "window.h"

/* Gives the app its page, and never returns. */
void tab_run(struct app *app, struct display *display, const struct page *page);

/* What the tab shows, kept so that a reload or a duplicate shows it too. An unsaved scene is in its
 * recovery copy. Any other, or one that has no room there, is in the tab's own folder. */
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
