/* Schedules: gathering knots, reading them, and closing on a station. */
#include "sailing.h"

#include <string.h>

/* Keeps sums of a few times or places finite. */
static const double MOST_IN_KNOT = DBL_MAX / 8;

/* A follower that would take longer, or more changes of speed, never catches up. */
static const double LONGEST_CHASE_SECONDS = 1e7;
enum { MAX_CHASE_RUNS = 4096, MAX_CHASE_TRIES = 120, MAX_CHASE_ROUNDS = 5 };

/* How near to its station a follower is as good as on it. */
static const double CHASE_METRES = 1e-8;

/* By how much it may be too fast for a turn. */
static const double CHASE_SPEED_SHARE = 0.005;

/* Whether the speed changes at one rate from a, through b, to c. */
static bool is_one_run(const struct time_knot *a, const struct time_knot *b,
                       const struct time_knot *c) {
    const double first = (b->speed - a->speed) * (c->time - b->time);
    const double second = (c->speed - b->speed) * (b->time - a->time);
    return a->time < b->time && b->time < c->time && isfinite(first) &&
           (first != 0 || (a->speed == b->speed && b->speed == c->speed)) &&
           fabs(first - second) <= 1e-12 * fabs(first);
}

void keel_internal_add_knot(struct time_knots *knots, double seconds, double place, double speed) {
    struct time_knot knot = {0, smaller(place, MOST_IN_KNOT), speed};
    if (knots->count > 0) {
        const struct time_knot *last = &knots->items[knots->count - 1];
        knot.time = smaller(last->time + larger(seconds, 0), MOST_IN_KNOT);
        knot.place = larger(knot.place, last->place);
        if (knot.time == last->time && knot.place == last->place && speed == last->speed) {
            return;
        }
        knots->count -= knots->count - 1 > knots->lap_first && is_one_run(last - 1, last, &knot);
    }
    APPEND(knots, knot);
}

struct schedule *keel_internal_new_schedule(struct time_knots *knots) {
    const size_t size = knots->count * sizeof(struct time_knot);
    struct schedule *made = knots->has_failed ? NULL : keel_internal_allocate(sizeof *made + size);
    if (made) {
        const struct time_knot *first = &knots->items[knots->lap_first];
        const struct time_knot *last = &knots->items[knots->count - 1];
        const bool repeats =
            knots->repeats && last->time > first->time && last->place > first->place;
        *made = (struct schedule){1,
                                  knots->origin,
                                  knots->head_start,
                                  knots->waits,
                                  0,
                                  knots->count,
                                  repeats ? knots->lap_first : knots->count};
        memcpy(made->knots, knots->items, size);
        for (size_t i = 0; i < made->count; i++) {
            made->top_speed = larger(made->top_speed, made->knots[i].speed);
        }
    }
    keel_internal_free(knots->items);
    return made;
}

void keel_internal_drop_schedule(struct schedule *schedule) {
    if (schedule && keel_internal_drop_user(&schedule->users)) {
        keel_internal_free(schedule);
    }
}

static struct time_knot lap_of(const struct schedule *schedule) {
    const struct time_knot *last = last_knot(schedule);
    const struct time_knot *first =
        has_laps(schedule) ? &schedule->knots[schedule->lap_first] : last;
    return (struct time_knot){last->time - first->time, last->place - first->place};
}

/* A knot, on one of its laps. */
struct knot_on_lap {
    size_t index;
    double laps;
};

static struct time_knot knot_at(const struct schedule *schedule, struct knot_on_lap at) {
    const struct time_knot *knot = &schedule->knots[at.index];
    const struct time_knot lap = at.laps > 0 ? lap_of(schedule) : (struct time_knot){0};
    return (struct time_knot){
        clock_time(schedule, smaller(knot->time + at.laps * lap.time, DBL_MAX)),
        smaller(knot->place + at.laps * lap.place, DBL_MAX), knot->speed};
}

