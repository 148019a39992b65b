/* De Casteljau's construction at a unit on a single Bézier. */
#ifndef BROADSIDE_CASTELJAU_H
#define BROADSIDE_CASTELJAU_H

#include "plan.h"

struct construction {
    double t;
    vec3s rows[MAX_CONTROL_POINTS * (MAX_CONTROL_POINTS - 1) / 2];
};

/* False in any other mode. Where a turning radius has moved the unit off the curve, it is at the
 * curve's nearest point. */
bool construction_at(const struct plan *plan, keel_motion motion, struct construction *out);

#endif
