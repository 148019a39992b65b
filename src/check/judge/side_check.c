/* A game's left and right against keel's, and which known mistake accounts for the difference. */
#include "candidates.h"

enum {
    /* Fewer wrong answers could be chance. A late game has only one for each crossing. */
    FEWEST_EXPLAINED = 3,
    FEWEST_LATE = 2,
    /* So many answers do not all follow another rule by chance. */
    ANSWERS_BEYOND_CHANCE = 16,
    /* In fewer rows, another rule too often changes its answer in just the same ones. */
    SHORT_LOG = 100,
    CROSSINGS_TO_PREFER_LATE = 8,
    /* A game that answers on a timer may well change its answer farther out a few times running. */
    FEWEST_BAND_CHANGES = 5,
    /* A unit that has always been right is tried against the mistakes only this often. */
    THINNING = 64
};

_Static_assert((int)CANDIDATE_COUNT <= (int)MAX_CANDIDATES, "the evidence has room for each");

/* In degrees. */
static const double WIDEST_DEAD_BAND = 10, DEAD_BAND_STEP = 0.1, PINNED_HEADING = 20;

/* In degrees: how far rounding at one crossing may close a range of headings that should be open.
 */
static const double BLUR = 2;

/* What some row has shown. */
enum sign {
    SAID_LEFT = 1,
    SAID_RIGHT = 2,
    WRONGLY_LEFT = 4,
    WRONGLY_RIGHT = 8,
    WRONGLY_ON_LINE = 16,
    WRONG_NORTHWARD = 32,
    WRONG_SOUTHWARD = 64,
    WRONG_FAR_OFF = 128,   /* as logged, which coarse numbers may not prove */
    NOT_JUST_ASTERN = 256, /* it is wrong ahead, or right astern */
    LEFT_THE_AXIS = 512,
    WAS_LEFT = 1024,
    WAS_RIGHT = 2048
};

static uint64_t bit(enum candidate candidate) {
    return (uint64_t)1 << candidate;
}

const struct evidence NO_EVIDENCE = {.live = ((uint64_t)1 << CANDIDATE_COUNT) - 1,
                                     .live_lags = ~1U,
                                     .fixed = {-360, 360},
                                     .askew = {-360, 360},
                                     .nearest_change = {HUGE_VAL, HUGE_VAL},
                                     .nearest_right = {{HUGE_VAL, HUGE_VAL}, {HUGE_VAL, HUGE_VAL}}};

/* Returns what was so one frame ago. A frame has at most one row for each of the unit's targets, so
 * anything older is from before the unit turned to another. Over a jump, a game may keep its last
 * answer or not. */
static struct remembered_side remember(struct side_check *check, const struct sighting *sighting,
                                       struct prediction truth) {
    struct remembered_side last = check->targets[sighting->index];
    check->targets_met += last.row == 0;
    if (last.row == 0 || check->rows - last.row > check->targets_met) {
        last = (struct remembered_side){.side = KEEL_SIDE_ERROR, .answer = KEEL_SIDE_ERROR};
    } else if (last.row < check->track_start) {
        last = (struct remembered_side){.side = last.side, .answer = KEEL_SIDE_ERROR};
    }
    check->targets[sighting->index] = (struct remembered_side){
        check->rows, last.lefts << 1 | (truth.side == KEEL_LEFT), last.sure << 1 | truth.is_sure,
        (int8_t)truth.side, (int8_t)sighting->answer};
    return last;
}

/* keel's own guns take a narrow band as the line, so a game that uses them may say on_line there.
 */
static bool may_be_on_line(const struct log_row *row, const struct sighting *sighting,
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
           !(sighting->answer == KEEL_ON_LINE && may_be_on_line(row, sighting, value));
}

