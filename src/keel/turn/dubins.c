/* A pose has a turning circle on each side. A way leaves on one of the start's circles and arrives
 * on one of the end's, crossing over by a tangent line or by a third circle that touches both.
 * Every such way is measured, and the shortest is kept. */
#include "dubins.h"

#include "track.h"

#include <string.h>

struct contest {
    struct ground_pose from, to;
    double radius, slack;
    struct dubins best;
    struct dubins_ways *all; /* if not NULL, every way goes here, and none is the best */
};

static struct xz centre_of(struct ground_pose pose, double side, double radius) {
    return xz_step(pose.position, xz_left(pose.heading), side * radius);
}

/* An angle that rounding has left just below 0 is no turn, not a whole one. */
static struct leg arc(const struct contest *contest, double side, struct xz from, struct xz to) {
    const double length = side * xz_angle(from, to) * contest->radius;
    const double noise = smaller(contest->slack, 1e-6 * contest->radius);
    return (struct leg){side,
                        length < -noise ? length + FULL_TURN * contest->radius : larger(length, 0)};
}

static void enter(struct contest *contest, struct leg first, struct leg middle, struct leg last) {
    const double length = first.length + middle.length + last.length;
    struct dubins *place = &contest->best;
    if (contest->all) {
        place = &contest->all->ways[contest->all->count++];
        for (; place > contest->all->ways && length < place[-1].length; place--) {
            *place = place[-1];
        }
    }
    /* Coming about, two ways are equally long. Rounding must not choose, so the first stays. */
    if (length < contest->best.length * (1 - 1e-13)) {
        *place = (struct dubins){contest->from, {first, middle, last}, contest->radius, length};
    }
}

/* A line that is `offset` farther left of the first centre than of the second has
 * between = length * heading - offset * left(heading), so length² = |between|² - offset². */
static bool tangent_line(const struct contest *contest, struct xz between, double offset,
                         struct xz *heading, double *length) {
    const double length2 = xz_dot(between, between) - offset * offset;
    if (length2 < -2 * fabs(offset) * contest->slack) {
        return false;
    }
    *length = sqrt(larger(length2, 0));
    *heading = xz_turned(between, *length, offset);
    return true;
}

static void try_line(struct contest *contest, double first, double last) {
    const struct xz between = xz_sub(centre_of(contest->to, last, contest->radius),
                                     centre_of(contest->from, first, contest->radius));
    struct xz heading = contest->to.heading;
    double length = 0;
    const bool one_circle = xz_dot(between, between) <= contest->slack * contest->slack;
    if (((first == last && one_circle) ||
         tangent_line(contest, between, (first - last) * contest->radius, &heading, &length)) &&
        length < contest->best.length) {
        const struct leg out = arc(contest, first, contest->from.heading, heading);
        if (out.length + length < contest->best.length) {
            enter(contest, out, (struct leg){0, length},
                  arc(contest, last, heading, contest->to.heading));
        }
    }
}

/* The heading on a circle to that side, where it faces `outward` from its centre. */
static struct xz heading_on(double side, struct xz outward) {
    return xz_scale(xz_left(outward), side);
}

/* The middle circle's centre is two radii from both others. Of the two such places, only the one
 * that makes its arc more than half a turn can be shortest. */
static void try_three_arcs(struct contest *contest, double side) {
    const double radius = contest->radius;
    const struct xz between =
        xz_sub(centre_of(contest->to, side, radius), centre_of(contest->from, side, radius));
    const double apart2 = xz_dot(between, between);
    if (contest->best.length <= HALF_TURN * radius || apart2 >= 16 * radius * radius ||
        apart2 <= contest->slack * contest->slack) {
        return;
    }
    const struct xz middle =
        xz_turned(between, 0.5, side * sqrt(larger(4 * radius * radius / apart2 - 0.25, 0)));
    const struct xz in = heading_on(side, middle);
    const struct xz out = heading_on(side, xz_sub(middle, between));
    enter(contest, arc(contest, side, contest->from.heading, in), arc(contest, -side, in, out),
          arc(contest, side, out, contest->to.heading));
}

/* With the last heading free, the way is an arc and a line; or, to a point inside a turning circle,
 * an arc away from it and then one round to it. */
