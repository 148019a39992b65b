/* A replay as the same Moment and timeline that a voyage gives. */
#ifndef BROADSIDE_REPLAY_OBSERVE_H
#define BROADSIDE_REPLAY_OBSERVE_H

#include "moment.h"
#include "replay.h"
#include "timeline.h"

/* The unit is the ship, and its target is target 0. Sides are always one row's own. With `glides`,
 * places move on towards the next row, so that a sparse log plays smoothly. */
void replay_observe(struct moment *moment, const struct replay *replay, double seconds,
                    bool glides);

/* Its marks are the wrong rows, by the side that the game gave. */
void replay_mark(struct timeline *timeline, const struct replay *replay);

#endif