/* The most that it may have been in the game if `way` is 1, and the least if it is -1. */
static struct off_line off_line_of(const struct situation *situation, struct logged value,
                                   double way) {
    const double heading =
        logged_length(&situation->heading) - way * logged_rounding(&situation->heading);
    const double range =
        logged_length(&situation->offset) - way * logged_rounding(&situation->offset);
    const double metres =
        heading > 0 ? (fabs(value.value) + way * value.rounding) / heading : HUGE_VAL;
    return (struct off_line){range > 0 ? metres / range : HUGE_VAL, metres};
}

static void widen(struct off_line *widest, struct off_line now) {
    widest->sine = now.sine > widest->sine ? now.sine : widest->sine;
    widest->metres = now.metres > widest->metres ? now.metres : widest->metres;
}

static void narrow(struct off_line *nearest, struct off_line now) {
    nearest->sine = now.sine < nearest->sine ? now.sine : nearest->sine;
    nearest->metres = now.metres < nearest->metres ? now.metres : nearest->metres;
}

/* These have no answer of their own for a target on the beam, say, a coarse heading, or an angle at
 * the end of its range. */
static bool may_only_guess(enum candidate candidate) {
    return candidate >= CANDIDATE_AHEAD_IS_LEFT;
}

static double width_of(struct heading_range range) {
    return range.to - range.from;
}

/* Two ranges of at most half a turn meet in one piece, where their middles are nearest. */
static void keep_within(struct heading_range *range, struct heading_range other) {
    const double shift = 360 * round((range->from + range->to - other.from - other.to) / 720);
    *range = (struct heading_range){fmax(range->from, other.from + shift),
                                    fmin(range->to, other.to + shift)};
}

/* A target is to the left of the headings in the half turn clockwise from it. */
static void try_headings(struct evidence *evidence, const struct situation *situation,
                         keel_side answer) {
    const struct logged_vector *h = &situation->heading, *d = &situation->offset;
    const double fixed =
        atan2(d->east.value, d->north.value) / DEGREE - (answer == KEEL_LEFT ? 0 : 180);
    const double askew = fixed - atan2(h->east.value, h->north.value) / DEGREE;
    keep_within(&evidence->fixed, (struct heading_range){fixed, fixed + 180});
    keep_within(&evidence->askew, (struct heading_range){askew, askew + 180});
}

static void try_candidates(struct evidence *evidence, struct situation *situation, keel_side answer,
                           bool is_wrong) {
    if (answer != KEEL_ON_LINE &&
        (width_of(evidence->fixed) > 0 || width_of(evidence->askew) > 0)) {
        try_headings(evidence, situation, answer);
    }
    for (uint64_t rest = evidence->live; rest; rest &= rest - 1) {
        const enum candidate candidate = (enum candidate)__builtin_ctzll(rest);
        const struct prediction prediction = candidate_answer(candidate, situation);
        if (prediction.side != answer) {
            evidence->missed |= is_wrong ? bit(candidate) : 0;
            evidence->live &= prediction.is_sure ? ~bit(candidate) : ~(uint64_t)0;
        } else if (is_wrong) {
            evidence->explained[candidate] += prediction.is_sure || !may_only_guess(candidate);
        }
    }
}

static void try_lags(struct evidence *evidence, struct remembered_side before, keel_side answer,
                     bool is_wrong) {
    const uint32_t agree = answer == KEEL_LEFT    ? before.lefts
                           : answer == KEEL_RIGHT ? ~before.lefts
                                                  : 0;
    evidence->live_lags &= agree | ~before.sure;
    evidence->missed_lags |= is_wrong ? ~agree : 0;
    for (uint32_t rest = is_wrong ? evidence->live_lags & before.sure : 0; rest; rest &= rest - 1) {
        evidence->explained_by_lag[__builtin_ctz(rest)]++;
    }
}

