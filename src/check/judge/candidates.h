/* What a game would answer if it had each known mistake. A candidate is one way to make a mistake.
 */
#ifndef BROADSIDE_CANDIDATES_H
#define BROADSIDE_CANDIDATES_H

#include "log_report.h"
#include "side_range.h"

enum {
    ANGLE_RULES = 4, /* from north or from east, either way round */
    ANGLE_RANGES = 2 /* 0 to 360, or ±180 */
};

enum candidate {
    CANDIDATE_MIRRORED,
    CANDIDATE_TUTORIAL,
    CANDIDATE_WEST_IS_LEFT,
    CANDIDATE_EAST_IS_LEFT,
    /* The same three, with a formula's x taken literally where x is north. */
    CANDIDATE_TUTORIAL_BY_NORTH,
    CANDIDATE_SOUTH_IS_LEFT,
    CANDIDATE_NORTH_IS_LEFT,
    CANDIDATE_LATE,
    CANDIDATE_AHEAD_IS_LEFT,
    CANDIDATE_ASTERN_IS_LEFT,
    CANDIDATE_NOT_RELATIVE,
    CANDIDATE_SWAPPED,
    CANDIDATE_SWAPPED_BY_SOUTH, /* the engine's two axes are exchanged, and one of them is south */

    /* These work with angles. The logged yaw may run on beyond any range. */
    CANDIDATE_DEGREES_AS_LOGGED,
    CANDIDATE_WRAP_AS_LOGGED,                                    /* for each range of the bearing */
    CANDIDATE_DEGREES = CANDIDATE_WRAP_AS_LOGGED + ANGLE_RANGES, /* for each rule and range */
    CANDIDATE_WRAP =
        CANDIDATE_DEGREES + ANGLE_RULES * ANGLE_RANGES, /* each rule, and both ranges */
    CANDIDATE_COUNT = CANDIDATE_WRAP + ANGLE_RULES * ANGLE_RANGES * ANGLE_RANGES
};

/* What a game knows when it answers for one target. */
struct situation {
    const struct log_frame *frame;
    const struct log_row *row;
    const struct logged_vector *target;
    struct logged_vector heading, offset;
    struct prediction truth, truth_before;

    /* Degrees clockwise from north. They are worked out when a candidate first needs them. */
    bool has_bearings;
    struct logged heading_bearing, target_bearing;
};

enum standing {
    STANDING_NONE,        /* it cannot be made in these axes, or with these columns */
    STANDING_LAST_RESORT, /* it needs a second oddity, so it does not compete with a plain one */
    STANDING_PLAIN
};

enum mistake candidate_mistake(enum candidate candidate);
enum standing candidate_standing(enum candidate candidate, const struct log_frame *frame);
struct prediction candidate_answer(enum candidate candidate, struct situation *situation);

#endif
