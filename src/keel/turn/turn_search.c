#include "turn_limit.h"

struct layout {
    double spacing; /* in radii */
    size_t margin;  /* stations on each side of a fault: room to come about, and to swing wide */
    size_t most;
};

/* A fit bulges for a long way beside a corner, and only what has stations can be straightened. */
static const struct layout DENSE = {1.0 / 3, 22, 8000};
static const struct layout DENSE_FOR_CHAIN = {1.0 / 3, 14, 8000};
static const struct layout SPARSE = {1, 3, SIZE_MAX};

/* A fault this many radii from a ring's seam may need another heading there. */
static const double SEAM_ROOM = 1.5;

static const double SLIGHT_BEND = 0.26; /* radians */

/* Stretches of `at` that break the limit, rising. A corner or a gap is one of no length. */
struct faults {
    struct interval *items;
    size_t count, capacity;
    bool has_failed;
};

/* The first and the last are the route's ends. */
struct stations {
    struct station *items;
    size_t count, capacity;
    bool has_failed;
    bool sparse; /* there was so much to mend that they are set wider apart */
};

static void add_fault(struct faults *faults, double from, double to) {
    APPEND(faults, (struct interval){from, to});
}

/* Rounding alone turns each handle by up to a float's step over its length. */
static bool is_corner(struct xz in, struct xz out, double step) {
    const double rounding = 2 * step * (1 / xz_length(in) + 1 / xz_length(out));
    return !in_line(in, out, smaller(rounding + FLT_EPSILON, WIDEST_KINK));
}

static bool is_gap(const keel_cubic *before, const keel_cubic *after) {
    return !same_point(before->control[3], after->control[0]);
}

static void find_inner_faults(const struct turn_task *task, struct faults *faults) {
    const keel_cubic *curves = task->track.curves;
    /* A heading that is given has no rounding, like a very long handle. */
    struct xz in = xz_scale(task->start_heading, KEEL_MAX_COORDINATE);
    double in_at = 0;
    for (size_t i = 0; i < task->track.count; i++) {
        const double at = (double)i;
        const struct xz out = keel_internal_ground_handle(&curves[i], false);
        if (i > 0 && is_gap(&curves[i - 1], &curves[i])) {
            add_fault(faults, in_at, at);
        }
        if (xz_is_zero(out)) {
            continue;
        }
        if (!xz_is_zero(in) && is_corner(in, out, float_step(xz_reach(curves[i].control, 4)))) {
            add_fault(faults, in_at, at);
        }
        const struct tight_parts tight = keel_internal_tight_parts(&curves[i], task->limit.radius);
        for (size_t k = 0; k < tight.count; k++) {
            add_fault(faults, at + tight.parts[k].from, at + tight.parts[k].to);
        }
        in = keel_internal_ground_handle(&curves[i], true);
        in_at = at + 1;
    }
}

static bool seam_needs_work(const struct turn_task *task, const struct faults *faults) {
    const struct track track = task->track;
    const double room = SEAM_ROOM * task->limit.radius;
    const struct xz in = keel_internal_track_handle(track, true);
    if (is_gap(&track.curves[track.count - 1], track.curves) ||
        (!xz_is_zero(in) && is_corner(in, keel_internal_track_handle(track, false),
                                      float_step(xz_reach(track.curves->control, 4))))) {
        return true;
    }
    return faults->count > 0 &&
           (faults->items[0].from <= keel_internal_track_step(track, 0, room) ||
            faults->items[faults->count - 1].to >=
                keel_internal_track_step(track, (double)track.count, -room));
}

static struct faults find_faults(const struct turn_task *task) {
    struct faults faults = {0};
    bool moves_start = task->start != NULL;
    if (!moves_start) {
        find_inner_faults(task, &faults);
        moves_start = task->closed && seam_needs_work(task, &faults);
    }
    if (moves_start) {
        faults.count = 0;
        add_fault(&faults, 0, 0);
        find_inner_faults(task, &faults);
    }
    if (moves_start && (task->closed || task->end)) {
        add_fault(&faults, (double)task->track.count, (double)task->track.count);
    }
    return faults;
}

