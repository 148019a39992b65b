/* A station can be passed in two stances: on the route's own tangent, or on its trend, which serves
 * where the route is too jagged for its tangent to mean much. Every edge leads forward, so one pass
 * finds each stance's cheapest way from the start. */
#include "turn_search.h"

#include "tightness.h"
#include "turn_cost.h"
#include "turn_edge.h"
#include "turn_near.h"

enum { ON_TANGENT, ON_TREND, STANCES };

/* How many links back a detour may begin. Far back, a station more or less changes little. */
static const size_t DENSE_SPANS[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 34, 40, 0};
static const size_t SPARSE_SPANS[] = {2, 1, 3, 4, 6, 9, 0};

/* For cubics that rounding has spoilt: they are the last resort, so that the search always ends. */
static const double SPOILT = 1e6;

/* A trend within about 10° of the tangent adds nothing. */
static const double SAME_STANCE = 0.17;

enum { SEAM_HEADINGS = 8, SEAM_STATIONS = 10 };

struct stance {
    struct xz heading;    /* zero at an end where it is free */
    double cost;          /* infinite if the stance is not used */
    double leaving;       /* the cost, for a detour that begins here */
    double kept_since;    /* the place from which the way has been on the route */
    size_t before, after; /* stances; the second is known only once the way is found */
    bool by_detour;
};

struct search {
    const struct turn_task *task;
    const struct station *stations;
    size_t count;
    const size_t *spans;
    struct stance *stances; /* STANCES for each station */
    size_t first, last;     /* the stations being searched */
    double winding;         /* of a ring: 1 to the left, -1 to the right */

    /* From a given heading straight to the free end, if that is on the edge of a turning circle. */
    bool ends_at_edge;
    struct dubins edge_way;
    struct turn_cubics edge_cubics;
};

static struct ground_pose pose_of(const struct search *search, size_t stance) {
    return (struct ground_pose){xz_of(search->stations[stance / STANCES].position),
                                search->stances[stance].heading};
}

static bool is_whole_route(const struct search *search, size_t from, size_t to) {
    return to / STANCES - from / STANCES == search->count - 1;
}

static bool is_edge_way(const struct search *search, size_t from, size_t to) {
    return search->ends_at_edge && is_whole_route(search, from, to) && to % STANCES == ON_TREND;
}

static struct dubins way_between(const struct search *search, size_t from, size_t to) {
    const struct turn_limit *limit = &search->task->limit;
    const struct ground_pose start = pose_of(search, from);
    if (search->task->closed && is_whole_route(search, from, to)) {
        /* The shortest way from the seam to itself is no ring at all. */
        const double length = FULL_TURN * limit->arc_radius;
        return (struct dubins){start, {{search->winding, length}}, limit->arc_radius, length};
    }
    if (is_edge_way(search, from, to)) {
        return search->edge_way;
    }
    return keel_internal_dubins(start, pose_of(search, to), limit->arc_radius, limit->slack);
}

static bool detour_cubics(const struct search *search, size_t from, size_t to,
                          struct turn_cubics *cubics) {
    if (is_edge_way(search, from, to)) {
        *cubics = search->edge_cubics;
        return true;
    }
    const struct dubins way = way_between(search, from, to);
    return keel_internal_turn_cubics(&way, pose_of(search, to).position, &search->task->limit,
                                     cubics) &&
           (cubics->count > 0 || is_whole_route(search, from, to));
}

/* What it costs to keep part of one cubic, whose control points must be rounded afresh. */
static double cutting_cost(const struct search *search, double from, double to) {
    const struct track track = search->task->track;
    if (to == from || to - from == 1) {
        return 0;
    }
    const keel_cubic part = keel_internal_track_part(track, from, to);
    const struct xz end = to == floor(to)
                              ? keel_internal_ground_handle(&track.curves[(size_t)from], true)
                              : keel_internal_track_heading(track, to);
    const double radius = search->task->limit.radius * (1 - CURVATURE_ALLOWANCE / 2);
    return keel_internal_turn_holds(&part, keel_internal_track_heading(track, from), end, radius)
               ? 0
               : SPOILT;
}

static void keep_link(struct search *search, size_t station) {
    const size_t from = STANCES * (station - 1) + ON_TANGENT;
    const struct stance *before = &search->stances[from];
    struct stance *stance = &search->stances[from + STANCES];
    const double joint = ceil(before->kept_since);
    stance->cost = before->cost;
    if (search->stations[station - 1].at < joint && search->stations[station].at >= joint) {
        stance->cost += cutting_cost(search, before->kept_since, joint);
    }
    stance->kept_since = before->kept_since;
    stance->before = from;
}

