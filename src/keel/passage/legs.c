#include "legs.h"

#include <keel/survey.h>

struct quotient {
    double whole, rest;
};

/* Within a hair of a multiple of the span, the rest is a whole span. */
static struct quotient divide(double value, double span, double hair) {
    struct quotient result = {0, value};
    if (value >= span) {
        result.rest = fmod(value, span);
        result.whole = round(smaller((value - result.rest) / span, DBL_MAX / 4));
    }
    if (result.rest <= hair && result.whole > 0) {
        return (struct quotient){result.whole - 1, span};
    }
    result.rest = result.rest >= span - hair ? span : result.rest;
    return result;
}

/* A hair of the span, and more once the value's own rounding is larger than that. */
static double hair_of(double span, double value) {
    return smaller(HAIR * span + 4 * DBL_EPSILON * value, 1e-6 * span);
}

static bool is_odd(double leg) {
    return floor(leg / 2) != leg / 2;
}

static struct progress progress_with_braking(const keel_passage *passage, double sailed) {
    const double first = passage->first.duration;
    if (sailed < first * (1 - HAIR)) {
        const struct pace pace = keel_internal_run_at(&passage->first, sailed);
        return (struct progress){.along = pace.distance, .speed = pace.speed};
    }
    if (passage->stops || sailed <= first * (1 + HAIR)) {
        return (struct progress){.along = passage->length};
    }
    const double each = passage->later.duration;
    const struct quotient legs = divide(sailed - first, each, hair_of(each, sailed));
    const struct pace pace = keel_internal_run_at(&passage->later, legs.rest);
    return (struct progress){legs.whole + 1, !is_odd(legs.whole), pace.distance, pace.speed};
}

struct progress keel_internal_progress_at(const keel_passage *passage, double distance) {
    if (passage->stops) {
        return (struct progress){.along = smaller(distance, passage->length)};
    }
    const double *lengths = passage->leg_lengths;
    const double hair = hair_of(passage->length, distance);
    const struct quotient pairs = divide(distance, lengths[0] + lengths[1], hair);
    const bool odd = pairs.rest > lengths[0] + hair;
    const double along = smaller(odd ? pairs.rest - lengths[0] : pairs.rest, lengths[odd]);
    return (struct progress){2 * pairs.whole + odd, odd,
                             fabs(along - passage->length) <= hair ? passage->length : along};
}

double keel_internal_distance(const keel_passage *passage, struct progress progress) {
    const double *lengths = passage->leg_lengths;
    return ceil(progress.leg / 2) * lengths[0] + floor(progress.leg / 2) * lengths[1] +
           progress.along;
}

static struct progress progress_without_braking(const keel_passage *passage, double sailed) {
    const struct pace pace = keel_internal_run_at(&passage->first, sailed);
    struct progress progress = keel_internal_progress_at(passage, pace.distance);
    progress.speed = pace.speed;
    return progress;
}

struct progress keel_internal_progress(const keel_passage *passage, double sailed) {
    if (sailed < 0) {
        return (struct progress){0};
    }
    return passage->brakes ? progress_with_braking(passage, sailed)
                           : progress_without_braking(passage, sailed);
}

double keel_internal_sailed(const keel_passage *passage, double leg, double along) {
    if (leg == 0) {
        return keel_internal_run_time(&passage->first, along);
    }
    if (passage->brakes) {
        const double between = leg > 1 ? (leg - 1) * passage->later.duration : 0;
        return passage->first.duration + between + keel_internal_run_time(&passage->later, along);
    }
    return keel_internal_run_time(
        &passage->first, keel_internal_distance(passage, (struct progress){leg, .along = along}));
}

keel_motion keel_internal_motion(const keel_passage *passage, struct progress progress) {
    const double on_route = smaller(progress.along, passage->length);
    keel_motion motion = {
        .speed = progress.speed,
        .returning = progress.odd && passage->sailing.at_end == KEEL_END_PINGPONG,
        .coming_about = progress.along > passage->length,
        .arrived = passage->stops && progress.along == passage->length,
    };
    motion.distance = motion.returning ? passage->length - on_route : on_route;
    if (motion.coming_about) {
        keel_route_at(passage->turns[motion.returning], progress.along - on_route, &motion.pose);
        return motion;
    }
    keel_route_at(passage->route, motion.distance, &motion.pose);
    motion.pose = motion.returning ? pose_reversed(motion.pose) : motion.pose;
    return motion;
}

keel_status keel_internal_curvature(const keel_passage *passage, struct progress progress,
                                    double *curvature) {
    const keel_motion motion = keel_internal_motion(passage, progress);
    if (motion.coming_about) {
        return keel_route_curvature(passage->turns[motion.returning],
                                    progress.along - passage->length, curvature);
    }
    const keel_status status = keel_route_curvature(passage->route, motion.distance, curvature);
    /* Taken from 0, so that a straight stretch doesn't give -0. */
    *curvature = motion.returning ? 0 - *curvature : *curvature;
    return status;
}
