/* Whether a gun bears and is loaded: arc and range, the rounding band, a broadside's rule, reloads.
 */
#include "armament.h"

/* A float is within this share of the number that it was rounded from. */
static const double FLOAT_ROUNDING = FLT_EPSILON / 2;

keel_guns keel_guns_default(void) {
    return (keel_guns){.arc = 160, .range = 150};
}

/* A target that was meant to be exactly on a limit is only as near to it as floats allow: 12.3 is
 * stored as 12.3000002, and less finely far from the origin. So each limit is widened by as much as
 * rounding the two positions, the heading and the limit itself can have moved it, and no more. */
struct gun_limits keel_internal_judge_limits(struct xz gun, struct xz target, double off_centre,
                                             keel_guns guns) {
    const struct xz size = {fabs(gun.x) + fabs(target.x), fabs(gun.z) + fabs(target.z)};
    const struct xz offset = {fabs(target.x - gun.x), fabs(target.z - gun.z)};
    const double distance2 = xz_dot(offset, offset);
    const double distance = sqrt(distance2);
    const double along = offset.x * size.x + offset.z * size.z;
    const double across = offset.z * size.x + offset.x * size.z;
    return (struct gun_limits){
        .in_arc = (off_centre - guns.arc / 2) * distance2 <=
                  FLOAT_ROUNDING * DEGREES_PER_RADIAN * (across + 3 * distance2),
        .in_range = (distance - guns.range) * distance <= FLOAT_ROUNDING * (along + distance2),
        .slack = distance > 0 ? FLOAT_ROUNDING * (along + distance2) / distance : 0};
}

keel_status keel_aim_at(keel_pose ship, vec3s target, keel_guns guns, keel_aim *aim) {
    if (!aim) {
        return KEEL_ERROR_ARGUMENT;
    }
    *aim = (keel_aim){.side = KEEL_SIDE_ERROR};
    const double value = keel_side_value(ship.position, ship.heading, target);
    if (isnan(value) || !isfinite(guns.arc) || !isfinite(guns.range)) {
        return KEEL_ERROR_NOT_FINITE;
    }
    if (guns.arc <= 0 || guns.arc > 180 || guns.range <= 0) {
        return KEEL_ERROR_ARGUMENT;
    }
    const struct xz offset = xz_sub(xz_of(target), xz_of(ship.position));
    const double ahead = xz_dot(xz_of(ship.heading), offset);
    aim->side = (keel_side)((value > 0) - (value < 0));
    aim->value = value;
    aim->distance = sqrt(xz_dot(offset, offset));
    aim->off_beam = value == 0 ? 90 : arctangent2(fabs(ahead), fabs(value)) * DEGREES_PER_RADIAN;
    const struct gun_limits limits =
        keel_internal_judge_limits(xz_of(ship.position), xz_of(target), aim->off_beam, guns);
    aim->in_arc = value != 0 && limits.in_arc;
    aim->in_range = limits.in_range;
    aim->bears = aim->in_arc && aim->in_range;
    return KEEL_OK;
}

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

keel_status keel_internal_lead_target(vec3s gun, double shell_speed, keel_lead lead,
                                      const struct engagement *engagement,
                                      keel_intercept *intercept) {
    const keel_passage *passage = engagement->passage;
    const keel_motion *target = engagement->target;
    keel_status status = KEEL_OK;
    if (lead == KEEL_LEAD_EXACT && passage && engagement->target_reach.top_speed > 0) {
        /* Beyond the gun's range too, to tell a target out of range from one that can't be caught.
         */
        status = keel_intercept_passage(gun, shell_speed, passage, engagement->time, HUGE_VAL,
                                        intercept);
    } else {
        const vec3s velocity = passage ? velocity_of(passage, target) : engagement->velocity;
        /* Scaled, not replaced, so that a velocity that is not finite is still refused. */
        const vec3s led = xyz_rounded(xyz_scale(xyz_of(velocity), lead != KEEL_LEAD_NONE));
        status = keel_intercept_steady(gun, shell_speed, target->pose.position, led, intercept);
    }
    /* Extreme speeds can put the meeting beyond what a number holds. */
    if (status != KEEL_OK || !isfinite(intercept->flight)) {
        *intercept = (keel_intercept){0};
    }
    return status;
}

