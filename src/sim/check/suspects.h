/* What a game would answer if it had each known mistake. A suspect is one way to make a mistake. */
#ifndef BROADSIDE_SUSPECTS_H
#define BROADSIDE_SUSPECTS_H

#include "log_report.h"
#include "side_range.h"

enum {
    ANGLE_RULES = 4, /* from north or from east, either way round */
    ANGLE_RANGES = 2 /* 0 to 360, or ±180 */
};

enum suspect {
    SUSPECT_MIRRORED,
    SUSPECT_TUTORIAL,
    SUSPECT_WEST_IS_LEFT,
    SUSPECT_EAST_IS_LEFT,
    /* The same three, with a formula's x taken literally where x is north. */
    SUSPECT_TUTORIAL_BY_NORTH,
    SUSPECT_SOUTH_IS_LEFT,
    SUSPECT_NORTH_IS_LEFT,
    SUSPECT_LATE,
    SUSPECT_AHEAD_IS_LEFT,
    SUSPECT_ASTERN_IS_LEFT,
    SUSPECT_NOT_RELATIVE,
    SUSPECT_SWAPPED,
    SUSPECT_SWAPPED_BY_SOUTH, /* the engine's two axes are exchanged, and one of them is south */

    /* These work with angles. The logged yaw may run on beyond any range. */
    SUSPECT_DEGREES_AS_LOGGED,
    SUSPECT_WRAP_AS_LOGGED,                                      /* for each range of the bearing */
    SUSPECT_DEGREES = SUSPECT_WRAP_AS_LOGGED + ANGLE_RANGES,     /* for each rule and range */
    SUSPECT_WRAP = SUSPECT_DEGREES + ANGLE_RULES * ANGLE_RANGES, /* each rule, and both ranges */
    SUSPECT_COUNT = SUSPECT_WRAP + ANGLE_RULES * ANGLE_RANGES * ANGLE_RANGES
};

/* What a game knows when it answers for one target. */
struct situation {
    const struct log_frame *frame;
    const struct log_row *row;
    const struct logged_vector *target;
    struct logged_vector heading, offset;
    struct prediction truth, truth_before;

    /* Degrees clockwise from north. They are worked out when a suspect first needs them. */
    bool has_bearings;
    struct logged heading_bearing, target_bearing;
};

enum standing {
    STANDING_NONE,        /* it cannot be made in these axes, or with these columns */
    STANDING_LAST_RESORT, /* it needs a second oddity, so it does not compete with a plain one */
    STANDING_PLAIN
};

enum mistake suspect_mistake(enum suspect suspect);
enum standing suspect_standing(enum suspect suspect, const struct log_frame *frame);
struct prediction suspect_answer(enum suspect suspect, struct situation *situation);

#endif
