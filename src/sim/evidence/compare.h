/* Two common shortcuts, which the window shows beside the right answers. Not for use in a game. */
#ifndef BROADSIDE_COMPARE_H
#define BROADSIDE_COMPARE_H

#include "plan.h"

/* With n = (ship.x, -ship.x h.x / h.z) taken as the ship's right: left where n . d < 0. */
keel_side tutorial_side(keel_pose ship, vec3s target);

/* Where a ship is that steps the curve parameter evenly, `share` of the way through its voyage. */
keel_pose even_parameter_pose(const struct plan *plan, double share);

/* The same for a unit that is as far through its voyage as `motion`, and sails the same way. */
keel_pose even_parameter_twin(const struct plan *plan, keel_motion motion);

/* Whether the stroke's point `index` became a waypoint. */
bool is_picked(const struct plan *plan, size_t index);

#endif
