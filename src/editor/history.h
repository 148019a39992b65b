/* Undo and redo, as whole copies of the scene. */
#ifndef BROADSIDE_HISTORY_H
#define BROADSIDE_HISTORY_H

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

void history_free(struct history *history);

/* Adds a step, unless nothing has changed. False when out of memory. */
bool history_commit(struct history *history, const struct scene *scene,
                    const struct origin *origin);

/* The current step takes the log over. */
void history_attach_log(struct history *history, struct opened_log *log);

const struct snapshot *history_current(const struct history *history);

/* `way` is -1 to undo and 1 to redo. */
bool history_can_step(const struct history *history, int way);
void history_step(struct history *history, int way);

/* Tells every step that shares the scene's origin or file what that file now holds. */
void history_note_save(struct history *history, const struct origin *origin);

#endif