static void try_to_point(struct contest *contest, double side) {
    const double radius = contest->radius;
    const struct xz between = xz_sub(contest->to.position, centre_of(contest->from, side, radius));
    const struct xz start = contest->from.heading;
    struct xz heading;
    double length = 0;
    if (tangent_line(contest, between, side * radius, &heading, &length)) {
        enter(contest, arc(contest, side, start, heading), (struct leg){0, length},
              (struct leg){0});
        return;
    }
    /* The second centre is two radii from the first, and one from the point. */
    const struct xz far = xz_sub(contest->to.position, centre_of(contest->from, -side, radius));
    const double far2 = xz_dot(far, far);
    const double along = 0.5 + 1.5 * radius * radius / far2;
    const double aside = sqrt(larger(4 * radius * radius / far2 - along * along, 0));
    const struct xz second = xz_turned(far, along, -side * aside);
    const struct xz in = heading_on(-side, second);
    enter(contest, arc(contest, -side, start, in),
          arc(contest, side, in, heading_on(side, xz_sub(far, second))), (struct leg){0});
}

static void hold_contest(struct contest *contest) {
    if (xz_is_zero(contest->to.heading)) {
        try_to_point(contest, 1);
        try_to_point(contest, -1);
    } else {
        try_line(contest, 1, 1);
        try_line(contest, -1, -1);
        try_line(contest, 1, -1);
        try_line(contest, -1, 1);
        try_three_arcs(contest, 1);
        try_three_arcs(contest, -1);
    }
}

static struct ground_pose about_face(struct ground_pose pose) {
    return (struct ground_pose){pose.position, xz_scale(pose.heading, -1)};
}

static struct dubins reversed(const struct dubins *way, struct xz start) {
    struct dubins back = *way;
    back.start = about_face(keel_internal_dubins_at(way, way->length));
    back.start.position = start;
    for (int i = 0; i < LEGS; i++) {
        const struct leg leg = way->legs[LEGS - 1 - i];
        back.legs[i] = (struct leg){-leg.side, leg.length};
    }
    return back;
}

struct dubins keel_internal_dubins(struct ground_pose from, struct ground_pose to, double radius,
                                   double slack) {
    if (xz_is_zero(from.heading) && xz_is_zero(to.heading)) {
        const struct xz line = xz_sub(to.position, from.position);
        from.heading = xz_unit(line);
        return (struct dubins){from, {[1] = {0, xz_length(line)}}, radius, xz_length(line)};
    }
    if (xz_is_zero(from.heading)) {
        const struct dubins back = keel_internal_dubins(about_face(to), from, radius, slack);
        return reversed(&back, from.position);
    }
    struct contest contest = {from, to, radius, slack, {.length = HUGE_VAL}};
    hold_contest(&contest);
    return contest.best;
}

void keel_internal_dubins_ways(struct ground_pose from, struct ground_pose to, double radius,
                               double slack, struct dubins_ways *all) {
    all->count = 0;
    hold_contest(&(struct contest){from, to, radius, slack, {.length = HUGE_VAL}, all});
}

/* An arc's chord points halfway through its turn. */
struct stride {
    double chord, cosine, sine; /* of half the turn */
};

static struct stride stride_of(double side, double length, double radius) {
    if (side == 0 || length == 0) {
        return (struct stride){length, 1, 0};
    }
    const struct xz half = unit_at(length / (2 * radius));
    return (struct stride){2 * radius * half.z, half.x, side * half.z};
}

static struct ground_pose after(struct ground_pose pose, struct stride stride) {
    const struct xz midway = xz_turned(pose.heading, stride.cosine, stride.sine);
    return (struct ground_pose){xz_step(pose.position, midway, stride.chord),
                                xz_turned(midway, stride.cosine, stride.sine)};
}

struct ground_pose keel_internal_dubins_at(const struct dubins *way, double distance) {
    struct ground_pose pose = way->start;
    for (int i = 0; i < LEGS && distance > 0; i++) {
        const struct leg leg = way->legs[i];
        pose = after(pose, stride_of(leg.side, smaller(distance, leg.length), way->radius));
        distance -= leg.length;
    }
    return pose;
}