/* False after the last. */
static bool go_to_next_knot(const struct schedule *schedule, struct knot_on_lap *at) {
    if (at->index + 1 == schedule->count && has_laps(schedule)) {
        *at = (struct knot_on_lap){schedule->lap_first, at->laps + 1};
    }
    return ++at->index < schedule->count;
}

/* The last that it has reached, or else the first. */
static struct knot_on_lap knot_before(const struct schedule *schedule, double time) {
    double sailed = smaller(time - schedule->origin + schedule->head_start, DBL_MAX);
    const double end = last_knot(schedule)->time;
    struct knot_on_lap at = {0};
    size_t count = schedule->count - has_laps(schedule);
    if (has_laps(schedule) && sailed >= end) {
        const double lap = lap_of(schedule).time;
        at = (struct knot_on_lap){schedule->lap_first,
                                  floor(smaller((sailed - end) / lap, MOST_IN_KNOT)) + 1};
        sailed -= at.laps * lap;
        count -= at.index;
    } else if (!has_laps(schedule) && sailed >= end * (1 - HAIR * comes_to_rest(schedule))) {
        return (struct knot_on_lap){count - 1};
    }
    while (count > 1) {
        const size_t half = count / 2;
        at.index += schedule->knots[at.index + half].time <= sailed ? half : 0;
        count -= half;
    }
    return at;
}

/* At speeds from u to v, a share x of the time covers x (2u + (v - u) x) / (u + v) of the way.
 * Taken so, the unit is at both knots on time, however they were rounded. */
static struct run run_from(const struct time_knot *knot) {
    const double top = larger(knot[0].speed, knot[1].speed);
    const double first = top > 0 ? knot[0].speed / top : 1;
    const double linear = 2 * first / (first + (top > 0 ? knot[1].speed / top : 1));
    return (struct run){.per_second = smaller(1 / (knot[1].time - knot[0].time), DBL_MAX),
                        .most_share = 1,
                        .length = knot[1].place - knot[0].place,
                        .linear = linear,
                        .square = 1 - linear,
                        .speed = knot[0].speed,
                        .gain = knot[1].speed - knot[0].speed};
}

struct run keel_internal_run(const struct schedule *schedule, double lag, double time) {
    const double start = clock_time(schedule, 0);
    if (time < start) {
        return (struct run){time, start, .place = schedule->knots->place - lag};
    }
    const struct knot_on_lap at = knot_before(schedule, time);
    const struct time_knot knot = knot_at(schedule, at);
    struct run run = {0, HUGE_VAL, 1, DBL_MAX, 0, knot.speed, 1, 0, knot.speed};
    if (at.index + 1 < schedule->count) {
        run = run_from(&schedule->knots[at.index]);
        run.until = knot_at(schedule, (struct knot_on_lap){at.index + 1, at.laps}).time;
    }
    run.from = knot.time;
    run.place = knot.place - lag;
    return run;
}

double keel_internal_time_at(const struct schedule *schedule, double place) {
    const struct time_knot *last = last_knot(schedule);
    const double hair = 8 * DBL_EPSILON * (fabs(place) + fabs(schedule->knots->place));
    struct knot_on_lap at = {0};
    if (place == HUGE_VAL || (place - hair > last->place && !has_laps(schedule))) {
        return clock_time(schedule, last->time) + (place - last->place) / last->speed;
    }
    if (place - hair > last->place) {
        const double lap = lap_of(schedule).place;
        at = (struct knot_on_lap){schedule->lap_first,
                                  ceil(smaller((place - hair - last->place) / lap, MOST_IN_KNOT))};
        place -= at.laps * lap;
    }
    const size_t first = at.index;
    for (size_t high = schedule->count - 1; at.index < high;) {
        const size_t middle = at.index + (high - at.index) / 2;
        if (schedule->knots[middle].place < place - hair) {
            at.index = middle + 1;
        } else {
            high = middle;
        }
    }
    if (at.index == first || schedule->knots[at.index].place <= place + hair) {
        return knot_at(schedule, at).time;
    }
    const struct time_knot *knot = &schedule->knots[--at.index];
    const struct run run = run_from(knot);
    const double part = (place - knot->place) / run.length;
    const double root = sqrt(larger(run.linear * run.linear + 4 * run.square * part, 0));
    const double share = part > 0 ? 2 * part / (run.linear + root) : 0;
    return knot_at(schedule, at).time + share * (knot[1].time - knot->time);
}

