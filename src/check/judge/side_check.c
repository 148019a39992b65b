#include "side_check.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* Fewer wrong answers could be chance. A late game has only one for each crossing. */
    FEWEST_EXPLAINED = 3,
    FEWEST_LATE = 2,
    /* On one course, any fixed error in the heading looks like several of the mistakes. */
    FEWEST_COMPASS_POINTS = 3,
    /* So many answers do not all follow another rule by chance. */
    ANSWERS_BEYOND_CHANCE = 16
};

/* In degrees. */
static const double WIDEST_DEAD_BAND = 10, DEAD_BAND_STEP = 0.1;

struct remembered_side {
    uint32_t row; /* of the unit's own, from 1; 0 for a target that it has not met */
    int8_t side, answer;
    bool is_sure;
};

static uint64_t bit(enum candidate candidate) {
    return (uint64_t)1 << candidate;
}

struct side_check side_check_begin(const struct log_frame *frame, double dead_band) {
    return (struct side_check){frame, sin(dead_band * DEGREE), bit(CANDIDATE_COUNT) - 1,
                               .nearest_change = {HUGE_VAL, HUGE_VAL}};
}

bool side_memory_reserve(struct side_memory *memory, const struct log_row *row) {
    const size_t needed =
        row->sighting_count > 0 ? row->sightings[row->sighting_count - 1].index + 1 : 0;
    if (needed <= memory->capacity) {
        return true;
    }
    const size_t capacity = needed + needed / 4;
    struct remembered_side *targets = realloc(memory->targets, capacity * sizeof *targets);
    if (!targets) {
        return false;
    }
    memset(targets + memory->capacity, 0, (capacity - memory->capacity) * sizeof *targets);
    memory->targets = targets;
    memory->capacity = capacity;
    return true;
}

void side_memory_free(struct side_memory *memory) {
    free(memory->targets);
    *memory = (struct side_memory){0};
}

/* Returns what was so one frame ago. A frame has at most one row for each of the unit's targets, so
 * anything older is from before the unit turned to another. */