void keel_internal_dubins_points(const struct dubins *way, size_t steps, struct xz *points) {
    const double step = way->length / (double)steps;
    struct ground_pose pose = way->start;
    size_t made = 0;
    double due = 0; /* from the pose to the next point */
    for (int i = 0; i < LEGS; i++) {
        const struct leg leg = way->legs[i];
        const struct stride whole = stride_of(leg.side, step, way->radius);
        double left = leg.length;
        while (made < steps && due <= left) {
            pose = after(pose, due == step ? whole : stride_of(leg.side, due, way->radius));
            points[made++] = pose.position;
            left -= due;
            due = step;
        }
        pose = after(pose, stride_of(leg.side, left, way->radius));
        due -= left;
    }
    while (made <= steps) {
        points[made++] = pose.position;
    }
}

/* Moving the control points of a cubic of length l by e changes its curvature by up to about
 * 17 e / l². So floats cannot hold a very short leg as a cubic of its own, and it shares one with
 * its neighbour; nor a very small radius, which is raised. */

/* In steps from one float to the next. At the least radius a handle is some 1,000 steps long, so
 * rounding turns it by less than WIDEST_KINK. */
static const double LEAST_RADIUS = 4096;
static const double WIDENING = 160;

/* A cubic for an eighth of a circle has its curvature to 0.07%. */
static const double WIDEST_ARC = 0.7854;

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

static bool keeps_headings(const keel_cubic *curve, struct xz start, struct xz end) {
    const struct xz first = keel_internal_ground_handle(curve, false);
    return !xz_is_zero(first) && in_line(first, start, WIDEST_KINK / 2) &&
           in_line(keel_internal_ground_handle(curve, true), end, WIDEST_KINK / 2);
}

bool keel_internal_turn_holds(const keel_cubic *curve, struct xz start, struct xz end,
                              double radius) {
    return keeps_headings(curve, start, end) && !keel_internal_is_too_tight(curve, radius);
}

/* A cubic that lies along one leg needs no scan, if it is too long for rounding to matter. */
static bool is_surely_wide(const struct dubins *way, double from, double to,
                           const struct turn_limit *limit) {
    const double joints[] = {way->legs[0].length, way->legs[0].length + way->legs[1].length};
    const double spare = (1 + CURVATURE_ALLOWANCE) / limit->radius - 1.001 / way->radius;
    const double moved = limit->step + (to == way->length ? limit->slack : 0);
    return (to <= joints[0] || from >= joints[1] || (from >= joints[0] && to <= joints[1])) &&
           17 * moved < spare * (to - from) * (to - from);
}

static bool build(const struct dubins *way, const struct cuts *cuts, struct xz end,
                  const struct turn_limit *limit, struct turn_cubics *cubics) {
    bool sound = true;
    struct ground_pose from = way->start;
    for (size_t i = 0; i < cuts->count; i++) {
        struct ground_pose to = keel_internal_dubins_at(way, cuts->at[i + 1]);
        to.position = i + 1 < cuts->count ? to.position : end;
        cubics->curves[i] = cubic_between(from, to);
        sound = sound && keeps_headings(&cubics->curves[i], from.heading, to.heading) &&
                (is_surely_wide(way, cuts->at[i], cuts->at[i + 1], limit) ||
                 !keel_internal_is_too_tight(&cubics->curves[i], limit->radius));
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
        if (build(way, &cuts, end, limit, cubics)) {
            return true;
        }
    }
    return build_line(way, end, cubics);
}

/* What floats cannot hold is a tiny leg beside an arc. At a slightly different radius, with another
 * heading at a free end, or after a short lead, that leg has another length. */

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
        attempt.to.heading = xz_rotated(arrival, SWINGS[i]);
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
    const double radius = xz_length(chord) / (2 * sine(fabs(angle)));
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

/* Rounding by a step e changes the curvature of an arc of length l by up to 17 e / l² (see
 * above), which is over the allowance a / r below l = sqrt(17 e r / a). A goal that far
 * along the circle is l / 2r radians off the heading. The angle stays the same as the unit closes
 * in a straight line, so a line that is allowed once is allowed again. */
static double widest_line_angle(const struct turn_limit *limit) {
    const double at_most = 0.1;
    return smaller(sqrt(17 * limit->step / (CURVATURE_ALLOWANCE * limit->radius)) / 2, at_most);
}

