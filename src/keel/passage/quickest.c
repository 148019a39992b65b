/* The quickest passage along a track.
 *
 * Speed is limited by the ordered speed; by a *cap* of sqrt(turn acceleration / curvature); and by
 * *stops*, where the track ends or doubles back. At a steady rate a, the square of the speed
 * changes by 2a a metre. So a pass backwards finds, for each place, the most speed from which the
 * ship can still meet every later cap and stop, and a pass forwards speeds up as far as that
 * allows.
 *
 * Speeds are squared only as shares of a top speed, so that any finite speed and rate will do. */
#include <keel/survey.h>

#include "sailing.h"

/* Between two limits, the cap's square is a straight line, to this share of itself. */
static const double CAP_TOLERANCE = 0.004;

/* A route doubles back where it turns by 120° within this many metres, and 1% of its length. */
static const double CUSP_METRES = 0.5;
static const double CUSP_COSINE = -0.5;

enum {
    MAX_CAP_HALVINGS = 13, /* of a piece, which is short wherever the route turns sharply */
    MAX_CUSP_PIECES = 128,
    MAX_LEGS_LIMITED = 64,
    /* A ramp ends within the first, the second passes the lowest limit, and so the third is like
     * all later ones. The fourth is only looked ahead to. */
    LAPS_LIMITED = 4
};

struct speed_limit {
    double place, cap;
    double cruise, rate; /* on the way here */
    double most;         /* from which it can brake for all that follows */
    bool is_stop;
    int lap; /* from 1, if one begins here */
};

struct speed_limits {
    struct speed_limit *items;
    size_t count, capacity;
    bool has_failed;
};

struct limiting {
    const struct timing *timing;
    struct speed_limits joints; /* stops, and the ends of stints and laps */
    struct speed_limits caps;
    bool has_caps;
    double ceiling; /* no cap above it matters */
    struct handling handling;
};

static void add_limit(struct speed_limits *limits, struct speed_limit limit) {
    /* Where two routes meet, rounding may put the later one's start a hair earlier. */
    if (limits->count > 0) {
        limit.place = larger(limit.place, limits->items[limits->count - 1].place);
    }
    APPEND(limits, limit);
}

static void add_joint(struct limiting *limiting, double place, bool is_stop) {
    const struct handling *handling = &limiting->handling;
    if (place > limiting->timing->start.place) {
        add_limit(&limiting->joints, (struct speed_limit){place, HUGE_VAL, handling->speed,
                                                          handling->acceleration, 0, is_stop});
    }
}

static void add_cap(struct speed_limits *caps, double place, double cap) {
    const bool is_level = caps->count > 1 && caps->items[caps->count - 1].cap == cap &&
                          caps->items[caps->count - 2].cap == cap;
    caps->count -= is_level;
    add_limit(caps, (struct speed_limit){place, cap});
}

/* A route as one leg sails it. */
struct sailed_route {
    const keel_route *route;
    double start;
    bool is_reversed;
};

static double distance_sailed(const struct sailed_route *sailed, double along) {
    return sailed->is_reversed ? sailed->route->length - along : along;
}

static size_t pieces_in(const keel_route *route) {
    return route->piece_count - 2;
}

/* Where the piece that it sails `index`th begins, or the last one ends. */
static double piece_along(const struct sailed_route *sailed, size_t index) {
    const keel_route *route = sailed->route;
    return distance_sailed(
        sailed, route->pieces[sailed->is_reversed ? pieces_in(route) - index : index].start);
}

/* It holds for the curvature that is reported, which is a mean, and for the true one on both sides
 * of a joint, less what the rounding of two headings can have added to that. */
static double cap_along(const struct limiting *limiting, const struct sailed_route *sailed,
                        double along) {
    const keel_route *route = sailed->route;
    const double distance = distance_sailed(sailed, along);
    double curvature = 0;
    keel_route_curvature(route, distance, &curvature);
    for (int side = -1; side <= 1; side += 2) {
        const double beside = clamped(distance + side * turn_rate_reach(route), 0, route->length);
        const double rate = fabs(keel_internal_turn_rate(route, beside));
        curvature = larger(fabs(curvature), rate - 2 * FLT_EPSILON / turn_rate_reach(route));
    }
    return smaller(sqrt(limiting->handling.turn_acceleration) / sqrt(curvature), limiting->ceiling);
}