static unsigned signs_of_wrong_row(const struct situation *situation, struct logged value,
                                   keel_side answer) {
    const struct logged north = situation->row->heading.north;
    const double far = sin((WIDEST_DEAD_BAND + 1) * DEGREE) * logged_length(&situation->heading) *
                       logged_length(&situation->offset);
    return (answer == KEEL_LEFT    ? WRONGLY_LEFT
            : answer == KEEL_RIGHT ? WRONGLY_RIGHT
                                   : WRONGLY_ON_LINE) |
           (north.value > north.rounding ? WRONG_NORTHWARD : 0U) |
           (north.value < -north.rounding ? WRONG_SOUTHWARD : 0U) |
           (fabs(value.value) > far ? WRONG_FAR_OFF : 0U);
}

static enum verdict judge(struct side_check *check, double dead_band, struct situation *situation,
                          const struct sighting *sighting) {
    struct evidence *evidence = &check->evidence;
    const struct log_row *row = situation->row;
    const keel_side answer = sighting->answer;
    const struct logged value = logged_cross(&situation->heading, &situation->offset);
    const struct prediction truth = {keel_side_of(logged_point(&row->position),
                                                  logged_point(&row->heading),
                                                  logged_point(&sighting->target)),
                                     side_is_sure(row, sighting, value)};
    const struct remembered_side before = remember(check, sighting, truth);
    situation->truth = truth;
    situation->truth_before = (struct prediction){(keel_side)before.side, before.sure & 1};
    if (answer == KEEL_SIDE_ERROR) {
        return VERDICT_UNCHECKED;
    }
    const struct off_line least =
        truth.is_sure ? off_line_of(situation, value, -1) : (struct off_line){0, 0};
    if (dead_band > 0 && least.sine <= dead_band) {
        return truth.is_sure ? VERDICT_IN_DEAD_BAND : VERDICT_TOO_CLOSE;
    }
    const bool is_wrong = truth.is_sure && answer != truth.side;
    const bool changes = before.answer != KEEL_SIDE_ERROR && before.answer != answer;
    if (is_wrong || changes || evidence->wrong > 0 || evidence->right < THINNING ||
        evidence->right % THINNING == 0) {
        try_candidates(evidence, situation, answer, is_wrong);
    }
    try_lags(evidence, before, answer, is_wrong);
    evidence->seen |= (answer == KEEL_LEFT ? SAID_LEFT : 0U) |
                      (answer == KEEL_RIGHT ? SAID_RIGHT : 0U) |
                      (row->position.east.value != 0 ? LEFT_THE_AXIS : 0U) |
                      (is_wrong ? signs_of_wrong_row(situation, value, answer) : 0U);
    if (changes) {
        evidence->changes++;
        narrow(&evidence->nearest_change,
               is_wrong ? (struct off_line){0, 0} : off_line_of(situation, value, 1));
    }
    if (!truth.is_sure) {
        return VERDICT_TOO_CLOSE;
    }
    if (!is_wrong && least.sine < sin(WIDEST_DEAD_BAND * DEGREE)) {
        narrow(&evidence->nearest_right[answer == KEEL_RIGHT], off_line_of(situation, value, 1));
    }
    const bool is_ahead = situation->heading.east.value * situation->offset.east.value +
                              situation->heading.north.value * situation->offset.north.value >
                          0;
    evidence->seen |= (truth.side == KEEL_LEFT ? WAS_LEFT : WAS_RIGHT) |
                      (is_ahead == is_wrong ? NOT_JUST_ASTERN : 0U);
    widen(is_wrong ? &evidence->widest_wrong : &evidence->widest_right, least);
    ++*(is_wrong ? &evidence->wrong : &evidence->right);
    return is_wrong ? VERDICT_WRONG : VERDICT_RIGHT;
}

struct row_result side_check_row(struct side_check *check, double dead_band,
                                 const struct log_row *row) {
    struct row_result worst = {VERDICT_UNCHECKED, .truth = KEEL_SIDE_ERROR};
    for (size_t i = 0; i < row->sighting_count; i++) {
        const struct sighting *sighting = &row->sightings[i];
        struct situation situation = {row, &sighting->target, heading_with_slack(row),
                                      offset_between(&row->position, &sighting->target)};
        const enum verdict verdict = judge(check, dead_band, &situation, sighting);
        if (i == 0 || verdict > worst.verdict) {
            worst = (struct row_result){verdict, .sighting = i, .truth = situation.truth.side};
        }
    }
    return worst;
}

