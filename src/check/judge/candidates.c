#include "candidates.h"

static const struct angle_rule RULES[ANGLE_RULES] = {{0, 1}, {0, -1}, {90, 1}, {90, -1}};
static const double RANGE_STARTS[ANGLE_RANGES] = {0, -180};

/* In degrees: a few steps of a float near 360. */
static const double ANGLE_SLACK = 2e-4;

/* Those before CANDIDATE_WRAP_AS_LOGGED. */
static const struct {
    enum mistake mistake;
    enum standing standing;
    bool needs_x_north;
} SINGLES[] = {[CANDIDATE_MIRRORED] = {MISTAKE_MIRRORED, STANDING_PLAIN},
               [CANDIDATE_TUTORIAL] = {MISTAKE_TUTORIAL, STANDING_PLAIN},
               [CANDIDATE_WEST_IS_LEFT] = {MISTAKE_IGNORES_HEADING, STANDING_PLAIN},
               [CANDIDATE_EAST_IS_LEFT] = {MISTAKE_IGNORES_HEADING, STANDING_LAST_RESORT},
               [CANDIDATE_TUTORIAL_BY_NORTH] = {MISTAKE_TUTORIAL, STANDING_PLAIN, true},
               [CANDIDATE_SOUTH_IS_LEFT] = {MISTAKE_IGNORES_HEADING, STANDING_PLAIN, true},
               [CANDIDATE_NORTH_IS_LEFT] = {MISTAKE_IGNORES_HEADING, STANDING_LAST_RESORT, true},
               [CANDIDATE_LATE] = {MISTAKE_LATE, STANDING_PLAIN},
               [CANDIDATE_AHEAD_IS_LEFT] = {MISTAKE_DOT_PRODUCT, STANDING_PLAIN},
               [CANDIDATE_ASTERN_IS_LEFT] = {MISTAKE_DOT_PRODUCT, STANDING_PLAIN},
               [CANDIDATE_NOT_RELATIVE] = {MISTAKE_NOT_RELATIVE, STANDING_PLAIN},
               [CANDIDATE_SWAPPED] = {MISTAKE_SWAPPED_SIN_COS, STANDING_PLAIN},
               [CANDIDATE_SWAPPED_BY_SOUTH] = {MISTAKE_SWAPPED_SIN_COS, STANDING_PLAIN},
               [CANDIDATE_DEGREES_AS_LOGGED] = {MISTAKE_DEGREES_AS_RADIANS, STANDING_PLAIN}};

enum mistake candidate_mistake(enum candidate candidate) {
    if (candidate < CANDIDATE_WRAP_AS_LOGGED) {
        return SINGLES[candidate].mistake;
    }
    return candidate >= CANDIDATE_DEGREES && candidate < CANDIDATE_WRAP ? MISTAKE_DEGREES_AS_RADIANS
                                                                        : MISTAKE_ANGLE_WRAP;
}

enum standing candidate_standing(enum candidate candidate, const struct log_frame *frame) {
    if (candidate >= CANDIDATE_DEGREES && candidate < CANDIDATE_WRAP) {
        const struct angle_rule rule = RULES[(candidate - CANDIDATE_DEGREES) / ANGLE_RANGES];
        const struct angle_rule own = AXES_INFO[frame->axes].yaw;
        return rule.zero == own.zero && rule.sense == own.sense ? STANDING_PLAIN
                                                                : STANDING_LAST_RESORT;
    }
    if (candidate >= CANDIDATE_DEGREES_AS_LOGGED) {
        return candidate >= CANDIDATE_WRAP || frame_has_yaw(frame) ? STANDING_PLAIN : STANDING_NONE;
    }
    const bool applies = candidate == CANDIDATE_SWAPPED_BY_SOUTH
                             ? frame->compass.north_sign < 0
                             : !SINGLES[candidate].needs_x_north || frame->compass.north == 0;
    return applies ? SINGLES[candidate].standing : STANDING_NONE;
}

static struct prediction opposite(struct prediction prediction) {
    return (struct prediction){(keel_side)-prediction.side, prediction.is_sure};
}

static struct prediction times(struct prediction a, struct prediction b) {
    return (struct prediction){(keel_side)(a.side * b.side), a.is_sure && b.is_sure};
}

/* An error e turns v by the angle whose sine is v × e / (|v| |v + e|). */
static struct logged bearing_with_rounding(const struct logged_vector *v) {
    const double length = logged_length(v);
    const double least = length - logged_rounding(v);
    const double across =
        fabs(v->east.value) * v->north.rounding + fabs(v->north.value) * v->east.rounding;
    const bool is_known = least > 0 && across < length * least;
    return (struct logged){atan2(v->east.value, v->north.value) / DEGREE,
                           is_known ? asin(across / (length * least)) / DEGREE + ANGLE_SLACK : 360};
}

