/* A pose has a turning circle on each side. A way leaves on one of the start's circles and arrives
 * on one of the end's, crossing over by a tangent line or by a third circle that touches both.
 * Every such way is measured, and the shortest is kept. */
#include "dubins.h"

struct contest {
    struct ground_pose from, to;
    double radius, slack;
    struct dubins best;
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
    if (length < contest->best.length) {
        contest->best =
            (struct dubins){contest->from, {first, middle, last}, contest->radius, length};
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
    if ((first == last && one_circle) ||
        tangent_line(contest, between, (first - last) * contest->radius, &heading, &length)) {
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
    if (xz_is_zero(to.heading)) {
        try_to_point(&contest, 1);
        try_to_point(&contest, -1);
    } else {
        try_line(&contest, 1, 1);
        try_line(&contest, -1, -1);
        try_line(&contest, 1, -1);
        try_line(&contest, -1, 1);
        try_three_arcs(&contest, 1);
        try_three_arcs(&contest, -1);
    }
    return contest.best;
}

/* An arc's chord points halfway through its turn. */
struct stride {
    double chord, cosine, sine; /* of half the turn */
};

static struct stride stride_of(double side, double length, double radius) {
    if (side == 0 || length == 0) {
        return (struct stride){length, 1, 0};
    }
    const double half = length / (2 * radius);
    return (struct stride){2 * radius * sin(half), cos(half), side * sin(half)};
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
