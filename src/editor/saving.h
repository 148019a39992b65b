/* The document's dealings with its file. */
#ifndef BROADSIDE_SAVING_H
#define BROADSIDE_SAVING_H

#include "document.h"
#include "files.h"
#include "scene_file.h"

/* For a scene that was read with success. `path` may be NULL, and need not exist. `as_saved` says
 * that the scene is just what that file holds. */
struct origin origin_of_reading(const struct scene_reading *reading, const char *path,
                                bool as_saved);

/* For new files: beside the scene's own and named after it, or else in the working folder. It has
 * no extension. */
struct path origin_stem(const struct origin *origin, const char *suffix);

/* Whether something else has written to the file since it was opened or saved. */
bool origin_has_changed(const struct origin *origin);

/* To its own file, which must not be foreign. An untitled scene, or one whose file has changed,
 * takes the first free name. `file` is what was written, or tried. */
bool document_save(struct document *document, struct path *file, struct problem *problem);

/* Replaces whatever is there, and makes that the document's file. */
bool document_save_as(struct document *document, const char *path, struct problem *problem);

#endif