static double cap_between(const struct speed_limit *a, const struct speed_limit *b, double place) {
    if (a->cap == b->cap || place <= a->place || place >= b->place) {
        return place <= a->place ? a->cap : b->cap;
    }
    const double share = (place - a->place) / (b->place - a->place);
    return hypotenuse(a->cap * sqrt(1 - share), b->cap * sqrt(share));
}

/* These two limits have distances along the route for their places. */
static void add_caps_to(struct limiting *limiting, const struct sailed_route *sailed,
                        struct speed_limit from, struct speed_limit to, int depth) {
    if (to.place - from.place > turn_rate_reach(sailed->route) / 2 && depth < MAX_CAP_HALVINGS) {
        const double along = (from.place + to.place) / 2;
        const struct speed_limit middle = {along, cap_along(limiting, sailed, along)};
        if (depth == 0 ||
            fabs(cap_between(&from, &to, along) - middle.cap) > CAP_TOLERANCE * middle.cap) {
            add_caps_to(limiting, sailed, from, middle, depth + 1);
            add_caps_to(limiting, sailed, middle, to, depth + 1);
            return;
        }
    }
    add_cap(&limiting->caps, sailed->start + to.place, to.cap);
}

static void add_route_caps(struct limiting *limiting, const struct sailed_route *sailed,
                           keel_stretch along) {
    struct speed_limit from = {along.from, cap_along(limiting, sailed, along.from)};
    add_cap(&limiting->caps, sailed->start + from.place, from.cap);
    for (size_t i = 1; i <= pieces_in(sailed->route) && from.place < along.to; i++) {
        const double end = smaller(piece_along(sailed, i), along.to);
        if (end > from.place) {
            const struct speed_limit to = {end, cap_along(limiting, sailed, end)};
            add_caps_to(limiting, sailed, from, to, 0);
            from = to;
        }
    }
}

/* At the start or the end of the piece that it sails `index`th. Only its direction counts. */
static struct xz piece_heading(const struct sailed_route *sailed, size_t index, bool at_end) {
    const keel_route *route = sailed->route;
    const struct piece *piece =
        &route->pieces[sailed->is_reversed ? pieces_in(route) - 1 - index : index];
    const double u = at_end != sailed->is_reversed ? piece_place(piece, piece[1].start) : 0;
    return xz_unit(
        (struct xz){piece_lane(piece, LANE_HEADING, u), piece_lane(piece, LANE_HEADING + 2, u)});
}

/* A sharp turn has pieces of its own, however short it is. The stop is where it is half done. */
static void add_cusps(struct limiting *limiting, const struct sailed_route *sailed,
                      keel_stretch along) {
    const size_t count = pieces_in(sailed->route);
    const double reach = smaller(CUSP_METRES, 0.01 * sailed->route->length);
    for (size_t i = 1; i < count; i++) {
        const struct xz before = piece_heading(sailed, i - 1, true);
        const double farthest = piece_along(sailed, i) + reach;
        double stop = HUGE_VAL;
        for (size_t k = i; k < count && k < i + MAX_CUSP_PIECES; k++) {
            const double place = piece_along(sailed, k);
            if (place > farthest) {
                break;
            }
            const double agreement = xz_dot(before, piece_heading(sailed, k, false));
            stop = agreement < 0 ? smaller(stop, place) : stop;
            if (agreement < CUSP_COSINE) {
                if (stop > along.from && stop < along.to) {
                    add_joint(limiting, sailed->start + stop, true);
                }
                i = k;
                break;
            }
        }
    }
}

static void limit_route(struct limiting *limiting, struct sailed_route sailed,
                        keel_stretch places) {
    const struct handling *handling = &limiting->handling;
    const keel_stretch along = {larger(places.from - sailed.start, 0),
                                smaller(places.to - sailed.start, keel_route_length(sailed.route))};
    if (along.from >= along.to) {
        return;
    }
    if (handling->turn_acceleration > 0) {
        add_route_caps(limiting, &sailed, along);
    }
    if (handling->acceleration > 0 && handling->turn_radius == 0) {
        add_cusps(limiting, &sailed, along);
    }
}

