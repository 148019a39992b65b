/* What a game would answer if it had each known mistake. A candidate is one way to make a mistake.
 * From rounded numbers, an answer goes by the whole range that h × d may have had in the game. */
#ifndef BROADSIDE_CANDIDATES_H
#define BROADSIDE_CANDIDATES_H

#include "checks.h"

/* A right game rounds as it works, too. Its positions are floats, and it may multiply them before
 * subtracting. Its heading may go through a quaternion, or be added to the position to make a point
 * ahead, which costs more the farther it is from the origin. */
#define POSITION_SLACK (2.0 * FLT_EPSILON)
#define HEADING_SLACK (16.0 * FLT_EPSILON)
#define MAX_HEADING_SLACK 1e-3

/* An answer from the logged numbers, and whether the game's own numbers must give it too. */
struct prediction {
    keel_side side;
    bool is_sure;
};

static inline struct prediction left_if_positive(struct logged number) {
    return (struct prediction){number.value > 0 ? KEEL_LEFT : KEEL_RIGHT,
                               fabs(number.value) > number.rounding};
}

static inline struct logged logged_offset(struct logged from, struct logged to) {
    return (struct logged){to.value - from.value,
                           from.rounding + to.rounding +
                               POSITION_SLACK * (fabs(from.value) + fabs(to.value))};
}

static inline struct logged_vector offset_between(const struct logged_vector *from,
                                                  const struct logged_vector *to) {
    return (struct logged_vector){logged_offset(from->east, to->east),
                                  logged_offset(from->north, to->north)};
}

static inline struct logged_vector heading_with_slack(const struct log_row *row) {
    const double share = HEADING_SLACK + FLT_EPSILON * logged_length(&row->position);
    const double slack =
        (share < MAX_HEADING_SLACK ? share : MAX_HEADING_SLACK) * logged_length(&row->heading);
    struct logged_vector heading = row->heading;
    heading.east.rounding += slack;
    heading.north.rounding += slack;
    return heading;
}

/* The middle and half-width of the range of a b. It runs between two corners of the box that a and
 * b lie in: with both positive, up to (a + ra)(b + rb), and down to the least of the other three.
 */
static inline struct logged logged_product(struct logged a, struct logged b) {
    const double across_a = a.rounding * fabs(b.value);
    const double across_b = b.rounding * fabs(a.value);
    const double both = a.rounding * b.rounding;
    const double smaller = across_a < across_b ? across_a : across_b;
    const double shift = both < smaller ? both : smaller;
    const double plain = a.value * b.value;
    return (struct logged){plain + copysign(shift, plain), across_a + across_b + both - shift};
}

/* Each number appears once in h.east d.north - h.north d.east, so its range is exact. */
static inline struct logged logged_cross(const struct logged_vector *h,
                                         const struct logged_vector *d) {
    const struct logged leftward = logged_product(h->east, d->north);
    const struct logged rightward = logged_product(h->north, d->east);
    return (struct logged){leftward.value - rightward.value,
                           leftward.rounding + rightward.rounding};
}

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
