/* A span is the route, and the stroke, from one waypoint to the next. Each span that is aground
 * gets one point: of the stroke beside its worst such stretch, the one farthest from the route.
 *
 * A stroke that is itself aground excuses the route, but only on the same island, and only nearby.
 * So a stroke that grazes an island does not let the route cut through the middle of it. */
#include "draft.h"

#include "../stroke/polyline.h"

/* "Nearby" is within this many times the route's distance from the stroke, plus the clearance, plus
 * this share of the stroke's length. */
static const double EXCUSE_REACH = 1.5;
static const double EXCUSE_SLACK = 0.005;

enum { PLACES_PER_STRETCH = 7, ROUTE_CHORDS = 8, FARTHEST_NEIGHBOUR = 2 };

struct span_fault {
    keel_stretch stretch;
    double weight;
    bool is_aground;
};

struct clearing_search {
    const struct picked_stroke *stroke;
    const struct shore *drawn;
    const keel_route *route;
    const double *passed_at;
    const struct shore *shore;
    double clearance, slack, aground;
    size_t span, span_count;
    struct span_fault worst[MAX_CLEAR_WAYPOINTS];
};

/* Indices into the stroke. Both are included. */
struct point_range {
    size_t first, last;
};

static struct point_range span_points(const struct clearing_search *search, size_t span) {
    const keel_pick *picks = search->stroke->picks;
    return (struct point_range){picks[span].index, picks[span + 1].index};
}

static struct xz route_place(const struct clearing_search *search, double distance) {
    keel_pose pose;
    keel_route_at(search->route, distance, &pose);
    return xz_of(pose.position);
}

/* Whether a run of the stroke's edges has any in the range, and nearer than that to the place. */
static bool may_matter(const struct clearing_search *search, const struct shore *run,
                       struct point_range range, struct xz place, double distance2) {
    const size_t first = (size_t)(run->points - search->drawn->points);
    return first < range.last && first + run->edge_count > range.first &&
           shore_box_distance2(run, place) <= distance2;
}

static struct point_range points_in_both(const struct clearing_search *search,
                                         const struct shore *run, struct point_range range) {
    const size_t first = (size_t)(run->points - search->drawn->points);
    const size_t last = first + run->edge_count;
    return (struct point_range){first > range.first ? first : range.first,
                                last < range.last ? last : range.last};
}

static void find_stroke_contact(const struct clearing_search *search, const struct shore *run,
                                struct point_range range, struct xz place, struct contact *best) {
    if (!may_matter(search, run, range, place, best->distance2)) {
        return;
    }
    if (run->halves) {
        const bool later_first = shore_box_distance2(&run->halves[1], place) <
                                 shore_box_distance2(&run->halves[0], place);
        find_stroke_contact(search, &run->halves[later_first], range, place, best);
        find_stroke_contact(search, &run->halves[!later_first], range, place, best);
        return;
    }
    const struct xz *points = search->drawn->points;
    range = points_in_both(search, run, range);
    for (size_t i = range.first; i < range.last; i++) {
        const struct xz foot = xz_nearest(place, points[i], points[i + 1]);
        if (xz_distance2(place, foot) < best->distance2) {
            *best = (struct contact){foot, xz_distance2(place, foot), i};
        }
    }
}

static struct contact stroke_contact(const struct clearing_search *search, struct point_range range,
                                     struct xz place) {
    struct contact best = {.distance2 = HUGE_VAL, .segment = range.first};
    find_stroke_contact(search, search->drawn, range, place, &best);
    return best;
}

/* Where the stroke would have to be aground, to excuse a place on the route. */
struct excuse {
    const struct shore *island;
    struct point_range range;
    struct xz place;
    double reach, clearance;
};

/* Only the part of it that is within reach counts. */
static bool edge_excuses(const struct excuse *excuse, struct xz a, struct xz b) {
    const double reach2 = excuse->reach * excuse->reach;
    if (xz_segment_distance2(excuse->place, a, b) > reach2) {
        return false;
    }
    const struct xz along = xz_unit(xz_sub(b, a));
    const double foot = xz_dot(xz_sub(excuse->place, a), along);
    const double aside = xz_cross(xz_sub(excuse->place, a), along);
    const double half = sqrt(larger(reach2 - aside * aside, 0));
    const struct xz from = xz_step(a, along, larger(foot - half, 0));
    const struct xz to = xz_step(a, along, smaller(foot + half, xz_length(xz_sub(b, a))));
    return keel_internal_shore_is_near(excuse->island, from, to, excuse->clearance) ||
           keel_internal_island_at(excuse->island, from);
}