/* Near the end of its range, an angle may have been at either end. */
static struct logged angle_in_range(struct logged bearing, struct angle_rule rule, int range) {
    const double angle = angle_of_bearing(rule, bearing.value) - RANGE_STARTS[range];
    const double within = angle - 360 * floor(angle / 360);
    const bool is_at_end = within <= bearing.rounding || within >= 360 - bearing.rounding;
    return is_at_end ? (struct logged){RANGE_STARTS[range] + 180, 180 + ANGLE_SLACK}
                     : (struct logged){RANGE_STARTS[range] + within, bearing.rounding};
}

static struct prediction without_wrapping(const struct situation *situation, struct angle_rule rule,
                                          struct logged yaw, int range) {
    const struct logged bearing = angle_in_range(situation->target_bearing, rule, range);
    return left_if_positive(
        (struct logged){rule.sense * (yaw.value - bearing.value), yaw.rounding + bearing.rounding});
}

/* The yaw is taken for radians, which makes it and its rounding 57 times as large. */
static struct prediction with_degrees_as_radians(const struct situation *situation,
                                                 struct angle_rule rule, struct logged yaw) {
    const struct logged bearing = situation->target_bearing;
    const double leftward = bearing_of_angle(rule, yaw.value / DEGREE) - bearing.value;
    return left_if_positive((struct logged){asin(sin(leftward * DEGREE)) / DEGREE,
                                            yaw.rounding / DEGREE + bearing.rounding});
}

static struct prediction answer_by_angles(int candidate, struct situation *situation) {
    if (candidate < CANDIDATE_DEGREES && !frame_has_yaw(situation->row->frame)) {
        return (struct prediction){KEEL_SIDE_ERROR, false};
    }
    if (!situation->has_bearings) {
        situation->has_bearings = true;
        situation->heading_bearing = bearing_with_rounding(&situation->heading);
        situation->target_bearing = bearing_with_rounding(&situation->offset);
    }
    const struct angle_rule own = AXES_INFO[situation->row->frame->axes].yaw;
    if (candidate == CANDIDATE_DEGREES_AS_LOGGED) {
        return with_degrees_as_radians(situation, own, situation->row->yaw);
    }
    if (candidate < CANDIDATE_DEGREES) {
        return without_wrapping(situation, own, situation->row->yaw,
                                candidate - CANDIDATE_WRAP_AS_LOGGED);
    }
    const int way = candidate - (candidate < CANDIDATE_WRAP ? CANDIDATE_DEGREES : CANDIDATE_WRAP);
    const struct angle_rule rule = RULES[way / ANGLE_RANGES % ANGLE_RULES];
    const struct logged yaw = angle_in_range(situation->heading_bearing, rule, way % ANGLE_RANGES);
    return candidate < CANDIDATE_WRAP
               ? with_degrees_as_radians(situation, rule, yaw)
               : without_wrapping(situation, rule, yaw, way / (ANGLE_RANGES * ANGLE_RULES));
}

static struct prediction side_for(struct logged east, struct logged north,
                                  const struct logged_vector *offset) {
    return left_if_positive(logged_cross(&(struct logged_vector){east, north}, offset));
}

/* What is ahead is to the left of the right beam. */
static struct prediction left_if_ahead(const struct situation *situation) {
    const struct logged_vector *h = &situation->heading;
    return side_for(h->north, (struct logged){-h->east.value, h->east.rounding},
                    &situation->offset);
}

struct prediction candidate_answer(enum candidate candidate, struct situation *situation) {
    const struct logged_vector *p = &situation->row->position;
    const struct logged_vector *h = &situation->heading;
    const struct logged_vector *d = &situation->offset;
    switch (candidate) {
    case CANDIDATE_MIRRORED:
        return opposite(situation->truth);
    /* The tutorial's n · d is -(h × d) ship.x / h.z, and it says left where that is negative. With
     * x and z exchanged, h × d changes sign. */
    case CANDIDATE_TUTORIAL:
        return times(situation->truth,
                     times(left_if_positive(p->east), left_if_positive(h->north)));
    case CANDIDATE_TUTORIAL_BY_NORTH:
        return times(opposite(situation->truth),
                     times(left_if_positive(p->north), left_if_positive(h->east)));
    case CANDIDATE_WEST_IS_LEFT:
        return opposite(left_if_positive(d->east));
    case CANDIDATE_EAST_IS_LEFT:
        return left_if_positive(d->east);
    case CANDIDATE_SOUTH_IS_LEFT:
        return opposite(left_if_positive(d->north));
    case CANDIDATE_NORTH_IS_LEFT:
        return left_if_positive(d->north);
    case CANDIDATE_LATE:
        return situation->truth_before;
    case CANDIDATE_AHEAD_IS_LEFT:
        return left_if_ahead(situation);
    case CANDIDATE_ASTERN_IS_LEFT:
        return opposite(left_if_ahead(situation));
    case CANDIDATE_NOT_RELATIVE: {
        const struct logged_vector from_origin =
            offset_between(&(struct logged_vector){0}, situation->target);
        return side_for(h->east, h->north, &from_origin);
    }
    case CANDIDATE_SWAPPED:
        return side_for(h->north, h->east, d);
    case CANDIDATE_SWAPPED_BY_SOUTH:
        return opposite(side_for(h->north, h->east, d));
    default:
        return answer_by_angles((int)candidate, situation);
    }
}
