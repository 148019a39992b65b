/* The time that the bottom bar shows, from 0, and its marks: salvos, or a log's wrong rows. */
#ifndef BROADSIDE_TIMELINE_H
#define BROADSIDE_TIMELINE_H

#include "ticks.h"

#include <keel/keel.h>

enum { TIMELINE_BINS = 2048 };

/* Starts zeroed. */
struct timeline {
    int64_t length;                /* in ticks */
    int bin_bits;                  /* a bin is 2 to this many ticks, which outlasts a new length */
    bool marked[2][TIMELINE_BINS]; /* to the left, and to the right */
    bool complete;                 /* the look ahead has reached the end */
};

/* Keeps the marks. */
void timeline_set_length(struct timeline *timeline, int64_t length);

/* On the line is marked on both sides. */
void timeline_mark(struct timeline *timeline, int64_t tick, keel_side side);

/* Takes away the marks from that tick's bin on, and returns the bin's first tick. */
int64_t timeline_clear_from(struct timeline *timeline, int64_t tick);

/* How many bins the length takes. */
int timeline_bins(const struct timeline *timeline);

/* Between a tick and its place on the bar, from 0 to 1. */
double timeline_share(const struct timeline *timeline, int64_t tick);
int64_t timeline_tick(const struct timeline *timeline, double share);

#endif
