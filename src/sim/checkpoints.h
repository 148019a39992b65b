/* A cache of states, evenly spread over all that has been played, from which to play on. */
#ifndef BROADSIDE_CHECKPOINTS_H
#define BROADSIDE_CHECKPOINTS_H

#include "voyage.h"

enum { MAX_CHECKPOINTS = 64 };

/* Starts zeroed, and is then given checkpoints_forget_from. */
struct checkpoints {
    int64_t interval;
    size_t count;
    struct voyage at[MAX_CHECKPOINTS]; /* each an interval after the last, from tick 0 */
};

/* For a scene that has changed from that tick on. */
void checkpoints_forget_from(struct checkpoints *checkpoints, int64_t tick);

/* Keeps the voyage if it is the next one due. */
void checkpoints_note(struct checkpoints *checkpoints, const struct voyage *voyage);

/* The latest at or before a tick. */
const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick);

#endif