static void add_station(const struct turn_task *task, struct stations *stations, double at,
                        enum link link) {
    const bool is_seam = task->closed && at == (double)task->track.count;
    struct station station = {at, 0, keel_internal_track_point(task->track, is_seam ? 0 : at), link,
                              keel_internal_track_heading(task->track, at)};
    station.room = task->land ? keel_land_distance(task->land, station.position) : 0;
    if (stations->count > 0) {
        const struct station *before = &stations->items[stations->count - 1];
        station.along = before->along + ground_distance(before->position, station.position);
    }
    APPEND(stations, station);
}

/* Where the stations for a fault begin, which is no earlier than `reached`. */
static double lead_in(const struct turn_task *task, struct layout layout, double fault,
                      double reached) {
    const double stride = -layout.spacing * task->limit.radius;
    double at = fault;
    for (size_t i = 0; i < layout.margin && at > reached; i++) {
        at = keel_internal_track_step(task->track, at, stride);
    }
    return keel_internal_track_step(task->track, at, stride) > reached ? at : reached;
}

static void lay_out(const struct turn_task *task, const struct faults *faults, struct layout layout,
                    struct stations *stations) {
    const double end = (double)task->track.count;
    const struct interval *fault = faults->items;
    const struct interval *const faults_end = fault + faults->count;
    size_t owed = 0; /* stations still due after the last fault */
    double at = 0;
    stations->count = 0;
    add_station(task, stations, 0, LINK_LEGAL);
    while (!stations->has_failed && at < end && stations->count <= layout.most) {
        double next = at;
        enum link link = LINK_DISTANT;
        if (owed == 0) {
            next = fault < faults_end ? lead_in(task, layout, fault->from, at) : end;
            owed = 2 * layout.margin;
        }
        if (next == at) {
            next = keel_internal_track_step(task->track, at, layout.spacing * task->limit.radius);
            link = fault < faults_end && fault->from <= next ? LINK_BROKEN : LINK_LEGAL;
            owed = link == LINK_BROKEN ? layout.margin : owed - 1;
        }
        while (fault < faults_end && fault->to < next) {
            fault++;
        }
        at = next;
        add_station(task, stations, at, link);
    }
}

static void find_trends(struct stations *stations) {
    const size_t reach = stations->sparse ? 1 : 2;
    struct station *items = stations->items;
    for (size_t i = 0; i < stations->count; i++) {
        size_t low = i;
        size_t high = i;
        for (size_t k = 0; k < reach; k++) {
            low -= low > 0 && items[low].link != LINK_DISTANT;
            high += high + 1 < stations->count && items[high + 1].link != LINK_DISTANT;
        }
        items[i].trend = xz_unit(xz_between(items[low].position, items[high].position));
    }
}

/* A bend is a run of turns to one side. A slight one is only a fit's way of meeting a corner. */
static void find_bends(const struct turn_task *task, struct stations *stations) {
    struct station *items = stations->items;
    struct xz in = task->start_heading;
    for (size_t i = 0; i + 1 < stations->count; i++) {
        const struct xz out = items[i + 1].link == LINK_DISTANT
                                  ? items[i].tangent
                                  : xz_between(items[i].position, items[i + 1].position);
        items[i].turn = xz_is_zero(in) || xz_is_zero(out) ? 0 : xz_angle(in, out);
        in = items[i + 1].link == LINK_DISTANT ? items[i + 1].tangent : out;
    }
    double bends[2] = {0, 0};
    for (size_t first = 0, end = 0; first < stations->count;) {
        const bool is_right = items[first].turn < 0;
        double run = 0;
        for (; end < stations->count && (items[end].turn < 0) == is_right; end++) {
            run += fabs(items[end].turn);
        }
        for (; first < end; first++) {
            bends[is_right] += run > SLIGHT_BEND ? fabs(items[first].turn) : 0;
            items[first].bends[0] = bends[0];
            items[first].bends[1] = bends[1];
        }
    }
}

