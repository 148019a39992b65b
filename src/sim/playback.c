#include "playback.h"

#include "lookahead.h"
#include "observe.h"
#include "replay_observe.h"

#include <stdlib.h>

/* Longer than this is a suspended machine, not a slow frame. */
static const double LONGEST_FRAME = 10;

/* An edit to a route keeps this much of the time since the ship stopped. */
static const double MAX_TICKS_MOORED = 60 * TICKS_PER_SECOND;

/* Well inside what a double counts exactly. */
static const double LAST_TICK = 1e14;

/* An edit to a route may come on every frame, so it replays no more than this. Later in a voyage it
 * carries the guns over as they are. */
enum { MAX_TICKS_REPLAYED_BY_EDIT = 120 * TICKS_PER_SECOND };

/* One voyage, as far as it has been played. */
struct run {
    struct voyage voyage;
    struct checkpoints checkpoints;
    struct lookahead lookahead;
    bool follows_order;
    struct wake wake_before_order;
};

struct playback {
    struct planned_scene planned;
    struct run run;
    struct moment moment;
    bool is_paused, is_held;
    double owed_ticks;
    struct run held;
    struct wake held_wake;
    double replay_seconds; /* a log's rows need not fall on ticks */
    struct timeline replay_timeline;
};

/* What an update of the planned scene overwrites, and the clock still needs. */
struct before {
    double arrival_tick, head_start, reload, shell_speed;
    int engaged;
    bool targets_moved;
};

static void refresh(struct playback *playback) {
    struct run *run = &playback->run;
    if (playback->planned.replay) {
        replay_observe(&playback->moment, playback->planned.replay, playback->replay_seconds,
                       !playback->is_paused);
        return;
    }
    lookahead_follow(&run->lookahead, &playback->planned, &run->checkpoints, run->voyage.tick);
    observe(&playback->moment, &playback->planned, &run->voyage,
            run->follows_order ? &run->wake_before_order : NULL);
}

static void moor(struct run *run) {
    voyage_moor(&run->voyage, 0);
    checkpoints_start(&run->checkpoints, &run->voyage);
    run->follows_order = false;
}

static void copy_run(struct run *to, const struct run *from) {
    voyage_copy(&to->voyage, &from->voyage);
    checkpoints_copy(&to->checkpoints, &from->checkpoints);
    to->lookahead = from->lookahead;
    to->follows_order = from->follows_order;
    to->wake_before_order = from->wake_before_order;
}

static void remember(struct playback *playback) {
    copy_run(&playback->held, &playback->run);
    playback->held_wake = playback->moment.wakes[0];
}

static void begin_order(struct playback *playback) {
    struct run *run = &playback->run;
    if (!playback->is_held) {
        remember(playback);
    }
    voyage_copy(&run->voyage, &playback->held.voyage);
    voyage_renumber(&run->voyage, 0);
    checkpoints_start(&run->checkpoints, &run->voyage);
    run->follows_order = true;
    run->wake_before_order = playback->held_wake;
}

static double arrival_tick(const struct planned_scene *planned) {
    return planned->ship.passage ? ticks_until(keel_passage_arrival(planned->ship.passage)) : 0;
}

/* When a route or a speed changes, the ship keeps its distance along the route. That would move
 * every other unit, and would hide a change to the head start: then the clock stays instead. */
static int64_t tick_of_same_place(const struct playback *playback, const struct before *before) {
    const struct planned_scene *planned = &playback->planned;
    const struct course *course = &planned->scene.ship;
    const struct moment *moment = &playback->moment;
    if (moment->tick == 0 || before->targets_moved || scene_moving_count(&planned->scene) > 0 ||
        before->head_start != course->head_start) {
        return moment->tick;
    }
    const double distance = fmin(moment->ship.distance, planned->ship.length);
    const bool returning = moment->ship.returning && course->at_end == KEEL_END_PINGPONG;
    double tick =
        round(keel_passage_time_at(planned->ship.passage, distance, returning) * TICKS_PER_SECOND);
    if (course->at_end == KEEL_END_STOP && distance == planned->ship.length) {
        tick = arrival_tick(planned) +
               fmin(fmax((double)moment->tick - before->arrival_tick, 0), MAX_TICKS_MOORED);
    }
    return (int64_t)fmin(fmax(tick, 0), LAST_TICK);
}

/* Keeps the past as it was, and lets the new scene decide from this tick on. */
static void carry_on(struct playback *playback, const struct before *before) {
    const struct scene *scene = &playback->planned.scene;
    struct voyage *voyage = &playback->run.voyage;
    batteries_change_reload(&voyage->batteries, scene->reload - before->reload, voyage->tick);
    voyage_rejudge(voyage, &playback->planned);
    if (scene->engaged != before->engaged || scene->shell_speed != before->shell_speed) {
        voyage_clear_scores(voyage);
    }
    checkpoints_note_edit(&playback->run.checkpoints, voyage);
}

static void keep_place(struct playback *playback, const struct before *before) {
    struct run *run = &playback->run;
    const int64_t tick = tick_of_same_place(playback, before);
    if (tick <= MAX_TICKS_REPLAYED_BY_EDIT && !playback->is_held) {
        moor(run);
        checkpoints_seek(&run->checkpoints, &run->voyage, &playback->planned, tick);
        return;
    }
    if (!playback->is_held) {
        voyage_clear_scores(&run->voyage);
    }
    voyage_renumber(&run->voyage, tick);
    carry_on(playback, before);
}

