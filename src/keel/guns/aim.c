#include <keel/aim.h>

#include "../core/internal.h"

#include <float.h>

/* A float is within this share of the number that it was rounded from. */
static const double FLOAT_ROUNDING = FLT_EPSILON / 2;

keel_guns keel_guns_default(void) {
    return (keel_guns){.arc = 160, .range = 150};
}

/* A target that was meant to be exactly on a limit is only as near to it as floats allow: 12.3 is
 * stored as 12.3000002, and less finely far from the origin. So each limit is widened by as much as
 * rounding the two positions, the heading and the limit itself can have moved it, and no more. */
static void judge_limits(struct xz ship, struct xz target, keel_guns guns, keel_aim *aim) {
    const struct xz size = {fabs(ship.x) + fabs(target.x), fabs(ship.z) + fabs(target.z)};
    const struct xz offset = {fabs(target.x - ship.x), fabs(target.z - ship.z)};
    const double distance2 = xz_dot(offset, offset);
    const double along = offset.x * size.x + offset.z * size.z;
    const double across = offset.z * size.x + offset.x * size.z;
    aim->in_range =
        (aim->distance - guns.range) * aim->distance <= FLOAT_ROUNDING * (along + distance2);
    aim->in_arc =
        aim->value != 0 && (aim->off_beam - guns.arc / 2) * distance2 <=
                               FLOAT_ROUNDING * DEGREES_PER_RADIAN * (across + 3 * distance2);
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
    aim->off_beam = value == 0 ? 90 : atan(fabs(ahead / value)) * DEGREES_PER_RADIAN;
    judge_limits(xz_of(ship.position), xz_of(target), guns, aim);
    aim->bears = aim->in_arc && aim->in_range;
    return KEEL_OK;
}
