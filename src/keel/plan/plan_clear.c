/* A span is the route, and the stroke, from one waypoint to the next. Each span that is aground
 * gets one point: of the stroke beside its worst such stretch, the one farthest from the route.
 *
 * A stroke that is itself aground excuses the route, but only on the same island, and only nearby.
 * So a stroke that grazes an island does not let the route cut through the middle of it. And one
 * that is afloat excuses only a route that is about as far from the shore. */
#include "../land/shore.h"
#include "draft.h"
#include "planner.h"

#include <string.h>

/* "Nearby" is within this many times the route's distance from the stroke, plus the clearance, plus
 * this share of the stroke's length. */
static const double EXCUSE_REACH = 1.5;
static const double EXCUSE_SLACK = 0.005;

/* "About as far" is at least this share. */
static const double EXCUSED_SHARE = 0.85;

/* A round of keeping clear is better if it leaves less than this share aground. The search ends
 * after MAX_IDLE_ROUNDS that are no better, and whose waypoints a radius all but ignores. */
static const double WORTHWHILE_SHARE = 0.99;

enum { MAX_CLEAR_WAYPOINTS = 256, MAX_IDLE_ROUNDS = 8, MAX_ADDED_POINTS = 2048 };
enum { PLACES_PER_STRETCH = 7, PLACE_HALVINGS = 6, ROUTE_CHORDS = 8, FARTHEST_NEIGHBOUR = 2 };

struct span_fault {
    keel_stretch stretch;
    double weight;
    bool is_aground;
};

