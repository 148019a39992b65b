/* keel_limit_turns, for keel's own use. */
#ifndef KEEL_TURN_LIMIT_H
#define KEEL_TURN_LIMIT_H

#include <keel/land.h>
#include <keel/turn.h>

struct turn_extras {
    /* Limits a line that is a little off the start heading (see dubins.h). A plan holds the heading
     * along one, so it needs no limit. */
    double longest_line;
    const keel_land *land; /* for detours to keep clear of, where the curves do; or NULL */
    double clearance;
};

/* The same, but a ring keeps its start heading too. */
keel_status keel_internal_limit_turns(const keel_cubic *curves, size_t count,
                                      keel_turn_options options, struct turn_extras extras,
                                      keel_limited **limited);

#endif
