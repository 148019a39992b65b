/* What floats cannot hold is a tiny leg beside an arc. At a slightly different radius, with another
 * heading at a free end, or after a short lead, that leg has another length. */
#include "turn_near.h"

#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct attempt {
    struct ground_pose from, to;
    const struct turn_limit *limit;
    double longest;
    struct turn_cubics *cubics;
};

static bool try_way(const struct attempt *attempt, double radius) {
    const struct dubins way =
        keel_internal_dubins(attempt->from, attempt->to, radius, attempt->limit->slack);
    return way.length < attempt->longest &&
           keel_internal_turn_cubics(&way, attempt->to.position, attempt->limit, attempt->cubics);
}

static bool try_widths(const struct attempt *attempt) {
    static const double WIDTHS[] = {1, 0.998, 1.002, 1.005, 1.01, 1.02, 1.05, 1.1, 1.2, 1.35, 1.5};
    for (size_t i = 0; i < COUNT_OF(WIDTHS); i++) {
        if (try_way(attempt, WIDTHS[i] * attempt->limit->radius)) {
            return true;
        }
    }
    return false;
}

static bool try_arrivals(struct attempt attempt, struct xz arrival) {
    static const double SWINGS[] = {0.3, -0.3, 0.6, -0.6, 1.2, -1.2};
    for (size_t i = 0; i < COUNT_OF(SWINGS); i++) {
        attempt.to.heading = xz_turned(arrival, cos(SWINGS[i]), sin(SWINGS[i]));
        if (try_widths(&attempt)) {
            return true;
        }
    }
    return false;
}

static bool try_leads(struct attempt attempt, struct ground_pose start) {
    static const struct leg LEADS[] = {{0, 0.5}, {1, 0.5},  {-1, 0.5},
                                       {0, 2},   {1, 0.75}, {-1, 0.75}};
    const double radius = attempt.limit->arc_radius;
    for (size_t i = 0; i < COUNT_OF(LEADS); i++) {
        const double length = LEADS[i].length * radius;
        const struct dubins lead = {start, {{LEADS[i].side, length}}, radius, length};
        attempt.from = keel_internal_dubins_at(&lead, length);
        attempt.from.position = xz_of(xz_rounded(attempt.from.position));
        struct turn_cubics first;
        if (keel_internal_turn_cubics(&lead, attempt.from.position, attempt.limit, &first) &&
            first.count == 1 && try_widths(&attempt)) {
            keel_cubic *curves = attempt.cubics->curves;
            memmove(curves + 1, curves, attempt.cubics->count++ * sizeof *curves);
            curves[0] = first.curves[0];
            return true;
        }
    }
    return false;
}

/* A short way to a free end, made into one wide arc, which turns twice as far as its chord. */
static struct dubins gentlest(struct dubins way, struct xz end) {
    const struct xz chord = xz_sub(end, way.start.position);
    const double angle = xz_angle(way.start.heading, chord);
    if (way.length > 2 * way.radius || angle == 0) {
        return way;
    }
    const double radius = xz_length(chord) / (2 * sin(fabs(angle)));
    const double length = 2 * fabs(angle) * radius;
    return (struct dubins){way.start, {{copysign(1, angle), length}}, radius, length};
}

void keel_internal_turn_near(struct ground_pose from, struct ground_pose to,
                             const struct turn_limit *limit, struct turn_cubics *cubics) {
    const struct dubins shortest = keel_internal_dubins(from, to, limit->radius, limit->slack);
    const bool end_is_free = xz_is_zero(to.heading);
    struct attempt attempt = {from, to, limit, shortest.length + HALF_TURN * limit->radius, cubics};
    if (try_widths(&attempt) ||
        (end_is_free &&
         try_arrivals(attempt, keel_internal_dubins_at(&shortest, shortest.length).heading)) ||
        try_leads(attempt, shortest.start)) {
        return;
    }
    /* A way that is already most of a circle may take another. A short one must not. */
    attempt.longest = HUGE_VAL;
    if (shortest.length < HALF_TURN * limit->radius || !try_leads(attempt, shortest.start)) {
        const struct dubins last = end_is_free ? gentlest(shortest, to.position) : shortest;
        if (!keel_internal_turn_cubics(&last, to.position, limit, cubics) && end_is_free &&
            last.length < limit->radius / 4) {
            straight_cubics(from.position, to.position, cubics);
        }
    }
}
