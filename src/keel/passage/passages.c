/* Making a passage, and asking it about a time, a place or its marks. */
#include <keel/survey.h>

#include "sailing.h"

/* Beyond this many legs, a double's times no longer tell one from the next. */
static const double MAX_COUNTED_LEGS = 0x1p48;

keel_sailing keel_sailing_default(void) {
    return (keel_sailing){.speed = 10, .at_end = KEEL_END_STOP};
}

/* It lets a speed of 0 by, at which a fleet's unit waits. */
keel_status keel_internal_check_sailing(keel_sailing sailing) {
    const double values[] = {sailing.speed, sailing.acceleration, sailing.start_speed,
                             sailing.head_start, sailing.turn_radius};
    bool in_range = (unsigned)sailing.at_end <= KEEL_END_PINGPONG;
    for (size_t i = 0; i < sizeof values / sizeof values[0]; i++) {
        if (!isfinite(values[i])) {
            return KEEL_ERROR_NOT_FINITE;
        }
        in_range = in_range && values[i] >= 0;
    }
    return in_range ? KEEL_OK : KEEL_ERROR_ARGUMENT;
}

void keel_internal_share_passage(const keel_passage *passage) {
    if (passage->track) {
        keel_internal_add_user(&passage->track->users);
    }
    if (passage->schedule) {
        keel_internal_add_user(&passage->schedule->users);
    }
    if (passage->approach) {
        keel_internal_add_user(&passage->approach->users);
    }
}

void keel_internal_drop_passage(keel_passage *passage) {
    keel_internal_drop_track(passage->track);
    keel_internal_drop_schedule(passage->schedule);
    keel_internal_drop_way(passage->approach);
    *passage = (keel_passage){0};
}

keel_status keel_passage_copy(const keel_passage *passage, keel_passage **copy) {
    if (!copy) {
        return KEEL_ERROR_ARGUMENT;
    }
    *copy = passage ? keel_internal_allocate(sizeof **copy) : NULL;
    if (!*copy) {
        return passage ? KEEL_ERROR_NO_MEMORY : KEEL_ERROR_ARGUMENT;
    }
    **copy = *passage;
    keel_internal_share_passage(passage);
    return KEEL_OK;
}

keel_status keel_passage_create(const keel_route *route, keel_sailing sailing,
                                keel_passage **passage) {
    if (!passage) {
        return KEEL_ERROR_ARGUMENT;
    }
    *passage = NULL;
    keel_status status =
        route && sailing.speed != 0 ? keel_internal_check_sailing(sailing) : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    const struct handling handling = {sailing.speed, sailing.acceleration, 0, sailing.turn_radius};
    struct way *way = keel_internal_new_way(route, NULL, 0);
    keel_passage made = {keel_internal_new_track(1)};
    status = way && made.track ? keel_internal_end_way(way, sailing.at_end, handling, 0, NULL)
                               : KEEL_ERROR_NO_MEMORY;
    if (status == KEEL_OK) {
        keel_internal_add_stint(
            made.track,
            (struct stint){way, 0, way_repeats(way) ? HUGE_VAL : way->length, 0, handling});
        keel_internal_finish_track(made.track);
        made.schedule = keel_internal_quickest(
            &(struct timing){&made, {0, sailing.start_speed}, 0, sailing.head_start});
        status = made.schedule ? keel_passage_copy(&made, passage) : KEEL_ERROR_NO_MEMORY;
    }
    keel_internal_drop_way(way);
    keel_internal_drop_passage(&made);
    return status;
}

void keel_passage_destroy(keel_passage *passage) {
    if (passage) {
        keel_internal_drop_passage(passage);
        keel_internal_free(passage);
    }
}

struct spot keel_internal_passage_spot(const keel_passage *passage, double place) {
    const struct way *approach = passage->approach;
    if (!approach || place >= passage->entry) {
        return keel_internal_spot(passage->track, place);
    }
    struct spot spot =
        keel_internal_spot_on_way(approach, passage->entry - approach->length, place);
    spot.stint = keel_internal_spot(passage->track, passage->entry).stint;
    return spot;
}

