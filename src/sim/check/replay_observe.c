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
    moment->has_target = row->has_target;
    moment->targets[0] = (keel_motion){
        .pose = {share > 0 ? glms_vec3_lerp(row->target, next->target, share) : row->target,
                 {{0, 0, 1}}}};
    moment->sides[0] = row->truth == KEEL_SIDE_ERROR ? KEEL_ON_LINE : row->truth;
    moment->solution = (keel_solution){.hold = KEEL_HOLD_OUT_OF_ARC};
    keel_aim_at(row->unit, row->target, keel_guns_default(), &moment->solution.target);
    moment->solution.target.side = moment->sides[0];
}

void replay_observe(struct moment *moment, const struct replay *replay, double seconds,
                    bool glides) {
    moment->row = replay_row_at(replay, seconds);
    moment->seconds = glides ? seconds : replay->rows[moment->row].time;
    moment->tick = nearest_tick(moment->seconds);
    moment->ship = unit_at(replay, moment->seconds);
    observe_target(moment, replay);
    moment->shell_count = 0;
    moment->wake_count = 1;
    moment->wakes[0].unit = UNIT_SHIP;
    for (int i = 0; i < WAKE_POSES; i++) {
        moment->wakes[0].at[i] =
            unit_at(replay, moment->seconds - i * WAKE_SECONDS / (WAKE_POSES - 1));
    }
}

void replay_mark(struct timeline *timeline, const struct replay *replay) {
    *timeline = (struct timeline){.length = (int64_t)fmax(ticks_until(replay_seconds(replay)), 1),
                                  .complete = true};
    for (size_t i = 0; i < replay->row_count; i++) {
        const struct replay_row *row = &replay->rows[i];
        if (row->verdict != VERDICT_WRONG) {
            continue;
        }
        /* A row lasts until the next, so that a run of them is one unbroken mark. */
        const double until = fmin(row_after(replay, i)->time, row->time + LONGEST_GLIDE);
        const long last =
            lround(timeline_share(timeline, nearest_tick(until)) * (TIMELINE_BINS - 1));
        long bin = lround(timeline_share(timeline, nearest_tick(row->time)) * (TIMELINE_BINS - 1));
        do {
            timeline->marked[0][bin] |= row->answer != KEEL_RIGHT;
            timeline->marked[1][bin] |= row->answer != KEEL_LEFT;
        } while (++bin < last);
    }
}
