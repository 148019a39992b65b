/* Two common shortcuts, which the window shows beside the right answers. Not for use in a game. */
#ifndef BROADSIDE_COMPARE_H
#define BROADSIDE_COMPARE_H

#include "plan.h"

/* With n = (ship.x, -ship.x h.x / h.z) taken as the ship's right: left where n . d < 0. */
keel_side tutorial_side(keel_pose ship, vec3s target);

/* Where a ship is that steps the curve parameter evenly, `share` of the way through its voyage. */
keel_pose even_parameter_pose(const struct plan *plan, double share);

#endif