static void limit_way(struct limiting *limiting, const struct way *way, double origin,
                      keel_stretch places) {
    const bool is_capped = limiting->handling.turn_acceleration > 0;
    const bool reverses = way->at_end == KEEL_END_PINGPONG && !way->turns[0];
    const double first = keel_internal_spot_on_way(way, origin, places.from).leg;
    if (limiting->has_caps && !is_capped) {
        add_cap(&limiting->caps, places.from, limiting->ceiling);
        add_cap(&limiting->caps, places.to, limiting->ceiling);
    }
    for (int i = 0; i < (way_repeats(way) ? MAX_LEGS_LIMITED : 1); i++) {
        const bool returning = way->at_end == KEEL_END_PINGPONG && is_odd_leg(first + i);
        const double start = origin + leg_start(way, first + i);
        const double end = origin + leg_start(way, first + i + 1);
        if (start >= places.to) {
            break;
        }
        limit_route(limiting, (struct sailed_route){way->route, start, returning}, places);
        limit_route(limiting, (struct sailed_route){way->turns[returning], start + way->length},
                    places);
        if (reverses && limiting->handling.acceleration > 0 && end > places.from &&
            end <= places.to) {
            add_joint(limiting, end, true);
        }
    }
    add_joint(limiting, places.to, false);
}

static struct handling handling_on(const struct timing *timing, const struct stint *stint) {
    struct handling handling = stint->handling;
    if (timing->own) {
        handling.speed = smaller(handling.speed * timing->own->speed, DBL_MAX);
        handling.acceleration = timing->own->acceleration;
        handling.turn_acceleration = timing->own->turn_acceleration;
    }
    return handling;
}

/* The laps begin once the whole line is on the way, since only then is each like the next. */
static void limit_laps(struct limiting *limiting, const struct stint *stint, double from) {
    const struct way *way = stint->way;
    const struct timing *timing = limiting->timing;
    const double settled = larger(from, stint->from) + timing->astern.length;
    const double first = ceil((settled - stint->origin) / leg_start(way, legs_in_lap(way)));
    from = larger(from, stint->from);
    for (int lap = 0; lap <= LAPS_LIMITED; lap++) {
        const double to = stint->origin + leg_start(way, (first + lap) * legs_in_lap(way));
        limit_way(limiting, way, stint->origin, (keel_stretch){from, larger(to, from)});
        if (limiting->joints.count > 0) {
            limiting->joints.items[limiting->joints.count - 1].lap = lap + 1;
        }
        from = larger(to, from);
    }
}

static void limit_track(struct limiting *limiting) {
    const struct timing *timing = limiting->timing;
    const keel_passage *path = timing->path;
    const struct ship_track *track = path->track;
    double from = timing->start.place - timing->astern.length;
    const bool approaches = path->approach && from < path->entry;
    const struct stint *stint = keel_internal_spot(track, approaches ? path->entry : from).stint;
    limiting->ceiling = timing->start.speed;
    for (const struct stint *later = stint; later <= last_stint(track); later++) {
        limiting->ceiling = larger(limiting->ceiling, handling_on(timing, later).speed);
        limiting->has_caps |= handling_on(timing, later).turn_acceleration > 0;
    }
    add_limit(&limiting->joints, (struct speed_limit){timing->start.place, HUGE_VAL});
    limiting->handling = handling_on(timing, stint);
    if (approaches) {
        limit_way(limiting, path->approach, path->entry - path->approach->length,
                  (keel_stretch){from, path->entry});
        from = path->entry;
    }
    if (limiting->has_caps && from < stint->from) {
        add_cap(&limiting->caps, from, limiting->ceiling);
        add_cap(&limiting->caps, stint->from, limiting->ceiling);
    }
    for (; stint <= last_stint(track); stint++) {
        limiting->handling = handling_on(timing, stint);
        if (stint->to == HUGE_VAL) {
            limit_laps(limiting, stint, from);
            return;
        }
        limit_way(limiting, stint->way, stint->origin,
                  (keel_stretch){larger(from, stint->from), stint->to});
    }
    add_joint(limiting, last_stint(track)->to, true);
}

/* For places that only rise. *next is the first cap beyond the last place that was asked for. */
static double cap_at(const struct speed_limits *caps, size_t *next, double place) {
    while (*next < caps->count && caps->items[*next].place < place) {
        ++*next;
    }
    if (*next == 0 || *next == caps->count) {
        return caps->count == 0 ? HUGE_VAL : caps->items[*next - (*next > 0)].cap;
    }
    return cap_between(&caps->items[*next - 1], &caps->items[*next], place);
}

