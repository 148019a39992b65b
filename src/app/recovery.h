/* Unsaved work, kept in the user's data folder across a quit or a kill.
 *
 * Each run has a folder of its own, locked while it lasts, with a scene for each origin that has
 * unsaved changes and a link whose text is the checksum and name of the file that it came from. */
#ifndef BROADSIDE_RECOVERY_H
#define BROADSIDE_RECOVERY_H

#include "history.h"

#include <time.h>

/* The newest scene that an earlier run left. */
struct offer {
    size_t count; /* how many there are in all */
    struct path scene;
    struct origin origin; /* only its file and checksum */
    time_t time;
};

struct recovery {
    struct path root;   /* empty when nothing is to be kept */
    struct path folder; /* made on first use */
    int lock;
    unsigned kept_origin;
    uint64_t kept_fingerprint;
    bool failed; /* to keep that one; only a call of recovery_keep tries again */
    struct offer offer;
};

/* `root` is a folder's path, with its final slash. */
void recovery_start(struct recovery *recovery, const char *root);
void recovery_stop(struct recovery *recovery);

bool recovery_is_behind(const struct recovery *recovery, const struct snapshot *snapshot);

/* Writes the scene if it has unsaved changes, and otherwise removes what was kept of it. */
bool recovery_keep(struct recovery *recovery, const struct snapshot *snapshot,
                   struct problem *problem);

/* Deletes the scene on offer, and finds the next. */
bool recovery_drop_offer(struct recovery *recovery, struct problem *problem);

#endif
