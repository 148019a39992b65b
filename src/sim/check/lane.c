#include "lane.h"

#include "log_row.h"

#include <stdlib.h>

enum { BLOCK_MARKS = 64, WIDEST_SLACK_MARKS = 64 };

static const double HALF_TURN = 3.14159265358979323846;

struct lane_mark {
    float east, north, bearing;
};

/* The box round BLOCK_MARKS marks in a row. */
struct lane_block {
    float west, east, south, north;
};

double bearing_of(vec3s heading) {
    return atan2((double)heading.x, (double)heading.z);
}

/* Into ±π, for an angle within a turn of that. */
static double wrapped(double angle) {
    return fabs(angle) <= HALF_TURN ? angle : angle - copysign(2 * HALF_TURN, angle);
}

double angle_between(double bearing, double other) {
    return fabs(wrapped(bearing - other));
}

bool lane_reserve(struct lane *lane, size_t capacity, double step) {
    *lane = (struct lane){calloc(capacity, sizeof *lane->marks),
                          calloc(capacity / BLOCK_MARKS + 1, sizeof *lane->blocks), 0, step};
    return lane->marks && lane->blocks;
}

void lane_add(struct lane *lane, keel_pose pose) {
    const float east = pose.position.x;
    const float north = pose.position.z;
    struct lane_block *block = &lane->blocks[lane->count / BLOCK_MARKS];
    *block = lane->count % BLOCK_MARKS == 0
                 ? (struct lane_block){east, east, north, north}
                 : (struct lane_block){fminf(block->west, east), fmaxf(block->east, east),
                                       fminf(block->south, north), fmaxf(block->north, north)};
    lane->marks[lane->count++] = (struct lane_mark){east, north, (float)bearing_of(pose.heading)};
}

void lane_free(struct lane *lane) {
    free(lane->marks);
    free(lane->blocks);
    *lane = (struct lane){0};
}

static double outside(double value, double low, double high) {
    return value < low ? low - value : value > high ? value - high : 0;
}

static double square_to_block(const struct lane_block *block, const struct lane_question *from) {
    const double east = outside(from->east, block->west, block->east);
    const double north = outside(from->north, block->south, block->north);
    return east * east + north * north;
}

/* Beyond either end it is infinite, so that an end can be a nearest place. */
static double square_to_mark(const struct lane *lane, size_t index,
                             const struct lane_question *from) {
    if (index >= lane->count) {
        return HUGE_VAL;
    }
    const double east = from->east - lane->marks[index].east;
    const double north = from->north - lane->marks[index].north;
    return east * east + north * north;
}

/* Between two marks the lane faces every way from the one's bearing to the other's. Through a cusp
 * it may have turned either way round. */
static double angle_to_step(const struct lane_mark *from, const struct lane_question *question) {
    const double sweep = wrapped((double)from[1].bearing - from[0].bearing);
    if (fabs(sweep) > HALF_TURN / 2) {
        return 0;
    }
    double angle = angle_between(question->bearing, wrapped(from[0].bearing + sweep / 2));
    if (question->either_way && angle > HALF_TURN / 2) {
        angle = HALF_TURN - angle;
    }
    return angle > fabs(sweep) / 2 ? angle - fabs(sweep) / 2 : 0;
}

static double least_angle_near(const struct lane *lane, size_t index,
                               const struct lane_question *question, double least) {
    const size_t width = 1 + (size_t)fmin(question->slack / lane->step, WIDEST_SLACK_MARKS);
    for (size_t i = index > width ? index - width : 0; i < index + width && i + 1 < lane->count;
         i++) {
        const double angle = angle_to_step(&lane->marks[i], question);
        least = angle < least ? angle : least;
    }
    return least;
}

/* Here `answer->gap` is a square. */
static void search_block(const struct lane *lane, size_t block,
                         const struct lane_question *question, double square_reach,
                         struct lane_answer *answer) {
    const size_t first = block * BLOCK_MARKS;
    double before = first > 0 ? square_to_mark(lane, first - 1, question) : HUGE_VAL;
    double here = square_to_mark(lane, first, question);
    for (size_t i = first; i < first + BLOCK_MARKS && i < lane->count; i++) {
        const double after = square_to_mark(lane, i + 1, question);
        if (here <= before && here <= after) {
            answer->gap = here < answer->gap ? here : answer->gap;
            if (here <= square_reach && answer->angle > 0) {
                answer->angle = least_angle_near(lane, i, question, answer->angle);
            }
        }
        before = here;
        here = after;
    }
}

struct lane_answer lane_ask(const struct lane *lane, const struct lane_question *question) {
    const size_t block_count = (lane->count + BLOCK_MARKS - 1) / BLOCK_MARKS;
    /* A place within reach may lie midway between two marks. */
    const double square_reach = question->reach * question->reach + lane->step * lane->step / 4;
    struct lane_answer answer = {HUGE_VAL, HUGE_VAL};
    for (size_t block = 0; block < block_count; block++) {
        const double square = square_to_mark(lane, block * BLOCK_MARKS, question);
        answer.gap = square < answer.gap ? square : answer.gap;
    }
    for (size_t block = 0; block < block_count; block++) {
        const double square = square_to_block(&lane->blocks[block], question);
        if (square <= square_reach || square < answer.gap) {
            search_block(lane, block, question, square_reach, &answer);
        }
    }
    answer.gap = sqrt(answer.gap);
    return answer;
}
