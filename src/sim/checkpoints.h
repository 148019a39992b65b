/* The states from which any tick of a voyage can be played again. */
#ifndef BROADSIDE_CHECKPOINTS_H
#define BROADSIDE_CHECKPOINTS_H

#include "voyage.h"

enum { CHECKPOINT_LEVELS = 4, CHECKPOINTS_PER_LEVEL = 16 };

/* A day. A tick that is farther than this from all that has been played is not replayed to. */
#define LONGEST_REPLAY_TICKS ((int64_t)24 * LONGEST_RUN_TICKS)

struct checkpoints {
    struct voyage origin; /* tick 0 */

    /* The latest edit that left the past as it was. Ticks from there on follow from it, and earlier
     * ones from the origin. */
    bool has_edit;
    struct voyage edit;

    /* Each level keeps the latest few multiples of its own interval, so they are dense near the
     * last tick played and sparse far from it. A tick of 0 is an empty place. */
    int64_t ticks[CHECKPOINT_LEVELS * CHECKPOINTS_PER_LEVEL];
    struct voyage passed[CHECKPOINT_LEVELS * CHECKPOINTS_PER_LEVEL];
};

void checkpoints_start(struct checkpoints *checkpoints, const struct voyage *origin);
void checkpoints_note_edit(struct checkpoints *checkpoints, const struct voyage *voyage);
void checkpoints_copy(struct checkpoints *to, const struct checkpoints *from);

/* The latest state at or before a tick. Its own tick's salvo may be still to fire. */
const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick);

/* Plays on to `tick`, leaving checkpoints on the way. */
void checkpoints_play(struct checkpoints *checkpoints, struct voyage *voyage,
                      const struct planned_scene *planned, int64_t tick);

/* To any tick. Going back past the edit forgets it, and then returns true. */
bool checkpoints_seek(struct checkpoints *checkpoints, struct voyage *voyage,
                      const struct planned_scene *planned, int64_t tick);

#endif
