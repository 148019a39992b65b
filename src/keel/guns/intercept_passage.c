/* The first meeting with a target on a passage.
 *
 * After a flight of t seconds, a shell of speed c can be anywhere on a circle of radius ct. The
 * target's *margin* is how far outside that circle it is, and a meeting is a margin of 0.
 *
 * The search goes a leg at a time, since a target jumps only between legs. Against a slower target
 * the margin only falls, so the two ends of a leg tell whether it holds a meeting. A faster one can
 * dip into the circle and leave again, so its leg is halved, the earlier half first, until a
 * stretch is either clear of the circle or as good as straight.
 *
 * No meeting comes before the circle reaches the track's nearest point. After that, the first whole
 * leg holds one, or else the target has jumped inside the circle for good. So a few legs are
 * enough, however many the target sails during the flight. */
#include <keel/intercept.h>
#include <keel/survey.h>

#include "../passage/legs.h"

enum {
    LEGS_BETWEEN_SKIPS = 4,
    MAX_LEGS = 24 * LEGS_BETWEEN_SKIPS,
    MAX_HALVINGS = 64,
    MAX_REFINEMENTS = 64,
    /* What counts as straight doubles after this many, which bounds the cost on any route. */
    HALVINGS_PER_DOUBLING = 512
};

/* Shares of a leg's length: what a route's positions are built to, and what route.h promises. */
static const double ROUTE_NOISE = 2e-6;
static const double ROUTE_ERROR = 1e-5;

struct sighting {
    double flight;
    struct progress progress;
    vec3s position;
    double margin, margin_rate;
};

struct meeting_search {
    const keel_passage *target;
    struct xz gun;
    double shell_speed, time;
    bool target_is_slower;
    double rounding; /* of a position in floats */
    double noise;    /* that, and the route's own */
    double straight; /* a stretch that strays no more than this is taken for its chord */
    int halvings;
    struct sighting meeting;
};

static struct sighting sight(const struct meeting_search *search, double flight) {
    const struct progress progress =
        keel_internal_progress(search->target, sailed_by(search->target, search->time + flight));
    const keel_pose pose = keel_internal_motion(search->target, progress).pose;
    const struct xz offset = xz_sub(xz_of(pose.position), search->gun);
    const double range = sqrt(xz_dot(offset, offset));
    const double away = range > 0 ? xz_dot(offset, xz_of(pose.heading)) / range : 0;
    return (struct sighting){flight, progress, pose.position, range - search->shell_speed * flight,
                             away * progress.speed - search->shell_speed};
}

static bool same_side(const struct sighting *a, const struct sighting *b) {
    return (a->margin > 0 && b->margin > 0) || (a->margin < 0 && b->margin < 0);
}

/* Finds where the margin changes sign between two sightings: by Newton's method, or by halving when
 * that leaves the bracket or stalls. False if it doesn't change sign, or does so only by a jump. */
static bool meet_between(struct meeting_search *search, struct sighting early,
                         struct sighting late) {
    if (same_side(&early, &late)) {
        return false;
    }
    struct sighting best = fabs(early.margin) <= fabs(late.margin) ? early : late;
    bool stalled = false;
    for (int i = 0; i < MAX_REFINEMENTS && fabs(best.margin) > search->rounding / 4; i++) {
        double flight = best.flight - best.margin / best.margin_rate;
        if (stalled || !(flight > early.flight && flight < late.flight)) {
            flight = early.flight + (late.flight - early.flight) / 2;
        }
        const struct sighting next = sight(search, flight);
        *(same_side(&early, &next) ? &early : &late) = next;
        stalled = !stalled && fabs(next.margin) > fabs(best.margin) / 2;
        best = fabs(early.margin) <= fabs(late.margin) ? early : late;
        if (stalled && fabs(best.margin) <= search->rounding) {
            break;
        }
    }
    search->meeting = best;
    return fabs(best.margin) <= ROUTE_ERROR * search->target->leg_lengths[0] + 4 * search->rounding;
}

/* How far the target can be from a point that runs evenly along the chord, on one leg.
 *
 * A share u of the way along a track of length l, it is within ul of one end and (1 - u)l of the
 * other. By Stewart's theorem that is within sqrt(u(1 - u)(l² - chord²)) of the point u along the
 * chord. Its speed on a leg is never below that at both ends, so uneven speed can put it ahead or
 * behind by no more than what it sails beyond that speed. */
static double target_straying(const struct meeting_search *search, const struct sighting *early,
                              const struct sighting *late) {
    const double length = late->progress.along - early->progress.along;
    const double chord =
        larger(xyz_length(xyz_between(early->position, late->position)) - search->noise, 0);
    const double slowest = smaller(early->progress.speed, late->progress.speed);
    return sqrt(larger(length * length - chord * chord, 0)) / 2 +
           larger(length - slowest * (late->flight - early->flight), 0);
}

struct dip {
    double flight, margin;
};

/* The least margin of that point on the chord. Its margin is convex, and is level where the range
 * grows as fast as the circle: where the cosine of the angle off the line of sight is c / v. */
static struct dip deepest_on_chord(const struct meeting_search *search,
                                   const struct sighting *early, const struct sighting *late) {
    const struct xz start = xz_sub(xz_of(early->position), search->gun);
    const struct xz chord = xz_sub(xz_of(late->position), xz_of(early->position));
    const double span = late->flight - early->flight;
    const double growth = search->shell_speed * span;
    const double chord2 = xz_dot(chord, chord);
    double share = 1;
    if (chord2 > growth * growth) {
        const double beyond =
            fabs(xz_cross(start, chord)) * growth / sqrt(chord2 - growth * growth);
        share = clamped((beyond - xz_dot(start, chord)) / chord2, 0, 1);
    }
    const struct xz point = xz_step(start, chord, share);
    const double flight = early->flight + span * share;
    return (struct dip){flight, sqrt(xz_dot(point, point)) - search->shell_speed * flight};
}