/* A chain swings wide of its own accord, and seldom gains a wiggle. It is known by its last handle
 * of no length, so that the same cubics give the same route in any mode. */
static bool is_chain(struct track track) {
    const vec3s *last = track.curves[track.count - 1].control;
    return xz_is_zero(xz_between(last[2], last[3]));
}

/* Leaves none if the route is legal. */
static struct stations set_stations(const struct turn_task *task) {
    const struct faults faults = find_faults(task);
    struct stations stations = {.has_failed = faults.has_failed};
    if (faults.count > 0) {
        lay_out(task, &faults, is_chain(task->track) ? DENSE_FOR_CHAIN : DENSE, &stations);
        stations.sparse = stations.count > DENSE.most;
        if (stations.sparse) {
            lay_out(task, &faults, SPARSE, &stations);
        }
        find_trends(&stations);
        find_bends(task, &stations);
    }
    if (stations.count > 0 && task->start) {
        stations.items[0].position = task->start->position;
    }
    if (stations.count > 0 && task->end) {
        stations.items[stations.count - 1].position = task->end->position;
    }
    keel_internal_free(faults.items);
    return stations;
}

/* With every length in radii, a detour costs
 *
 *     ∫ w along the detour  +  ∫ w along the route  +  a × length replaced  +  b × length added
 *
 * where w = gap⁴ + gap⁸, and a gap is the distance to the other line. The powers make the widest
 * gap count most, above all once it passes a radius. The first integral alone would cut off a whole
 * peninsula for nothing, and the second alone would allow a circle. The third term keeps legal
 * stretches that would gain little by moving. */

static const double PER_LENGTH_REPLACED = 0.002;
static const double PER_LENGTH_ADDED = 0.05;

enum { STEPS_PER_RADIUS = 2 };

/* The most links that one detour may stand in for. */
enum { LONGEST_DETOUR = 40 };

struct line {
    struct xz points[LONGEST_DETOUR + 1];
    size_t steps;
};

static inline double gap2_to_step(struct xz point, const struct line *line, size_t step) {
    return xz_segment_distance2(point, line->points[step], line->points[step + 1]);
}

/* Walks downhill from `step`. The nearest place of all might be on another pass of the line. */
static double gap2_near(struct xz point, const struct line *line, size_t step) {
    double least = gap2_to_step(point, line, step);
    size_t at = step;
    for (; at + 1 < line->steps; at++) {
        const double gap2 = gap2_to_step(point, line, at + 1);
        if (gap2 >= least) {
            break;
        }
        least = gap2;
    }
    for (; at <= step && at > 0; at--) {
        const double gap2 = gap2_to_step(point, line, at - 1);
        if (gap2 >= least) {
            break;
        }
        least = gap2;
    }
    return least;
}

/* The integral along a line of that length, or part of it once that is enough. */
static double straying(const struct line *line, double length, const struct line *other,
                       double radius, double enough) {
    const double weight = length / radius / (double)line->steps;
    const double scale = 1 / (radius * radius);
    const double pace = (double)other->steps / (double)line->steps;
    double sum = 0;
    for (size_t k = 1; k < line->steps && sum < enough; k++) {
        /* From the middle outward, since the widest gap is seldom near an end. */
        const size_t i = k % 2 ? line->steps / 2 - k / 2 : line->steps / 2 + k / 2;
        const double gap2 = gap2_near(line->points[i], other, (size_t)((double)i * pace)) * scale;
        const double gap4 = gap2 * gap2;
        sum += weight * (gap4 + gap4 * gap4);
    }
    return sum;
}

/* What any detour between them costs at least. */
static double least_cost(const struct station *from, const struct station *to, double radius) {
    return PER_LENGTH_REPLACED * (to->along - from->along) / radius;
}

