/* What a voyage remembers from tick to tick: reloads, shells and scores. It is a function of the
 * planned scene and the tick. Where each unit is needs no memory at all. */
#ifndef BROADSIDE_VOYAGE_H
#define BROADSIDE_VOYAGE_H

#include "salvo.h"
#include "timeline.h"

enum { MAX_SHELLS = 512, LEAD_COUNT = 3 };

/* How long a shell is still listed after it has landed. */
#define SPLASH_SECONDS 2.0

struct flying_salvo {
    struct salvo salvo;
    keel_intercept trials[LEAD_COUNT]; /* what each lead would have done */
};

struct score {
    uint64_t landed, hits;
    double total_miss;
};

struct voyage {
    int64_t tick; /* the next to be played */
    /* It stays true if the scene changes only from this tick on. That is later than `tick` if a
     * shell was scored before it landed. */
    int64_t holds_from;
    keel_battery batteries[MAX_UNITS][KEEL_MAX_MOUNTS];
    struct score scores[MAX_UNITS][LEAD_COUNT]; /* of the salvos that have left the ring */
    size_t oldest, salvo_count;
    struct flying_salvo ring[MAX_SHELLS];
};

/* Tick 0, with every gun loaded. */
void voyage_reset(struct voyage *voyage);

/* Copies only the part of the ring that is in use. */
void voyage_copy(struct voyage *to, const struct voyage *from);

/* Plays one tick, and marks the ships' salvos on the timeline, which may be NULL. */
void voyage_step(struct voyage *voyage, const struct planned_scene *planned,
                 struct timeline *timeline);

/* 0 is the latest, and `age` is below salvo_count. */
const struct flying_salvo *voyage_salvo(const struct voyage *voyage, size_t age);

/* Adds each lead's shell that has landed by `age` seconds after the salvo. */
void score_salvo(struct score scores[LEAD_COUNT], const struct planned_scene *planned,
                 const struct flying_salvo *flying, double age);

#endif
