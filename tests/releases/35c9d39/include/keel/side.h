/* Left or right, exactly. */
#ifndef KEEL_SIDE_H
#define KEEL_SIDE_H

#include <keel/base.h>

KEEL_BEGIN_DECLS

typedef enum keel_side {
    KEEL_RIGHT = -1,
    KEEL_ON_LINE = 0,
    KEEL_LEFT = 1,
    KEEL_SIDE_ERROR = 2 /* an input's x or z is NaN or infinite */
} keel_side;

/* The sign of h.x d.z - h.z d.x, with d = target - ship: positive is left. It is exact for the
 * floats given. The heading may have any length; with none on XZ, everything is on the line. */
KEEL_API keel_side keel_side_of(vec3s ship, vec3s heading, vec3s target);

/* That value, rounded but with its exact sign; NaN in place of KEEL_SIDE_ERROR. For a unit heading
 * on the ground it is the target's offset from the ship's line. */
KEEL_API double keel_side_value(vec3s ship, vec3s heading, vec3s target);

/* keel_side_of for many ships and one target. Every side is written, even after
 * KEEL_ERROR_NOT_FINITE. */
KEEL_API keel_status keel_sides_from_ships(const keel_pose *ships, size_t count, vec3s target,
                                           keel_side *sides);

/* The same for one ship and many targets. */
KEEL_API keel_status keel_sides_of_targets(keel_pose ship, const vec3s *targets, size_t count,
                                           keel_side *sides);

/* "left", "right", "on_line" or "error", in static storage. */
KEEL_API const char *keel_side_name(keel_side side);

KEEL_END_DECLS

#endif
