/* The simulation's steps of time. */
#ifndef BROADSIDE_TICKS_H
#define BROADSIDE_TICKS_H

#include <math.h>
#include <stdint.h>

enum { TICKS_PER_SECOND = 120, LONGEST_RUN_TICKS = 3600 * TICKS_PER_SECOND };

/* Well inside what a double counts exactly. */
#define LAST_TICK 1e14

static inline double tick_seconds(int64_t tick) {
    return (double)tick / TICKS_PER_SECOND;
}

/* The first tick at or after a time, and at least 0. May be far more than fits an integer. Times
 * come out a hair above round numbers; that must not cost a tick. */
static inline double ticks_until(double seconds) {
    return fmax(ceil(seconds * (1 - 1e-10) * TICKS_PER_SECOND), 0);
}

#endif