static void try_detour(struct search *search, size_t from, size_t to, bool check_rounding) {
    const struct station *start = &search->stations[from / STANCES];
    const struct station *end = &search->stations[to / STANCES];
    struct stance *stance = &search->stances[to];
    double cost = search->stances[from].leaving;
    if (cost + keel_internal_least_cost(start, end, search->task->limit.arc_radius) >=
        stance->cost) {
        return;
    }
    const struct dubins way = way_between(search, from, to);
    cost += keel_internal_detour_cost(start, end, &way, stance->cost - cost);
    struct turn_cubics cubics;
    if (check_rounding && cost < stance->cost && !detour_cubics(search, from, to, &cubics)) {
        /* One with a free end is the easiest to mend afterwards. */
        cost += xz_is_zero(stance->heading) ? SPOILT / 2 : SPOILT;
    }
    if (cost < stance->cost) {
        *stance = (struct stance){stance->heading, cost, cost, end->at, from, 0, true};
    }
}

static void try_detours(struct search *search, size_t to, bool check_rounding) {
    const size_t station = to / STANCES;
    size_t reach = 0; /* how many links back a detour may begin */
    size_t legal = 0; /* how many of the nearest are legal */
    for (; reach < LONGEST_DETOUR && station - reach > search->first; reach++) {
        const enum link link = search->stations[station - reach].link;
        if (link == LINK_DISTANT) {
            break;
        }
        legal += legal == reach && link == LINK_LEGAL;
    }
    /* What served the station before is likely to serve, and then rules out most others at once. */
    const size_t likely = search->stances[to - STANCES].before;
    if (search->stances[to - STANCES].by_detour && station - likely / STANCES <= reach) {
        try_detour(search, likely, to, check_rounding);
    }
    size_t span = 0;
    for (const size_t *next = search->spans; *next > 0 && (span < reach || *next < span); next++) {
        span = *next < reach ? *next : reach;
        for (size_t kind = 0; kind < STANCES; kind++) {
            const bool needless = span <= legal &&
                                  (to % STANCES == ON_TANGENT || station == search->last) &&
                                  (kind == ON_TANGENT || station - span == 0);
            if (!needless) {
                try_detour(search, STANCES * (station - span) + kind, to, check_rounding);
            }
        }
    }
}

/* Making cubics costs more than measuring a way, so at first only the winner's are made. */
static void arrive_by_detour(struct search *search, size_t to) {
    struct stance *stance = &search->stances[to];
    const struct stance without = *stance;
    try_detours(search, to, false);
    struct turn_cubics cubics;
    if (stance->by_detour && !detour_cubics(search, stance->before, to, &cubics)) {
        *stance = without;
        try_detours(search, to, true);
    }
}

static bool is_broken(const struct search *search, size_t station) {
    return station < search->count && search->stations[station].link == LINK_BROKEN;
}

static void reach_station(struct search *search, size_t index, struct xz last_heading) {
    const struct station *station = &search->stations[index];
    struct stance *stances = &search->stances[STANCES * index];
    const bool is_last = index == search->last;
    stances[ON_TANGENT] = (struct stance){station->tangent, HUGE_VAL, HUGE_VAL};
    stances[ON_TREND] =
        (struct stance){is_last ? last_heading : station->trend, HUGE_VAL, HUGE_VAL};
    if (!is_broken(search, index)) {
        keep_link(search, index);
    }
    /* A free end may be met on its tangent too, since the shortest way there cuts off any hook. */
    if ((!is_last || xz_is_zero(last_heading)) && !xz_is_zero(station->tangent)) {
        arrive_by_detour(search, STANCES * index + ON_TANGENT);
        const double since = larger(stances[ON_TANGENT].kept_since, floor(station->at));
        stances[ON_TANGENT].leaving =
            stances[ON_TANGENT].cost + cutting_cost(search, since, station->at);
    }
    const bool near_fault = is_broken(search, index - 1) || is_broken(search, index) ||
                            is_broken(search, index + 1) || is_broken(search, index + 2);
    if (is_last || (near_fault && (xz_is_zero(station->tangent) ||
                                   !in_line(station->tangent, station->trend, SAME_STANCE)))) {
        arrive_by_detour(search, STANCES * index + ON_TREND);
    }
}