double keel_internal_next_rest(const struct schedule *schedule, double time) {
    struct knot_on_lap at = knot_before(schedule, time);
    for (size_t i = 0; i <= schedule->count && go_to_next_knot(schedule, &at); i++) {
        if (schedule->knots[at.index].speed == 0) {
            return knot_at(schedule, at).place;
        }
    }
    return comes_to_rest(schedule) ? last_knot(schedule)->place : HUGE_VAL;
}

struct schedule *keel_internal_brake(double time, struct pace pace, double rate, double room) {
    const double length = rate > 0 ? clamped(room, 0, pace.speed / rate * pace.speed / 2) : 0;
    struct time_knots knots = {time};
    keel_internal_add_knot(&knots, 0, pace.place, length > 0 ? pace.speed : 0);
    keel_internal_add_knot(&knots, length > 0 ? 2 * length / pace.speed : 0, pace.place + length,
                           0);
    return keel_internal_new_schedule(&knots);
}

static struct time_knot knot_on_clock(const struct schedule *schedule, double time) {
    const struct run run = keel_internal_run(schedule, 0, time);
    const struct pace pace = run_pace(&run, time);
    return (struct time_knot){time, pace.place, pace.speed};
}

static void add_knot_on_clock(struct time_knots *knots, struct time_knot knot, double lag) {
    const double last = knots->count > 0 ? knots->items[knots->count - 1].time : 0;
    keel_internal_add_knot(knots, knot.time - knots->origin - last, knot.place - lag, knot.speed);
}

/* A schedule's knots from one time to another. If that is infinite, they end as it does:
 * with one whole lap if it has laps. */
static void add_knots_between(struct time_knots *knots, const struct schedule *schedule, double lag,
                              keel_stretch times) {
    const bool is_for_good = times.to == HUGE_VAL;
    struct knot_on_lap at = knot_before(schedule, times.from);
    const double whole_lap = at.laps + (at.index >= schedule->lap_first);
    add_knot_on_clock(knots, knot_on_clock(schedule, times.from), lag);
    while (go_to_next_knot(schedule, &at) &&
           (is_for_good ? at.laps <= whole_lap : knot_at(schedule, at).time <= times.to)) {
        add_knot_on_clock(knots, knot_at(schedule, at), lag);
        if (is_for_good && !knots->repeats && has_laps(schedule) &&
            (at.index == schedule->lap_first || at.index + 1 == schedule->count)) {
            knots->repeats = true;
            knots->lap_first = knots->count - 1;
        }
    }
    knots->waits = is_for_good && schedule->waits;
}

struct schedule *keel_internal_splice(const struct schedule *first, double lag, keel_stretch times,
                                      struct time_knot joint, struct schedule *rest) {
    struct time_knots knots = {times.from, .has_failed = !rest};
    if (rest) {
        add_knots_between(&knots, first, lag, times);
        add_knot_on_clock(&knots, knot_on_clock(first, times.to), lag);
        add_knot_on_clock(&knots, joint, 0);
        add_knots_between(&knots, rest, 0, (keel_stretch){rest->origin, HUGE_VAL});
    }
    keel_internal_drop_schedule(rest);
    return keel_internal_new_schedule(&knots);
}

/* Closing on a station.
 *
 * Let the *overshoot* at a time be how far ahead of the station the ship would end, if from then on
 * it changed speed at its full rate until the two speeds were equal. While the ship sails as fast
 * as it may, that only rises, and while it brakes and waits, it only falls. So it does whichever
 * brings the overshoot to 0, and then matches speed. No other way gets there sooner. */