/* Each of `held` becomes no more than `caps` is that far astern. Where one of the two stays the
 * lower, the other's limits are left out. */
static void hold_caps_for_ship(struct speed_limits *held, const struct speed_limits *caps,
                               double lag) {
    struct speed_limits both = {.has_failed = held->has_failed};
    size_t cursors[2] = {0};
    size_t same_side = 0;
    bool was_held_lower = false;
    bool was_needless = false;
    for (size_t i = 0, k = 0; i < held->count;) {
        const bool is_held = k == caps->count || held->items[i].place <= caps->items[k].place + lag;
        const double place = is_held ? held->items[i].place : caps->items[k].place + lag;
        const double own = is_held ? held->items[i++].cap : cap_at(held, &cursors[0], place);
        const double astern =
            is_held ? cap_at(caps, &cursors[1], place - lag) : caps->items[k++].cap;
        same_side = (own <= astern) == was_held_lower ? same_side + 1 : 1;
        was_held_lower = own <= astern;
        both.count -= was_needless && same_side > 2 && !both.has_failed;
        was_needless = is_held != was_held_lower;
        add_limit(&both, (struct speed_limit){place, smaller(own, astern)});
    }
    keel_internal_free(held->items);
    *held = both;
}

static void hold_caps_for_ships(struct speed_limits *caps, const struct ships_astern *astern) {
    struct speed_limits held = {.has_failed = caps->has_failed};
    for (size_t i = 0; i < caps->count; i++) {
        add_limit(&held, caps->items[i]);
    }
    for (size_t i = 0; i < astern->count; i++) {
        hold_caps_for_ship(&held, caps, astern->lags[i]);
    }
    keel_internal_free(caps->items);
    *caps = held;
}

/* Each cap becomes the lowest within a line's length astern. That changes its slope only where the
 * line's head or tail passes a cap. `lowest` lists those in between that may yet be the lowest. */
static void hold_caps_for_line(struct speed_limits *caps, double length) {
    size_t *lowest = keel_internal_zeroed(caps->count, sizeof *lowest);
    struct speed_limits held = {.has_failed = !lowest || caps->has_failed};
    const struct speed_limit *items = caps->items;
    size_t first = 0;
    size_t end = 0;
    size_t cursors[2] = {0};
    for (size_t head = 0, tail = 0; lowest && head < caps->count;) {
        const bool is_head = items[head].place <= items[tail].place + length;
        const double place = is_head ? items[head].place : items[tail].place + length;
        while (is_head && end > first && items[lowest[end - 1]].cap >= items[head].cap) {
            end--;
        }
        if (is_head) {
            lowest[end++] = head++;
        }
        const double at_ends =
            smaller(cap_at(caps, &cursors[0], place), cap_at(caps, &cursors[1], place - length));
        add_cap(&held, place, end > first ? smaller(at_ends, items[lowest[first]].cap) : at_ends);
        if (!is_head) {
            first += end > first && lowest[first] == tail;
            tail++;
        }
    }
    keel_internal_free(lowest);
    keel_internal_free(caps->items);
    *caps = held;
}

/* Puts the caps among the joints. */
static void merge_limits(struct speed_limits *joints, const struct speed_limits *caps) {
    struct speed_limits all = {.has_failed = joints->has_failed || caps->has_failed};
    size_t next = 0;
    for (size_t i = 0; i < joints->count; i++) {
        struct speed_limit joint = joints->items[i];
        for (; i > 0 && next < caps->count && caps->items[next].place < joint.place; next++) {
            add_limit(&all, (struct speed_limit){caps->items[next].place, caps->items[next].cap,
                                                 joint.cruise, joint.rate});
        }
        joint.cap = cap_at(caps, &next, joint.place);
        add_limit(&all, joint);
    }
    keel_internal_free(joints->items);
    *joints = all;
}

/* From rest, over that distance. A rate of 0 stands for no limit. */
static double speed_gained(double rate, double distance) {
    return rate > 0 ? sqrt(rate) * sqrt(distance) * sqrt(2) : HUGE_VAL;
}

