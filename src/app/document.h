/* The open scene's dealings with files. Each call reports in the window. */
#ifndef BROADSIDE_DOCUMENT_H
#define BROADSIDE_DOCUMENT_H

#include "app.h"
#include "scene_file.h"

/* Takes over the scene of a successful reading. `path` may be NULL, and need not exist. `as_saved`
 * says that the scene is just what that file holds. */
void document_adopt(struct app *app, struct scene_reading *reading, const char *path,
                    bool as_saved);

void document_open(struct app *app, const char *path);
void document_open_example(struct app *app, int number);
void document_save(struct app *app);
void document_export_trace(struct app *app);
void document_screenshot(struct app *app);

/* The window's title. */
struct problem document_title(const struct app *app);

/* Brings the copy of unsaved work up to date: now, or if the last one is old enough. */
void document_keep(struct app *app, const struct snapshot *snapshot);
void document_keep_if_due(struct app *app);

/* What an earlier run left. */
void document_restore_offer(struct app *app);
void document_discard_offers(struct app *app, int count);

#endif