struct closing {
    const struct schedule *own;
    const keel_passage *station;
    double rate;
    double matches; /* when it begins to match speed */
};

static double time_of_equal_speed(const struct closing *closing, double time, double speed) {
    const keel_passage *station = closing->station;
    const double way = speed > passage_pace(station, time).speed ? -1 : 1;
    double from = time;
    for (int i = 0; closing->rate > 0 && i < MAX_CHASE_RUNS; i++) {
        const struct run run = keel_internal_run(station->schedule, station->lag, from);
        const double excess =
            way * (run_pace(&run, from).speed - speed) - closing->rate * (from - time);
        const double slope = closing->rate - way * run.gain * run.per_second;
        if (excess <= 0 || (slope > 0 && from + excess / slope <= run.until)) {
            return excess <= 0 ? from : from + excess / slope;
        }
        from = larger(run.until, from) + 1e-12 * (1 + fabs(from));
    }
    return from;
}

/* If it changes speed evenly from one time to the station's speed at another. */
static double overshoot_between(const struct closing *closing, double from, double to) {
    const struct time_knot own = knot_on_clock(closing->own, from);
    to = to < from ? time_of_equal_speed(closing, from, own.speed) : to;
    const struct pace station = passage_pace(closing->station, to);
    return own.place + (to - from) * (own.speed + station.speed) / 2 - station.place;
}

static double overshoot_at(const struct closing *closing, double time) {
    return overshoot_between(closing, time, -HUGE_VAL);
}

static double overshoot_after(const struct closing *closing, double time) {
    return overshoot_between(closing, closing->matches, time);
}

/* When an overshoot first changes its sign, or infinity. It ends with the ship on the near side of
 * its station, so that it never has to go backwards. */
static double time_of_no_overshoot(const struct closing *closing,
                                   double (*overshoot)(const struct closing *, double), double now,
                                   bool is_ahead) {
    double times[] = {0, 0};
    double values[] = {0, overshoot(closing, now)};
    while (times[1] == 0 || (values[1] > 0) == is_ahead) {
        if (times[1] > LONGEST_CHASE_SECONDS) {
            return HUGE_VAL;
        }
        times[0] = times[1];
        values[0] = values[1];
        times[1] = larger(8 * times[1], 2);
        values[1] = overshoot(closing, now + times[1]);
    }
    /* Mostly it is a straight line, so two tries in three are where that would end a hair short. */
    for (int i = 0; i < MAX_CHASE_TRIES && values[is_ahead] < -2 * CHASE_METRES; i++) {
        const double share = (values[0] + CHASE_METRES) / (values[0] - values[1]);
        const double time =
            times[0] + (times[1] - times[0]) * (i % 3 < 2 && share > 0 && share < 1 ? share : 0.5);
        const double value = overshoot(closing, now + time);
        times[(value > 0) != is_ahead] = time;
        values[(value > 0) != is_ahead] = value;
    }
    return now + times[is_ahead];
}

/* A station that changes speed faster than the ship can makes the overshoot jump past 0. The ship
 * is then still short of it when their speeds are equal, and takes longer over the change. */
static double time_of_merging(const struct closing *closing, double speed) {
    const double equal = time_of_equal_speed(closing, closing->matches, speed);
    return overshoot_after(closing, equal) < -1e-4 - 1e-9 * speed * (equal - closing->own->origin)
               ? time_of_no_overshoot(closing, overshoot_after, equal, false)
               : equal;
}

/* Where a chase must be taken up afresh: it is kept until a time, and goes on from a knot. */
struct new_round {
    double until;
    struct time_knot from;
};

