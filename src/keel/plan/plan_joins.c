/* A plan's waypoints: how each mode joins them, and where the route passes them. */
#include <keel/chain.h>
#include <keel/jitter.h>
#include <keel/ring.h>

#include "draft.h"

/* Leaves room for a ring's first waypoint to come again, and for the join to it. */
static bool make_room(struct draft *draft, size_t waypoint_count) {
    draft->waypoints = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->waypoints);
    draft->picks = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->picks);
    draft->joins = keel_internal_zeroed(waypoint_count + 1, sizeof *draft->joins);
    return draft->waypoints && draft->picks && draft->joins;
}

static void add_waypoint(struct draft *draft, const vec3s *points, size_t index) {
    draft->picks[draft->shown.waypoint_count].index = index;
    draft->waypoints[draft->shown.waypoint_count++] = points[index];
}

static keel_status close_stroke(struct draft *draft) {
    size_t *count = &draft->shown.kept_count;
    const keel_status status = keel_lap_count(draft->cleaned, *count, count);
    if (*count > 1 && !same_point(draft->cleaned[0], draft->cleaned[*count - 1])) {
        *count = keel_internal_ring_count(draft->cleaned, *count);
    }
    draft->stroke.count = *count;
    if (*count > 0 && !same_point(draft->cleaned[0], draft->cleaned[*count - 1])) {
        draft->kept[*count] = draft->kept[0];
        draft->cleaned[draft->stroke.count++] = draft->cleaned[0];
    }
    return status;
}

static keel_status clean_stroke(struct draft *draft, const vec3s *points, size_t count) {
    const keel_plan_options *options = &draft->options;
    const bool as_drawn = options->jitter == 0 && !options->closed;
    draft->stroke = (struct picked_stroke){points, count, NULL, 0, ends_of(draft)};
    if (as_drawn && !draft->wants_evidence) {
        return KEEL_OK;
    }
    draft->kept = keel_internal_zeroed(count + 1, sizeof *draft->kept);
    draft->cleaned = as_drawn ? NULL : keel_internal_zeroed(count + 1, sizeof *draft->cleaned);
    if (!draft->kept || (!as_drawn && !draft->cleaned)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    const keel_status status =
        keel_drop_jitter(points, count, options->jitter, draft->stroke.ends.headed, draft->kept,
                         &draft->shown.kept_count);
    if (status != KEEL_OK || as_drawn) {
        return status;
    }
    draft->stroke.points = draft->cleaned;
    draft->stroke.count = draft->shown.kept_count;
    for (size_t i = 0; i < draft->stroke.count; i++) {
        draft->cleaned[i] = points[draft->kept[i]];
    }
    return options->closed ? close_stroke(draft) : KEEL_OK;
}

static keel_status simplify_stroke(struct draft *draft) {
    struct picked_stroke *stroke = &draft->stroke;
    keel_simplify_options options = draft->options.simplify;
    const size_t most =
        options.max_waypoints < stroke->count ? options.max_waypoints : stroke->count;
    if (!make_room(draft, most)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    if (draft->options.closed && most >= 2) {
        options.max_waypoints = most + 1;
    }
    stroke->picks = draft->picks;
    return keel_simplify(stroke->points, stroke->count, options, NULL, draft->picks,
                         &stroke->pick_count);
}

/* A patrol to one point has no stroke to follow: a fit would go out and back on one line. */
static bool is_fitted(const struct draft *draft) {
    const struct ends ends = draft->stroke.ends;
    return draft->options.tangents == KEEL_TANGENTS_FIT && draft->shown.join_count > 0 &&
           !(ends.ring && ends.headed && draft->shown.kept_count == 2);
}

keel_status keel_internal_plan_rejoin(struct draft *draft) {
    const struct picked_stroke *stroke = &draft->stroke;
    for (size_t i = 0; i < stroke->pick_count; i++) {
        draft->waypoints[i] = stroke->points[stroke->picks[i].index];
    }
    draft->shown.waypoint_count =
        stroke->pick_count - (draft->options.closed && stroke->pick_count > 1);
    draft->shown.join_count = draft->shown.waypoint_count > 1 ? stroke->pick_count - 1 : 0;
    return is_fitted(draft)
               ? keel_internal_fit(&draft->stroke, KEEL_AUTO_SIZE, draft->joins,
                                   draft->wants_evidence ? &draft->shown.deviation : NULL)
               : keel_internal_chain_picks(&draft->stroke, draft->options.tangent_size,
                                           draft->joins);
}

static keel_status plan_stroke(struct draft *draft, const vec3s *points, size_t count) {
    keel_status status = clean_stroke(draft, points, count);
    if (status == KEEL_OK) {
        status = simplify_stroke(draft);
    }
    return status == KEEL_OK ? keel_internal_plan_rejoin(draft) : status;
}

static keel_status plan_waypoints(struct draft *draft, const vec3s *points, size_t count) {
    keel_plan *shown = &draft->shown;
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || !same_point(points[i], points[i - 1])) {
            add_waypoint(draft, points, i);
        }
    }
    if (shown->waypoint_count < 2) {
        return KEEL_OK;
    }
    if (draft->options.closed) {
        shown->waypoint_count = keel_internal_ring_count(draft->waypoints, shown->waypoint_count);
        draft->waypoints[shown->waypoint_count] = points[0];
    }
    shown->join_count = shown->waypoint_count - !draft->options.closed;
    return keel_internal_chain(draft->waypoints, shown->join_count + 1, draft->options.tangent_size,
                               ends_of(draft), draft->joins);
}

