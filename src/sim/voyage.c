#include "voyage.h"

#include <string.h>

/* Counting from the oldest. */
static size_t slot(const struct voyage *voyage, size_t index) {
    return (voyage->oldest + index) % MAX_SHELLS;
}

void voyage_reset(struct voyage *voyage) {
    memset(voyage, 0, offsetof(struct voyage, ring));
}

void voyage_copy(struct voyage *to, const struct voyage *from) {
    memcpy(to, from, offsetof(struct voyage, ring));
    to->oldest = 0;
    for (size_t i = 0; i < from->salvo_count; i++) {
        to->ring[i] = from->ring[slot(from, i)];
    }
}

void score_salvo(struct score scores[LEAD_COUNT], const struct planned_scene *planned,
                 const struct flying_salvo *flying, double age) {
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const keel_intercept trial = flying->trials[lead];
        if (trial.found && age >= trial.flight) {
            const double miss = shot_miss(planned, flying->salvo.target, flying->salvo.tick, trial);
            scores[lead].landed++;
            scores[lead].hits += miss <= HIT_RADIUS;
            scores[lead].total_miss += miss;
        }
    }
}

/* When nothing more is to be seen or scored of it. */
static double tick_when_over(const struct flying_salvo *flying) {
    double seconds = flying->salvo.shot.flight + SPLASH_SECONDS;
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        seconds = fmax(seconds, flying->trials[lead].flight);
    }
    return fmin((double)flying->salvo.tick + ceil(seconds * TICKS_PER_SECOND) + 1, LAST_TICK);
}

/* With the ring full, the oldest salvo is scored before it lands. */
static void make_room(struct voyage *voyage, const struct planned_scene *planned) {
    while (voyage->salvo_count > 0) {
        const struct flying_salvo *oldest = &voyage->ring[voyage->oldest];
        const int64_t over = (int64_t)tick_when_over(oldest);
        if (over > voyage->tick && voyage->salvo_count < MAX_SHELLS) {
            return;
        }
        score_salvo(voyage->scores[oldest->salvo.unit], planned, oldest, HUGE_VAL);
        voyage->holds_from = over > voyage->holds_from ? over : voyage->holds_from;
        voyage->oldest = slot(voyage, 1);
        voyage->salvo_count--;
    }
}

static void add_salvo(struct voyage *voyage, const struct planned_scene *planned,
                      const struct salvo *salvo) {
    make_room(voyage, planned);
    struct flying_salvo *flying = &voyage->ring[slot(voyage, voyage->salvo_count++)];
    flying->salvo = *salvo;
    for (int lead = 0; lead < LEAD_COUNT; lead++) {
        const bool is_same =
            lead == planned->scene.units[salvo->unit].lead || !planned->units[salvo->target];
        flying->trials[lead] = is_same ? salvo->shot
                                       : shot_with_lead(planned, salvo->unit, salvo->mount,
                                                        salvo->tick, (keel_lead)lead);
    }
}

void voyage_step(struct voyage *voyage, const struct planned_scene *planned,
                 struct timeline *timeline) {
    for (size_t i = 0; i < planned->armed_count; i++) {
        const int unit = planned->armed[i];
        struct salvo salvos[KEEL_MAX_MOUNTS];
        const size_t count =
            salvos_fire(planned, unit, voyage->tick, voyage->batteries[unit], salvos);
        for (size_t k = 0; k < count; k++) {
            add_salvo(voyage, planned, &salvos[k]);
        }
        if (count > 0 && timeline && is_ship(&planned->scene, unit)) {
            timeline_mark(timeline, voyage->tick, salvos[0].side);
        }
    }
    voyage->tick++;
    voyage->holds_from = voyage->tick > voyage->holds_from ? voyage->tick : voyage->holds_from;
}

const struct flying_salvo *voyage_salvo(const struct voyage *voyage, size_t age) {
    return &voyage->ring[slot(voyage, voyage->salvo_count - 1 - age)];
}