/* Stops early, with some value that is no less, once the cost reaches `enough`. */
static double detour_cost(const struct station *from, const struct station *to,
                          const struct dubins *way, double enough) {
    const double radius = way->radius;
    const double replaced = to->along - from->along;
    double cost = least_cost(from, to, radius) +
                  PER_LENGTH_ADDED * larger(way->length - replaced, 0) / radius;
    if (cost >= enough) {
        return cost;
    }
    struct line route;
    route.steps = (size_t)(to - from);
    for (size_t i = 0; i <= route.steps; i++) {
        route.points[i] = xz_of(from[i].position);
    }
    struct line detour;
    detour.steps = (size_t)smaller(2 + STEPS_PER_RADIUS * way->length / radius, LONGEST_DETOUR);
    keel_internal_dubins_points(way, detour.steps, detour.points);
    cost += straying(&detour, way->length, &route, radius, enough - cost);
    return cost + straying(&route, replaced, &detour, radius, enough - cost);
}

/* A station can be passed in two stances: on the route's own tangent, or on its trend, which serves
 * where the route is too jagged for its tangent to mean much. Every edge leads forward, so one pass
 * finds each stance's cheapest way from the start. */

enum { ON_TANGENT, ON_TREND, STANCES };

/* How many links back a detour may begin. Far back, a station more or less changes little. */
static const size_t DENSE_SPANS[] = {1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 17, 20, 24, 29, 34, 40, 0};
static const size_t SPARSE_SPANS[] = {2, 1, 3, 4, 6, 9, 0};

/* For cubics that rounding has spoilt: they are the last resort, so that the search always ends. */
static const double SPOILT = 1e6;

/* For a detour that comes too near land: about what it costs to stray by three radii instead. And
 * for one that goes onto it. */
static const double AGROUND = 1e4;
static const double ASHORE = 1e5;

/* A trend within about 10° of the tangent adds nothing. */
static const double SAME_STANCE = 0.17;

/* A wiggle is a turn that the route has no bend for, there or within a few stations. A radian of it
 * costs as much as a gap of nine tenths of a radius, for a radius. */
static const double PER_RADIAN_OF_WIGGLE = 1;
static const double UNSEEN_WIGGLE = 0.14; /* radians in all, half of it to each side */
enum { BEND_REACH = 3 };

enum { SEAM_HEADINGS = 8, SEAM_STATIONS = 10, FEW_STATIONS = 300 };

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
    bool is_careful;        /* to try whether floats can hold each step, as it is found */
    double per_wiggle;
    double winding; /* of a ring: 1 to the left, -1 to the right */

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

/* Past its ends, a way is taken to go straight on. */
static struct xz place_on(const struct dubins *way, double along) {
    const struct ground_pose pose = keel_internal_dubins_at(way, along);
    return xz_step(pose.position, pose.heading, along - clamped(along, 0, way->length));
}

/* The mean over a window W is nearly that of the two places W / sqrt(12) to either side (Gauss). */
static double room_at(const struct turn_task *task, const struct dubins *way, double along) {
    const double half = task->window / sqrt(12);
    const struct xz mean = xz_mix(place_on(way, along - half), place_on(way, along + half), 0.5);
    return keel_land_distance(task->land, xz_rounded(mean));
}

/* A detour is too near if it comes within the clearance of land, or much nearer than the route that
 * it stands in for, if that is within it too. No land lies nearer than the room at a place, so each
 * step along the way takes all the room that there is to spare. */
