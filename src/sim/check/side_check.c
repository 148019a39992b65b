#include "side_check.h"

#include <float.h>

/* A right game rounds as it works, too. Its positions are floats, and it may multiply them before
 * subtracting. Its heading may go through a quaternion, or be added to the position to make a point
 * ahead, which costs more the farther it is from the origin. */
static const double POSITION_SLACK = 2 * FLT_EPSILON;
static const double HEADING_SLACK = 16 * FLT_EPSILON;
static const double MAX_HEADING_SLACK = 1e-3;

/* The ways to make each mistake. Those by north are a formula's x taken literally where x is north.
 */
enum suspect {
    SUSPECT_MIRRORED,
    SUSPECT_TUTORIAL,
    SUSPECT_TUTORIAL_BY_NORTH,
    SUSPECT_WEST_IS_LEFT,
    SUSPECT_SOUTH_IS_LEFT,
    SUSPECT_LATE,
    SUSPECT_EAST_IS_LEFT,
    SUSPECT_NORTH_IS_LEFT
};

static const struct {
    enum mistake mistake;
    unsigned least_explained; /* fewer wrong answers could be chance */
    bool is_by_north;
    bool is_last_resort; /* it is mirrored as well, so it does not compete with a single mistake */
} SUSPECTS[SUSPECT_COUNT] = {
    [SUSPECT_MIRRORED] = {MISTAKE_MIRRORED, 3},
    [SUSPECT_TUTORIAL] = {MISTAKE_TUTORIAL, 3},
    [SUSPECT_TUTORIAL_BY_NORTH] = {MISTAKE_TUTORIAL, 3, true},
    [SUSPECT_WEST_IS_LEFT] = {MISTAKE_IGNORES_HEADING, 3},
    [SUSPECT_SOUTH_IS_LEFT] = {MISTAKE_IGNORES_HEADING, 3, true},
    [SUSPECT_LATE] = {MISTAKE_LATE, 2},
    [SUSPECT_EAST_IS_LEFT] = {MISTAKE_IGNORES_HEADING, 3, false, true},
    [SUSPECT_NORTH_IS_LEFT] = {MISTAKE_IGNORES_HEADING, 3, true, true},
};

static struct logged offset_between(struct logged from, struct logged to) {
    return (struct logged){to.value - from.value,
                           from.rounding + to.rounding +
                               POSITION_SLACK * (fabs(from.value) + fabs(to.value))};
}

/* The middle and half-width of the range of a b. It runs between two corners of the box that a and
 * b lie in: with both positive, up to (a + ra)(b + rb), and down to the least of the other three.
 */
static struct logged product(struct logged a, struct logged b) {
    const double across_a = a.rounding * fabs(b.value);
    const double across_b = b.rounding * fabs(a.value);
    const double both = a.rounding * b.rounding;
    const double smaller = across_a < across_b ? across_a : across_b;
    const double shift = both < smaller ? both : smaller;
    const double plain = a.value * b.value;
    return (struct logged){plain + copysign(shift, plain), across_a + across_b + both - shift};
}

static struct prediction left_if_positive(struct logged number) {
    return (struct prediction){number.value > 0 ? KEEL_LEFT : KEEL_RIGHT,
                               fabs(number.value) > number.rounding};
}

static struct prediction opposite(struct prediction prediction) {
    return (struct prediction){(keel_side)-prediction.side, prediction.is_sure};
}

static struct prediction times(struct prediction a, struct prediction b) {
    return (struct prediction){(keel_side)(a.side * b.side), a.is_sure && b.is_sure};
}

/* Each number appears once in h.x d.z - h.z d.x, so the range of that value is exact. */
static struct logged side_value(const struct log_row *row, struct logged east,
                                struct logged north) {
    const double share = HEADING_SLACK + FLT_EPSILON * logged_length(&row->position);
    const double slack =
        (share < MAX_HEADING_SLACK ? share : MAX_HEADING_SLACK) * logged_length(&row->heading);
    struct logged_vector heading = row->heading;
    heading.east.rounding += slack;
    heading.north.rounding += slack;
    const struct logged leftward = product(heading.east, north);
    const struct logged rightward = product(heading.north, east);
    return (struct logged){leftward.value - rightward.value,
                           leftward.rounding + rightward.rounding};
}

/* keel's own guns take a narrow band as the line, so a game that uses them may say on_line there.
 */
static bool may_be_in_band(const struct log_row *row, const struct sighting *sighting,
                           struct logged value) {
    const keel_pose unit = {logged_point(&row->position), logged_point(&row->heading)};
    const double length = logged_length(&row->heading);
    const double inward = copysign(value.rounding, value.value) / (length * length);
    vec3s nearest = logged_point(&sighting->target);
    nearest.x += (float)(inward * row->heading.north.value);
    nearest.z -= (float)(inward * row->heading.east.value);
    return keel_side_beyond_rounding(unit, nearest) == KEEL_ON_LINE;
}

static bool side_is_sure(const struct log_row *row, const struct sighting *sighting,
                         struct logged value) {
    return fabs(value.value) > value.rounding &&
           !(sighting->answer == KEEL_ON_LINE && may_be_in_band(row, sighting, value));
}

/* The tutorial's n · d is -(h × d) ship.x / h.z, and it says left where that is negative. With x
 * and z exchanged, h × d changes sign. */
