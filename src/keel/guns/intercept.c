/* Where a shell first meets a target that keeps its velocity, or one on a passage.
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

#include "../passage/sailing.h"

static bool fits_floats(struct xyz v) {
    return fabs(v.x) <= FLT_MAX && fabs(v.y) <= FLT_MAX && fabs(v.z) <= FLT_MAX;
}

/* Split the target's velocity into `away` from the gun and `across`. A shell of speed c must match
 * the part across, which leaves it sqrt(c² - across²) along the line of sight, so the range closes
 * at that less `away`. Where the two would cancel, it is (c² - v²) / (that root + away). */
static double closing_speed(struct xz sight, struct xz velocity, double shell_speed) {
    const double away = xz_dot(sight, velocity);
    const double share_across = fabs(xz_cross(sight, velocity)) / shell_speed;
    if (share_across > 1) {
        return 0;
    }
    const double along = shell_speed * sqrt((1 - share_across) * (1 + share_across));
    const double speed = sqrt(xz_dot(velocity, velocity));
    return away <= 0 ? along - away
                     : (shell_speed - speed) * ((shell_speed + speed) / (along + away));
}

keel_status keel_intercept_steady(vec3s gun, double shell_speed, vec3s target, vec3s velocity,
                                  keel_intercept *intercept) {
    if (!intercept) {
        return KEEL_ERROR_ARGUMENT;
    }
    *intercept = (keel_intercept){0};
    if (!fits_floats(xyz_of(gun)) || !fits_floats(xyz_of(target)) ||
        !fits_floats(xyz_of(velocity)) || !isfinite(shell_speed)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (shell_speed <= 0) {
        return KEEL_ERROR_ARGUMENT;
    }
    const struct xz offset = xz_sub(xz_of(target), xz_of(gun));
    const double range = sqrt(xz_dot(offset, offset));
    double flight = 0;
    if (range > 0) {
        const struct xz sight = {offset.x / range, offset.z / range};
        const double closing = closing_speed(sight, xz_of(velocity), shell_speed);
        flight = closing > 0 ? range / closing : HUGE_VAL;
    }
    const struct xyz aim = xyz_step(xyz_of(target), xyz_of(velocity), flight);
    if (fits_floats(aim)) {
        *intercept = (keel_intercept){true, xyz_rounded(aim), flight};
    }
    return KEEL_OK;
}

enum {
    LEGS_BETWEEN_SKIPS = 4,
    MAX_LEGS = 24 * LEGS_BETWEEN_SKIPS,
    MAX_STINTS_SEARCHED = 8192,
    MAX_RUNS_SEARCHED = 64,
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
    struct pace pace;
    vec3s position;
    double margin, margin_rate;
};

struct meeting_search {
    const keel_passage *target;
    struct xz gun;
    double shell_speed, time;
    bool target_is_slower;
    double longest_leg;
    double rounding; /* of a position in floats */
    double noise;    /* that, and the route's own */
    double straight; /* a stretch that strays no more than this is taken for its chord */
    int halvings;
    struct sighting meeting;
};

static struct sighting sight(const struct meeting_search *search, double flight) {
    const struct pace pace = passage_pace(search->target, smaller(search->time + flight, DBL_MAX));
    const struct spot spot = keel_internal_passage_spot(search->target, pace.place);
    const keel_pose pose = keel_internal_spot_motion(&spot).pose;
    const struct xz offset = xz_sub(xz_of(pose.position), search->gun);
    const double range = xz_length(offset);
    const double away = range > 0 ? xz_dot(offset, xz_of(pose.heading)) / range : 0;
    return (struct sighting){flight, pace, pose.position, range - search->shell_speed * flight,
                             away * pace.speed - search->shell_speed};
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
    return fabs(best.margin) <= ROUTE_ERROR * search->longest_leg + 4 * search->rounding;
}

static double least_speed(const struct meeting_search *search, const struct sighting *early,
                          const struct sighting *late) {
    const keel_passage *target = search->target;
    double least = smaller(early->pace.speed, late->pace.speed);
    double time = search->time + early->flight;
    for (int i = 0; i < MAX_RUNS_SEARCHED; i++) {
        const struct run run = keel_internal_run(target->schedule, target->lag, time);
        if (run.until >= search->time + late->flight) {
            return least;
        }
        least = smaller(least, run.speed + run.gain);
        time = larger(run.until, time) + 4 * DBL_EPSILON * fabs(run.until);
    }
    return 0;
}

/* How far the target can be from a point that runs evenly along the chord, on one leg.
 *
 * A share u of the way along a track of length l, it is within ul of one end and (1 - u)l of the
 * other. By Stewart's theorem that is within sqrt(u(1 - u)(l² - chord²)) of the point u along the
 * chord. Uneven speed can put it ahead or behind by no more than what it sails beyond its least
 * speed. */
static double target_straying(const struct meeting_search *search, const struct sighting *early,
                              const struct sighting *late) {
    const double length = late->pace.place - early->pace.place;
    const double chord =
        larger(xyz_length(xyz_between(early->position, late->position)) - search->noise, 0);
    const double slowest = least_speed(search, early, late);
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
    bool repeats; /* it is on a way that it sails for ever */
};

static struct handover next_handover(const struct meeting_search *search,
                                     const struct sighting *now) {
    const keel_passage *target = search->target;
    const struct schedule *schedule = target->schedule;
    const double start = clock_time(schedule, 0);
    const double time = smaller(search->time + now->flight, DBL_MAX);
    const struct spot spot = keel_internal_passage_spot(target, now->pace.place);
    double end = start;
    double hair = 0;
    if (time >= start) {
        const double rests =
            comes_to_rest(schedule) ? clock_time(schedule, last_knot(schedule)->time) : HUGE_VAL;
        end = time >= rests ? HUGE_VAL : smaller(keel_internal_leg_end(target, &spot), rests);
        const double began = keel_internal_time_at(schedule, spot.start + target->lag);
        hair = 4 * HAIR * (end - smaller(began, time));
    }
    if (!isfinite(end)) {
        return (struct handover){HUGE_VAL, HUGE_VAL};
    }
    const double flight = end - search->time;
    hair += 16 * DBL_EPSILON * (fabs(end) + fabs(search->time) + fabs(start));
    return (struct handover){larger(flight - hair, now->flight), larger(flight, now->flight) + hair,
                             spot.way == spot.stint->way && spot.stint->to == HUGE_VAL &&
                                 spot.route && !comes_to_rest(schedule)};
}

static double range_of_way(const struct meeting_search *search) {
    const struct way *way = last_stint(search->target->track)->way;
    const keel_route *parts[] = {way->route, way->turns[0], way->turns[1]};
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
    int legs = 0;
    int legs_inside = 0;
    for (int i = 0; i < MAX_STINTS_SEARCHED && legs < MAX_LEGS && legs_inside < 2; i++) {
        const struct handover handover = next_handover(search, &early);
        const struct sighting late = sight(search, smaller(handover.before, longest));
        if (search->target_is_slower ? meet_between(search, early, late)
                                     : meet_faster(search, &early, &late, 0)) {
            return true;
        }
        if (late.flight == longest) {
            return false;
        }
        legs += handover.repeats;
        legs_inside += handover.repeats && early.margin < 0;
        if (legs == LEGS_BETWEEN_SKIPS) {
            nearest = range_of_way(search);
        } else if (legs > 0 && legs % LEGS_BETWEEN_SKIPS == 0) {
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
    if (!target->track) {
        const vec3s position = keel_internal_motion(target, time).pose.position;
        const keel_status status =
            keel_intercept_steady(gun, shell_speed, position, target->velocity, intercept);
        *intercept = intercept->flight * shell_speed <= reach ? *intercept : (keel_intercept){0};
        return status;
    }
    const double top_speed = target->schedule->top_speed;
    const double approach = target->approach ? target->approach->length : 0;
    struct meeting_search search = {target,
                                    xz_of(gun),
                                    shell_speed,
                                    time,
                                    top_speed < shell_speed,
                                    larger(target->track->longest, approach)};
    const struct sighting now = sight(&search, 0);
    const double astern = larger(target->track->stints->from - now.pace.place, 0);
    const double extent = target->track->extent + approach + astern;
    search.rounding =
        FLT_EPSILON * (fabs((double)now.position.x) + fabs((double)now.position.z) + now.margin) +
        FLT_EPSILON * search.longest_leg / 4;
    search.noise = ROUTE_NOISE * search.longest_leg + search.rounding;
    search.straight = search.noise;
    const double farthest = smaller(reach, now.margin + extent) + search.rounding;
    const double longest = smaller(farthest / shell_speed, DBL_MAX);
    /* With no jumps, one that is slower is met once, and no later than if it sailed straight off.
     */
    const double latest = (now.margin + search.noise) * 1.001 / (shell_speed - top_speed);
    if (search.target_is_slower && !target->track->jumps
            ? meet_between(&search, now, sight(&search, smaller(latest, longest)))
            : meet(&search, now, longest)) {
        *intercept = (keel_intercept){true, search.meeting.position, search.meeting.flight};
    }
    return KEEL_OK;
}
