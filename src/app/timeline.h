/* The stretch of time that the bottom bar shows, and the salvos in it. */
#ifndef BROADSIDE_TIMELINE_H
#define BROADSIDE_TIMELINE_H

#include "voyage.h"

enum { TIMELINE_BINS = 1024 };

/* A scout sails ahead of the ship and marks its salvos, so the marks are what will happen. */
struct timeline {
    int64_t first, length; /* in ticks: the whole voyage, or the present lap of one that repeats */
    bool fired[2][TIMELINE_BINS]; /* by battery_index */
    struct voyage scout;
    bool from_start; /* no edit has come since tick 0, so a replay would fire the same salvos */
};

/* After a replay with a changed scene; and after one with the same scene. */
void timeline_reset(struct timeline *timeline, const struct scene *scene, const struct plan *plan,
                    int64_t tick);
void timeline_note_seek(struct timeline *timeline, const struct scene *scene,
                        const struct plan *plan, int64_t tick);

/* After an edit that leaves the past as it was. */
void timeline_branch(struct timeline *timeline, const struct voyage *voyage);

/* Turns the page when the voyage has left it, and scouts on for a small part of a frame. */
void timeline_advance(struct timeline *timeline, const struct scene *scene, const struct plan *plan,
                      const struct voyage *voyage);
bool timeline_is_complete(const struct timeline *timeline);

/* Between a tick and its place on the bar, from 0 to 1. */
double timeline_share(const struct timeline *timeline, int64_t tick);
int64_t timeline_tick(const struct timeline *timeline, double share);

#endif