static void predict(const struct log_row *row, struct logged east, struct logged north,
                    struct prediction truth, struct prediction predictions[SUSPECT_COUNT]) {
    predictions[SUSPECT_MIRRORED] = opposite(truth);
    predictions[SUSPECT_TUTORIAL] = times(
        truth, times(left_if_positive(row->position.east), left_if_positive(row->heading.north)));
    predictions[SUSPECT_TUTORIAL_BY_NORTH] =
        times(opposite(truth),
              times(left_if_positive(row->position.north), left_if_positive(row->heading.east)));
    predictions[SUSPECT_EAST_IS_LEFT] = left_if_positive(east);
    predictions[SUSPECT_WEST_IS_LEFT] = opposite(left_if_positive(east));
    predictions[SUSPECT_NORTH_IS_LEFT] = left_if_positive(north);
    predictions[SUSPECT_SOUTH_IS_LEFT] = opposite(left_if_positive(north));
}

static void note_coverage(struct side_check *check, const struct log_row *row, keel_side answer,
                          bool is_wrong) {
    check->wrong += is_wrong;
    check->said_left |= answer == KEEL_LEFT;
    check->said_right |= answer == KEEL_RIGHT;
    check->left_the_axis |= row->position.east.value != 0;
    check->wrong_northward |= is_wrong && row->heading.north.value > row->heading.north.rounding;
    check->wrong_southward |= is_wrong && row->heading.north.value < -row->heading.north.rounding;
}

static struct side_result judge(struct side_check *check, const struct log_row *row, size_t index) {
    const struct sighting *sighting = &row->sightings[index];
    const struct logged east = offset_between(row->position.east, sighting->target.east);
    const struct logged north = offset_between(row->position.north, sighting->target.north);
    const struct prediction truth = {keel_side_of(logged_point(&row->position),
                                                  logged_point(&row->heading),
                                                  logged_point(&sighting->target)),
                                     side_is_sure(row, sighting, side_value(row, east, north))};
    struct prediction predictions[SUSPECT_COUNT];
    predict(row, east, north, truth, predictions);
    predictions[SUSPECT_LATE] = row->number > 1 && check->last[index].row == row->number - 1
                                    ? check->last[index].truth
                                    : (struct prediction){KEEL_SIDE_ERROR, false};
    check->last[index].row = row->number;
    check->last[index].truth = truth;
    if (sighting->answer == KEEL_SIDE_ERROR) {
        return (struct side_result){VERDICT_UNCHECKED, index, truth.side};
    }
    const bool is_wrong = truth.is_sure && sighting->answer != truth.side;
    for (int i = 0; i < SUSPECT_COUNT; i++) {
        const bool agrees = predictions[i].side == sighting->answer;
        check->suspects[i].is_cleared |= predictions[i].is_sure && !agrees;
        check->suspects[i].explained += is_wrong && agrees;
    }
    note_coverage(check, row, sighting->answer, is_wrong);
    const enum verdict unless_wrong = truth.is_sure ? VERDICT_RIGHT : VERDICT_TOO_CLOSE;
    return (struct side_result){is_wrong ? VERDICT_WRONG : unless_wrong, index, truth.side};
}

struct side_result side_check_row(struct side_check *check, const struct log_row *row) {
    struct side_result worst = {VERDICT_UNCHECKED, 0, KEEL_SIDE_ERROR};
    for (size_t i = 0; i < row->sighting_count; i++) {
        const struct side_result result = judge(check, row, i);
        if (i == 0 || result.verdict > worst.verdict) {
            worst = result;
        }
    }
    return worst;
}

static bool is_possible(const struct side_check *check, enum suspect suspect) {
    /* A unit that stays on x = 0 hides the sign of x. But whichever that is, the tutorial is wrong
     * only northward, or only southward. */
    if (suspect == SUSPECT_TUTORIAL && !check->left_the_axis && check->wrong_northward &&
        check->wrong_southward) {
        return false;
    }
    return !check->suspects[suspect].is_cleared &&
           (check->x_is_north || !SUSPECTS[suspect].is_by_north);
}

static bool is_shown(const struct side_check *check, enum suspect suspect) {
    const uint64_t explained = check->suspects[suspect].explained;
    /* A target that stays to the east cannot tell a comparison of x from an answer that is stuck.
     */
    return explained >= SUSPECTS[suspect].least_explained && 2 * explained >= check->wrong &&
           (SUSPECTS[suspect].mistake != MISTAKE_IGNORES_HEADING ||
            (check->said_left && check->said_right));
}

/* A mistake is named if no row rules it out, enough rows show it, and every other is ruled out. */
void side_check_diagnose(const struct side_check *check, struct log_report *report) {
    enum mistake found = MISTAKE_COUNT;
    bool shown = false;
    bool rivalled = false;
    bool any_explains = false;
    for (enum suspect suspect = 0; (int)suspect < SUSPECT_COUNT; suspect++) {
        if (!is_possible(check, suspect) ||
            (SUSPECTS[suspect].is_last_resort && found != MISTAKE_COUNT)) {
            continue;
        }
        rivalled |= found != MISTAKE_COUNT && found != SUSPECTS[suspect].mistake;
        found = SUSPECTS[suspect].mistake;
        shown |= is_shown(check, suspect);
        any_explains |= check->suspects[suspect].explained > 0;
    }
    if (shown && !rivalled) {
        report->diagnosis[found] = true;
    } else {
        report->is_ambiguous = any_explains;
    }
}
