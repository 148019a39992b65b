/* The nearest place on the whole route will not do: where the route crosses itself, that may be on
 * another lap. So each waypoint has a few candidates, the places ahead at which the route comes
 * nearest, and the cheapest rising sequence of them wins (Viterbi's algorithm). A candidate costs
 * its gap, plus a share of how much the leg to it differs in length from the unlimited one. */
#include "plan_passes.h"

#include "../core/internal.h"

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
    keel_pose pose = {0};
    keel_route_at(leg->route, distance, &pose);
    return sqrt(xz_distance2(xz_of(pose.position), leg->waypoint));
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

keel_status keel_internal_find_passes(const keel_plan *plan, double *passed_at, double *missed_by) {
    /* The route's two ends stay where they were. A ring ends on its first waypoint. */
    const size_t last = plan->join_count;
    const double length = keel_route_length(plan->route);
    struct candidates *found = keel_internal_zeroed(last, sizeof *found);
    if (!found) {
        return KEEL_ERROR_NO_MEMORY;
    }
    found[0].count = 1;
    for (size_t i = 1; i < last; i++) {
        const struct waypoint_leg leg = {plan->route, xz_of(plan->joins[i].control[0]),
                                         passed_at[i] - passed_at[i - 1], &found[i - 1]};
        found[i] = find_candidates(&leg, plan->turn_radius);
    }
    const struct waypoint_leg home = {plan->route, xz_of(plan->joins[last - 1].control[3]),
                                      keel_route_length(plan->unlimited) - passed_at[last - 1],
                                      &found[last - 1]};
    int chosen = cheapest_way_to(&home, length).previous;
    for (size_t i = last - 1; i > 0; i--) {
        const struct pass *pass = &found[i].passes[chosen];
        passed_at[i] = pass->distance;
        missed_by[i] = pass->gap > 1e-5 * length ? pass->gap : 0; /* the route's own error */
        chosen = pass->previous;
    }
    if (last < plan->waypoint_count) {
        passed_at[last] = length;
    }
    keel_internal_free(found);
    return KEEL_OK;
}
