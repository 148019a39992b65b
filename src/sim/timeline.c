#include "timeline.h"

#include <string.h>

void timeline_set_length(struct timeline *timeline, int64_t length) {
    timeline->length = length;
    for (; length >> timeline->bin_bits >= TIMELINE_BINS; timeline->bin_bits++) {
        for (int side = 0; side < 2; side++) {
            bool *marked = timeline->marked[side];
            for (size_t i = 0; i < TIMELINE_BINS; i++) {
                marked[i] = i < TIMELINE_BINS / 2 && (marked[2 * i] || marked[2 * i + 1]);
            }
        }
    }
}

void timeline_mark(struct timeline *timeline, int64_t tick, keel_side side) {
    const int64_t bin = tick >> timeline->bin_bits;
    if (bin < TIMELINE_BINS) {
        timeline->marked[0][bin] |= side != KEEL_RIGHT;
        timeline->marked[1][bin] |= side != KEEL_LEFT;
    }
}

int64_t timeline_clear_from(struct timeline *timeline, int64_t tick) {
    const int64_t bin = tick >> timeline->bin_bits;
    for (int side = 0; side < 2 && bin < TIMELINE_BINS; side++) {
        memset(timeline->marked[side] + bin, 0, (size_t)(TIMELINE_BINS - bin) * sizeof(bool));
    }
    timeline->bin_bits = bin == 0 ? 0 : timeline->bin_bits;
    return bin << timeline->bin_bits;
}

int timeline_bins(const struct timeline *timeline) {
    const int64_t bins = (timeline->length >> timeline->bin_bits) + 1;
    return bins > 2 ? (int)bins : 2;
}

double timeline_share(const struct timeline *timeline, int64_t tick) {
    return fmin(fmax((double)tick / (double)timeline->length, 0), 1);
}

int64_t timeline_tick(const struct timeline *timeline, double share) {
    return llround(fmin(fmax(share, 0), 1) * (double)timeline->length);
}
