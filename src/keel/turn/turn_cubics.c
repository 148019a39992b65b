/* Moving the control points of a cubic of length l by e changes its curvature by up to about
 * 17 e / l². So floats cannot hold a very short leg as a cubic of its own, and it shares one with
 * its neighbour; nor a very small radius, which is raised. */
#include "turn_cubics.h"

#include "tightness.h"

/* In steps from one float to the next. At the least radius a handle is some 1,000 steps long, so
 * rounding turns it by less than WIDEST_KINK. */
static const double LEAST_RADIUS = 4096;
static const double WIDENING = 160;

/* A cubic for an eighth of a circle has its curvature to 0.07%. */
static const double WIDEST_ARC = 0.7854;

keel_status keel_internal_check_radius(double radius) {
    if (!isfinite(radius)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (radius > KEEL_MAX_COORDINATE) {
        return KEEL_ERROR_TOO_LARGE;
    }
    return radius > 0 ? KEEL_OK : KEEL_ERROR_ARGUMENT;
}

struct turn_limit keel_internal_turn_limit(double radius, double reach) {
    /* The turns themselves reach a little farther. */
    const double step = float_step(1.01 * reach);
    radius = larger(radius, LEAST_RADIUS * step);
    /* The allowance covers the rounding of any but a small radius. */
    const double widening = larger(0, WIDENING * step - CURVATURE_ALLOWANCE / 4 * radius);
    /* A heading's own rounding moves the centre of its circle. */
    const double slack = 2 * step + FLT_EPSILON * radius;
    return (struct turn_limit){radius, radius + widening, float_step(reach + 2 * radius), slack};
}

/* Distances along the way at which one cubic ends and the next begins. */
struct cuts {
    double at[KEEL_MOST_TURN_CURVES + 1];
    size_t count;
};

static void cut_evenly(struct cuts *cuts, double to, double longest) {
    const double from = cuts->at[cuts->count];
    const size_t parts = (size_t)ceil((to - from) / longest);
    for (size_t i = 1; i <= parts; i++) {
        cuts->at[++cuts->count] = i < parts ? from + (to - from) * (double)i / (double)parts : to;
    }
}

static struct cuts cuts_of(const struct dubins *way, double shortest) {
    const double radius = way->radius;
    struct cuts cuts = {.count = 0};
    double reached = 0;
    for (int i = 0; i < LEGS; i++) {
        const struct leg leg = way->legs[i];
        const double start = reached;
        reached += leg.length;
        if (leg.length <= shortest) {
            continue;
        }
        const double end = way->length - reached <= shortest ? way->length : reached;
        const bool is_long_line = leg.side == 0 && leg.length > 3 * radius;
        /* A shared cubic bends all along, so a long line lends it only one radius. */
        if (is_long_line && start - cuts.at[cuts.count] > 1e-6 * radius) {
            cut_evenly(&cuts, start + radius, DBL_MAX);
        }
        if (is_long_line && end - reached > 1e-6 * radius) {
            cut_evenly(&cuts, reached - radius, DBL_MAX);
        }
        cut_evenly(&cuts, end,
                   leg.side == 0 ? leg.length + 2 * LEGS * shortest + radius : WIDEST_ARC * radius);
    }
    cut_evenly(&cuts, way->length, WIDEST_ARC * radius);
    return cuts;
}

/* An arc that turns by a has handles of 4/3 tan(a / 4) radii, or chord / (3 cos²(a / 4)). */
static keel_cubic cubic_between(struct ground_pose from, struct ground_pose to) {
    const double half_cosine = sqrt(larger(0, 1 + xz_dot(from.heading, to.heading)) / 2);
    const struct xz a = xz_of(xz_rounded(from.position));
    const struct xz b = xz_of(xz_rounded(to.position));
    const double handle = sqrt(xz_distance2(a, b)) / (1.5 * (1 + half_cosine));
    return (keel_cubic){{xz_rounded(a), xz_rounded(xz_step(a, from.heading, handle)),
                         xz_rounded(xz_step(b, to.heading, -handle)), xz_rounded(b)}};
}

bool keel_internal_turn_holds(const keel_cubic *curve, struct xz start, struct xz end,
                              double radius) {
    const struct xz first = keel_internal_ground_handle(curve, false);
    return !xz_is_zero(first) && in_line(first, start, WIDEST_KINK / 2) &&
           in_line(keel_internal_ground_handle(curve, true), end, WIDEST_KINK / 2) &&
           !keel_internal_is_too_tight(curve, radius);
}

static bool build(const struct dubins *way, const struct cuts *cuts, struct xz end, double radius,
                  struct turn_cubics *cubics) {
    bool sound = true;
    struct ground_pose from = way->start;
    for (size_t i = 0; i < cuts->count; i++) {
        struct ground_pose to = keel_internal_dubins_at(way, cuts->at[i + 1]);
        to.position = i + 1 < cuts->count ? to.position : end;
        cubics->curves[i] = cubic_between(from, to);
        sound =
            sound && keel_internal_turn_holds(&cubics->curves[i], from.heading, to.heading, radius);
        from = to;
    }
    cubics->count = cuts->count;
    return sound;
}

static bool build_line(const struct dubins *way, struct xz end, struct turn_cubics *cubics) {
    const struct xz line = xz_sub(end, way->start.position);
    if (way->length > way->radius || !in_line(line, way->start.heading, WIDEST_KINK / 2) ||
        !in_line(line, keel_internal_dubins_at(way, way->length).heading, WIDEST_KINK / 2)) {
        return false;
    }
    straight_cubics(way->start.position, end, cubics);
    return true;
}

bool keel_internal_turn_cubics(const struct dubins *way, struct xz end,
                               const struct turn_limit *limit, struct turn_cubics *cubics) {
    const double spare = (1 + CURVATURE_ALLOWANCE) / limit->radius - 1 / way->radius;
    const double safe = smaller(sqrt(17 * limit->step / spare), way->radius / 3);
    /* Rounding is seldom at its worst, so a shorter leg may stand alone if sharing fails. */
    const double shortest[] = {safe, safe / 4, safe / 32, safe};
    for (size_t i = 0; i < sizeof shortest / sizeof shortest[0]; i++) {
        const struct cuts cuts = cuts_of(way, shortest[i]);
        if (build(way, &cuts, end, limit->radius, cubics)) {
            return true;
        }
    }
    return build_line(way, end, cubics);
}