struct clearing_search {
    const struct picked_stroke *stroke;
    const struct shore *drawn; /* the stroke made into an island, for the sake of its tree */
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

/* Whether a run of the stroke's edges has any in the range, and nearer than that to the place. */
static bool may_matter(const struct clearing_search *search, const struct shore *run,
                       struct point_range range, struct xz place, double distance2) {
    const size_t first = (size_t)(run->points - search->drawn->points);
    return first < range.last && first + run->edge_count > range.first &&
           box_distance2(&run->box, place) <= distance2;
}

static struct point_range points_in_both(const struct clearing_search *search,
                                         const struct shore *run, struct point_range range) {
    const size_t first = (size_t)(run->points - search->drawn->points);
    const size_t last = first + run->edge_count;
    return (struct point_range){first > range.first ? first : range.first,
                                last < range.last ? last : range.last};
}

static void find_stroke_edge(const struct clearing_search *search, const struct shore *run,
                             struct point_range range, struct xz place, struct shore_edge *best) {
    if (!may_matter(search, run, range, place, best->distance2)) {
        return;
    }
    if (run->halves) {
        const bool later_first =
            box_distance2(&run->halves[1].box, place) < box_distance2(&run->halves[0].box, place);
        find_stroke_edge(search, &run->halves[later_first], range, place, best);
        find_stroke_edge(search, &run->halves[!later_first], range, place, best);
        return;
    }
    range = points_in_both(search, run, range);
    for (size_t i = range.first; i < range.last; i++) {
        const struct xz *ends = search->drawn->points + i;
        const double distance2 = xz_segment_distance2(place, ends[0], ends[1]);
        if (distance2 < best->distance2) {
            *best = (struct shore_edge){ends, run, distance2};
        }
    }
}

static struct shore_edge stroke_edge(const struct clearing_search *search, struct point_range range,
                                     struct xz place) {
    struct shore_edge best = {search->drawn->points + range.first, .distance2 = HUGE_VAL};
    find_stroke_edge(search, search->drawn, range, place, &best);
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
    const struct xz centre = xz_mix(run->box.low, run->box.high, 0.5);
    const double room = xz_length(xz_sub(run->box.high, centre)) + excuse->clearance;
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

/* Sets *gap to the route's distance from land; or to 0, if it would be excused at any distance. */
static bool is_excused(const struct clearing_search *search, double distance, double *gap) {
    const vec3s *points = search->stroke->points;
    const struct xz place = route_place(search->route, distance);
    struct shore_edge near = {.island = keel_internal_island_at(search->shore, place)};
    near = near.island ? near : keel_internal_nearest_edge(search->shore, place, HUGE_VAL);
    *gap = sqrt(near.distance2);
    struct point_range range = span_points(search, search->span);
    const double reach =
        EXCUSE_REACH * sqrt(stroke_edge(search, range, place).distance2) + search->slack;
    /* The stroke counts past the span's ends, for as long as it stays within the slack. */
    const double slack2 = search->slack * search->slack;
    while (range.first > 0 && xz_distance2(xz_of(points[range.first]), place) < slack2) {
        range.first--;
    }
    while (range.last + 1 < search->stroke->count &&
           xz_distance2(xz_of(points[range.last]), place) < slack2) {
        range.last++;
    }
    struct excuse excuse = {near.island, range, place, reach,
                            keel_internal_clearance_at(search->route, distance, 0)};
    if (run_excuses(search, search->drawn, &excuse)) {
        *gap = 0;
        return true;
    }
    excuse.clearance = smaller(search->clearance, *gap / EXCUSED_SHARE);
    return *gap > 0 && run_excuses(search, search->drawn, &excuse);
}

static double span_end(const struct clearing_search *search) {
    return search->span + 1 < search->span_count ? search->passed_at[search->span + 1]
                                                 : keel_route_length(search->route);
}

/* In narrow water, a place speaks only for as much of the route as cannot be much nearer land. */
static void judge_place(struct clearing_search *search, double from, double length, int halvings,
                        keel_stretch *faulty) {
    double gap = 0;
    if (!is_excused(search, from + length / 2, &gap)) {
        *faulty = (keel_stretch){smaller(faulty->from, from), from + length};
        search->aground += length;
    } else if (halvings > 0 && gap > 0 && length > larger(gap / 2, search->clearance / 4)) {
        judge_place(search, from, length / 2, halvings - 1, faulty);
        judge_place(search, from + length / 2, length / 2, halvings - 1, faulty);
    }
}

/* Keeps what of it is not excused, if that is the present span's worst. One near the middle counts
 * for more, so that a span with many is halved. */
static void judge_stretch(struct clearing_search *search, keel_stretch stretch) {
    const double step = (stretch.to - stretch.from) / PLACES_PER_STRETCH;
    keel_stretch faulty = {HUGE_VAL, 0};
    for (int i = 0; i < PLACES_PER_STRETCH; i++) {
        judge_place(search, stretch.from + i * step, step, PLACE_HALVINGS, &faulty);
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
        places[i] = route_place(search->route,
                                stretch.from + (stretch.to - stretch.from) * i / ROUTE_CHORDS);
        const size_t segment =
            (size_t)(stroke_edge(search, range, places[i]).ends - search->drawn->points);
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

/* Judges the draft's route, and chooses a point, or 0, for each span. */
static void judge_route(struct clearing_search *search, const struct draft *draft, size_t *chosen) {
    const size_t count = draft->stroke.pick_count - 1;
    search->route = draft->shown.route;
    search->passed_at = draft->passed_at;
    search->span = 0;
    search->span_count = count;
    search->aground = 0;
    memset(search->worst, 0, count * sizeof *search->worst);
    keel_internal_find_aground(search->shore, search->route, search->clearance, share_among_spans,
                               search);
    for (size_t span = 0; span < count; span++) {
        chosen[span] = search->worst[span].is_aground ? point_beside(search, span) : 0;
    }
    for (size_t span = 0; span < count; span++) {
        if (search->worst[span].is_aground && !chosen[span]) {
            choose_in_neighbours(search, span, chosen);
        }
    }
}

/* Keeps the picks in the stroke's order. Returns how far the new one is from its chord. */
static double add_pick(struct draft *draft, size_t index) {
    const vec3s *points = draft->stroke.points;
    keel_pick *picks = draft->picks;
    const size_t count = draft->stroke.pick_count++;
    size_t at = count;
    for (; picks[at - 1].index > index; at--) {
        picks[at] = picks[at - 1];
    }
    const size_t first = picks[at - 1].index;
    const size_t last = picks[at + 1].index;
    picks[at] = (keel_pick){index, count - 1, first, last,
                            keel_nearest_on_chord(points[index], points[first], points[last],
                                                  draft->options.simplify.metric)};
    return picks[at].nearest.distance;
}

static keel_status route_new_picks(struct draft *draft) {
    const keel_status status = keel_internal_plan_rejoin(draft);
    return status == KEEL_OK ? keel_internal_plan_route(draft) : status;
}

static keel_status keep_earliest_picks(struct draft *draft, size_t count) {
    if (count == draft->stroke.pick_count) {
        return KEEL_OK;
    }
    for (size_t i = 0, at = 0; i < draft->stroke.pick_count; i++) {
        if (draft->picks[i].order < count - 1) {
            draft->picks[at++] = draft->picks[i];
        }
    }
    draft->stroke.pick_count = count;
    return route_new_picks(draft);
}

/* More waypoints can make a route worse for a while, or be of no use at all. So the best round is
 * remembered, and gone back to. */
static keel_status add_until_clear(struct draft *draft, struct clearing_search *search) {
    const struct picked_stroke *stroke = &draft->stroke;
    size_t best_count = stroke->pick_count;
    keel_status status = KEEL_OK;
    draft->aground = HUGE_VAL;
    for (int idle = 0; status == KEEL_OK;) {
        size_t chosen[MAX_CLEAR_WAYPOINTS] = {0};
        status = keel_internal_plan_passes(draft);
        if (status != KEEL_OK) {
            break;
        }
        judge_route(search, draft, chosen);
        if (search->aground < WORTHWHILE_SHARE * draft->aground) {
            draft->aground = search->aground;
            best_count = stroke->pick_count;
            idle = 0;
        }
        double farthest = -1;
        for (size_t span = 0; span < search->span_count && idle < MAX_IDLE_ROUNDS; span++) {
            if (chosen[span] && stroke->pick_count - stroke->ends.ring < MAX_CLEAR_WAYPOINTS) {
                farthest = larger(farthest, add_pick(draft, chosen[span]));
            }
        }
        if (farthest < 0) {
            return keep_earliest_picks(draft, best_count);
        }
        idle += draft->turned && farthest <= draft->shown.turn_radius / 4;
        status = route_new_picks(draft);
    }
    return status;
}

static bool make_room_to_clear(struct draft *draft) {
    const size_t room = MAX_CLEAR_WAYPOINTS + 1;
    vec3s *waypoints = keel_internal_resize(draft->waypoints, room * sizeof *waypoints);
    keel_pick *picks = keel_internal_resize(draft->picks, room * sizeof *picks);
    keel_cubic *joins = keel_internal_resize(draft->joins, room * sizeof *joins);
    draft->waypoints = waypoints ? waypoints : draft->waypoints;
    draft->stroke.picks = draft->picks = picks ? picks : draft->picks;
    draft->joins = joins ? joins : draft->joins;
    draft->shown.curves = draft->turned ? draft->turned : draft->joins;
    return waypoints && picks && joins;
}

static void add_length(void *sum, keel_stretch stretch) {
    *(double *)sum += stretch.to - stretch.from;
}

keel_status keel_internal_plan_clear(struct draft *draft) {
    const struct picked_stroke *stroke = &draft->stroke;
    const struct shore *shore = whole_shore(draft->land);
    const double clearance = draft->request->course.clearance;
    draft->aground = 0;
    keel_internal_find_aground(shore, draft->shown.route, clearance, add_length, &draft->aground);
    if (draft->aground == 0 || draft->options.mode != KEEL_MODE_STROKE ||
        draft->shown.join_count == 0 || stroke->pick_count > MAX_CLEAR_WAYPOINTS + 1) {
        return KEEL_OK;
    }
    if (draft->first_added_order == 0) {
        draft->first_added_order = stroke->pick_count - 1;
    }
    const vec3s line[] = {stroke->points[0], stroke->points[1], stroke->points[1]};
    const keel_island outline =
        stroke->count < 3 ? (keel_island){line, 3} : (keel_island){stroke->points, stroke->count};
    keel_land *drawn = NULL;
    keel_status status =
        make_room_to_clear(draft) ? keel_land_create(&outline, 1, &drawn) : KEEL_ERROR_NO_MEMORY;
    if (status == KEEL_OK) {
        const double length = ground_length(stroke->points, stroke->count);
        struct clearing_search search = {stroke, drawn->shores, .shore = shore,
                                         .clearance = clearance,
                                         .slack = clearance + EXCUSE_SLACK * length};
        status = add_until_clear(draft, &search);
    }
    keel_land_destroy(drawn);
    return status;
}

/* Puts more points along the stroke's long edges, for waypoints to be chosen from. */
static keel_status subdivide_stroke(struct draft *draft) {
    struct picked_stroke *stroke = &draft->stroke;
    const double length = ground_length(stroke->points, stroke->count);
    const double step = larger(draft->request->course.clearance / 4, length / MAX_ADDED_POINTS);
    const size_t room = stroke->count + MAX_ADDED_POINTS;
    vec3s *points = keel_internal_zeroed(room, sizeof *points);
    draft->origins = keel_internal_zeroed(room + stroke->count, sizeof *draft->origins);
    if (!points || !draft->origins) {
        keel_internal_free(points);
        return KEEL_ERROR_NO_MEMORY;
    }
    size_t *moved_to = draft->origins + room;
    size_t count = 0;
    for (size_t i = 0; i < stroke->count; i++) {
        const vec3s from = stroke->points[i];
        const vec3s to = stroke->points[i + (i + 1 < stroke->count)];
        const size_t parts = (size_t)larger(ground_distance(from, to) / (step + DBL_MIN), 1);
        moved_to[i] = count;
        for (size_t k = 0; k < parts; k++) {
            draft->origins[count] = draft->cleaned ? draft->kept[i] : i;
            points[count++] =
                xyz_rounded(xyz_mix(xyz_of(from), xyz_of(to), (double)k / (double)parts));
        }
    }
    for (keel_pick *pick = draft->picks; pick < draft->picks + stroke->pick_count; pick++) {
        pick->index = moved_to[pick->index];
        pick->chord_first = moved_to[pick->chord_first];
        pick->chord_last = moved_to[pick->chord_last];
    }
    keel_internal_free(draft->cleaned);
    stroke->points = draft->cleaned = points;
    stroke->count = count;
    return KEEL_OK;
}

/* A detour leaves the joins and comes back to them, so they are cleared first, with no radius. */
keel_status keel_internal_plan_clear_carefully(struct draft *draft) {
    const double radius = draft->options.turn_radius;
    keel_status status = KEEL_OK;
    if (draft->stroke.pick_count > 1) {
        draft->options.turn_radius = 0;
        status = subdivide_stroke(draft);
        status = status == KEEL_OK ? keel_internal_plan_route(draft) : status;
        status = status == KEEL_OK ? keel_internal_plan_clear(draft) : status;
        draft->options.turn_radius = radius;
    }
    if (status == KEEL_OK && (radius > 0 || !draft->shown.route)) {
        draft->turns_keep_clear = true;
        status = keel_internal_plan_route(draft);
        status = status == KEEL_OK ? keel_internal_plan_clear(draft) : status;
    }
    return status;
}
