/* keel_limit_turns, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include "turn_search.h"

/* The same, but a ring keeps its start heading too. */
keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, struct turn_extras extras,
                                      keel_limited **limited);

#endif
