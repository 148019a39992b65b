/* The open scene, with its origin, and undo and redo as whole copies of it. */
#ifndef BROADSIDE_DOCUMENT_H
#define BROADSIDE_DOCUMENT_H

#include "opened_log.h"

enum { UNDO_DEPTH = 200, RING_SIZE = UNDO_DEPTH + 2 };

/* Where a scene came from. It is undone with the scene, so that Ctrl+S always writes the scene on
 * show to the file that it belongs to. */
struct origin {
    unsigned id;       /* new for each opening */
    struct path file;  /* empty while untitled */
    uint64_t checksum; /* of that file, when it was last opened or saved */
    bool is_foreign;   /* that file holds more than a scene, and is never written */
    /* Fingerprints: of what the file holds, and of the last scene that could be had again. */
    uint64_t saved, safe;
    int example;    /* whose caption to show, from 1; or 0 */
    bool is_linked; /* it came in a link, perhaps to someone who is new to the program */
};

struct snapshot {
    struct scene scene;
    struct origin origin;
    uint64_t fingerprint;
    struct opened_log *log; /* its own: the log that the scene stands for, or NULL */
};

/* A ring of snapshots. `current` is the scene as the last finished edit left it. */
struct history {
    struct snapshot ring[RING_SIZE];
    size_t oldest, current, end;
};

const struct snapshot *history_current(const struct history *history);

/* `way` is -1 to undo and 1 to redo. */
bool history_can_step(const struct history *history, int way);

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