static bool run_excuses(const struct clearing_search *search, const struct shore *run,
                        const struct excuse *excuse) {
    if (!may_matter(search, run, excuse->range, excuse->place, excuse->reach * excuse->reach)) {
        return false;
    }
    const struct xz centre = xz_mix(run->low, run->high, 0.5);
    const double room = xz_length(xz_sub(run->high, centre)) + excuse->clearance;
    if (!keel_internal_shore_is_near(excuse->island, centre, centre, room) &&
        !keel_internal_island_at(excuse->island, centre)) {
        return false;
    }
    if (run->halves) {
        return run_excuses(search, &run->halves[0], excuse) ||
               run_excuses(search, &run->halves[1], excuse);
    }
    const struct point_range range = points_in_both(search, run, excuse->range);
    for (size_t i = range.first; i < range.last; i++) {
        if (edge_excuses(excuse, search->drawn->points[i], search->drawn->points[i + 1])) {
            return true;
        }
    }
    return false;
}

static bool is_excused(const struct clearing_search *search, double distance) {
    const vec3s *points = search->stroke->points;
    const struct xz place = route_place(search, distance);
    const struct shore *island = keel_internal_island_at(search->shore, place);
    island = island ? island : keel_internal_nearest_edge(search->shore, place, HUGE_VAL).island;
    struct point_range range = span_points(search, search->span);
    const double reach =
        EXCUSE_REACH * sqrt(stroke_contact(search, range, place).distance2) + search->slack;
    /* The stroke counts past the span's ends, for as long as it stays within the slack. */
    const double slack2 = search->slack * search->slack;
    while (range.first > 0 && xz_distance2(xz_of(points[range.first]), place) < slack2) {
        range.first--;
    }
    while (range.last + 1 < search->stroke->count &&
           xz_distance2(xz_of(points[range.last]), place) < slack2) {
        range.last++;
    }
    const double clearance = keel_internal_clearance_at(search->route, distance, search->clearance);
    return run_excuses(search, search->drawn,
                       &(struct excuse){island, range, place, reach, clearance});
}

static double span_end(const struct clearing_search *search) {
    return search->span + 1 < search->span_count ? search->passed_at[search->span + 1]
                                                 : keel_route_length(search->route);
}

/* Keeps what of it is not excused, if that is the present span's worst. One near the middle counts
 * for more, so that a span with many is halved. */
static void judge_stretch(struct clearing_search *search, keel_stretch stretch) {
    const double step = (stretch.to - stretch.from) / PLACES_PER_STRETCH;
    keel_stretch faulty = {HUGE_VAL, 0};
    for (int i = 0; i < PLACES_PER_STRETCH; i++) {
        const double from = stretch.from + i * step;
        if (!is_excused(search, from + step / 2)) {
            faulty = (keel_stretch){smaller(faulty.from, from), from + step};
            search->aground += step;
        }
    }
    if (faulty.from > faulty.to) {
        return;
    }
    const double weight =
        (faulty.to - faulty.from) *
        smaller(faulty.to - search->passed_at[search->span], span_end(search) - faulty.from);
    struct span_fault *worst = &search->worst[search->span];
    if (!worst->is_aground || weight > worst->weight) {
        *worst = (struct span_fault){faulty, weight, true};
    }
}

static void share_among_spans(void *taker, keel_stretch stretch) {
    struct clearing_search *search = taker;
    for (; search->span + 1 < search->span_count; search->span++) {
        const double end = span_end(search);
        if (stretch.to <= end) {
            break;
        }
        if (stretch.from < end) {
            judge_stretch(search, (keel_stretch){stretch.from, end});
            stretch.from = end;
        }
    }
    judge_stretch(search, stretch);
}

/* A waypoint on top of its neighbour would have no tangent. */
static bool can_split(const vec3s *points, struct point_range span, size_t index) {
    return !xz_is_zero(xz_between(points[index], points[span.first])) &&
           !xz_is_zero(xz_between(points[index], points[span.last]));
}

