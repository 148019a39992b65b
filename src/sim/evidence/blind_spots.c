#include "blind_spots.h"

#include <math.h>

static double clockwise(double from, double to) {
    const double turn = fmod(to - from, 360);
    return turn < 0 ? turn + 360 : turn;
}

/* Each gap begins at a right edge that no arc goes on from, and ends at the next left edge. */
double blind_degrees(const keel_mount *mounts, size_t count) {
    double total = count == 0 ? 360 : 0;
    for (size_t i = 0; i < count; i++) {
        const double edge = fmod(mounts[i].bearing, 360) + mounts[i].arc / 2;
        double gap = 360 - mounts[i].arc;
        for (size_t k = 0; k < count; k++) {
            const double into = clockwise(fmod(mounts[k].bearing, 360) - mounts[k].arc / 2, edge);
            /* Of two that end together, the first has the gap. */
            const bool is_covered = into < mounts[k].arc || (into == mounts[k].arc && k < i);
            gap = k == i ? gap : fmin(gap, is_covered ? 0 : 360 - into);
        }
        total += gap;
    }
    return total;
}
