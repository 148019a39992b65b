/* The open scene, with its origin and its steps of undo. */
#ifndef BROADSIDE_DOCUMENT_H
#define BROADSIDE_DOCUMENT_H

#include "history.h"

/* Starts zeroed, and is given its first scene by document_replace. */
struct document {
    struct scene scene;
    struct origin origin;
    struct history history;
    unsigned origins_made;
    uint64_t revision;  /* rises whenever the scene may have changed */
    uint64_t committed; /* the revision of the last commit */
};

void document_free(struct document *document);

/* The scene, for one edit to change. */
struct scene *document_edit(struct document *document);

/* These fail only when out of memory. */

/* What has changed since the last commit becomes a step of undo. */
bool document_commit(struct document *document, struct problem *problem);

/* Back to the last commit. */
bool document_revert(struct document *document, struct problem *problem);

/* Takes the scene over, as one step of undo. Sets the origin's id. */
bool document_replace(struct document *document, struct scene *scene, struct origin origin,
                      struct problem *problem);

/* For a `way` that history_can_step allows. */
bool document_step(struct document *document, int way, struct problem *problem);

/* The log that is being replayed, or NULL. Saving its scene to a file leaves the log behind. */
const struct opened_log *document_log(const struct document *document);

/* As of the last commit. */
bool document_is_saved(const struct document *document);

#endif
