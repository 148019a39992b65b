#include "replay.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>
#include <string.h>

void replay_free(struct replay *replay) {
    for (size_t i = 0; i < replay->track_count; i++) {
        free(replay->tracks[i].rows);
    }
    free(replay->tracks);
    log_report_free(&replay->report);
    memset(replay, 0, sizeof *replay);
}

void replay_show(struct replay *replay, size_t track) {
    replay->shown = track;
    replay->rows = replay->tracks[track].rows;
    replay->row_count = replay->tracks[track].row_count;
}

static double replay_seconds(const struct replay *replay) {
    return replay->rows[replay->row_count - 1].time;
}

static size_t row_at(struct replay_track track, double seconds) {
    size_t first = 0;
    for (size_t end = track.row_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(track.rows[middle].time <= seconds ? &first : &end) = middle;
    }
    return first;
}

size_t replay_row_at(const struct replay *replay, double seconds) {
    return row_at(replay->tracks[replay->shown], seconds);
}

/* How far from a row towards the next the unit is at a time. */
static float replay_glide(const struct replay_row *row, const struct replay_row *next,
                          double seconds) {
    const double wait = next->time - row->time;
    return wait > 0 && wait <= LONGEST_GLIDE && !next->is_new_track
               ? (float)(fmax(seconds - row->time, 0) / wait)
               : 0;
}

keel_motion replay_track_at(struct replay_track track, double seconds, bool *is_there) {
    const size_t index = row_at(track, seconds);
    const struct replay_row *row = &track.rows[index];
    const struct replay_row *next = row + (index + 1 < track.row_count);
    const float share = replay_glide(row, next, seconds);
    keel_motion motion = {.pose = row->unit, .arrived = row == next};
    *is_there = seconds >= track.rows[0].time - LONGEST_GLIDE &&
                seconds <= track.rows[track.row_count - 1].time + LONGEST_GLIDE;
    if (row != next && !next->is_new_track) {
        motion.speed =
            glms_vec3_distance(row->unit.position, next->unit.position) / (next->time - row->time);
    }
    if (share > 0) {
        motion.pose.position = glms_vec3_lerp(row->unit.position, next->unit.position, share);
    }
    if (share > 0 && glms_vec3_dot(row->unit.heading, next->unit.heading) > 0) {
        motion.pose.heading =
            glms_vec3_normalize(glms_vec3_lerp(row->unit.heading, next->unit.heading, share));
    }
    return motion;
}

size_t replay_next_wrong(const struct replay *replay, size_t row, int way, bool starts_run) {
    const size_t count = replay->row_count;
    for (size_t step = 1; step <= count; step++) {
        const size_t next = (way > 0 ? row + step : row + count - step) % count;
        const bool follows_wrong = next > 0 && replay->rows[next - 1].verdict == VERDICT_WRONG;
        if (replay->rows[next].verdict == VERDICT_WRONG && !(starts_run && follows_wrong)) {
            return next;
        }
    }
    return count;
}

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
