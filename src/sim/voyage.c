#include "voyage.h"

#include <float.h>
#include <string.h>

struct salvo salvo_of(const struct planned_scene *planned, const struct battle *battle,
                      const keel_salvo *fired, int64_t tick) {
    const int unit = battle_id(battle, fired->unit);
    return (struct salvo){.tick = tick,
                          .unit = unit,
                          .target = battle_id(battle, fired->target),
                          .mount = fired->shot.mount,
                          .side = fired->shot.side,
                          .hull = planned_motion(planned, unit, fired->time).pose,
                          .from = fired->shot.from,
                          .off_bearing = fired->shot.off_bearing,
                          .shot = fired->shot.intercept};
}

keel_intercept shot_with_lead(const struct planned_scene *planned, int unit, int mount,
                              int64_t tick, keel_lead lead) {
    const keel_target target = planned_target(planned, planned_engaged(planned, unit, tick), tick);
    const double seconds = tick_seconds(tick);
    keel_mount gun = planned->units[unit]->mounts[mount];
    keel_shot shot;
    gun.lead = lead;
    keel_mount_aim(&gun, planned_motion(planned, unit, seconds).pose, &target, NULL, seconds,
                   &shot);
    return shot.intercept;
}

double shot_miss(const struct planned_scene *planned, int target, int64_t tick,
                 keel_intercept shot) {
    const double lands = fmin(tick_seconds(tick) + shot.flight, DBL_MAX);
    const vec3s position = planned_motion(planned, target, lands).pose.position;
    return hypot((double)position.x - shot.aim.x, (double)position.z - shot.aim.z);
}

/* Counting from the oldest. */
static size_t slot(const struct voyage *voyage, size_t index) {
    return (voyage->oldest + index) % MAX_SHELLS;
}

void voyage_reset(struct voyage *voyage) {
    battle_end(&voyage->battle);
    memset(voyage, 0, offsetof(struct voyage, ring));
}

/* Out of memory, it is a voyage that has not begun, and is played again. */
void voyage_copy(struct voyage *to, const struct voyage *from) {
    if (!from->battle.fleet || keel_fleet_copy(from->battle.fleet, &to->battle.fleet) != KEEL_OK) {
        voyage_reset(to);
        return;
    }
    keel_fleet *own = to->battle.fleet;
    memcpy(to, from, offsetof(struct voyage, ring));
    to->battle.fleet = own;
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

static void fire(struct voyage *voyage, const struct planned_scene *planned, double seconds,
                 struct timeline *timeline) {
    keel_fleet_step(voyage->battle.fleet, seconds);
    const keel_events events = keel_fleet_events(voyage->battle.fleet);
    for (size_t i = 0; i < events.salvo_count; i++) {
        const struct salvo salvo =
            salvo_of(planned, &voyage->battle, &events.salvos[i], voyage->tick);
        add_salvo(voyage, planned, &salvo);
        if (timeline && is_ship(&planned->scene, salvo.unit)) {
            timeline_mark(timeline, voyage->tick, salvo.side);
        }
    }
}

void voyage_stand(struct voyage *voyage, const struct planned_scene *planned, bool fires) {
    battle_begin_tick(&voyage->battle, &planned->script, planned->land, voyage->tick);
    if (fires) {
        fire(voyage, planned, 0, NULL);
    }
}

void voyage_step(struct voyage *voyage, const struct planned_scene *planned,
                 struct timeline *timeline) {
    voyage_stand(voyage, planned, false);
    fire(voyage, planned, tick_seconds(1), timeline);
    voyage->tick++;
    voyage->holds_from = voyage->tick > voyage->holds_from ? voyage->tick : voyage->holds_from;
}

const struct flying_salvo *voyage_salvo(const struct voyage *voyage, size_t age) {
    return &voyage->ring[slot(voyage, voyage->salvo_count - 1 - age)];
}

enum { SHORTEST_INTERVAL = 4 * TICKS_PER_SECOND };

void checkpoints_forget_from(struct checkpoints *checkpoints, int64_t tick) {
    while (checkpoints->count > 1 && checkpoints->at[checkpoints->count - 1].holds_from > tick) {
        checkpoints->count--;
    }
    if (checkpoints->count <= 1) {
        checkpoints->count = 1;
        checkpoints->interval = SHORTEST_INTERVAL;
    }
}

void checkpoints_note(struct checkpoints *checkpoints, const struct voyage *voyage) {
    if (voyage->tick != (int64_t)checkpoints->count * checkpoints->interval) {
        return;
    }
    if (checkpoints->count == MAX_CHECKPOINTS) {
        checkpoints->count /= 2;
        checkpoints->interval *= 2;
        for (size_t i = 1; i < checkpoints->count; i++) {
            voyage_copy(&checkpoints->at[i], &checkpoints->at[2 * i]);
        }
    }
    voyage_copy(&checkpoints->at[checkpoints->count++], voyage);
}

const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick) {
    const int64_t index = tick / checkpoints->interval;
    return &checkpoints
                ->at[index < (int64_t)checkpoints->count ? (size_t)index : checkpoints->count - 1];
}
