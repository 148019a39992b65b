/* keel_limit_turns, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include <keel/turn.h>

/* The same, but a ring keeps its start heading too. `may_go_straight` is for a caller that can hold
 * the heading along a line that is a little off it: see turn_edge.h. */
keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, bool may_go_straight,
                                      keel_limited **limited);

#endif
