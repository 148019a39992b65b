/* keel_limit_turns, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include <keel/turn.h>

/* The same, but a ring keeps its start heading too. `longest_line` limits a line that is a
 * little off that heading (see dubins.h); a plan holds the heading along one, so it needs none.
 */
keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, double longest_line,
                                      keel_limited **limited);

#endif
