#include "replay.h"

#include <stdlib.h>

void replay_free(struct replay *replay) {
    free(replay->rows);
    replay->rows = NULL;
    replay->row_count = 0;
}

size_t replay_row_at(const struct replay *replay, double seconds) {
    size_t first = 0;
    for (size_t end = replay->row_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(replay->rows[middle].time <= seconds ? &first : &end) = middle;
    }
    return first;
}