/* `status` is that of finding the target. After an error, nothing bears and fire is held. */
static keel_status solve_for_side(keel_status status, const struct engagement *engagement,
                                  keel_gunnery gunnery, keel_solution *solution) {
    if (!solution) {
        return KEEL_ERROR_ARGUMENT;
    }
    const keel_pose ship = engagement->hull;
    const vec3s target = engagement->target->pose.position;
    *solution = (keel_solution){.target.side = KEEL_SIDE_ERROR, .hold = KEEL_HOLD_UNCATCHABLE};
    status = (unsigned)gunnery.lead <= KEEL_LEAD_EXACT ? status : KEEL_ERROR_ARGUMENT;
    if (status == KEEL_OK) {
        status = keel_internal_lead_target(ship.position, gunnery.shell_speed, gunnery.lead,
                                           engagement, &solution->intercept);
    }
    if (status == KEEL_OK) {
        status = aim_beyond_rounding(ship, target, gunnery.guns, &solution->target);
    }
    if (status == KEEL_OK && solution->intercept.found) {
        const vec3s point = solution->intercept.aim;
        solution->aim = solution->target;
        if (point.x != target.x || point.z != target.z) {
            aim_beyond_rounding(ship, point, gunnery.guns, &solution->aim);
        }
        solution->hold = reason_to_hold(&solution->aim, solution->target.side);
    }
    return status;
}

keel_status keel_solve_steady(keel_pose ship, vec3s target, vec3s velocity, keel_gunnery gunnery,
                              keel_solution *solution) {
    const keel_motion motion = {{target}};
    const struct engagement engagement = {ship, .target = &motion, .velocity = velocity};
    return solve_for_side(KEEL_OK, &engagement, gunnery, solution);
}

keel_status keel_solve_passage(keel_pose ship, const keel_passage *target, double time,
                               keel_gunnery gunnery, keel_solution *solution) {
    keel_motion motion = {0};
    const keel_status status = keel_passage_at(target, time, &motion);
    struct engagement engagement = {ship, NULL, time, target, &motion};
    engagement.target_reach.top_speed =
        status == KEEL_OK ? keel_internal_top_speed(target, time) : 0;
    return solve_for_side(status, &engagement, gunnery, solution);
}

/* Reloads that add up to a frame's time come out a hair off it; that must not cost a frame. */
static double hair_at(double reload, double now) {
    return 1e-10 * smaller(reload, 1) + 1e-13 * fabs(now);
}

static bool is_usable(keel_battery battery, double reload, double now) {
    return isfinite(reload) && reload > 0 && isfinite(now) && !isnan(battery.loaded_at);
}

static bool is_loaded(keel_battery battery, double reload, double now) {
    return battery.loaded_at == 0 || battery.loaded_at <= now + hair_at(reload, now);
}

bool keel_battery_fire(keel_battery *battery, double reload, double now, double step) {
    if (!battery || !is_usable(*battery, reload, now) || !isfinite(step) || step < 0 ||
        !is_loaded(*battery, reload, now)) {
        return false;
    }
    const double hair = hair_at(reload, now);
    const double waited = now - battery->loaded_at;
    /* A wait as long as the reload would bank a salvo, and one of a hair is only rounding. */
    const bool keeps_time =
        battery->loaded_at != 0 && waited > hair && waited < smaller(step, reload) - 2 * hair;
    const double next = larger((keeps_time ? battery->loaded_at : now) + reload, now + 2 * hair);
    battery->loaded_at = next == 0 ? DBL_MIN : next;
    return true;
}

double keel_battery_loaded(keel_battery battery, double reload, double now) {
    if (!is_usable(battery, reload, now)) {
        return 0;
    }
    return is_loaded(battery, reload, now)
               ? 1
               : clamped(1 - (battery.loaded_at - now) / reload, 0, 1 - DBL_EPSILON);
}
