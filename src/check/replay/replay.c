#include "replay.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>

/* A target is framed if it is within this many times the size of the action. Games park one that is
 * out of play far away, and that would shrink the track to a dot. */
static const float FARTHEST_FRAMED = 4;

void replay_free(struct replay *replay) {
    free(replay->all_rows);
    free(replay->tracks);
    log_report_free(&replay->report);
    replay->rows = replay->all_rows = NULL;
    replay->tracks = NULL;
    replay->row_count = replay->track_count = 0;
}

static void take_in(vec3s box[2], vec3s point) {
    box[0] = glms_vec3_minv(box[0], point);
    box[1] = glms_vec3_maxv(box[1], point);
}

static void measure(struct replay *replay) {
    const struct replay_track *last = &replay->tracks[replay->track_count - 1];
    const struct replay_row *first = replay->tracks[0].rows;
    const struct replay_row *end = last->rows + last->row_count;
    float nearest = INFINITY;
    replay->box[0] = replay->box[1] = first->unit.position;
    for (const struct replay_row *row = first; row < end; row++) {
        take_in(replay->box, row->unit.position);
        if (row->has_target) {
            nearest = fminf(nearest, glms_vec3_distance(row->unit.position, row->target));
        }
    }
    const float size = fmaxf(glms_vec3_distance(replay->box[0], replay->box[1]), nearest);
    for (const struct replay_row *row = first; row < end; row++) {
        if (row->has_target &&
            glms_vec3_distance(row->unit.position, row->target) <= FARTHEST_FRAMED * size) {
            take_in(replay->box, row->target);
        }
    }
}

void replay_show(struct replay *replay, size_t track) {
    replay->shown = track;
    replay->rows = replay->tracks[track].rows;
    replay->row_count = replay->tracks[track].row_count;
}

void replay_finish(struct replay *replay) {
    const struct log_report *report = &replay->report;
    measure(replay);
    replay->ranking[0] = 0;
    log_report_rank_units(report, replay->ranking);
    replay_show(replay, replay->ranking[0]);
    replay->verdict = report_verdict(report, IN_WINDOW);
    replay->diagnosis = report_diagnosis(report);
    for (enum mistake mistake = 0; mistake < MISTAKE_COUNT; mistake++) {
        if (report->diagnosis[mistake]) {
            replay->cure = mistake_cure(mistake, report, IN_WINDOW);
        }
    }
    replay->right_test = report_right_test(report);
    replay->axes_caveat = report_axes_caveat(report, IN_WINDOW);
    replay->units_caveat = report_units_caveat(report, IN_WINDOW);
    replay->coverage = report_coverage(report);
}

double replay_seconds(const struct replay *replay) {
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

float replay_glide(const struct replay_row *row, const struct replay_row *next, double seconds) {
    const double wait = next->time - row->time;
    return wait > 0 && wait <= LONGEST_GLIDE ? (float)(fmax(seconds - row->time, 0) / wait) : 0;
}

keel_motion replay_track_at(struct replay_track track, double seconds, bool *is_there) {
    const size_t index = row_at(track, seconds);
    const struct replay_row *row = &track.rows[index];
    const struct replay_row *next = row + (index + 1 < track.row_count);
    const float share = replay_glide(row, next, seconds);
    keel_motion motion = {.pose = row->unit, .arrived = row == next};
    *is_there = seconds >= track.rows[0].time - LONGEST_GLIDE &&
                seconds <= track.rows[track.row_count - 1].time + LONGEST_GLIDE;
    if (row != next) {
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
