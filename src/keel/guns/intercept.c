/* The meeting with a target that keeps its velocity. */
#include <keel/intercept.h>

#include "../core/internal.h"

#include <float.h>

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