void evidence_add(struct evidence *sum, const struct evidence *more) {
    sum->live &= more->live;
    sum->live_lags &= more->live_lags;
    keep_within(&sum->fixed, more->fixed);
    keep_within(&sum->askew, more->askew);
    sum->missed |= more->missed;
    sum->missed_lags |= more->missed_lags;
    sum->seen |= more->seen;
    for (size_t i = 0; i < CANDIDATE_COUNT; i++) {
        sum->explained[i] += more->explained[i];
    }
    for (size_t i = 0; i < LONGEST_LAG; i++) {
        sum->explained_by_lag[i] += more->explained_by_lag[i];
    }
    sum->right += more->right;
    sum->wrong += more->wrong;
    sum->changes += more->changes;
    widen(&sum->widest_wrong, more->widest_wrong);
    widen(&sum->widest_right, more->widest_right);
    narrow(&sum->nearest_change, more->nearest_change);
    narrow(&sum->nearest_right[0], more->nearest_right[0]);
    narrow(&sum->nearest_right[1], more->nearest_right[1]);
    sum->movement.ahead += more->movement.ahead;
    sum->movement.astern += more->movement.astern;
    sum->movement.sideways += more->movement.sideways;
}

bool evidence_suggests_radians(const struct evidence *evidence) {
    return evidence->live & bit(CANDIDATE_DEGREES_AS_LOGGED) &&
           evidence->explained[CANDIDATE_DEGREES_AS_LOGGED] > 0;
}

static bool is_possible(const struct evidence *evidence, enum candidate candidate) {
    /* A unit that stays on x = 0 hides the sign of x. But whichever that is, the tutorial is wrong
     * only northward, or only southward. */
    if (candidate == CANDIDATE_TUTORIAL && !(evidence->seen & LEFT_THE_AXIS) &&
        has_parts(evidence->seen, WRONG_NORTHWARD | WRONG_SOUTHWARD)) {
        return false;
    }
    /* One that no row can test must not silence the others. Untested, degrees give answers at
     * random, and the rest give one answer all the time. */
    const bool is_beyond_chance = candidate_mistake(candidate) == MISTAKE_DEGREES_AS_RADIANS
                                      ? evidence->right + evidence->wrong >= ANSWERS_BEYOND_CHANCE
                                      : has_parts(evidence->seen, SAID_LEFT | SAID_RIGHT);
    if (may_only_guess(candidate) && evidence->explained[candidate] == 0 && is_beyond_chance) {
        return false;
    }
    return evidence->live & bit(candidate);
}

static bool is_short(const struct evidence *evidence) {
    return evidence->right + evidence->wrong < SHORT_LOG;
}

/* Whether a bug that has no name would give the same answers. One that compares slopes, or uses
 * atan, is backwards just where the target is astern. Two mistakes are another heading themselves,
 * which the log must pin down. One that is askew would not keep time with a lag for long. */
static bool may_be_nameless(const struct evidence *evidence, enum mistake mistake) {
    const double askew = width_of(evidence->askew);
    const double farthest = fabs(remainder(evidence->askew.from + askew / 2, 360)) + askew / 2;
    const bool may_be_askew =
        askew > (mistake == MISTAKE_DOT_PRODUCT ? PINNED_HEADING
                 : evidence->changes == 1       ? -BLUR
                                                : 0) &&
        farthest > WIDEST_DEAD_BAND && mistake != MISTAKE_MIRRORED &&
        !(mistake == MISTAKE_LATE && evidence->changes >= CROSSINGS_TO_PREFER_LATE);
    return may_be_askew || !(evidence->seen & NOT_JUST_ASTERN) ||
           width_of(evidence->fixed) > (mistake == MISTAKE_IGNORES_HEADING ? PINNED_HEADING : 0);
}