/* Returns the cheapest stance at the last station. Either heading may be zero, and so free. */
static size_t solve(struct search *search, size_t first, size_t last, struct xz first_heading,
                    struct xz last_heading) {
    search->first = first;
    search->last = last;
    const double at = search->stations[first].at;
    const struct xz tangent = search->stations[first].tangent;
    const bool may_leave = xz_is_zero(first_heading) && !xz_is_zero(tangent);
    search->stances[STANCES * first + ON_TANGENT] =
        (struct stance){tangent, 0, may_leave ? 0 : HUGE_VAL, at};
    search->stances[STANCES * first + ON_TREND] = (struct stance){first_heading, 0, 0, at};
    for (size_t i = first + 1; i <= last; i++) {
        reach_station(search, i, last_heading);
    }
    const struct stance *ends = &search->stances[STANCES * last];
    return STANCES * last + (ends[ON_TREND].cost < ends[ON_TANGENT].cost ? ON_TREND : ON_TANGENT);
}

/* The heading at the seam matters only to the stations near it. */
static double seam_cost(struct search *search, struct xz heading) {
    const size_t last = search->count - 1;
    const struct xz any = {0, 0};
    if (last <= 2 * (size_t)SEAM_STATIONS) {
        return search->stances[solve(search, 0, last, heading, heading)].cost;
    }
    const double out = search->stances[solve(search, 0, SEAM_STATIONS, heading, any)].cost;
    return out + search->stances[solve(search, last - SEAM_STATIONS, last, any, heading)].cost;
}

static struct xz seam_heading(struct search *search) {
    const size_t last = search->count - 1;
    struct xz best = xz_unit(keel_internal_track_handle(search->task->track, false));
    if (!is_broken(search, 1)) {
        return best;
    }
    const struct xz trend =
        xz_unit(xz_step(search->stations[0].trend, search->stations[last].trend, 1));
    double least = seam_cost(search, best);
    for (int i = 0; i < SEAM_HEADINGS; i++) {
        const double angle = FULL_TURN * i / SEAM_HEADINGS;
        const struct xz heading = xz_turned(trend, cos(angle), sin(angle));
        const double cost = seam_cost(search, heading);
        if (cost < least) {
            least = cost;
            best = heading;
        }
    }
    return best;
}

/* By the sign of the area inside the control points. */
static double winding_of(struct track track) {
    const vec3s origin = track.curves[0].control[0];
    double area = 0;
    for (size_t i = 0; i < track.count; i++) {
        const vec3s *control = track.curves[i].control;
        for (int k = 0; k < 3; k++) {
            area += xz_cross(xz_between(origin, control[k]), xz_between(origin, control[k + 1]));
        }
    }
    return area < 0 ? -1 : 1;
}

static bool hand_over(struct search *search, size_t end, stretch_taker *take, void *taker) {
    struct stance *stances = search->stances;
    size_t from = end;
    for (; from >= STANCES; from = stances[from].before) {
        stances[stances[from].before].after = from;
    }
    while (from != end) {
        size_t to = stances[from].after;
        struct turn_cubics cubics;
        if (stances[to].by_detour && !detour_cubics(search, from, to, &cubics)) {
            keel_internal_turn_near(pose_of(search, from), pose_of(search, to),
                                    &search->task->limit, &cubics);
        }
        while (!stances[to].by_detour && to != end && !stances[stances[to].after].by_detour) {
            to = stances[to].after;
        }
        if (!take(taker, &search->stations[from / STANCES], &search->stations[to / STANCES],
                  stances[to].by_detour ? &cubics : NULL)) {
            return false;
        }
        from = to;
    }
    return true;
}

bool keel_internal_search_turns(const struct turn_task *task, const struct stations *stations,
                                stretch_taker *take, void *taker) {
    struct search search = {task, stations->items, stations->count,
                            stations->sparse ? SPARSE_SPANS : DENSE_SPANS,
                            keel_internal_zeroed(stations->count, STANCES * sizeof(struct stance))};
    if (!search.stances) {
        return false;
    }
    struct xz ends[2] = {task->start_heading, {0, 0}};
    if (task->closed) {
        search.winding = winding_of(task->track);
        ends[0] = ends[1] = xz_is_zero(ends[0]) ? seam_heading(&search) : ends[0];
    } else if (!xz_is_zero(ends[0])) {
        search.ends_at_edge = keel_internal_turn_at_edge(
            (struct ground_pose){xz_of(search.stations[0].position), ends[0]},
            xz_of(search.stations[search.count - 1].position), &task->limit, task->longest_line,
            &search.edge_way, &search.edge_cubics);
    }
    const size_t end = solve(&search, 0, search.count - 1, ends[0], ends[1]);
    const bool done = hand_over(&search, end, take, taker);
    keel_internal_free(search.stances);
    return done;
}
