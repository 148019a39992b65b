/* A span is the route, and the stroke, from one waypoint to the next. Each span that is aground
 * gets one point: of the stroke beside its longest such stretch, the one farthest from the route.
 *
 * A stroke that is itself aground excuses the route, but only on the same island, and only nearby.
 * So a stroke that grazes an island does not let the route cut through the middle of it. */
#include "plan_clear.h"

#include "../land/aground.h"
#include "../stroke/polyline.h"

/* "Nearby" is within this many times the route's distance from the stroke, plus the clearance, plus
 * this share of the stroke's length. */
static const double EXCUSE_REACH = 1.5;
static const double EXCUSE_SLACK = 0.005;

enum { PLACES_PER_STRETCH = 7, ROUTE_CHORDS = 8, FARTHEST_NEIGHBOUR = 2 };

struct clearing_search {
    const struct picked_stroke *stroke;
    const keel_route *route;
    const double *passed_at;
    const struct shore *shore;
    double clearance, slack, aground;
    size_t span, span_count;
    struct {
        keel_stretch stretch;
        bool is_aground;
    } longest[MAX_CLEAR_WAYPOINTS];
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

static struct contact stroke_contact(const vec3s *points, struct point_range range,
                                     struct xz place) {
    struct contact best = {.distance2 = HUGE_VAL, .segment = range.first};
    for (size_t i = range.first; i < range.last; i++) {
        const struct xz foot = xz_nearest(place, xz_of(points[i]), xz_of(points[i + 1]));
        if (xz_distance2(place, foot) < best.distance2) {
            best = (struct contact){foot, xz_distance2(place, foot), i};
        }
    }
    return best;
}

/* Whether the part of the segment from a to b that is within `reach` of the place is aground. */
static bool is_aground_nearby(const struct shore *island, double clearance, struct xz a,
                              struct xz b, struct xz place, double reach) {
    if (xz_segment_distance2(place, a, b) > reach * reach) {
        return false;
    }
    const struct xz along = xz_unit(xz_sub(b, a));
    const double foot = xz_dot(xz_sub(place, a), along);
    const double aside = xz_cross(xz_sub(place, a), along);
    const double half = sqrt(larger(reach * reach - aside * aside, 0));
    const struct xz from = xz_step(a, along, larger(foot - half, 0));
    const struct xz to = xz_step(a, along, smaller(foot + half, xz_length(xz_sub(b, a))));
    return keel_internal_shore_is_near(island, from, to, clearance) ||
           keel_internal_island_at(island, from);
}

static bool is_excused(const struct clearing_search *search, double distance) {
    const vec3s *points = search->stroke->points;
    const struct xz place = route_place(search, distance);
    const struct shore *island = keel_internal_island_at(search->shore, place);
    island = island ? island : keel_internal_nearest_edge(search->shore, place, HUGE_VAL).island;
    struct point_range range = span_points(search, search->span);
    const double reach =
        EXCUSE_REACH * sqrt(stroke_contact(points, range, place).distance2) + search->slack;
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
    for (size_t i = range.first; i < range.last; i++) {
        if (is_aground_nearby(island, clearance, xz_of(points[i]), xz_of(points[i + 1]), place,
                              reach)) {
            return true;
        }
    }
    return false;
}

/* Keeps what of it is not excused, if that is the longest in the present span. */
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
    const keel_stretch longest = search->longest[search->span].stretch;
    if (faulty.to - faulty.from >= longest.to - longest.from) {
        search->longest[search->span].stretch = faulty;
        search->longest[search->span].is_aground = true;
    }
}

static void share_among_spans(void *taker, keel_stretch stretch) {
    struct clearing_search *search = taker;
    for (; search->span + 1 < search->span_count; search->span++) {
        const double end = search->passed_at[search->span + 1];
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
    const keel_stretch stretch = search->longest[span].stretch;
    const struct point_range range = span_points(search, span);
    struct xz places[ROUTE_CHORDS + 1];
    struct point_range beside = {range.last, range.first};
    for (int i = 0; i <= ROUTE_CHORDS; i++) {
        places[i] =
            route_place(search, stretch.from + (stretch.to - stretch.from) * i / ROUTE_CHORDS);
        const size_t segment = stroke_contact(points, range, places[i]).segment;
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

void keel_internal_find_clearing(const struct picked_stroke *stroke, const keel_route *route,
                                 const double *passed_at, const struct shore *shore,
                                 double clearance, struct clearing *clearing) {
    struct clearing_search search = {stroke, route, passed_at, shore, clearance};
    search.span_count = stroke->pick_count - 1;
    search.slack = clearance +
                   EXCUSE_SLACK * keel_internal_ground_length(stroke->points, 0, stroke->count - 1);
    keel_internal_find_aground(shore, route, clearance, share_among_spans, &search);
    size_t chosen[MAX_CLEAR_WAYPOINTS] = {0};
    for (size_t span = 0; span < search.span_count; span++) {
        chosen[span] = search.longest[span].is_aground ? point_beside(&search, span) : 0;
    }
    for (size_t span = 0; span < search.span_count; span++) {
        if (search.longest[span].is_aground && !chosen[span]) {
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

size_t keel_internal_add_pick(keel_pick *picks, size_t count, const vec3s *points, size_t index,
                              keel_metric metric) {
    size_t at = count;
    for (; picks[at - 1].index > index; at--) {
        picks[at] = picks[at - 1];
    }
    const size_t first = picks[at - 1].index;
    const size_t last = picks[at + 1].index;
    picks[at] =
        (keel_pick){index, count - 1, first, last,
                    keel_nearest_on_chord(points[index], points[first], points[last], metric)};
    return count + 1;
}

size_t keel_internal_keep_earliest_picks(keel_pick *picks, size_t count, size_t kept) {
    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        if (picks[i].order < kept - 1) {
            picks[at++] = picks[i];
        }
    }
    return at;
}