static bool is_shown(const struct evidence *evidence, enum candidate candidate) {
    const enum mistake mistake = candidate_mistake(candidate);
    const uint64_t explained = evidence->explained[candidate];
    if (explained < (mistake == MISTAKE_LATE ? FEWEST_LATE : FEWEST_EXPLAINED) ||
        2 * explained < evidence->wrong || may_be_nameless(evidence, mistake)) {
        return false;
    }
    /* An answer that never changes may just be stuck, and in a short log any rule may change
     * once in the right place. There are so many ways not to wrap an angle that they need more. */
    switch (mistake) {
    case MISTAKE_LATE:
        return true;
    case MISTAKE_MIRRORED:
        return has_parts(evidence->seen, SAID_LEFT | SAID_RIGHT);
    case MISTAKE_TUTORIAL:
        return has_parts(evidence->seen, SAID_LEFT | SAID_RIGHT) && evidence->changes != 1;
    default:
        return evidence->changes > (unsigned)is_short(evidence) + (mistake == MISTAKE_ANGLE_WRAP) &&
               (mistake != MISTAKE_DOT_PRODUCT || has_parts(evidence->seen, WAS_LEFT | WAS_RIGHT));
    }
}

/* Of the candidates that no row has ruled out. Bit n is `enum mistake` n. */
struct shortlist {
    unsigned possible, shown;
    bool explains_any;
};

static struct shortlist shortlist_of(const struct evidence *evidence, enum standing standing,
                                     const struct log_frame *frame) {
    struct shortlist list = {0};
    for (enum candidate candidate = 0; candidate < CANDIDATE_COUNT; candidate++) {
        if (candidate_standing(candidate, frame) == standing && is_possible(evidence, candidate)) {
            list.possible |= 1U << candidate_mistake(candidate);
            list.shown |= (unsigned)is_shown(evidence, candidate) << candidate_mistake(candidate);
            list.explains_any |= evidence->explained[candidate] > 0;
        }
    }
    return list;
}

/* A lag of several rows. Any lag fits one crossing, and half a lap's would swap every side. */
static void add_longer_lags(struct shortlist *list, const struct evidence *evidence) {
    for (uint32_t rest = evidence->live_lags; rest; rest &= rest - 1) {
        const uint64_t rows = (uint64_t)__builtin_ctz(rest) + 1;
        const uint64_t explained = evidence->explained_by_lag[rows - 1];
        if (2 * explained >= evidence->wrong && evidence->wrong < evidence->right) {
            list->possible |= 1U << MISTAKE_LATE;
            list->shown |=
                (unsigned)(evidence->changes >= FEWEST_EXPLAINED && explained > 2 * rows &&
                           !may_be_nameless(evidence, MISTAKE_LATE))
                << MISTAKE_LATE;
            list->explains_any = true;
        }
    }
}

static bool is_within(struct off_line a, struct off_line b) {
    return a.sine <= b.sine || a.metres <= b.metres;
}

/* Inside a dead band, a game keeps its answer, and so changes it only farther out than any wrong
 * row. Or it gives one fixed answer there, and so gives no other nearer in. A lag does neither. */
static bool fits_a_dead_band(const struct evidence *evidence) {
    const unsigned wrongly = evidence->seen & (WRONGLY_LEFT | WRONGLY_RIGHT | WRONGLY_ON_LINE);
    const struct off_line widest = evidence->widest_wrong;
    const bool is_fixed =
        (wrongly & (wrongly - 1)) == 0 &&
        (wrongly == WRONGLY_LEFT || is_within(widest, evidence->nearest_right[0])) &&
        (wrongly == WRONGLY_RIGHT || is_within(widest, evidence->nearest_right[1]));
    return widest.sine <= sin(WIDEST_DEAD_BAND * DEGREE) &&
           (is_fixed || is_within(widest, evidence->nearest_change));
}

