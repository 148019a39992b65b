/* Asking a passage about one time or one place. */
#include "legs.h"

keel_status keel_passage_at(const keel_passage *passage, double time, keel_motion *motion) {
    if (!passage || !motion) {
        return KEEL_ERROR_ARGUMENT;
    }
    const double sailed = isfinite(time) ? sailed_by(passage, time) : -1;
    *motion = keel_internal_motion(passage, keel_internal_progress(passage, sailed));
    return isfinite(time) ? KEEL_OK : KEEL_ERROR_NOT_FINITE;
}

keel_status keel_passage_curvature(const keel_passage *passage, double time, double *curvature) {
    if (!passage || !curvature) {
        return KEEL_ERROR_ARGUMENT;
    }
    if (!isfinite(time)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    const struct progress progress = keel_internal_progress(passage, sailed_by(passage, time));
    return keel_internal_curvature(passage, progress, curvature);
}

const keel_route *keel_passage_turn(const keel_passage *passage, bool returning) {
    return passage ? passage->turns[returning] : NULL;
}

double keel_passage_arrival(const keel_passage *passage) {
    return passage ? keel_passage_time_at(passage, passage->length, false) : NAN;
}

double keel_passage_period(const keel_passage *passage) {
    if (!passage || passage->stops) {
        return passage ? 0 : NAN;
    }
    if (passage->brakes) {
        return 2 * passage->later.duration;
    }
    const double back = passage->sailing.at_end == KEEL_END_PINGPONG ? passage->leg_lengths[1] : 0;
    return (passage->leg_lengths[0] + back) / passage->sailing.speed;
}

double keel_passage_time_at(const keel_passage *passage, double distance, bool returning) {
    if (!passage || isnan(distance)) {
        return NAN;
    }
    if (returning && passage->sailing.at_end != KEEL_END_PINGPONG) {
        return HUGE_VAL;
    }
    const double on_route = clamped(distance, 0, passage->length);
    const double along = returning ? passage->length - on_route : on_route;
    return keel_internal_sailed(passage, returning, along) - passage->sailing.head_start;
}
