#include "playback.h"

#include "evidence.h"

#include <stdlib.h>

/* Longer than this is a suspended machine, not a slow frame. */
static const double LONGEST_FRAME = 10;

/* Seconds of a frame for playing ticks. One with no edit may take more, to catch up. */
static const double FRAME_ALLOWANCE = 0.003;
static const double CATCHING_UP_ALLOWANCE = 0.008;

/* An edit to a route keeps this much of the time since the ship stopped. */
static const double MAX_TICKS_AT_REST = 60 * TICKS_PER_SECOND;

enum { LOOKAHEAD_TICKS_PER_FRAME = 6000 };

struct playback {
    struct planned_scene planned;
    int64_t tick;
    double owed_ticks;
    bool is_paused, is_held;

    /* `before` is short of the present tick, so that an order given now leaves it true. */
    struct voyage before, after, ahead;
    struct checkpoints checkpoints;
    struct timeline timeline;
    struct moment moment;

    struct planned_scene nimble;
    enum { NIMBLE_STALE, NIMBLE_NONE, NIMBLE_PLANNED } nimble_state;

    double (*wall_seconds)(void);
    double spent;    /* of this frame */
    bool was_edited; /* in this frame */
};

static double wall_seconds(const struct playback *playback) {
    return playback->wall_seconds ? playback->wall_seconds() : 0;
}

/* A tick may take nanoseconds or milliseconds, so the time is read often at first. */
static void play(struct playback *playback, struct voyage *voyage, int64_t until,
                 double allowance) {
    struct timeline *timeline = voyage == &playback->ahead ? &playback->timeline : NULL;
    const double began = wall_seconds(playback) - playback->spent;
    for (int stride = 4; voyage->tick < until; stride += stride < 64 ? stride : 0) {
        for (int i = 0; i < stride && voyage->tick < until; i++) {
            voyage_step(voyage, &playback->planned, timeline);
            checkpoints_note(&playback->checkpoints, voyage);
        }
        playback->spent = wall_seconds(playback) - began;
        until = playback->spent < allowance ? until : 0;
    }
}

static void refresh(struct playback *playback, double allowance) {
    const int64_t tick = playback->tick;
    const struct voyage *checkpoint = checkpoint_before(&playback->checkpoints, tick);
    if (playback->before.tick > tick || playback->before.tick < checkpoint->tick) {
        voyage_copy(&playback->before, checkpoint);
    }
    play(playback, &playback->before, tick, allowance);
    const bool has_caught_up = playback->before.tick == tick;
    voyage_copy(&playback->after, &playback->before);
    if (has_caught_up) {
        voyage_stand(&playback->after, &playback->planned, !(playback->is_held && tick == 0));
    }
    observe(&playback->moment, &playback->planned, tick, has_caught_up ? &playback->after : NULL);
    if (tick > playback->timeline.length || playback->timeline.length == 0) {
        timeline_set_length(&playback->timeline, voyage_length(&playback->planned, tick));
    }
    struct hazards *hazards = &playback->planned.hazards;
    if (hazards->until <
        fmin((double)playback->timeline.length, LONGEST_RUN_TICKS) / TICKS_PER_SECOND) {
        planned_find_hazards(&playback->planned, playback->timeline.length, hazards);
    }
    playback->timeline.complete = playback->ahead.tick > playback->timeline.length;
}

static void forget_from(struct playback *playback, int64_t tick) {
    checkpoints_forget_from(&playback->checkpoints, tick);
    if (playback->before.holds_from > tick) {
        voyage_reset(&playback->before);
    }
    if (playback->ahead.holds_from > tick) {
        const int64_t played = playback->ahead.tick < tick ? playback->ahead.tick : tick;
        const int64_t unmarked = timeline_clear_from(&playback->timeline, played);
        voyage_copy(&playback->ahead, checkpoint_before(&playback->checkpoints, unmarked));
    }
}

/* Whether nothing but the one ship's own route depends on the time. */
static bool is_lone_ship(const struct scene *scene) {
    return scene->ship_count == 1 && scene_moving_count(scene) == 0 &&
           scene_order_count(scene) == 0;
}

static int64_t tick_of_same_place(const struct playback *playback, keel_motion was,
                                  double ticks_at_rest) {
    const struct route *route =
        planned_route(&playback->planned, scene_ship(&playback->planned.scene, 0), 0);
    const int at_end =
        playback->planned.scene.units[scene_ship(&playback->planned.scene, 0)].course.at_end;
    const double distance = fmin(was.distance, route->plan->length);
    const bool returning = was.returning && at_end == KEEL_END_PINGPONG;
    const double seconds = keel_passage_time_at(route->passage, distance, returning);
    const double tick = at_end == KEEL_END_STOP && distance == route->plan->length
                            ? ticks_until(seconds) + fmin(fmax(ticks_at_rest, 0), MAX_TICKS_AT_REST)
                            : fmax(round(seconds * TICKS_PER_SECOND), 0);
    /* A crawl would put that place years on, with all of the guns' past to play. */
    return tick <= 24.0 * LONGEST_RUN_TICKS ? (int64_t)tick : playback->tick;
}

/* The passage is compared by what it gives, so that any change to route or sailing counts. */
static bool sails_otherwise(const struct playback *playback, keel_motion was, double arrival) {
    const keel_motion now = planned_motion(
        &playback->planned, scene_ship(&playback->planned.scene, 0), tick_seconds(playback->tick));
    return now.distance != was.distance || now.returning != was.returning ||
           planned_last_tick(&playback->planned) != arrival;
}

