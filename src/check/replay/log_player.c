#include "log_player.h"

#include <cglm/struct/vec3.h>

static int64_t nearest_tick(double seconds) {
    return llround(seconds * TICKS_PER_SECOND);
}

/* The last row has no next, and is its own. */
static const struct replay_row *row_after(const struct replay *replay, size_t index) {
    return &replay->rows[index + (index + 1 < replay->row_count)];
}

static keel_motion unit_at(const struct replay *replay, double seconds) {
    bool is_there = false;
    return replay_track_at(replay->tracks[replay->shown], seconds, &is_there);
}

static void observe_target(struct moment *moment, const struct replay *replay, size_t index) {
    const struct replay_row *row = &replay->rows[index];
    const struct replay_row *next = row_after(replay, index);
    const float share = next->has_target && next->target_index == row->target_index
                            ? replay_glide(row, next, moment->seconds)
                            : 0;
    struct unit_moment *ship = &moment->units[LOGGED_UNIT];
    moment->units[LOGGED_TARGET].motion = (keel_motion){
        .pose = {share > 0 ? glms_vec3_lerp(row->target, next->target, share) : row->target,
                 {{0, 0, 1}}}};
    ship->engaged = row->has_target ? LOGGED_TARGET : NO_UNIT;
    ship->side = row->truth == KEEL_SIDE_ERROR ? KEEL_ON_LINE : row->truth;
    ship->side_value = keel_side_value(row->unit.position, row->unit.heading, row->target);
}

void log_player_seek(struct log_player *player, double seconds, bool glides) {
    const struct replay *replay = player->replay;
    struct moment *moment = &player->moment;
    player->seconds = fmin(fmax(seconds, 0), replay_seconds(replay));
    player->row = replay_row_at(replay, player->seconds);
    moment->seconds = glides ? player->seconds : replay->rows[player->row].time;
    moment->tick = nearest_tick(moment->seconds);
    moment->units[LOGGED_UNIT].motion = unit_at(replay, moment->seconds);
    observe_target(moment, replay, player->row);
    moment->wake_count = 1;
    moment->wakes[0].unit = LOGGED_UNIT;
    for (int i = 0; i < WAKE_POSES; i++) {
        moment->wakes[0].at[i] =
            unit_at(replay, moment->seconds - i * WAKE_SECONDS / (WAKE_POSES - 1));
    }
}

static void mark_wrong_rows(struct timeline *timeline, const struct replay *replay) {
    *timeline = (struct timeline){.complete = true};
    timeline_set_length(timeline,
                        (int64_t)fmin(fmax(ticks_until(replay_seconds(replay)), 1), LAST_TICK));
    for (size_t i = 0; i < replay->row_count; i++) {
        const struct replay_row *row = &replay->rows[i];
        if (row->verdict != VERDICT_WRONG) {
            continue;
        }
        /* A row lasts until the next, so that a run of them is one unbroken mark. */
        const double until = fmin(row_after(replay, i)->time, row->time + LONGEST_GLIDE);
        int64_t tick = nearest_tick(row->time);
        do {
            timeline_mark(timeline, tick, row->answer);
            tick += (int64_t)1 << timeline->bin_bits;
        } while (tick < nearest_tick(until));
    }
}

void log_player_start(struct log_player *player, const struct replay *replay) {
    player->replay = replay;
    if (replay) {
        mark_wrong_rows(&player->timeline, replay);
        log_player_seek(player, 0, false);
    }
}

void log_player_step(struct log_player *player, int way) {
    const struct replay *replay = player->replay;
    const struct replay_row *row =
        way < 0 ? &replay->rows[player->row - (player->row > 0)] : row_after(replay, player->row);
    log_player_seek(player, row->time, false);
}