/* It takes the station's speed once it has matched that, whatever its own limits. */
static struct schedule *close_once(const struct timing *timing, struct schedule *quickest,
                                   const keel_passage *station, double *merges,
                                   struct new_round *next) {
    const double now = timing->origin;
    const double rate = timing->own->acceleration;
    const double rest = keel_internal_next_rest(station->schedule, now) - station->lag;
    /* Short of its entry to the track, there is nothing to stop for. */
    const double entry = timing->path->approach ? timing->path->entry - 1e-6 : -HUGE_VAL;
    const double end =
        rest >= larger(timing->start.place, entry) ? rest : last_stint(station->track)->to;
    struct schedule *own = keel_internal_brake(now, timing->start, rate, end - timing->start.place);
    if (!own) {
        return NULL;
    }
    struct closing closing = {own, station, rate};
    const bool is_ahead = overshoot_at(&closing, now) > 0;
    own->waits = station->schedule->waits;
    if (!is_ahead) {
        keel_internal_drop_schedule(own);
        closing.own = own = quickest;
        keel_internal_add_user(&own->users);
    }
    const double matches = closing.matches =
        time_of_no_overshoot(&closing, overshoot_at, now, is_ahead);
    *merges = HUGE_VAL;
    if (matches == HUGE_VAL ||
        knot_before(own, matches).laps * (double)own->count > MAX_CHASE_RUNS) {
        return own;
    }
    struct time_knot last = knot_on_clock(own, matches);
    *merges = time_of_merging(&closing, last.speed);
    if (*merges == HUGE_VAL) {
        /* One that waited for its station, and is then left behind by it, has to catch up. */
        *next = (struct new_round){is_ahead ? matches : HUGE_VAL, last};
        return own;
    }
    struct time_knots knots = {now};
    last.place = *merges > matches ? last.place : passage_pace(station, matches).place;
    add_knots_between(&knots, own, 0, (keel_stretch){now, matches});
    add_knot_on_clock(&knots, last, 0);
    add_knots_between(&knots, station->schedule, station->lag, (keel_stretch){*merges, HUGE_VAL});
    keel_internal_drop_schedule(own);
    return keel_internal_new_schedule(&knots);
}

/* Where a schedule would first be faster than the quickest, short of that place, it takes the
 * quickest's speed instead. */
static void slow_for_own_turns(const struct schedule *made, const struct schedule *quickest,
                               double last_place, struct new_round *next) {
    for (const struct time_knot *limit = quickest->knots + 1;
         limit <= last_knot(quickest) && limit[-1].place < last_place; limit++) {
        const double time = keel_internal_time_at(made, limit->place);
        const double length = limit->place - limit[-1].place;
        if (time < next->until && length > 0 && limit->speed > 0 &&
            knot_on_clock(made, time).speed > limit->speed * (1 + CHASE_SPEED_SHARE)) {
            const double until = keel_internal_time_at(made, limit[-1].place);
            const double mean = (knot_on_clock(made, until).speed + limit->speed) / 2;
            *next = (struct new_round){until, {until + length / mean, limit->place, limit->speed}};
            return;
        }
    }
}

static struct schedule *close_in_rounds(struct timing timing, const keel_passage *station,
                                        int rounds, double *merges) {
    struct schedule *quickest = keel_internal_quickest(&timing);
    struct new_round next = {HUGE_VAL};
    struct schedule *made = quickest ? close_once(&timing, quickest, station, merges, &next) : NULL;
    if (made && timing.own->turn_acceleration > 0) {
        slow_for_own_turns(made, quickest, timing.unforeseen_to, &next);
    }
    keel_internal_drop_schedule(quickest);
    if (!made || next.until == HUGE_VAL || rounds == 1) {
        return made;
    }
    timing.start = (struct pace){next.from.place, next.from.speed};
    timing.origin = next.from.time;
    struct schedule *whole =
        keel_internal_splice(made, 0, (keel_stretch){made->origin, next.until}, next.from,
                             close_in_rounds(timing, station, rounds - 1, merges));
    keel_internal_drop_schedule(made);
    return whole;
}

struct schedule *keel_internal_close_on(const struct timing *timing, const keel_passage *station,
                                        double *merges) {
    return close_in_rounds(*timing, station, MAX_CHASE_ROUNDS, merges);
}
