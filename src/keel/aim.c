#include <keel/aim.h>

#include "internal.h"

static const double DEGREES_PER_RADIAN = 57.29577951308232;

/* So that rounding in atan2 never turns away a target that is exactly on the arc's edge. */
static const double EDGE_SLACK_DEGREES = 1e-12;

keel_guns keel_guns_default(void) {
    return (keel_guns){.arc = 160, .range = 150};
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
    aim->off_beam = value == 0 ? 90 : atan2(fabs(ahead), fabs(value)) * DEGREES_PER_RADIAN;
    aim->in_arc = value != 0 && aim->off_beam <= guns.arc / 2 + EDGE_SLACK_DEGREES;
    aim->in_range = aim->distance <= guns.range;
    aim->bears = aim->in_arc && aim->in_range;
    return KEEL_OK;
}