static keel_status plan_curves(struct draft *draft, const vec3s *points, size_t count) {
    keel_plan *shown = &draft->shown;
    for (size_t i = 0; i < count; i += 3) {
        add_waypoint(draft, points, i);
        if (i > 0) {
            draft->joins[shown->join_count++] =
                (keel_cubic){{points[i - 3], points[i - 2], points[i - 1], points[i]}};
        }
    }
    if (!draft->options.closed || shown->join_count == 0) {
        return KEEL_OK;
    }
    const keel_status status =
        keel_internal_close_curves(draft->joins, &shown->join_count, ends_of(draft));
    shown->waypoint_count = shown->join_count;
    return status;
}

keel_status keel_internal_plan_joins(struct draft *draft, const vec3s *points, size_t count) {
    const keel_mode mode = draft->options.mode;
    if (mode == KEEL_MODE_STROKE) {
        return plan_stroke(draft, points, count);
    }
    if (!make_room(draft, mode == KEEL_MODE_CURVES ? count / 3 + 1 : count)) {
        return KEEL_ERROR_NO_MEMORY;
    }
    if (mode == KEEL_MODE_BEZIER) {
        for (size_t i = 0; i < count; i++) {
            add_waypoint(draft, points, i);
        }
        return KEEL_OK;
    }
    return mode == KEEL_MODE_CURVES ? plan_curves(draft, points, count)
                                    : plan_waypoints(draft, points, count);
}

/* To find where a route that a turning radius has changed passes a waypoint, the nearest place on
 * the whole route will not do: where the route crosses itself, that may be on another lap. So each
 * waypoint has a few candidates, the places ahead at which the route comes nearest, and the
 * cheapest rising sequence of them wins (Viterbi's algorithm). A candidate costs its gap, plus a
 * share of how much the leg to it differs in length from the unlimited one. */

/* A lap is 2 pi radii at least, so skipping one costs more than any gap that it could save. */
static const double LEG_COST = 0.25;

/* In radii: the most that turns add to one leg, and how far behind a candidate can still win. */
static const double MAX_ADDED_RADII = 24;
static const double HOPELESS = 8;

enum { CANDIDATES = 4, SCAN_STEPS = 96, PASS_REFINEMENTS = 32 };

struct pass {
    double distance, gap, cost;
    int previous;
};

/* Cheapest first. */
struct candidates {
    struct pass passes[CANDIDATES];
    int count;
};

struct waypoint_leg {
    const keel_route *route;
    struct xz waypoint;
    double length; /* on the unlimited route */
    const struct candidates *from;
};

static double gap_at(const struct waypoint_leg *leg, double distance) {
    return sqrt(xz_distance2(route_place(leg->route, distance), leg->waypoint));
}

/* Golden-section search. `far` is the end of the bracket that lies farther from `best`. */
static double nearest_between(const struct waypoint_leg *leg, double near, double far) {
    const double golden = 0.3819660112501051;
    double best = near + golden * (far - near);
    double least = gap_at(leg, best);
    for (int i = 0; i < PASS_REFINEMENTS; i++) {
        const double tried = best + golden * (far - best);
        const double gap = gap_at(leg, tried);
        if (gap < least) {
            near = best;
            best = tried;
            least = gap;
        } else {
            far = near;
            near = tried;
        }
    }
    return best;
}

static struct pass cheapest_way_to(const struct waypoint_leg *leg, double distance) {
    struct pass best = {.cost = HUGE_VAL};
    for (int i = 0; i < leg->from->count; i++) {
        const struct pass *from = &leg->from->passes[i];
        const double at = larger(distance, from->distance);
        const double gap = gap_at(leg, at);
        const double cost = from->cost + gap + LEG_COST * fabs(at - from->distance - leg->length);
        if (cost < best.cost) {
            best = (struct pass){at, gap, cost, i};
        }
    }
    return best;
}

static void offer(struct candidates *candidates, struct pass pass) {
    int at = candidates->count;
    candidates->count += candidates->count < CANDIDATES;
    for (; at > 0 && pass.cost < candidates->passes[at - 1].cost; at--) {
        if (at < CANDIDATES) {
            candidates->passes[at] = candidates->passes[at - 1];
        }
    }
    if (at < CANDIDATES) {
        candidates->passes[at] = pass;
    }
}