bool playback_take(struct playback *playback, const struct scene *scene, enum resume resume,
                   struct problem *problem) {
    struct planned_scene *planned = &playback->planned;
    struct run *run = &playback->run;
    const struct before before = {arrival_tick(planned),  planned->scene.ship.head_start,
                                  planned->scene.reload,  planned->scene.shell_speed,
                                  planned->scene.engaged, scene_moving_count(&planned->scene) > 0};
    enum change change = CHANGE_NONE;
    if (!planned_update(planned, scene, &change, problem)) {
        return false;
    }
    if (resume == RESUME_IN_PLACE && change <= CHANGE_LOOKS) {
        return true;
    }
    if (resume == RESUME_IN_PLACE && change == CHANGE_GUNS) {
        carry_on(playback, &before);
        lookahead_note_edit(&run->lookahead, &run->voyage);
    } else {
        if (resume == RESUME_IN_PLACE) {
            keep_place(playback, &before);
        } else if (resume == RESUME_ORDER) {
            begin_order(playback);
        } else {
            moor(run);
        }
        lookahead_restart(&run->lookahead, planned, &run->checkpoints, run->voyage.tick);
    }
    if (!playback->is_held && resume != RESUME_MOORED) {
        voyage_fire(&run->voyage, planned);
    }
    refresh(playback);
    return true;
}

struct playback *playback_create(void) {
    struct playback *playback = calloc(1, sizeof *playback);
    struct scene *empty = malloc(sizeof *empty);
    struct problem problem;
    if (empty) {
        scene_start(empty);
    }
    if (!playback || !empty || !playback_take(playback, empty, RESUME_AFRESH, &problem)) {
        playback_destroy(playback);
        playback = NULL;
    }
    free(empty);
    return playback;
}

void playback_destroy(struct playback *playback) {
    if (playback) {
        planned_free(&playback->planned);
        free(playback);
    }
}

void playback_offer_fit(struct playback *playback, bool offers) {
    playback->planned.offers_fit = offers;
}

static void seek_replay(struct playback *playback, double seconds) {
    playback->replay_seconds = fmin(fmax(seconds, 0), replay_seconds(playback->planned.replay));
    refresh(playback);
}

void playback_replay(struct playback *playback, const struct replay *replay) {
    if (replay == playback->planned.replay) {
        return;
    }
    playback->planned.replay = replay;
    playback->replay_seconds = 0;
    if (replay) {
        replay_mark(&playback->replay_timeline, replay);
    }
    refresh(playback);
}

void playback_seek_row(struct playback *playback, size_t row) {
    seek_replay(playback, playback->planned.replay->rows[row].time);
}

void playback_hold(struct playback *playback) {
    if (!playback->is_held) {
        remember(playback);
        playback->is_held = true;
    }
}

void playback_release(struct playback *playback, bool cancel) {
    if (playback->is_held && cancel) {
        copy_run(&playback->run, &playback->held);
    }
    playback->is_held = false;
    voyage_fire(&playback->run.voyage, &playback->planned);
    refresh(playback);
}

void playback_pause(struct playback *playback, bool paused) {
    playback->is_paused = paused;
    if (playback->planned.replay) {
        refresh(playback);
    }
}

bool playback_is_paused(const struct playback *playback) {
    return playback->is_paused;
}

void playback_seek(struct playback *playback, int64_t tick) {
    struct run *run = &playback->run;
    if (playback->planned.replay) {
        seek_replay(playback, tick_seconds(tick));
        return;
    }
    tick = (int64_t)fmin(fmax((double)tick, 0), LAST_TICK);
    if (checkpoints_seek(&run->checkpoints, &run->voyage, &playback->planned, tick)) {
        lookahead_restart(&run->lookahead, &playback->planned, &run->checkpoints, tick);
    }
    playback->owed_ticks = 0;
    refresh(playback);
}

void playback_step(struct playback *playback, int way) {
    const struct replay *replay = playback->planned.replay;
    playback_pause(playback, true);
    if (replay) {
        const size_t row = playback->moment.row;
        playback_seek_row(playback,
                          way < 0 ? row - (row > 0) : row + (row + 1 < replay->row_count));
    } else {
        playback_seek(playback, playback->moment.tick + way);
    }
}

static bool clock_runs(const struct playback *playback) {
    return !playback->is_paused && !playback->is_held;
}

void playback_advance(struct playback *playback, double seconds) {
    struct run *run = &playback->run;
    seconds = fmin(fmax(seconds, 0), LONGEST_FRAME);
    if (playback->planned.replay) {
        seek_replay(playback, playback->replay_seconds + (clock_runs(playback) ? seconds : 0));
        return;
    }
    if (clock_runs(playback)) {
        playback->owed_ticks += seconds * TICKS_PER_SECOND;
        /* Frames that add up to a whole tick must not fall short of it by rounding. */
        const int64_t ticks = (int64_t)(playback->owed_ticks + 1e-6);
        playback->owed_ticks -= (double)ticks;
        if (ticks > 0) {
            checkpoints_seek(&run->checkpoints, &run->voyage, &playback->planned,
                             run->voyage.tick + ticks);
            refresh(playback);
        }
    }
    lookahead_advance(&run->lookahead, &playback->planned, &run->checkpoints);
}

bool playback_is_still(const struct playback *playback) {
    if (playback->planned.replay) {
        return !clock_runs(playback) || playback->moment.ship.arrived;
    }
    return playback->run.lookahead.timeline.complete &&
           (!clock_runs(playback) || moment_is_final(&playback->moment, &playback->planned));
}

const struct planned_scene *playback_planned_scene(const struct playback *playback) {
    return &playback->planned;
}

const struct moment *playback_moment(const struct playback *playback) {
    return &playback->moment;
}

const struct timeline *playback_timeline(const struct playback *playback) {
    return playback->planned.replay ? &playback->replay_timeline
                                    : &playback->run.lookahead.timeline;
}
