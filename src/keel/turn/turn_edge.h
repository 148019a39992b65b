/* A goal on the very edge of a turning circle. A hair inside it, the shortest way is a whole circle
 * longer; and a unit that is ordered to its goal again during its last turn is always on that edge,
 * to within rounding. */
#ifndef KEEL_TURN_EDGE_H
#define KEEL_TURN_EDGE_H

#include "turn_cubics.h"

/* A short way to a goal that the plain way fails to reach directly: an arc that is under 1% too
 * tight or, over a distance too short for floats to hold any arc, a straight line with no handles,
 * which may be a little off the heading. False if the plain way will do, or if neither does. */
bool keel_internal_turn_at_edge(struct ground_pose from, struct xz goal,
                                const struct turn_limit *limit, double longest_line,
                                struct dubins *way, struct turn_cubics *cubics);

#endif
