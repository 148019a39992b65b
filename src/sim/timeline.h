/* The stretch of time that the bottom bar shows, and its marks: salvos, or a log's wrong rows. */
#ifndef BROADSIDE_TIMELINE_H
#define BROADSIDE_TIMELINE_H

#include <stdbool.h>
#include <stdint.h>

enum { TIMELINE_BINS = 1024 };

struct timeline {
    int64_t first, length; /* in ticks: the whole voyage, or the present lap of one that repeats */
    bool marked[2][TIMELINE_BINS]; /* by battery_index; the marks ahead are what will happen */
    bool complete;                 /* the look ahead has reached the end */
};

/* Between a tick and its place on the bar, from 0 to 1. */
double timeline_share(const struct timeline *timeline, int64_t tick);
int64_t timeline_tick(const struct timeline *timeline, double share);

#endif