static struct diagnosis unnamed(enum unnamed why) {
    return (struct diagnosis){MISTAKE_COUNT, why};
}

static struct diagnosis diagnose_dead_band(const struct evidence *evidence) {
    const double widest = asin(evidence->widest_wrong.sine) / DEGREE;
    const double band = (floor(widest / DEAD_BAND_STEP + 1e-6) + 1) * DEAD_BAND_STEP;
    if (!fits_a_dead_band(evidence) || evidence->seen & WRONG_FAR_OFF) {
        return unnamed(UNNAMED_NOTHING_FITS);
    }
    /* The game must also be seen to be right outside the band, and no other mistake may give all
     * its wrong answers, even from numbers too coarse to be sure of. */
    return evidence->wrong >= FEWEST_EXPLAINED && evidence->changes >= FEWEST_BAND_CHANGES &&
                   evidence->widest_right.sine > sin(band * DEGREE) &&
                   !(evidence->live & ~evidence->missed) &&
                   !(evidence->live_lags & ~evidence->missed_lags)
               ? (struct diagnosis){MISTAKE_DEAD_BAND, .passing_band = band}
               : unnamed(UNNAMED_TOO_LITTLE);
}

/* In a steady turn, a lag and a dead band of just that width give the same log, however long. One
 * wrong row at each of several crossings, or a band of under a degree, is likelier to be a lag; the
 * words then name both. */
static struct diagnosis diagnose_lag_or_band(const struct evidence *evidence) {
    const bool is_enough = is_short(evidence) ? evidence->wrong >= CROSSINGS_TO_PREFER_LATE
                                              : evidence->wrong >= FEWEST_EXPLAINED ||
                                                    evidence->widest_wrong.sine < sin(DEGREE);
    return is_enough && is_possible(evidence, CANDIDATE_LATE) && is_shown(evidence, CANDIDATE_LATE)
               ? (struct diagnosis){MISTAKE_LATE, .may_be_dead_band = true}
               : unnamed(UNNAMED_LAG_OR_BAND);
}

/* A right game that logs its beam as its heading answers as the dot product does, and one that logs
 * its stern is mirrored. */
static bool may_log_another_forward(unsigned possible, struct movement moved) {
    return (moved.sideways > 3 * (moved.ahead + moved.astern) &&
            possible & 1U << MISTAKE_DOT_PRODUCT) ||
           (moved.astern > 3 * (moved.ahead + moved.sideways) && possible & 1U << MISTAKE_MIRRORED);
}

/* A mistake is named if no row rules it out, enough rows show it, and every other is ruled out. */
struct diagnosis evidence_diagnose(const struct evidence *evidence,
                                   const struct log_report *report) {
    if (report->looks_flat || evidence->wrong == 0) {
        return unnamed(report->looks_flat ? UNNAMED_AXES_IN_DOUBT : UNNAMED_NOTHING_FITS);
    }
    struct shortlist list = shortlist_of(evidence, STANDING_PLAIN, &report->frame);
    if (!list.possible) {
        list = shortlist_of(evidence, STANDING_LAST_RESORT, &report->frame);
    }
    add_longer_lags(&list, evidence);
    const bool stands_alone = list.shown && (list.possible & (list.possible - 1)) == 0;
    if (may_log_another_forward(list.possible, evidence->movement)) {
        return unnamed(UNNAMED_FORWARD_IN_DOUBT);
    }
    if (stands_alone && !fits_a_dead_band(evidence)) {
        return (struct diagnosis){(enum mistake)__builtin_ctz(list.shown)};
    }
    if (stands_alone && list.shown == 1U << MISTAKE_LATE) {
        return diagnose_lag_or_band(evidence);
    }
    return list.explains_any ? unnamed(UNNAMED_TOO_LITTLE) : diagnose_dead_band(evidence);
}
