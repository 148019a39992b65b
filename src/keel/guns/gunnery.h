/* A broadside's rule, for an aim point that was found some other way. */
#ifndef KEEL_GUNS_GUNNERY_H
#define KEEL_GUNS_GUNNERY_H

#include <keel/gunnery.h>

/* `side` is that of the target itself. */
keel_hold keel_internal_hold(keel_pose ship, keel_side side, vec3s aim_point, keel_guns guns);

#endif
