#include "checkpoints.h"

enum { SHORTEST_INTERVAL = 5 * TICKS_PER_SECOND };

static void forget_from(struct checkpoints *checkpoints, int64_t tick) {
    for (size_t i = 0; i < COUNT_OF(checkpoints->ticks); i++) {
        if (checkpoints->ticks[i] >= tick) {
            checkpoints->ticks[i] = 0;
        }
    }
}

void checkpoints_start(struct checkpoints *checkpoints, const struct voyage *origin) {
    voyage_copy(&checkpoints->origin, origin);
    checkpoints->has_edit = false;
    forget_from(checkpoints, 0);
}

void checkpoints_note_edit(struct checkpoints *checkpoints, const struct voyage *voyage) {
    voyage_copy(&checkpoints->edit, voyage);
    checkpoints->has_edit = true;
    forget_from(checkpoints, 0);
}

void checkpoints_copy(struct checkpoints *to, const struct checkpoints *from) {
    checkpoints_start(to, &from->origin);
    if (from->has_edit) {
        checkpoints_note_edit(to, &from->edit);
    }
    for (size_t i = 0; i < COUNT_OF(from->ticks); i++) {
        to->ticks[i] = from->ticks[i];
        if (from->ticks[i] > 0) {
            voyage_copy(&to->passed[i], &from->passed[i]);
        }
    }
}

const struct voyage *checkpoint_before(const struct checkpoints *checkpoints, int64_t tick) {
    const bool since_edit = checkpoints->has_edit && checkpoints->edit.tick <= tick;
    const struct voyage *latest = since_edit ? &checkpoints->edit : &checkpoints->origin;
    for (size_t i = 0; i < COUNT_OF(checkpoints->ticks); i++) {
        if (checkpoints->ticks[i] > latest->tick && checkpoints->ticks[i] <= tick) {
            latest = &checkpoints->passed[i];
        }
    }
    return latest;
}

/* A level's interval is as long as the whole of the level below. */
static void keep(struct checkpoints *checkpoints, const struct voyage *voyage) {
    int64_t interval = SHORTEST_INTERVAL;
    for (int64_t level = 0; level < CHECKPOINT_LEVELS && voyage->tick % interval == 0; level++) {
        const int64_t place =
            level * CHECKPOINTS_PER_LEVEL + voyage->tick / interval % CHECKPOINTS_PER_LEVEL;
        checkpoints->ticks[place] = voyage->tick;
        voyage_copy(&checkpoints->passed[place], voyage);
        interval *= CHECKPOINTS_PER_LEVEL;
    }
}

void checkpoints_play(struct checkpoints *checkpoints, struct voyage *voyage,
                      const struct planned_scene *planned, int64_t tick) {
    while (voyage->tick < tick) {
        const int64_t next = (voyage->tick / SHORTEST_INTERVAL + 1) * SHORTEST_INTERVAL;
        voyage_run(voyage, planned, next < tick ? next : tick);
        keep(checkpoints, voyage);
    }
}

bool checkpoints_seek(struct checkpoints *checkpoints, struct voyage *voyage,
                      const struct planned_scene *planned, int64_t tick) {
    bool rewritten = checkpoints->has_edit && tick < checkpoints->edit.tick;
    if (rewritten) {
        checkpoints->has_edit = false;
        forget_from(checkpoints, 0);
    }
    if (tick - checkpoint_before(checkpoints, tick)->tick > LONGEST_REPLAY_TICKS) {
        /* The guns begin between one and two hours earlier, as if after an edit. */
        voyage_moor(voyage, (tick / LONGEST_RUN_TICKS - 1) * LONGEST_RUN_TICKS);
        checkpoints_note_edit(checkpoints, voyage);
        rewritten = true;
    }
    const struct voyage *from = checkpoint_before(checkpoints, tick);
    if (rewritten || voyage->tick > tick || voyage->tick <= from->tick) {
        voyage_copy(voyage, from);
    }
    voyage_fire(voyage, planned);
    checkpoints_play(checkpoints, voyage, planned, tick);
    return rewritten;
}
