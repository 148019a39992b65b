/* Which battery bears on a target. */
#ifndef KEEL_AIM_H
#define KEEL_AIM_H

#include <keel/base.h>
#include <keel/side.h>

KEEL_BEGIN_DECLS

typedef struct keel_guns {
    double arc;   /* degrees, centred on the beam; above 0 and up to 180 */
    double range; /* above 0 */
} keel_guns;

/* All measured on XZ from the ship's centre. Both limits count as within, to the rounding of the
 * floats given: a target at 12.3f is within a range of 12.3. */
typedef struct keel_aim {
    keel_side side;
    double value; /* keel_side_value */
    double distance;
    double off_beam; /* degrees from the nearer beam, 0 to 90 */
    bool in_arc;     /* never for a target on the line */
    bool in_range;
    bool bears; /* the battery on `side` has the target within both arc and range */
} keel_aim;

/* An arc of 160° and a range of 150. */
KEEL_API keel_guns keel_guns_default(void);

/* After an error, the side is KEEL_SIDE_ERROR and nothing bears. */
KEEL_API keel_status keel_aim_at(keel_pose ship, vec3s target, keel_guns guns, keel_aim *aim);

KEEL_END_DECLS

#endif
