/* What a voyage remembers from tick to tick: reloads, shells and scores. Where each unit is needs
 * no memory, since the planned scene gives that for any time. */
#ifndef BROADSIDE_VOYAGE_H
#define BROADSIDE_VOYAGE_H

#include "batteries.h"

/* What one lead would have done with a salvo. */
struct trial {
    bool counts;
    double flight, miss;
};

struct flying_salvo {
    struct salvo salvo;
    struct trial trials[LEAD_COUNT];
};

struct score {
    uint64_t landed, hits;
    double total_miss;
};

struct voyage {
    int64_t tick;
    struct batteries batteries;
    struct score scores[LEAD_COUNT]; /* of the salvos that have left the ring */
    size_t oldest, salvo_count;
    struct flying_salvo ring[MAX_SHELLS];
};

/* Both batteries loaded, before any gun has fired. */
void voyage_moor(struct voyage *voyage, int64_t tick);

/* Copies only the part of the ring that is in use. */
void voyage_copy(struct voyage *to, const struct voyage *from);

/* Fires on the present tick, if a battery can and has not. */
void voyage_fire(struct voyage *voyage, const struct planned_scene *planned);

/* Plays each tick after the present one, up to `tick`. */
void voyage_run(struct voyage *voyage, const struct planned_scene *planned, int64_t tick);

/* Calls the present tick `tick`, with every reload and shell as far on as it was. */
void voyage_renumber(struct voyage *voyage, int64_t tick);

/* After an edit: each shell in the air will hit or miss by where its target is now going. */
void voyage_rejudge(struct voyage *voyage, const struct planned_scene *planned);

void voyage_clear_scores(struct voyage *voyage);

/* Over the shells that have landed. */
struct score voyage_score(const struct voyage *voyage, keel_lead lead);

/* 0 is the latest, and `age` is below salvo_count. */
const struct salvo *voyage_salvo(const struct voyage *voyage, size_t age);

#endif
