/* The marks passed between two times. On each leg, how many are behind the unit depends on the time
 * alone and never falls, so frames that share their ends share no mark and miss none. */
#include "legs.h"

#include <stdint.h>

/* Beyond this many legs, a double's times no longer tell one from the next. */
static const double MAX_COUNTED_LEGS = 0x1p48;

/* One leg's marks, by their rank in the order of passing. */
struct leg_marks {
    const keel_passage *passage;
    const double *marks;
    size_t count;
    double leg;
    bool returning;
};

static size_t index_of(const struct leg_marks *leg, size_t rank) {
    return leg->returning ? leg->count - 1 - rank : rank;
}

/* A mark within a hair of an end, or beyond it, is at that end. */
static double along_leg(const struct leg_marks *leg, size_t rank) {
    const double length = leg->passage->length;
    const double mark = leg->marks[index_of(leg, rank)];
    const double distance = mark <= length * HAIR ? 0 : mark >= length * (1 - HAIR) ? length : mark;
    return leg->returning ? length - distance : distance;
}

static double sailed_to(const struct leg_marks *leg, size_t rank) {
    return keel_internal_sailed(leg->passage, leg->leg, along_leg(leg, rank));
}

/* A ping-pong turns where it has just been. So does a ring, if its end has a mark of its own. */
static bool start_is_counted_already(const struct leg_marks *leg) {
    const keel_passage *passage = leg->passage;
    return leg->leg > 0 &&
           (passage->sailing.at_end == KEEL_END_PINGPONG ||
            (passage->seamless && along_leg(leg, leg->count - 1) == passage->length));
}

/* A mark counts from a hair before its time, as the route's end does for keel_passage_at. */
static size_t count_behind(const struct leg_marks *leg, double sailed) {
    const bool skips_start = start_is_counted_already(leg);
    const double first_leg = keel_internal_sailed(leg->passage, 0, leg->passage->length);
    size_t low = 0;
    size_t high = leg->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const double time = sailed_to(leg, middle);
        const double due =
            time <= first_leg ? time * (1 - HAIR) : time * (1 - 4 * DBL_EPSILON) - first_leg * HAIR;
        if (due <= sailed || (skips_start && along_leg(leg, middle) == 0)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static keel_status check_marks(const double *marks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(marks[i])) {
            return KEEL_ERROR_NOT_FINITE;
        }
        if (i > 0 && marks[i] < marks[i - 1]) {
            return KEEL_ERROR_ARGUMENT;
        }
    }
    return KEEL_OK;
}

keel_status keel_passage_passed(const keel_passage *passage, const double *marks, size_t mark_count,
                                double from, double to, keel_passing *passings, size_t capacity,
                                size_t *count) {
    if (!count) {
        return KEEL_ERROR_ARGUMENT;
    }
    *count = 0;
    if (!passage || (mark_count > 0 && !marks) || (capacity > 0 && !passings)) {
        return KEEL_ERROR_ARGUMENT;
    }
    const keel_status status =
        isfinite(from) && isfinite(to) ? check_marks(marks, mark_count) : KEEL_ERROR_NOT_FINITE;
    if (status != KEEL_OK || mark_count == 0 || to <= from) {
        return status;
    }
    const double begin = sailed_by(passage, from);
    const double end = sailed_by(passage, to);
    /* A leg to spare at each end, for marks that are a hair from where two legs meet. */
    const double first = larger(keel_internal_progress(passage, begin).leg - 1, 0);
    const double last = passage->stops ? 0 : keel_internal_progress(passage, end).leg + 1;
    if (first > MAX_COUNTED_LEGS) {
        return KEEL_ERROR_TOO_LARGE;
    }
    for (int64_t number = (int64_t)first; (double)number <= last && *count < capacity; number++) {
        const struct leg_marks leg = {passage, marks, mark_count, (double)number,
                                      number % 2 && passage->sailing.at_end == KEEL_END_PINGPONG};
        const size_t behind = count_behind(&leg, end);
        for (size_t rank = count_behind(&leg, begin); rank < behind && *count < capacity; rank++) {
            const double time = sailed_to(&leg, rank) - passage->sailing.head_start;
            passings[(*count)++] = (keel_passing){index_of(&leg, rank), clamped(time, from, to)};
        }
    }
    return KEEL_OK;
}
