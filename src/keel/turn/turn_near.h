#ifndef KEEL_TURN_NEAR_H
#define KEEL_TURN_NEAR_H

#include "turn_cubics.h"

/* The shortest way between two poses or, if floats cannot hold that, one like it that they can. */
void keel_internal_turn_near(struct ground_pose from, struct ground_pose to,
                             const struct turn_limit *limit, struct turn_cubics *cubics);

#endif
