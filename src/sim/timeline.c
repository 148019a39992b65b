#include "timeline.h"

#include <math.h>

double timeline_share(const struct timeline *timeline, int64_t tick) {
    return fmin(fmax((double)(tick - timeline->first) / (double)timeline->length, 0), 1);
}

int64_t timeline_tick(const struct timeline *timeline, double share) {
    /* A later page begins where the one before ends, and that tick belongs to the earlier. */
    const int64_t least = timeline->first > 0;
    const int64_t offset = llround(fmin(fmax(share, 0), 1) * (double)timeline->length);
    return timeline->first + (offset > least ? offset : least);
}