static struct remembered_side remember(struct side_memory *memory, const struct sighting *sighting,
                                       struct prediction truth) {
    const struct remembered_side last = memory->targets[sighting->index];
    memory->targets[sighting->index] = (struct remembered_side){
        memory->rows, (int8_t)truth.side, (int8_t)sighting->answer, truth.is_sure};
    memory->targets_met += last.row == 0;
    return last.row > 0 && memory->rows - last.row <= memory->targets_met
               ? last
               : (struct remembered_side){0, KEEL_SIDE_ERROR, KEEL_SIDE_ERROR};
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

static void note_change(struct side_check *check, struct off_line now) {
    check->nearest_change = (struct off_line){fmin(check->nearest_change.sine, now.sine),
                                              fmin(check->nearest_change.metres, now.metres)};
}

/* These have no answer of their own for a target on the beam, say, a coarse heading, or an angle at
 * the end of its range. */
static bool may_only_guess(enum candidate candidate) {
    return candidate >= CANDIDATE_AHEAD_IS_LEFT;
}

static void try_candidates(struct side_check *check, struct situation *situation, keel_side answer,
                           bool is_wrong) {
    for (uint64_t rest = check->live; rest; rest &= rest - 1) {
        const enum candidate candidate = (enum candidate)__builtin_ctzll(rest);
        const struct prediction prediction = candidate_answer(candidate, situation);
        if (prediction.side != answer) {
            check->missed |= is_wrong ? bit(candidate) : 0;
            check->live &= prediction.is_sure ? ~bit(candidate) : ~(uint64_t)0;
        } else if (is_wrong) {
            check->explained[candidate] += prediction.is_sure || !may_only_guess(candidate);
        }
    }
}

static void note_coverage(struct side_check *check, const struct log_row *row, keel_side answer,
                          bool is_wrong) {
    check->said_left |= answer == KEEL_LEFT;
    check->said_right |= answer == KEEL_RIGHT;
    check->left_the_axis |= row->position.east.value != 0;
    check->wrong_northward |= is_wrong && row->heading.north.value > row->heading.north.rounding;
    check->wrong_southward |= is_wrong && row->heading.north.value < -row->heading.north.rounding;
}

static struct side_result judge(struct side_check *check, struct side_memory *memory,
                                const struct log_row *row, size_t index) {
    const struct sighting *sighting = &row->sightings[index];
    struct situation situation = {check->frame, row, &sighting->target, heading_with_slack(row),
                                  offset_between(&row->position, &sighting->target)};
    const struct logged value = logged_cross(&situation.heading, &situation.offset);
    const struct prediction truth = {keel_side_of(logged_point(&row->position),
                                                  logged_point(&row->heading),
                                                  logged_point(&sighting->target)),
                                     side_is_sure(row, sighting, value)};
    situation.truth = truth;
    const struct remembered_side before = remember(memory, sighting, truth);
    situation.truth_before = (struct prediction){(keel_side)before.side, before.is_sure};
    if (sighting->answer == KEEL_SIDE_ERROR) {
        return (struct side_result){VERDICT_UNCHECKED, index, truth.side};
    }
    const struct off_line least =
        truth.is_sure ? off_line_of(&situation, value, -1) : (struct off_line){0, 0};
    if (check->dead_band_sine > 0 && least.sine <= check->dead_band_sine) {
        return (struct side_result){truth.is_sure ? VERDICT_IN_DEAD_BAND : VERDICT_TOO_CLOSE, index,
                                    truth.side};
    }
    const bool is_wrong = truth.is_sure && sighting->answer != truth.side;
    try_candidates(check, &situation, sighting->answer, is_wrong);
    note_coverage(check, row, sighting->answer, is_wrong);
    if (before.answer != KEEL_SIDE_ERROR && before.answer != sighting->answer) {
        note_change(check, is_wrong ? (struct off_line){0, 0} : off_line_of(&situation, value, 1));
    }
    if (!truth.is_sure) {
        return (struct side_result){VERDICT_TOO_CLOSE, index, truth.side};
    }
    widen(is_wrong ? &check->widest_wrong : &check->widest_right, least);
    check->is_wrong_far_off |=
        is_wrong && fabs(value.value) > sin((WIDEST_DEAD_BAND + 1) * DEGREE) *
                                            logged_length(&situation.heading) *
                                            logged_length(&situation.offset);
    ++*(is_wrong ? &check->wrong : &check->right);
    return (struct side_result){is_wrong ? VERDICT_WRONG : VERDICT_RIGHT, index, truth.side};
}

struct side_result side_check_row(struct side_check *check, struct side_memory *memory,
                                  const struct log_row *row) {
    struct side_result worst = {VERDICT_UNCHECKED, 0, KEEL_SIDE_ERROR};
    for (size_t i = 0; i < row->sighting_count; i++) {
        const struct side_result result = judge(check, memory, row, i);
        if (i == 0 || result.verdict > worst.verdict) {
            worst = result;
        }
    }
    return worst;
}

static bool is_possible(const struct side_check *check, enum candidate candidate) {
    /* A unit that stays on x = 0 hides the sign of x. But whichever that is, the tutorial is wrong
     * only northward, or only southward. */
    if (candidate == CANDIDATE_TUTORIAL && !check->left_the_axis && check->wrong_northward &&
        check->wrong_southward) {
        return false;
    }
    /* One that no row can test must not silence the others. Untested, degrees give answers at
     * random, and the rest give one answer all the time. */
    const bool is_beyond_chance = candidate_mistake(candidate) == MISTAKE_DEGREES_AS_RADIANS
                                      ? check->right + check->wrong >= ANSWERS_BEYOND_CHANCE
                                      : check->said_left && check->said_right;
    if (may_only_guess(candidate) && check->explained[candidate] == 0 && is_beyond_chance) {
        return false;
    }
    return check->live & bit(candidate);
}

static bool is_shown(const struct side_check *check, enum candidate candidate,
                     const struct log_report *report) {
    const enum mistake mistake = candidate_mistake(candidate);
    const uint64_t explained = check->explained[candidate];
    if (explained < (mistake == MISTAKE_LATE ? FEWEST_LATE : FEWEST_EXPLAINED) ||
        2 * explained < check->wrong) {
        return false;
    }
    if (mistake == MISTAKE_MIRRORED || mistake == MISTAKE_TUTORIAL || mistake == MISTAKE_LATE) {
        return true;
    }
    int points = 0;
    for (int i = 0; i < COMPASS_POINTS; i++) {
        points += report->tried_headings[i];
    }
    /* An answer that never changes may just be stuck. */
    return check->said_left && check->said_right &&
           (mistake == MISTAKE_IGNORES_HEADING || points >= FEWEST_COMPASS_POINTS);
}

/* Of the candidates that no row has ruled out. Bit n is `enum mistake` n. */
struct shortlist {
    unsigned possible, shown;
    bool explains_any;
};

static struct shortlist shortlist_of(const struct side_check *check, enum standing standing,
                                     const struct log_report *report) {
    struct shortlist list = {0};
    for (enum candidate candidate = 0; candidate < CANDIDATE_COUNT; candidate++) {
        if (candidate_standing(candidate, check->frame) == standing &&
            is_possible(check, candidate)) {
            list.possible |= 1U << candidate_mistake(candidate);
            list.shown |= (unsigned)is_shown(check, candidate, report)
                          << candidate_mistake(candidate);
            list.explains_any |= check->explained[candidate] > 0;
        }
    }
    return list;
}

static void diagnose_dead_band(const struct side_check *check, struct log_report *report) {
    const double widest = asin(check->widest_wrong.sine) / DEGREE;
    const double band = (floor(widest / DEAD_BAND_STEP + 1e-6) + 1) * DEAD_BAND_STEP;
    if (check->wrong == 0 || widest > WIDEST_DEAD_BAND || check->is_wrong_far_off) {
        return;
    }
    /* The game must also be seen to be right outside the band, and no other mistake may give all
     * its wrong answers, even from numbers too coarse to be sure of. */
    if (check->wrong >= FEWEST_EXPLAINED && check->widest_right.sine > sin(band * DEGREE) &&
        !(check->live & ~check->missed)) {
        report->diagnosis[MISTAKE_DEAD_BAND] = true;
        report->passing_band = band;
    } else {
        report->unnamed = UNNAMED_TOO_LITTLE;
    }
}

/* A game with a dead band keeps its answer inside it. So it is wrong only inside, and changes its
 * answer only outside, and one change nearer to the line than some wrong row rules it out. */
static bool may_keep_answer_in_band(const struct side_check *check) {
    return check->widest_wrong.sine <= sin(WIDEST_DEAD_BAND * DEGREE) &&
           (check->widest_wrong.sine <= check->nearest_change.sine ||
            check->widest_wrong.metres <= check->nearest_change.metres);
}

/* A right game that logs its beam as its heading answers as the dot product does, and one that logs
 * its stern is mirrored. */
static bool may_log_another_forward(unsigned possible, const struct log_report *report) {
    return (report->moves_sideways && possible & 1U << MISTAKE_DOT_PRODUCT) ||
           (report->moves_astern && possible & 1U << MISTAKE_MIRRORED);
}

/* A mistake is named if no row rules it out, enough rows show it, and every other is ruled out. */
void side_check_diagnose(const struct side_check *check, struct log_report *report) {
    struct shortlist list = shortlist_of(check, STANDING_PLAIN, report);
    if (!list.possible) {
        list = shortlist_of(check, STANDING_LAST_RESORT, report);
    }
    const bool stands_alone = list.shown && (list.possible & (list.possible - 1)) == 0;
    if (report->looks_flat) {
        report->unnamed = UNNAMED_AXES_IN_DOUBT;
    } else if (may_log_another_forward(list.possible, report)) {
        report->unnamed = UNNAMED_FORWARD_IN_DOUBT;
    } else if (stands_alone && !may_keep_answer_in_band(check)) {
        report->diagnosis[__builtin_ctz(list.shown)] = true;
    } else if (stands_alone && list.shown == 1U << MISTAKE_LATE) {
        /* Any steady turn is such a log, however long. The words then name both. */
        report->diagnosis[MISTAKE_LATE] = report->may_be_dead_band = true;
    } else if (list.explains_any) {
        report->unnamed = UNNAMED_TOO_LITTLE;
    } else {
        diagnose_dead_band(check, report);
    }
}

bool side_check_suggests_radians(const struct side_check *check) {
    return check->live & bit(CANDIDATE_DEGREES_AS_LOGGED) &&
           check->explained[CANDIDATE_DEGREES_AS_LOGGED] > 0;
}