/* The circle that touches the heading and passes through the goal has radius chord² / (2 aside). */
static bool try_edge_arc(struct ground_pose from, struct xz goal, struct turn_limit limit,
                         struct dubins *way, struct turn_cubics *cubics) {
    const struct xz chord = xz_sub(goal, from.position);
    const double aside = xz_cross(from.heading, chord);
    limit.radius *= 1 - CURVATURE_ALLOWANCE;
    if (aside == 0 || xz_dot(chord, chord) / (2 * fabs(aside)) < limit.radius) {
        return false;
    }
    const double radius = xz_dot(chord, chord) / (2 * fabs(aside));
    const double length = 2 * fabs(xz_angle(from.heading, chord)) * radius;
    *way = (struct dubins){from, {{copysign(1, aside), length}}, radius, length};
    return length < 1.1 * HALF_TURN * limit.radius &&
           keel_internal_turn_cubics(way, goal, &limit, cubics);
}

static bool try_edge_line(struct ground_pose from, struct xz goal, const struct turn_limit *limit,
                          struct dubins *way, struct turn_cubics *cubics) {
    const struct xz chord = xz_sub(goal, from.position);
    const double length = xz_length(chord);
    const double ahead = xz_dot(from.heading, chord);
    const double angle = widest_line_angle(limit);
    if (length == 0 || ahead < -limit->slack || length > 4 * angle * limit->radius ||
        fabs(xz_cross(from.heading, chord)) > angle * larger(ahead, 0) + limit->slack) {
        return false;
    }
    *way = (struct dubins){{from.position, xz_unit(chord)}, {{0, length}}, limit->radius, length};
    straight_cubics(from.position, goal, cubics);
    return true;
}

bool keel_internal_turn_at_edge(struct ground_pose from, struct xz goal,
                                const struct turn_limit *limit, double longest_line,
                                struct dubins *way, struct turn_cubics *cubics) {
    *way = keel_internal_dubins(from, (struct ground_pose){goal}, limit->arc_radius, limit->slack);
    if (way->length < HALF_TURN * limit->radius &&
        keel_internal_turn_cubics(way, goal, limit, cubics) && cubics->count > 0) {
        return false;
    }
    return try_edge_arc(from, goal, *limit, way, cubics) ||
           (xz_length(xz_sub(goal, from.position)) <= longest_line &&
            try_edge_line(from, goal, limit, way, cubics));
}

static struct ground_pose from_above(keel_pose pose) {
    return (struct ground_pose){xz_of(pose.position), xz_unit(xz_of(pose.heading))};
}

void keel_internal_climb(keel_pose from, keel_pose to, keel_cubic *curves, size_t count) {
    const double length = ground_chords(curves, count);
    double height[4];
    hermite(from.position.y, slope_of(from.heading) * length, to.position.y,
            slope_of(to.heading) * length, height);
    double covered = 0;
    for (size_t i = 0; i < count; i++) {
        vec3s *control = curves[i].control;
        for (int end = 0; end < 2; end++) {
            vec3s *knot = &control[end ? 3 : 0];
            vec3s *handle = &control[end ? 2 : 1];
            covered += end ? ground_chord(&curves[i]) : 0;
            const double u = length > 0 ? covered / length : end;
            const double reach = ground_distance(*knot, *handle);
            const double share = length > 0 ? (end ? -reach : reach) / length : 0;
            knot->y = u < 1 ? (float)power_at(height, u) : to.position.y;
            handle->y = (float)(knot->y + share * rate_at(height, u));
        }
    }
}

keel_status keel_turn_between(keel_pose from, keel_pose to, double radius,
                              keel_cubic curves[KEEL_MOST_TURN_CURVES], size_t *count) {
    const vec3s given[] = {from.position, to.position, from.heading, to.heading};
    const keel_status status = curves && count ? first_error(check_positive_size(radius),
                                                             keel_internal_check_points(given, 4))
                                               : KEEL_ERROR_ARGUMENT;
    if (status != KEEL_OK) {
        return status;
    }
    struct turn_cubics cubics;
    const struct turn_limit limit = keel_internal_turn_limit(radius, xz_reach(given, 2));
    keel_internal_turn_near(from_above(from), from_above(to), &limit, &cubics);
    if (cubics.count == 0 && !same_point(from.position, to.position)) {
        cubics.curves[cubics.count++] = straight_cubic(from.position, to.position);
    }
    keel_internal_climb(from, to, cubics.curves, cubics.count);
    memcpy(curves, cubics.curves, cubics.count * sizeof *curves);
    *count = cubics.count;
    return keel_internal_check_cubics(curves, *count) == KEEL_OK ? KEEL_OK : KEEL_ERROR_TOO_LARGE;
}
