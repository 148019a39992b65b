#include "voyage.h"

#include <string.h>

/* For a shell whose target has been removed. */
static const double NOTHING_NEAR = 4 * WORLD_LIMIT;

/* Counting from the oldest. */
static size_t slot(const struct voyage *voyage, size_t index) {
    return (voyage->oldest + index) % MAX_SHELLS;
}

static double age_of(const struct voyage *voyage, const struct flying_salvo *flying) {
    return tick_seconds(voyage->tick - flying->salvo.tick);
}

void voyage_moor(struct voyage *voyage, int64_t tick) {
    memset(voyage, 0, offsetof(struct voyage, ring));
    voyage_renumber(voyage, tick);
}

void voyage_copy(struct voyage *to, const struct voyage *from) {
    memcpy(to, from, offsetof(struct voyage, ring));
    to->oldest = 0;
    for (size_t i = 0; i < from->salvo_count; i++) {
        to->ring[i] = from->ring[slot(from, i)];
    }
}

static void add_to_score(struct score *score, struct trial trial) {
    if (trial.counts) {
        score->landed++;
        score->hits += trial.miss <= HIT_RADIUS;
        score->total_miss += trial.miss;
    }
}

static bool is_over(const struct voyage *voyage, const struct flying_salvo *flying) {
    const double age = age_of(voyage, flying);
    bool over = age >= flying->salvo.flight + SPLASH_SECONDS;
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        over &= age >= flying->trials[lead].flight;
    }
    return over;
}

/* With the ring full, the oldest salvo is scored before it lands. */
static void make_room(struct voyage *voyage) {
    while (voyage->salvo_count == MAX_SHELLS ||
           (voyage->salvo_count > 0 && is_over(voyage, &voyage->ring[voyage->oldest]))) {
        for (int lead = 0; lead < LEAD_COUNT; lead++) {
            add_to_score(&voyage->scores[lead], voyage->ring[voyage->oldest].trials[lead]);
        }
        voyage->oldest = slot(voyage, 1);
        voyage->salvo_count--;
    }
}

static struct trial try_lead(const struct planned_scene *planned, const struct salvo *salvo,
                             keel_lead lead) {
    if ((int)lead == planned->scene.lead || !planned_plan(planned, salvo->target)) {
        return (struct trial){true, salvo->flight, salvo->miss};
    }
    const double seconds = tick_seconds(salvo->tick);
    const keel_intercept shot = solve_with_lead(planned, salvo->ship, seconds, lead).intercept;
    if (!shot.found) {
        return (struct trial){.counts = false};
    }
    return (struct trial){true, shot.flight,
                          miss_at(planned, salvo->target, shot.aim, seconds + shot.flight)};
}

void voyage_fire(struct voyage *voyage, const struct planned_scene *planned) {
    struct salvo salvo;
    if (!batteries_fire(&voyage->batteries, planned, voyage->tick, &salvo)) {
        return;
    }
    make_room(voyage);
    struct flying_salvo *flying = &voyage->ring[slot(voyage, voyage->salvo_count++)];
    flying->salvo = salvo;
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        flying->trials[lead] = try_lead(planned, &salvo, (keel_lead)lead);
    }
}

void voyage_run(struct voyage *voyage, const struct planned_scene *planned, int64_t tick) {
    while (voyage->tick < tick) {
        voyage->tick = planned->scene.engaged == NO_TARGET ? tick : voyage->tick + 1;
        voyage_fire(voyage, planned);
    }
}

void voyage_renumber(struct voyage *voyage, int64_t tick) {
    const int64_t later = tick - voyage->tick;
    voyage->tick = tick;
    batteries_shift(&voyage->batteries, later);
    for (size_t i = 0; i < voyage->salvo_count; i++) {
        voyage->ring[slot(voyage, i)].salvo.tick += later;
    }
}

void voyage_rejudge(struct voyage *voyage, const struct planned_scene *planned) {
    for (size_t i = 0; i < voyage->salvo_count; i++) {
        struct flying_salvo *flying = &voyage->ring[slot(voyage, i)];
        struct salvo *salvo = &flying->salvo;
        if (age_of(voyage, flying) < salvo->flight) {
            const double lands = tick_seconds(salvo->tick) + salvo->flight;
            salvo->miss = (size_t)salvo->target < planned->scene.target_count
                              ? miss_at(planned, salvo->target, salvo->aim, lands)
                              : NOTHING_NEAR;
        }
    }
}

void voyage_clear_scores(struct voyage *voyage) {
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        voyage->scores[lead] = (struct score){0};
        for (size_t i = 0; i < voyage->salvo_count; i++) {
            voyage->ring[slot(voyage, i)].trials[lead].counts = false;
        }
    }
}

struct score voyage_score(const struct voyage *voyage, keel_lead lead) {
    struct score score = voyage->scores[lead];
    for (size_t i = 0; i < voyage->salvo_count; i++) {
        const struct flying_salvo *flying = &voyage->ring[slot(voyage, i)];
        if (age_of(voyage, flying) >= flying->trials[lead].flight) {
            add_to_score(&score, flying->trials[lead]);
        }
    }
    return score;
}

const struct salvo *voyage_salvo(const struct voyage *voyage, size_t age) {
    return &voyage->ring[slot(voyage, voyage->salvo_count - 1 - age)].salvo;
}
