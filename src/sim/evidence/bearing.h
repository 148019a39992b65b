/* Which battery would bear on the engaged target from each place on the ship's route. */
#ifndef BROADSIDE_BEARING_H
#define BROADSIDE_BEARING_H

#include "moment.h"
#include "planned_scene.h"

/* On the leg that the ship is sailing, with a moving target where it is as the ship passes.
 * KEEL_ON_LINE where the guns would hold. There must be an engaged target. */
keel_side bearing_at(const struct planned_scene *planned, const struct moment *moment, int unit,
                     double distance);

/* Where it changes, between two distances at which it differs. */
double bearing_change(const struct planned_scene *planned, const struct moment *moment, int unit,
                      double from, double to);

#endif