/* This and the next give 0 if there is no point to add. */
static size_t point_beside(const struct clearing_search *search, size_t span) {
    const vec3s *points = search->stroke->points;
    const keel_stretch stretch = search->worst[span].stretch;
    const struct point_range range = span_points(search, span);
    struct xz places[ROUTE_CHORDS + 1];
    struct point_range beside = {range.last, range.first};
    for (int i = 0; i <= ROUTE_CHORDS; i++) {
        places[i] =
            route_place(search, stretch.from + (stretch.to - stretch.from) * i / ROUTE_CHORDS);
        const size_t segment = stroke_contact(search, range, places[i]).segment;
        beside.first = segment < beside.first ? segment : beside.first;
        beside.last = segment + 1 > beside.last ? segment + 1 : beside.last;
    }
    size_t best = 0;
    double farthest = -1;
    for (size_t i = beside.first; i <= beside.last; i++) {
        double gap = HUGE_VAL;
        for (int k = 0; k < ROUTE_CHORDS; k++) {
            gap = smaller(gap, xz_segment_distance2(xz_of(points[i]), places[k], places[k + 1]));
        }
        if (gap > farthest && can_split(points, range, i)) {
            best = i;
            farthest = gap;
        }
    }
    return best;
}

static size_t point_from_end(const struct clearing_search *search, size_t span, bool from_last) {
    const struct point_range range = span_points(search, span);
    for (size_t step = 1; range.first + step < range.last; step++) {
        const size_t index = from_last ? range.last - step : range.first + step;
        if (can_split(search->stroke->points, range, index)) {
            return index;
        }
    }
    return 0;
}

/* A span with no point left is still shaped by the waypoints on either side of it. */
static void choose_in_neighbours(const struct clearing_search *search, size_t span,
                                 size_t *chosen) {
    const size_t count = search->span_count;
    bool found = false;
    for (size_t step = 0; step <= FARTHEST_NEIGHBOUR && step < count && !found; step++) {
        for (int before = 0; before < 2; before++) {
            const bool wraps = before ? step > span : span + step >= count;
            const size_t other = (before ? span + count - step : span + step) % count;
            if (!chosen[other] && (!wraps || search->stroke->ends.ring)) {
                chosen[other] = point_from_end(search, other, before);
            }
            found = found || chosen[other];
        }
    }
}

void keel_internal_find_clearing(const struct picked_stroke *stroke, const struct shore *drawn,
                                 const keel_route *route, const double *passed_at,
                                 const struct shore *shore, double clearance,
                                 struct clearing *clearing) {
    struct clearing_search search = {stroke, drawn, route, passed_at, shore, clearance};
    search.span_count = stroke->pick_count - 1;
    search.slack = clearance +
                   EXCUSE_SLACK * keel_internal_ground_length(stroke->points, 0, stroke->count - 1);
    keel_internal_find_aground(shore, route, clearance, share_among_spans, &search);
    size_t chosen[MAX_CLEAR_WAYPOINTS] = {0};
    for (size_t span = 0; span < search.span_count; span++) {
        chosen[span] = search.worst[span].is_aground ? point_beside(&search, span) : 0;
    }
    for (size_t span = 0; span < search.span_count; span++) {
        if (search.worst[span].is_aground && !chosen[span]) {
            choose_in_neighbours(&search, span, chosen);
        }
    }
    clearing->aground = search.aground;
    clearing->count = 0;
    for (size_t span = 0; span < search.span_count; span++) {
        if (chosen[span]) {
            clearing->points[clearing->count++] = chosen[span];
        }
    }
}

const keel_pick *keel_internal_add_pick(keel_pick *picks, size_t count, const vec3s *points,
                                        size_t index, keel_metric metric) {
    size_t at = count;
    for (; picks[at - 1].index > index; at--) {
        picks[at] = picks[at - 1];
    }
    const size_t first = picks[at - 1].index;
    const size_t last = picks[at + 1].index;
    picks[at] =
        (keel_pick){index, count - 1, first, last,
                    keel_nearest_on_chord(points[index], points[first], points[last], metric)};
    return &picks[at];
}

void keel_internal_keep_earliest_picks(keel_pick *picks, size_t count, size_t kept) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        if (picks[i].order < kept - 1) {
            picks[at++] = picks[i];
        }
    }
}