static keel_motion drift_motion(const keel_passage *passage, double time) {
    const struct xyz velocity = xyz_of(passage->velocity);
    const struct xyz at = xyz_step(xyz_of(passage->pose.position), velocity, time - passage->since);
    const double most = KEEL_MAX_COORDINATE;
    const struct xyz kept = {clamped(at.x, -most, most), clamped(at.y, -most, most),
                             clamped(at.z, -most, most)};
    const double speed = xyz_length(velocity);
    return (keel_motion){{xyz_rounded(kept), passage->pose.heading}, speed, .arrived = speed == 0};
}

keel_motion keel_internal_motion(const keel_passage *passage, double time) {
    if (!passage->track) {
        return drift_motion(passage, time);
    }
    const struct run run = keel_internal_run(passage->schedule, passage->lag, time);
    const struct pace pace = run_pace(&run, time);
    const struct spot spot = keel_internal_passage_spot(passage, pace.place);
    keel_motion motion = keel_internal_spot_motion(&spot);
    motion.speed = pace.speed;
    motion.arrived = run.until == HUGE_VAL && run.speed == 0 && !passage->schedule->waits;
    return motion;
}

double keel_internal_top_speed(const keel_passage *passage, double time) {
    const struct schedule *schedule = passage->schedule;
    if (!schedule) {
        return xyz_length(xyz_of(passage->velocity));
    }
    return comes_to_rest(schedule) && time >= clock_time(schedule, last_knot(schedule)->time)
               ? 0
               : schedule->top_speed;
}

double keel_internal_leg_end(const keel_passage *passage, const struct spot *spot) {
    const struct stint *stint = spot->stint;
    const double end = spot->way != stint->way ? passage->entry
                       : !spot->route          ? stint->from
                       : way_repeats(spot->way)
                           ? smaller(stint->origin + leg_start(spot->way, spot->leg + 1), stint->to)
                           : stint->to;
    return keel_internal_time_at(passage->schedule, end + passage->lag);
}

double keel_internal_next_jump(const keel_passage *passage, double time) {
    if (!passage->track || !passage->track->jumps || keel_internal_top_speed(passage, time) == 0) {
        return HUGE_VAL;
    }
    const struct spot spot = spot_at(passage, time);
    return spot.way->route->gaps > 0 ? time : larger(keel_internal_leg_end(passage, &spot), time);
}

