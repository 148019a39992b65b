#include "gunnery.h"

#include "../core/internal.h"

#include <float.h>

/* Metres. */
static const double USUAL_CURVE = 720;
static const double LONGEST_CURVE = 12000;
static const double SHORTEST_HANDLE = 4;

/* Radians: the 0.1° that a route's heading is good to, and 1°. */
static const double MAX_TILT = 1.75e-3;
static const double NEAR_THE_BOW = 1.75e-2;

keel_gunnery keel_gunnery_default(void) {
    return (keel_gunnery){keel_guns_default(), .shell_speed = 120, .lead = KEEL_LEAD_EXACT};
}

/* Whether a target on the ship's straight route could seem this far to one side of it.
 *
 * - Rounding shifts a point off the line by FLT_EPSILON times its own size, and a third of that
 *   times the size of the curve that it was worked out from.
 * - A handle's tip is shifted too, which tilts the heading by the shift over the handle's length on
 *   the ground. The tilt counts for more, the farther off the target is.
 *
 * A pose tells neither the curve's size nor the handle's length, so both are assumed. A curve of
 * miles is allowed for only near the bow and stern, so that a tiny scene keeps its sides. */
static bool is_within_rounding(keel_pose ship, vec3s target, double value) {
    const struct xz at = xz_of(ship.position);
    const double level = sqrt(xz_dot(xz_of(ship.heading), xz_of(ship.heading)));
    const double distance = sqrt(xz_distance2(at, xz_of(target)));
    const double shift = FLT_EPSILON * (sqrt(xz_dot(at, at)) + USUAL_CURVE / 3);
    const double tilt = shift / SHORTEST_HANDLE * xyz_length(xyz_of(ship.heading)) / level;
    const double usual = 2 * shift + distance * smaller(tilt, MAX_TILT);
    const double longest = smaller(FLT_EPSILON * LONGEST_CURVE / 3, distance * NEAR_THE_BOW);
    return fabs(value) <= level * larger(usual, longest);
}

keel_side keel_side_beyond_rounding(keel_pose ship, vec3s target) {
    const double value = keel_side_value(ship.position, ship.heading, target);
    if (isnan(value)) {
        return KEEL_SIDE_ERROR;
    }
    return is_within_rounding(ship, target, value) ? KEEL_ON_LINE
           : value > 0                             ? KEEL_LEFT
                                                   : KEEL_RIGHT;
}

static keel_status aim_beyond_rounding(keel_pose ship, vec3s point, keel_guns guns, keel_aim *aim) {
    const keel_status status = keel_aim_at(ship, point, guns, aim);
    if (status == KEEL_OK && is_within_rounding(ship, point, aim->value)) {
        aim->side = KEEL_ON_LINE;
        aim->off_beam = 90;
        aim->in_arc = aim->bears = false;
    }
    return status;
}

static keel_hold reason_to_hold(const keel_aim *aim, keel_side side) {
    if (aim->in_range && aim->side != KEEL_ON_LINE && aim->side != side) {
        return KEEL_HOLD_CROSSING;
    }
    return !aim->in_arc     ? KEEL_HOLD_OUT_OF_ARC
           : !aim->in_range ? KEEL_HOLD_OUT_OF_RANGE
                            : KEEL_HOLD_NONE;
}

keel_hold keel_internal_hold(keel_pose ship, keel_side side, vec3s aim_point, keel_guns guns) {
    keel_aim aim;
    aim_beyond_rounding(ship, aim_point, guns, &aim);
    return reason_to_hold(&aim, side);
}

/* Nothing bears and fire is held, which is also what an error leaves. */
static keel_status begin(keel_gunnery gunnery, keel_solution *solution) {
    if (!solution) {
        return KEEL_ERROR_ARGUMENT;
    }
    *solution = (keel_solution){.target.side = KEEL_SIDE_ERROR, .hold = KEEL_HOLD_UNCATCHABLE};
    return (unsigned)gunnery.lead <= KEEL_LEAD_EXACT ? KEEL_OK : KEEL_ERROR_ARGUMENT;
}

/* Completes a solution that has its intercept. */
static keel_status finish(keel_pose ship, vec3s target, keel_guns guns, keel_solution *solution) {
    const keel_status status = aim_beyond_rounding(ship, target, guns, &solution->target);
    if (status != KEEL_OK || !solution->intercept.found) {
        return status;
    }
    const vec3s point = solution->intercept.aim;
    if (point.x == target.x && point.z == target.z) {
        solution->aim = solution->target;
    } else {
        aim_beyond_rounding(ship, point, guns, &solution->aim);
    }
    solution->hold = reason_to_hold(&solution->aim, solution->target.side);
    return KEEL_OK;
}

keel_status keel_solve_steady(keel_pose ship, vec3s target, vec3s velocity, keel_gunnery gunnery,
                              keel_solution *solution) {
    keel_status status = begin(gunnery, solution);
    if (status == KEEL_OK) {
        /* Scaled, not replaced, so that a velocity that is not finite is still refused. */
        const vec3s led = xyz_rounded(xyz_scale(xyz_of(velocity), gunnery.lead != KEEL_LEAD_NONE));
        status = keel_intercept_steady(ship.position, gunnery.shell_speed, target, led,
                                       &solution->intercept);
    }
    return status == KEEL_OK ? finish(ship, target, gunnery.guns, solution) : status;
}

keel_status keel_solve_passage(keel_pose ship, const keel_passage *target, double time,
                               keel_gunnery gunnery, keel_solution *solution) {
    keel_motion motion;
    keel_status status = begin(gunnery, solution);
    if (status == KEEL_OK) {
        status = keel_passage_at(target, time, &motion);
    }
    if (status != KEEL_OK) {
        return status;
    }
    if (gunnery.lead != KEEL_LEAD_EXACT || motion.arrived) {
        const double speed = smaller(motion.speed, FLT_MAX / 2);
        const vec3s velocity = xyz_rounded(xyz_scale(xyz_of(motion.pose.heading), speed));
        return keel_solve_steady(ship, motion.pose.position, velocity, gunnery, solution);
    }
    /* Beyond the guns' range too, to tell a target out of range from one that can't be caught. */
    status = keel_intercept_passage(ship.position, gunnery.shell_speed, target, time, HUGE_VAL,
                                    &solution->intercept);
    return status == KEEL_OK ? finish(ship, motion.pose.position, gunnery.guns, solution) : status;
}
