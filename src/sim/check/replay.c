#include "replay.h"

#include <cglm/struct/vec3.h>

#include <stdlib.h>

/* A target is framed if it is within this many times the size of the action. Games park one that is
 * out of play far away, and that would shrink the track to a dot. */
static const float FARTHEST_FRAMED = 4;

void replay_free(struct replay *replay) {
    free(replay->rows);
    replay->rows = NULL;
    replay->row_count = 0;
}

static void take_in(vec3s box[2], vec3s point) {
    box[0] = glms_vec3_minv(box[0], point);
    box[1] = glms_vec3_maxv(box[1], point);
}

void replay_measure(struct replay *replay) {
    const struct replay_row *end = replay->rows + replay->row_count;
    float nearest = INFINITY;
    replay->box[0] = replay->box[1] = replay->rows->unit.position;
    for (const struct replay_row *row = replay->rows; row < end; row++) {
        take_in(replay->box, row->unit.position);
        if (row->has_target) {
            nearest = fminf(nearest, glms_vec3_distance(row->unit.position, row->target));
        }
    }
    const float size = fmaxf(glms_vec3_distance(replay->box[0], replay->box[1]), nearest);
    for (const struct replay_row *row = replay->rows; row < end; row++) {
        if (row->has_target &&
            glms_vec3_distance(row->unit.position, row->target) <= FARTHEST_FRAMED * size) {
            take_in(replay->box, row->target);
        }
    }
}

double replay_seconds(const struct replay *replay) {
    return replay->rows[replay->row_count - 1].time;
}

size_t replay_row_at(const struct replay *replay, double seconds) {
    size_t first = 0;
    for (size_t end = replay->row_count; end - first > 1;) {
        const size_t middle = (first + end) / 2;
        *(replay->rows[middle].time <= seconds ? &first : &end) = middle;
    }
    return first;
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