static double land_cost(const struct search *search, size_t from, size_t to,
                        const struct dubins *way) {
    const struct turn_task *task = search->task;
    double room = task->land ? HUGE_VAL : 0;
    for (size_t i = from / STANCES; room > 0 && i <= to / STANCES; i++) {
        room = smaller(room, search->stations[i].room);
    }
    const double needed =
        smaller(1.03 * task->clearance + way->radius / 500,
                room < task->clearance ? 0.9 * room : (room + task->clearance) / 2);
    double cost = 0;
    for (double along = 0; needed > 0 && along < way->length && cost < ASHORE;) {
        const double gap = room_at(task, way, along);
        cost = gap == 0 ? ASHORE : gap < needed ? AGROUND : cost;
        along += (cost > 0 ? gap : gap - needed) + needed / 8 + way->length / 2048;
    }
    return cost;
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
    if (search->task->land && from < STANCES && !xz_is_zero(start.heading)) {
        /* The first turn may have to go the other way round. */
        struct dubins_ways all;
        keel_internal_dubins_ways(start, pose_of(search, to), limit->arc_radius, limit->slack,
                                  &all);
        double least = HUGE_VAL;
        size_t best = 0;
        for (size_t i = 0; i < all.count && least > 0; i++) {
            const double cost = land_cost(search, from, to, &all.ways[i]);
            best = cost < least ? i : best;
            least = smaller(cost, least);
        }
        return all.ways[best];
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
    if (!search->is_careful || to == from || to - from == 1) {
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

static double wiggle_of(const struct search *search, size_t from, size_t to, bool is_right,
                        double turn) {
    const struct station *last =
        &search->stations[to + BEND_REACH < search->count ? to + BEND_REACH : search->count - 1];
    const double before =
        from > BEND_REACH ? search->stations[from - BEND_REACH - 1].bends[is_right] : 0;
    return larger(turn - (last->bends[is_right] - before), 0);
}

static double way_wiggle(const struct search *search, size_t from, size_t to,
                         const struct dubins *way) {
    double turns[2] = {0, 0};
    for (int i = 0; i < LEGS; i++) {
        turns[way->legs[i].side < 0] += fabs(way->legs[i].side) * way->legs[i].length;
    }
    return wiggle_of(search, from, to, false, turns[0] / way->radius) +
           wiggle_of(search, from, to, true, turns[1] / way->radius);
}

/* A stretch that is kept cuts a cubic where it begins, and again where it ends. */
static double arriving_cost(const struct search *search, size_t station) {
    const double since = search->stances[STANCES * (station - 1) + ON_TANGENT].kept_since;
    const double joint = ceil(since);
    return search->stations[station - 1].at < joint && search->stations[station].at >= joint
               ? cutting_cost(search, since, joint)
               : 0;
}

static double leaving_cost(const struct search *search, size_t stance) {
    const double at = search->stations[stance / STANCES].at;
    return cutting_cost(search, larger(search->stances[stance].kept_since, floor(at)), at);
}

static void keep_link(struct search *search, size_t station) {
    const size_t from = STANCES * (station - 1) + ON_TANGENT;
    const struct stance *before = &search->stances[from];
    struct stance *stance = &search->stances[from + STANCES];
    const double turn = (search->stations[station - 1].turn + search->stations[station].turn) / 2;
    stance->cost =
        before->cost + arriving_cost(search, station) +
        search->per_wiggle * wiggle_of(search, station - 1, station, turn < 0, fabs(turn));
    stance->kept_since = before->kept_since;
    stance->before = from;
}

static void try_detour(struct search *search, size_t from, size_t to, bool check_rounding) {
    const struct station *start = &search->stations[from / STANCES];
    const struct station *end = &search->stations[to / STANCES];
    struct stance *stance = &search->stances[to];
    double cost = search->stances[from].leaving;
    if (cost + least_cost(start, end, search->task->limit.arc_radius) >= stance->cost) {
        return;
    }
    const struct dubins way = way_between(search, from, to);
    cost += search->per_wiggle * way_wiggle(search, from / STANCES, to / STANCES, &way);
    cost += detour_cost(start, end, &way, stance->cost - cost);
    cost += cost < stance->cost ? land_cost(search, from, to, &way) : 0;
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
    if (search->is_careful && stance->by_detour &&
        !detour_cubics(search, stance->before, to, &cubics)) {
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
        stances[ON_TANGENT].leaving =
            stances[ON_TANGENT].cost + leaving_cost(search, STANCES * index + ON_TANGENT);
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

static bool floats_hold(const struct search *search, size_t to) {
    for (; to >= STANCES; to = search->stances[to].before) {
        const size_t from = search->stances[to].before;
        struct turn_cubics cubics;
        if (search->stances[to].by_detour
                ? leaving_cost(search, from) > 0 || !detour_cubics(search, from, to, &cubics)
                : arriving_cost(search, to / STANCES) > 0) {
            return false;
        }
    }
    return true;
}

static double whole_wiggle(const struct search *search, size_t to) {
    double sum = 0;
    for (; to >= STANCES; to = search->stances[to].before) {
        const size_t from = search->stances[to].before;
        if (search->stances[to].by_detour) {
            const struct dubins way = way_between(search, from, to);
            sum += way_wiggle(search, from / STANCES, to / STANCES, &way);
        }
    }
    return sum;
}

/* Rounding seldom spoils the best way along a short route, so at first only that is tried. */
static size_t solve_soundly(struct search *search, const struct xz ends[2]) {
    const bool is_long = search->is_careful = search->count > FEW_STATIONS;
    const size_t end = solve(search, 0, search->count - 1, ends[0], ends[1]);
    search->is_careful = true;
    return is_long || floats_hold(search, end)
               ? end
               : solve(search, 0, search->count - 1, ends[0], ends[1]);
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
        const struct xz heading = xz_rotated(trend, FULL_TURN * i / SEAM_HEADINGS);
        const double cost = seam_cost(search, heading);
        if (cost < least) {
            least = cost;
            best = heading;
        }
    }
    return best;
}

static void hand_over(struct search *search, size_t end, stretch_taker *take, void *taker) {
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
        take(taker, &search->stations[from / STANCES], &search->stations[to / STANCES],
             stances[to].by_detour ? &cubics : NULL);
        from = to;
    }
}

/* Returns its last stance. There is always a way. */
static size_t find_way(struct search *search) {
    const struct turn_task *task = search->task;
    search->per_wiggle =
        is_chain(task->track) && search->count <= FEW_STATIONS ? 0 : PER_RADIAN_OF_WIGGLE;
    struct xz ends[2] = {task->start_heading, {0, 0}};
    if (task->closed) {
        search->winding =
            runs_clockwise((const vec3s *)task->track.curves, 4 * task->track.count) ? -1 : 1;
        ends[0] = ends[1] = xz_is_zero(ends[0]) ? seam_heading(search) : ends[0];
    } else if (task->end) {
        ends[1] = xz_unit(xz_of(task->end->heading));
    } else if (!xz_is_zero(ends[0])) {
        search->ends_at_edge = keel_internal_turn_at_edge(
            (struct ground_pose){xz_of(search->stations[0].position), ends[0]},
            xz_of(search->stations[search->count - 1].position), &task->limit, task->longest_line,
            &search->edge_way, &search->edge_cubics);
    }
    const size_t end = solve_soundly(search, ends);
    /* Its closest way stands, unless its wiggles would be seen. */
    if (search->per_wiggle > 0 || whole_wiggle(search, end) <= UNSEEN_WIGGLE) {
        return end;
    }
    search->per_wiggle = PER_RADIAN_OF_WIGGLE;
    return solve_soundly(search, ends);
}

bool keel_internal_search_turns(const struct turn_task *task, stretch_taker *take, void *taker) {
    const struct stations stations = set_stations(task);
    struct search search = {task, stations.items, stations.count,
                            stations.sparse ? SPARSE_SPANS : DENSE_SPANS, .is_careful = true};
    if (stations.count > 0 && !stations.has_failed) {
        search.stances = keel_internal_zeroed(stations.count, STANCES * sizeof(struct stance));
    }
    const bool is_searched = search.stances != NULL;
    if (is_searched) {
        hand_over(&search, find_way(&search), take, taker);
    }
    keel_internal_free(search.stances);
    keel_internal_free(stations.items);
    return is_searched || (stations.count == 0 && !stations.has_failed);
}