static keel_status check_question(const keel_passage *passage, double time, const void *answer) {
    return !passage || !answer ? KEEL_ERROR_ARGUMENT
           : isfinite(time)    ? KEEL_OK
                               : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_passage_at(const keel_passage *passage, double time, keel_motion *motion) {
    if (passage && motion) {
        *motion = keel_internal_motion(passage, isfinite(time) ? time : -DBL_MAX);
    }
    return check_question(passage, time, motion);
}

keel_status keel_passage_curvature(const keel_passage *passage, double time, double *curvature) {
    const keel_status status = check_question(passage, time, curvature);
    if (status != KEEL_OK) {
        return status;
    }
    const struct spot spot = passage->track ? spot_at(passage, time) : (struct spot){0};
    *curvature = 0;
    if (spot.route) {
        keel_route_curvature(spot.route, spot_distance(&spot), curvature);
    }
    /* Taken from 0, so that a straight stretch doesn't give -0. */
    *curvature = is_reversed(&spot) ? 0 - *curvature : *curvature;
    return KEEL_OK;
}

keel_status keel_passage_helm(const keel_passage *passage, double time, keel_helm *helm) {
    const keel_status status = check_question(passage, time, helm);
    if (status == KEEL_OK && passage->track) {
        const struct stint *stint = spot_at(passage, time).stint;
        const struct handling *own = &stint->handling;
        *helm = (keel_helm){stint->route,           own->speed,       own->acceleration,
                            own->turn_acceleration, own->turn_radius, own->rudder_length};
    } else if (status == KEEL_OK) {
        *helm = (keel_helm){0};
    }
    return status;
}

const keel_route *keel_passage_turn(const keel_passage *passage, bool returning) {
    return passage && passage->track ? last_stint(passage->track)->way->turns[returning] : NULL;
}

/* Of a leg of a stint's way, whether or not the stint takes that in. */
static double time_along(const keel_passage *passage, const struct stint *stint, double leg,
                         double along) {
    const double place = stint->origin + (leg_start(stint->way, leg) + along);
    return keel_internal_time_at(passage->schedule, place + passage->lag);
}

double keel_passage_arrival(const keel_passage *passage) {
    if (!passage || !passage->track) {
        return passage ? passage->since : NAN;
    }
    const struct schedule *schedule = passage->schedule;
    const struct stint *stint = last_stint(passage->track);
    return comes_to_rest(schedule)
               ? clock_time(schedule, last_knot(schedule)->time)
               : keel_internal_time_at(schedule, stint->origin + stint->way->length);
}

double keel_passage_period(const keel_passage *passage) {
    if (!passage || !passage->track || comes_to_rest(passage->schedule)) {
        return passage ? 0 : NAN;
    }
    const struct schedule *schedule = passage->schedule;
    const struct way *way = last_stint(passage->track)->way;
    return has_laps(schedule)
               ? last_knot(schedule)->time - schedule->knots[schedule->lap_first].time
               : leg_start(way, legs_in_lap(way)) / last_knot(schedule)->speed;
}

double keel_passage_time_at(const keel_passage *passage, double distance, bool returning) {
    if (!passage || isnan(distance)) {
        return NAN;
    }
    const struct stint *stint = passage->track ? last_stint(passage->track) : NULL;
    if (!stint || (returning && stint->way->at_end != KEEL_END_PINGPONG)) {
        return HUGE_VAL;
    }
    const double on_route = clamped(distance, 0, stint->way->length);
    return time_along(passage, stint, returning,
                      returning ? stint->way->length - on_route : on_route);
}

/* Marks. On each leg, how many are behind the unit depends on the time alone and never falls, so
 * frames that share their ends share no mark and miss none. They go by rank, in order of passing.
 */
struct leg_marks {
    const keel_passage *passage;
    const struct stint *stint;
    const double *marks;
    size_t count;
    bool skips_first_start;
    double leg;
    bool returning;
};

static size_t mark_of_rank(const struct leg_marks *leg, size_t rank) {
    return leg->returning ? leg->count - 1 - rank : rank;
}

/* A mark within a hair of an end, or beyond it, is at that end. */
static double along_leg(const struct leg_marks *leg, size_t rank) {
    const double length = leg->stint->way->length;
    const double mark = leg->marks[mark_of_rank(leg, rank)];
    const double distance = mark <= length * HAIR ? 0 : mark >= length * (1 - HAIR) ? length : mark;
    return leg->returning ? length - distance : distance;
}

/* A ping-pong turns where it has just been. So does a ring, if its end has a mark of its own. */
static bool start_is_counted_already(const struct leg_marks *leg) {
    const struct way *way = leg->stint->way;
    return leg->leg == 0 ? leg->skips_first_start
                         : way->at_end == KEEL_END_PINGPONG ||
                               (way->seamless && along_leg(leg, leg->count - 1) == way->length);
}

/* A mark counts from a hair before its time, as the route's end does for keel_passage_at. One that
 * is outside the stint is always behind, or never. */
static bool is_mark_behind(const struct leg_marks *leg, size_t rank, double time) {
    const struct stint *stint = leg->stint;
    const double along = along_leg(leg, rank);
    const double place = stint->origin + (leg_start(stint->way, leg->leg) + along);
    const double hair = hair_of(stint->way->length, stint->origin, place);
    if ((along == 0 && start_is_counted_already(leg)) ||
        (stint->from > stint->origin && place <= stint->from + hair)) {
        return true;
    }
    const double start = clock_time(leg->passage->schedule, 0);
    const double due = time_along(leg->passage, stint, leg->leg, along) - start;
    const double first_leg = time_along(leg->passage, stint, 0, stint->way->length) - start;
    return place <= stint->to + hair &&
           due * (1 - 4 * DBL_EPSILON) - smaller(due, first_leg) * HAIR <= time - start;
}

static size_t count_behind(const struct leg_marks *leg, double time) {
    size_t low = 0;
    size_t high = leg->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (is_mark_behind(leg, middle, time)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static double leg_at(const struct leg_marks *leg, double time) {
    const struct stint *stint = leg->stint;
    const double place = clamped(passage_pace(leg->passage, time).place, stint->from, stint->to);
    return keel_internal_spot_on_way(stint->way, stint->origin, place).leg;
}

/* False if `take` ended it, or if the legs are past counting. */
static bool pass_marks(struct leg_marks leg, keel_stretch times, passing_taker *take, void *taker) {
    /* A leg to spare at each end, for marks that are a hair from where two legs meet. */
    const bool repeats = way_repeats(leg.stint->way);
    const double first = repeats ? larger(leg_at(&leg, times.from) - 1, 0) : 0;
    const double last = repeats ? leg_at(&leg, times.to) + 1 : 0;
    if (first > MAX_COUNTED_LEGS) {
        return false;
    }
    /* Once a whole lap has gone by with no mark, so will the rest. */
    for (int64_t number = (int64_t)first, idle = 0; (double)number <= last && idle < 6; number++) {
        leg.leg = (double)number;
        leg.returning = number % 2 && leg.stint->way->at_end == KEEL_END_PINGPONG;
        const size_t behind = count_behind(&leg, times.to);
        idle++;
        for (size_t rank = count_behind(&leg, times.from); rank < behind; rank++, idle = 0) {
            const double time = time_along(leg.passage, leg.stint, leg.leg, along_leg(&leg, rank));
            const keel_passing passing = {mark_of_rank(&leg, rank),
                                          clamped(time, times.from, times.to)};
            if (!take(taker, leg.stint, passing)) {
                return false;
            }
        }
    }
    return true;
}

void keel_internal_waypoints_passed(const keel_passage *passage, double from, double to,
                                    passing_taker *take, void *taker) {
    const struct ship_track *track = passage->track;
    const struct stint *stint = spot_at(passage, from).stint;
    const struct stint *last = spot_at(passage, to).stint;
    bool goes_on = true;
    for (stint -= stint > track->stints; goes_on && stint <= last; stint++) {
        const struct way *way = stint->way;
        goes_on = way->mark_count == 0 ||
                  pass_marks((struct leg_marks){passage, stint, way->marks, way->mark_count, true},
                             (keel_stretch){from, to}, take, taker);
    }
}

struct passing_list {
    keel_passing *items;
    size_t capacity, count;
};

static bool list_passing(void *taker, const struct stint *stint, keel_passing passing) {
    (void)stint;
    struct passing_list *list = taker;
    list->items[list->count++] = passing;
    return list->count < list->capacity;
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
    if (!isfinite(from) || !isfinite(to)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    for (size_t i = 0; i < mark_count; i++) {
        if (!isfinite(marks[i]) || (i > 0 && marks[i] < marks[i - 1])) {
            return isfinite(marks[i]) ? KEEL_ERROR_ARGUMENT : KEEL_ERROR_NOT_FINITE;
        }
    }
    if (mark_count == 0 || capacity == 0 || to <= from || !passage->track) {
        return KEEL_OK;
    }
    struct passing_list list = {passings, capacity};
    const bool is_whole =
        pass_marks((struct leg_marks){passage, last_stint(passage->track), marks, mark_count},
                   (keel_stretch){from, to}, list_passing, &list);
    *count = list.count;
    return is_whole || list.count > 0 ? KEEL_OK : KEEL_ERROR_TOO_LARGE;
}
