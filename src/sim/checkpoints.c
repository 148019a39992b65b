#include "checkpoints.h"

enum { SHORTEST_INTERVAL = 4 * TICKS_PER_SECOND };

void checkpoints_forget_from(struct checkpoints *checkpoints, int64_t tick) {
    while (checkpoints->count > 1 && checkpoints->at[checkpoints->count - 1].holds_from > tick) {
        checkpoints->count--;
    }
    if (checkpoints->count <= 1) {
        checkpoints->count = 1;
        checkpoints->interval = SHORTEST_INTERVAL;
    }
}

void checkpoints_note(struct checkpoints *checkpoints, const struct voyage *voyage) {
    if (voyage->tick != (int64_t)checkpoints->count * checkpoints->interval) {
        return;
    }
    if (checkpoints->count == MAX_CHECKPOINTS) {
        checkpoints->count /= 2;
        checkpoints->interval *= 2;
        for (size_t i = 1; i < checkpoints->count; i++) {
            voyage_copy(&checkpoints->at[i], &checkpoints->at[2 * i]);
        }
    }
    voyage_copy(&checkpoints->at[checkpoints->count++], voyage);
}

const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick) {
    const int64_t index = tick / checkpoints->interval;
    return &checkpoints
                ->at[index < (int64_t)checkpoints->count ? (size_t)index : checkpoints->count - 1];
}