static double speed_left(double speed, double lost) {
    return lost < speed ? speed * sqrt((1 - lost / speed) * (1 + lost / speed)) : 0;
}

static double speed_raised(double speed, double gained) {
    return speed > DBL_MAX || gained > DBL_MAX ? HUGE_VAL : hypotenuse(speed, gained);
}

static double gained_before(const struct speed_limit *limit) {
    return speed_gained(limit->rate, limit->place - limit[-1].place);
}

struct timetable {
    struct time_knots knots;
    struct pace pace;
    double shift; /* whole laps that were sailed in one ramp */
};

static void sail_evenly(struct timetable *table, double place, double speed) {
    const double mean = table->pace.speed / 2 + speed / 2;
    const double length = larger(place - table->pace.place, 0);
    keel_internal_add_knot(&table->knots, length > 0 ? length / mean : 0, place + table->shift,
                           speed);
    table->pace = (struct pace){place, speed};
}

/* Timed by the rate, since a short ramp's length is lost in the rounding of its places. */
static void sail_ramp(struct timetable *table, double place, double speed, double rate) {
    const double seconds = rate > 0 ? fabs(speed - table->pace.speed) / rate : 0;
    keel_internal_add_knot(&table->knots, seconds, place + table->shift, speed);
    table->pace = (struct pace){place, speed};
}

/* The share of the way in which a square that gains `gain` on it makes up a shortfall. */
static double share_to_gain(double shortfall, double gain) {
    return shortfall <= 0 && gain >= 0 ? 0 : gain > 0 ? shortfall / gain : HUGE_VAL;
}

/* From one limit to the next, the speed's square is the least of three straight lines: the ramp
 * from the entry, the top speed, and the braking to the exit. */
static void sail_to_limit(struct timetable *table, const struct speed_limit *limit) {
    const double from = limit[-1].place;
    const double length = limit->place - from;
    const double entry = table->pace.speed;
    const double gained = gained_before(limit);
    const double fastest = speed_raised(entry, gained);
    const double exit = smaller(smaller(limit->most, limit->cruise), fastest);
    const double slowest = limit->is_stop ? 0 : speed_left(entry, gained);
    double tops[] = {smaller(limit[-1].cap, limit->cruise), smaller(limit->cap, limit->cruise)};
    if (length == 0 || slowest >= exit + (exit == 0) * DBL_TRUE_MIN) {
        sail_evenly(table, limit->place, length == 0 ? entry * !limit->is_stop : slowest);
        return;
    }
    if (tops[0] == tops[1]) {
        tops[0] = tops[1] = smaller(tops[0], fastest);
    }
    const double unit = larger(larger(entry, DBL_TRUE_MIN), larger(tops[0], tops[1]));
    const double first = entry / unit * (entry / unit);
    const double last = exit / unit * (exit / unit);
    const double gain = gained / unit * (gained / unit);
    const double top = tops[0] / unit * (tops[0] / unit);
    const double rise = tops[1] / unit * (tops[1] / unit) - top;
    const double ramp = first <= top ? share_to_gain(top - first, gain - rise)
                                     : share_to_gain(first - top, gain + rise);
    const double brake = share_to_gain(top + rise - last, gain + rise);
    if (ramp + brake <= 1 && rise <= gain) {
        sail_ramp(table, from + ramp * length, rise != 0 ? unit * sqrt(top + rise * ramp) : tops[0],
                  limit->rate);
        table->knots.waits = table->pace.speed == 0 && limit->cruise == 0;
        if (table->knots.waits) {
            return;
        }
        sail_evenly(table, limit->place - brake * length,
                    rise != 0 ? unit * sqrt(top + rise * (1 - brake)) : tops[0]);
    } else if (first <= top && gain > 0) {
        const double peak = clamped((last - first + gain) / 2 / gain, 0, 1);
        sail_ramp(table, from + peak * length,
                  smaller(unit * sqrt(first + gain * peak), larger(tops[0], tops[1])), limit->rate);
    } else if (first > top && ramp < 1 && rise > gain) {
        /* It brakes down to a top speed that then rises faster than it can. */
        const double met = unit * sqrt(top + rise * ramp);
        sail_ramp(table, from + ramp * length, met, limit->rate);
        sail_evenly(table, limit->place, smaller(exit, speed_raised(met, gained * sqrt(1 - ramp))));
        return;
    } else {
        sail_evenly(table, limit->place, exit);
    }
    sail_ramp(table, limit->place, exit, limit->rate);
}

