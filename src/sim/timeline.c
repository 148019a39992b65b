#include "timeline.h"

#include <string.h>

static const double SECONDS_WITHOUT_A_ROUTE = 10;

/* So that the last order's mark is not at the very end. */
static const double SECONDS_AFTER_AN_ORDER = 2;

/* When a unit has arrived, or has sailed its last route's first whole lap. */
static double end_of_unit(const struct planned_unit *unit, bool *repeats) {
    const struct orders_so_far *last = &unit->steps[unit->step_count - 1];
    const struct route *route = &unit->routes[last->route];
    const double lap =
        route->passage && !last->is_stopped ? keel_passage_period(route->passage) : 0;
    double end = keel_ship_arrival(unit->ship);
    if (lap > 0) {
        const double back = keel_passage_time_at(route->passage, 0, true);
        const double first = isfinite(back) ? back : keel_passage_arrival(route->passage);
        end = tick_seconds(route->tick) + (first >= 1 ? first : lap * ceil(1 / lap));
        *repeats = true;
    }
    return unit->step_count > 1 ? fmax(end, tick_seconds(last->tick) + SECONDS_AFTER_AN_ORDER)
                                : end;
}

int64_t voyage_length(const struct planned_scene *planned, int64_t tick) {
    bool repeats = false;
    double end = 0;
    for (int id = 0; id < MAX_UNITS; id++) {
        end = planned->units[id] ? fmax(end, end_of_unit(planned->units[id], &repeats)) : end;
    }
    const double last = repeats || end == 0 ? HUGE_VAL : ticks_until(end);
    double length = fmin(ticks_until(end > 0 ? end : SECONDS_WITHOUT_A_ROUTE), LONGEST_RUN_TICKS);
    while (length < fmin((double)tick, last)) {
        length = fmin(2 * length, last);
    }
    return (int64_t)length;
}

void timeline_set_length(struct timeline *timeline, int64_t length) {
    timeline->length = length;
    for (; length >> timeline->bin_bits >= TIMELINE_BINS; timeline->bin_bits++) {
        for (int side = 0; side < 2; side++) {
            bool *marked = timeline->marked[side];
            for (size_t i = 0; i < TIMELINE_BINS; i++) {
                marked[i] = i < TIMELINE_BINS / 2 && (marked[2 * i] || marked[2 * i + 1]);
            }
        }
    }
}

void timeline_mark(struct timeline *timeline, int64_t tick, keel_side side) {
    const int64_t bin = tick >> timeline->bin_bits;
    if (bin < TIMELINE_BINS) {
        timeline->marked[0][bin] |= side != KEEL_RIGHT;
        timeline->marked[1][bin] |= side != KEEL_LEFT;
    }
}

int64_t timeline_clear_from(struct timeline *timeline, int64_t tick) {
    const int64_t bin = tick >> timeline->bin_bits;
    for (int side = 0; side < 2 && bin < TIMELINE_BINS; side++) {
        memset(timeline->marked[side] + bin, 0, (size_t)(TIMELINE_BINS - bin) * sizeof(bool));
    }
    timeline->bin_bits = bin == 0 ? 0 : timeline->bin_bits;
    return bin << timeline->bin_bits;
}

int timeline_bins(const struct timeline *timeline) {
    const int64_t bins = (timeline->length >> timeline->bin_bits) + 1;
    return bins > 2 ? (int)bins : 2;
}

double timeline_share(const struct timeline *timeline, int64_t tick) {
    return fmin(fmax((double)tick / (double)timeline->length, 0), 1);
}

int64_t timeline_tick(const struct timeline *timeline, double share) {
    return llround(fmin(fmax(share, 0), 1) * (double)timeline->length);
}