bool playback_take(struct playback *playback, const struct scene *scene, struct problem *problem) {
    struct planned_scene *planned = &playback->planned;
    /* A fleet can be given one more marker at any time, but can't be as if it never had one. */
    const int64_t agreed = scene_unit_count(scene) < scene_unit_count(&planned->scene)
                               ? 0
                               : scenes_agree_until(&planned->scene, scene);
    const double arrival = planned_last_tick(planned);
    const bool keeps_place =
        playback->tick > 0 && !playback->is_held && is_lone_ship(scene) &&
        is_lone_ship(&planned->scene) &&
        scene->units[scene_ship(scene, 0)].course.head_start ==
            planned->scene.units[scene_ship(&planned->scene, 0)].course.head_start;
    const keel_motion was =
        keeps_place ? planned_motion(planned, scene_ship(scene, 0), tick_seconds(playback->tick))
                    : (keel_motion){0};
    if (!planned_update(planned, scene, problem)) {
        return false;
    }
    playback->nimble_state = NIMBLE_STALE;
    if (keeps_place && sails_otherwise(playback, was, arrival)) {
        playback->tick = tick_of_same_place(playback, was, (double)playback->tick - arrival);
    }
    forget_from(playback, agreed);
    if (agreed < INT64_MAX) {
        playback->was_edited = true;
    }
    timeline_set_length(&playback->timeline, voyage_length(planned, playback->tick));
    refresh(playback, FRAME_ALLOWANCE);
    return true;
}

struct playback *playback_create(void) {
    struct playback *playback = calloc(1, sizeof *playback);
    struct scene *empty = malloc(sizeof *empty);
    struct problem problem;
    if (empty) {
        scene_start(empty);
    }
    if (!playback || !empty || !playback_take(playback, empty, &problem)) {
        playback_destroy(playback);
        playback = NULL;
    }
    free(empty);
    return playback;
}

void playback_destroy(struct playback *playback) {
    if (playback) {
        voyage_reset(&playback->before);
        voyage_reset(&playback->after);
        voyage_reset(&playback->ahead);
        for (size_t i = 0; i < MAX_CHECKPOINTS; i++) {
            voyage_reset(&playback->checkpoints.at[i]);
        }
        planned_free(&playback->planned);
        planned_free(&playback->nimble);
        free(playback);
    }
}

void playback_offer_fit(struct playback *playback, bool offers) {
    playback->planned.offers_fit = offers;
}

const struct planned_scene *playback_nimble(struct playback *playback) {
    if (playback->nimble_state == NIMBLE_STALE) {
        playback->nimble_state =
            plan_nimble(&playback->nimble, &playback->planned.scene) ? NIMBLE_PLANNED : NIMBLE_NONE;
    }
    return playback->nimble_state == NIMBLE_PLANNED ? &playback->nimble : NULL;
}

void playback_limit_time(struct playback *playback, double (*seconds)(void)) {
    playback->wall_seconds = seconds;
    playback->spent = 0;
}

void playback_hold(struct playback *playback, bool held) {
    playback->is_held = held;
    refresh(playback, FRAME_ALLOWANCE);
}

void playback_pause(struct playback *playback, bool paused) {
    playback->is_paused = paused;
    refresh(playback, FRAME_ALLOWANCE);
}

bool playback_is_paused(const struct playback *playback) {
    return playback->is_paused;
}

void playback_seek(struct playback *playback, int64_t tick) {
    playback->tick = (int64_t)fmin(fmax((double)tick, 0), LAST_TICK);
    playback->owed_ticks = 0;
    refresh(playback, FRAME_ALLOWANCE);
}

void playback_restart(struct playback *playback) {
    forget_from(playback, 0);
    timeline_set_length(&playback->timeline, voyage_length(&playback->planned, 0));
    playback->tick = 0;
    playback_seek(playback, 0);
}

void playback_step(struct playback *playback, int way) {
    playback_pause(playback, true);
    playback_seek(playback, playback->tick + way);
}

static bool clock_runs(const struct playback *playback) {
    return !playback->is_paused && !playback->is_held;
}

static void look_ahead(struct playback *playback) {
    const int64_t end = playback->timeline.length + 1;
    const int64_t most = playback->ahead.tick + LOOKAHEAD_TICKS_PER_FRAME;
    play(playback, &playback->ahead, most < end ? most : end, FRAME_ALLOWANCE);
    playback->timeline.complete = playback->ahead.tick >= end;
}

void playback_advance(struct playback *playback, double seconds) {
    seconds = fmin(fmax(seconds, 0), LONGEST_FRAME);
    const double run = clock_runs(playback) ? seconds : 0;
    playback->owed_ticks += run * TICKS_PER_SECOND;
    /* Frames that add up to a whole tick must not fall short of it by rounding. */
    const int64_t ticks = (int64_t)(playback->owed_ticks + 1e-6);
    playback->owed_ticks -= (double)ticks;
    playback->tick += ticks;
    if (ticks > 0 || playback->moment.is_catching_up) {
        refresh(playback, playback->was_edited ? FRAME_ALLOWANCE : CATCHING_UP_ALLOWANCE);
    }
    look_ahead(playback);
    playback->spent = 0;
    playback->was_edited = false;
}

bool playback_is_still(const struct playback *playback) {
    const struct moment *moment = &playback->moment;
    return playback->timeline.complete && !moment->is_catching_up &&
           (!clock_runs(playback) || moment_is_final(moment, &playback->planned));
}

const struct planned_scene *playback_planned_scene(const struct playback *playback) {
    return &playback->planned;
}

const struct moment *playback_moment(const struct playback *playback) {
    return &playback->moment;
}

const struct timeline *playback_timeline(const struct playback *playback) {
    return &playback->timeline;
}