/* One that starts too fast for its first stop brakes harder, from the start. Returns the limit that
 * it is then at. */
static size_t brake_if_too_fast(struct timetable *table, const struct speed_limits *limits) {
    double stoppable = 0;
    for (size_t i = 1; i < limits->count && stoppable <= table->pace.speed; i++) {
        stoppable = speed_raised(stoppable, gained_before(&limits->items[i]));
        if (limits->items[i].is_stop && stoppable <= table->pace.speed) {
            sail_evenly(table, limits->items[i].place, 0);
            return i;
        }
    }
    return 0;
}

/* Below the lap's lowest limit, or too fast to meet it, the ship only ramps; so whole laps of that
 * are one run. Returns true if nothing on the lap slows it, and so the schedule is done. */
static bool ramp_over_laps(struct timetable *table, const struct speed_limit *start) {
    const struct speed_limit *end = start;
    double least = start[1].cruise;
    do {
        end++;
        least = end->is_stop ? 0 : smaller(least, end->cap);
    } while (!end->lap);
    const double speed = table->pace.speed;
    const double length =
        end->rate > 0 ? fabs(least - speed) / end->rate * (least / 2 + speed / 2) : 0;
    if (least == end->cruise && (least > 0 || length == 0)) {
        sail_ramp(table, start->place + length, least, end->rate);
        table->knots.waits = least == 0;
        return true;
    }
    const double lap = end->place - start->place;
    const double skipped = smaller(floor(length / lap) * lap, DBL_MAX / 8);
    if (skipped > 0 && (least > 0 || end->cruise == 0)) {
        const double gained = speed_gained(end->rate, skipped);
        table->shift = skipped;
        sail_ramp(table, start->place,
                  speed < least ? smaller(speed_raised(speed, gained), least)
                                : speed_left(speed, gained),
                  end->rate);
    }
    return false;
}

static void sail_limits(struct timetable *table, struct speed_limits *limits) {
    struct speed_limit *items = limits->items;
    for (size_t i = limits->count; i-- > 0;) {
        const double later = i + 1 < limits->count
                                 ? speed_raised(items[i + 1].most, gained_before(&items[i + 1]))
                                 : HUGE_VAL;
        items[i].most = items[i].is_stop ? 0 : smaller(items[i].cap, later);
    }
    table->pace.speed = limits->count > 1 && items[1].rate > 0 ? table->pace.speed : 0;
    keel_internal_add_knot(&table->knots, 0, table->pace.place, table->pace.speed);
    double lap_speed = -1;
    for (size_t i = brake_if_too_fast(table, limits); i + 1 < limits->count; i++) {
        if (items[i].lap && lap_speed < 0 && ramp_over_laps(table, &items[i])) {
            return;
        }
        if (items[i].lap && lap_speed >= 0 &&
            (fabs(table->pace.speed - lap_speed) <= 1e-9 * lap_speed ||
             items[i].lap >= LAPS_LIMITED)) {
            table->knots.repeats = true;
            return;
        }
        if (items[i].lap) {
            lap_speed = table->pace.speed;
            table->knots.lap_first = table->knots.count - (table->knots.count > 0);
        }
        sail_to_limit(table, &items[i + 1]);
        if (table->knots.waits) {
            return;
        }
    }
}

struct schedule *keel_internal_quickest(const struct timing *timing) {
    struct limiting limiting = {timing};
    limit_track(&limiting);
    if (limiting.caps.count > 0 && timing->astern.count > MAX_LAGS_TIMED) {
        hold_caps_for_line(&limiting.caps, timing->astern.length);
    } else if (timing->astern.count > 0) {
        hold_caps_for_ships(&limiting.caps, &timing->astern);
    }
    if (limiting.has_caps) {
        merge_limits(&limiting.joints, &limiting.caps);
    }
    struct timetable table = {{timing->origin, timing->head_start}, timing->start};
    table.knots.has_failed = limiting.joints.has_failed;
    if (!table.knots.has_failed) {
        sail_limits(&table, &limiting.joints);
    }
    keel_internal_free(limiting.joints.items);
    keel_internal_free(limiting.caps.items);
    return keel_internal_new_schedule(&table.knots);
}