static bool meet_faster(struct meeting_search *search, const struct sighting *early,
                        const struct sighting *late, int depth) {
    const double stray = target_straying(search, early, late);
    const struct dip dip = deepest_on_chord(search, early, late);
    if (dip.margin > stray || larger(early->margin, late->margin) < -stray) {
        return false;
    }
    if (stray <= search->straight || depth == MAX_HALVINGS) {
        const struct sighting deepest = sight(search, dip.flight);
        return meet_between(search, *early, deepest) || meet_between(search, deepest, *late);
    }
    if (++search->halvings % HALVINGS_PER_DOUBLING == 0) {
        search->straight *= 2;
    }
    const struct sighting middle =
        sight(search, early->flight + (late->flight - early->flight) / 2);
    return meet_faster(search, early, &middle, depth + 1) ||
           meet_faster(search, &middle, late, depth + 1);
}

/* The flights that end just before and just after the leg that a sighting is on. Waiting at the
 * start counts as a leg, and so does lying at the end. */
struct handover {
    double before, after;
};

static struct handover next_handover(const struct meeting_search *search,
                                     const struct sighting *now) {
    const keel_passage *target = search->target;
    const struct progress progress = now->progress;
    const double fired = sailed_by(target, search->time);
    double sailed = 0;
    double hair = 0;
    if (fired + now->flight >= 0) {
        if (target->stops && progress.along == target->length) {
            return (struct handover){HUGE_VAL, HUGE_VAL};
        }
        sailed = keel_internal_sailed(target, progress.leg, target->leg_lengths[progress.odd]);
        hair = 4 * HAIR * (sailed - keel_internal_sailed(target, progress.leg, 0));
    }
    if (!isfinite(sailed)) {
        return (struct handover){HUGE_VAL, HUGE_VAL};
    }
    const double flight = sailed - fired;
    hair += 16 * DBL_EPSILON * (sailed + fabs(search->time) + target->sailing.head_start);
    return (struct handover){larger(flight - hair, now->flight),
                             larger(flight, now->flight) + hair};
}

static double range_of_track(const struct meeting_search *search) {
    const keel_passage *target = search->target;
    const keel_route *parts[] = {target->route, target->turns[0], target->turns[1]};
    double range = HUGE_VAL;
    for (size_t i = 0; i < sizeof parts / sizeof parts[0]; i++) {
        keel_place place;
        if (keel_route_length(parts[i]) > 0 &&
            keel_route_nearest(parts[i], xz_rounded(search->gun), &place) == KEEL_OK) {
            range = smaller(range, place.gap);
        }
    }
    return isfinite(range) ? range : 0;
}

static bool meet(struct meeting_search *search, struct sighting early, double longest) {
    double nearest = 0;
    int legs_inside = 0;
    for (int legs = 1; legs <= MAX_LEGS && legs_inside < 2; legs++) {
        const struct handover handover = next_handover(search, &early);
        const struct sighting late = sight(search, smaller(handover.before, longest));
        if (search->target_is_slower ? meet_between(search, early, late)
                                     : meet_faster(search, &early, &late, 0)) {
            return true;
        }
        if (late.flight == longest) {
            return false;
        }
        legs_inside += early.margin < 0;
        if (legs == LEGS_BETWEEN_SKIPS) {
            nearest = range_of_track(search);
        } else if (legs % LEGS_BETWEEN_SKIPS == 0) {
            /* The nearest point was a little farther than it was measured to be. */
            nearest += ldexp(search->rounding, legs / LEGS_BETWEEN_SKIPS - 2);
        }
        early =
            sight(search, smaller(larger(handover.after, nearest / search->shell_speed), longest));
        if (meet_between(search, late, early)) {
            return true;
        }
    }
    return false;
}

keel_status keel_intercept_passage(vec3s gun, double shell_speed, const keel_passage *target,
                                   double time, double reach, keel_intercept *intercept) {
    if (!intercept) {
        return KEEL_ERROR_ARGUMENT;
    }
    *intercept = (keel_intercept){0};
    if (!isfinite(xyz_length(xyz_of(gun))) || !isfinite(shell_speed) || !isfinite(time) ||
        isnan(reach)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (!target || shell_speed <= 0 || reach < 0) {
        return KEEL_ERROR_ARGUMENT;
    }
    struct meeting_search search = {target, xz_of(gun), shell_speed, time};
    search.target_is_slower =
        larger(target->first.start_speed, target->sailing.speed) < shell_speed;
    const struct sighting now = sight(&search, 0);
    const double track = target->leg_lengths[0] + target->leg_lengths[1];
    search.rounding =
        FLT_EPSILON * (fabs((double)now.position.x) + fabs((double)now.position.z) + now.margin) +
        FLT_EPSILON * track / 8;
    search.noise = ROUTE_NOISE * target->leg_lengths[0] + search.rounding;
    search.straight = search.noise;
    const double farthest = smaller(reach, now.margin + track) + search.rounding;
    if (meet(&search, now, smaller(farthest / shell_speed, DBL_MAX))) {
        *intercept = (keel_intercept){true, search.meeting.position, search.meeting.flight};
    }
    return KEEL_OK;
}