static struct candidates find_candidates(const struct waypoint_leg *leg, double radius) {
    double low = HUGE_VAL;
    double high = 0;
    for (int i = 0; i < leg->from->count; i++) {
        low = smaller(low, leg->from->passes[i].distance);
        high = larger(high, leg->from->passes[i].distance);
    }
    high = smaller(high + leg->length + MAX_ADDED_RADII * radius, keel_route_length(leg->route));
    const double step = (high - low) / SCAN_STEPS;
    struct candidates found = {0};
    double before = HUGE_VAL;
    double gap = gap_at(leg, low);
    for (int i = 0; i <= SCAN_STEPS; i++) {
        const double at = low + i * step;
        const double after = i < SCAN_STEPS ? gap_at(leg, at + step) : HUGE_VAL;
        if (gap < before && gap <= after) {
            offer(&found, cheapest_way_to(leg, nearest_between(leg, larger(at - step, low),
                                                               smaller(at + step, high))));
        }
        before = gap;
        gap = after;
    }
    while (found.count > 1 &&
           found.passes[found.count - 1].cost > found.passes[0].cost + HOPELESS * radius) {
        found.count--;
    }
    return found;
}

static keel_status find_passes(const struct draft *draft, double *passed_at, double *missed_by) {
    /* The route's two ends stay where they were. A ring ends on its first waypoint. */
    const keel_route *route = draft->shown.route;
    const size_t last = draft->shown.join_count;
    const double length = keel_route_length(route);
    const double radius = draft->shown.turn_radius > 0 ? draft->shown.turn_radius : EASY_RADIUS;
    struct candidates *found = keel_internal_zeroed(last, sizeof *found);
    if (!found) {
        return KEEL_ERROR_NO_MEMORY;
    }
    found[0].count = 1;
    int chosen = 0;
    for (size_t i = 1; i <= last; i++) {
        const keel_cubic *join = &draft->joins[i - 1];
        const struct waypoint_leg leg = {route, xz_of(join->control[3]), likely_length(join),
                                         &found[i - 1]};
        if (i < last) {
            found[i] = find_candidates(&leg, radius);
        } else {
            chosen = cheapest_way_to(&leg, length).previous;
        }
    }
    for (size_t i = last - 1; i > 0; i--) {
        const struct pass *pass = &found[i].passes[chosen];
        passed_at[i] = pass->distance;
        missed_by[i] = pass->gap > 1e-5 * length ? pass->gap : 0; /* the route's own error */
        chosen = pass->previous;
    }
    keel_internal_free(found);
    return KEEL_OK;
}

keel_status keel_internal_plan_passes(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    const size_t count = shown->waypoint_count;
    if (draft->passed_at) {
        return KEEL_OK;
    }
    shown->passed_at = draft->passed_at = keel_internal_zeroed(2 * count + 1, sizeof(double));
    if (!draft->passed_at) {
        return KEEL_ERROR_NO_MEMORY;
    }
    shown->missed_by = draft->passed_at + count;
    for (size_t i = 1; i < count; i++) {
        draft->passed_at[i] =
            shown->join_count > 0 && !draft->turned
                ? keel_route_curve_start(shown->route, i)
                : keel_route_length(shown->route) * ((double)i / (double)(count - 1));
    }
    return draft->turned && shown->join_count > 1
               ? find_passes(draft, draft->passed_at, draft->passed_at + count)
               : KEEL_OK;
}

keel_status keel_internal_plan_evidence(struct draft *draft) {
    keel_plan *shown = &draft->shown;
    const struct picked_stroke *stroke = &draft->stroke;
    shown->kept = draft->kept;
    shown->waypoints = draft->waypoints;
    shown->picks = draft->picks;
    shown->joins = draft->joins;
    const size_t *origins = draft->origins ? draft->origins : draft->kept;
    for (size_t i = 0; draft->cleaned && i < stroke->pick_count; i++) {
        keel_pick *pick = &draft->picks[i];
        pick->index = origins[pick->index];
        pick->chord_first = origins[pick->chord_first];
        pick->chord_last = origins[pick->chord_last];
    }
    keel_status status = KEEL_OK;
    if (draft->turned && !shown->unlimited && shown->join_count > 0) {
        status = route_along(draft->joins, shown->join_count,
                             shown->curve_count > MANY_TURNED_CURVES, &shown->unlimited);
    }
    /* A fit has measured its own deviation. */
    if (status != KEEL_OK || stroke->pick_count < 2 || (is_fitted(draft) && !draft->turned)) {
        return status;
    }
    /* A ring of one waypoint sails no curve, but its one join marks the spot. */
    return keel_measure_deviation(stroke->points, stroke->count, shown->curves,
                                  shown->curve_count > 0 ? shown->curve_count : 1,
                                  &shown->deviation);
}
