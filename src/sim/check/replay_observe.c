#include "replay_observe.h"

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

static void observe_target(struct moment *moment, const struct replay *replay) {
    const struct replay_row *row = &replay->rows[moment->row];
    const struct replay_row *next = row_after(replay, moment->row);
    const float share = next->has_target && next->target_index == row->target_index
                            ? replay_glide(row, next, moment->seconds)
                            : 0;
    struct unit_moment *ship = &moment->units[FIRST_SHIP];
    moment->units[FIRST_TARGET].motion = (keel_motion){
        .pose = {share > 0 ? glms_vec3_lerp(row->target, next->target, share) : row->target,
                 {{0, 0, 1}}}};
    ship->engaged = row->has_target ? FIRST_TARGET : NO_UNIT;
    ship->side = row->truth == KEEL_SIDE_ERROR ? KEEL_ON_LINE : row->truth;
    ship->side_value = keel_side_value(row->unit.position, row->unit.heading, row->target);
}

void replay_observe(struct moment *moment, const struct replay *replay, double seconds,
                    bool glides) {
    moment->row = replay_row_at(replay, seconds);
    moment->seconds = glides ? seconds : replay->rows[moment->row].time;
    moment->tick = nearest_tick(moment->seconds);
    moment->units[FIRST_SHIP].motion = unit_at(replay, moment->seconds);
    observe_target(moment, replay);
    moment->shell_count = 0;
    moment->is_catching_up = false;
    moment->wake_count = 1;
    moment->wakes[0].unit = FIRST_SHIP;
    for (int i = 0; i < WAKE_POSES; i++) {
        moment->wakes[0].at[i] =
            unit_at(replay, moment->seconds - i * WAKE_SECONDS / (WAKE_POSES - 1));
    }
}

void replay_mark(struct timeline *timeline, const struct replay *replay) {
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
