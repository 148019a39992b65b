/* The document's dealings with its file, and the copies that keep unsaved work. */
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

enum { OUTLINE_POINTS = 64, OUTLINE_TARGETS = 12 };

/* Enough of a scene to know it by: ship 0's first route and the targets, with north up, in a square
 * from -1 to 1. */
struct outline {
    vec2s route[OUTLINE_POINTS], targets[OUTLINE_TARGETS];
    size_t route_count, target_count;
};

/* A scene that an earlier run left. */
struct offer {
    struct path scene;
    struct origin origin; /* only its file, its checksum and whether it is foreign */
    char contents[96];    /* such as "110 points, 2 targets" */
    struct outline outline;
    int64_t time;
    bool is_download;
};

/* Unsaved work, kept in the user's data folder across a quit or a kill. Each run has a folder of
 * its own, held while it lasts, with a scene for each origin that has unsaved changes. A note
 * beside it says what it holds and which file it came from. */
struct recovery {
    struct path root;          /* empty when nothing is to be kept */
    struct held_folder folder; /* made on first use */
    unsigned kept_origin;
    uint64_t kept_fingerprint;
    bool failed; /* to keep that one; only a call of recovery_keep tries again */

    struct offer *offers; /* newest first, but any download last */
    size_t offer_count, offer_capacity;
};

/* Finds the offers in the folder `root`. */
void recovery_start(struct recovery *recovery, const char *root);
void recovery_stop(struct recovery *recovery);

bool recovery_is_behind(const struct recovery *recovery, const struct snapshot *snapshot);

/* Whether the scene has unsaved changes, and its copy has them all. */
bool recovery_holds(const struct recovery *recovery, const struct snapshot *snapshot);

/* Where this run's copy of that scene goes. Empty if it has kept none yet. */
struct path recovery_copy_of(const struct recovery *recovery, const struct origin *origin);

/* Writes the scene if it has unsaved changes, and otherwise removes what was kept of it. */
bool recovery_keep(struct recovery *recovery, const struct snapshot *snapshot,
                   struct problem *problem);

/* A browser does not say whether a download was cancelled, so the last is kept, where there is
 * room. Later runs list it, and do not announce it. */
void recovery_keep_download(struct recovery *recovery, const struct snapshot *snapshot);
size_t recovery_announced_count(const struct recovery *recovery);

/* For the scene of that offer, once it is open: its copy replaces the offer's, which goes only when
 * there is a new one. If room `is_scarce`, that may have to take the old one's. */
bool recovery_take_offer(struct recovery *recovery, size_t index, const struct snapshot *snapshot,
                         bool is_scarce);

/* Deletes that scene, and takes it off the list. */
bool recovery_drop_offer(struct recovery *recovery, size_t index, struct problem *problem);

#endif
