/* A game's left and right against keel's, and against what each known mistake would answer. */
#ifndef BROADSIDE_SIDE_CHECK_H
#define BROADSIDE_SIDE_CHECK_H

#include "candidates.h"

/* Where one unit last had each of its targets. Starts zeroed. */
struct side_memory {
    uint32_t rows; /* of this unit, so far; its user counts them */
    struct remembered_side *targets;
    size_t capacity, targets_met;
};

/* How far a target is from the unit's line. A game may measure its dead band in either way. */
struct off_line {
    double sine, metres;
};

struct side_check {
    const struct log_frame *frame;
    double dead_band_sine; /* of the dead band */
    uint64_t live;         /* bit n is set until a row rules out candidate n */
    uint64_t missed; /* bit n is set once it gives another answer in a wrong row, sure or not */
    uint64_t explained[CANDIDATE_COUNT]; /* wrong answers that each would have given */
    uint64_t right, wrong;
    struct off_line widest_wrong, widest_right; /* at least, whatever the rounding */
    struct off_line nearest_change;             /* at most, where the game changed its answer */
    bool is_wrong_far_off;                      /* as logged, which coarse numbers may not prove */
    bool said_left, said_right;
    bool left_the_axis, wrong_northward, wrong_southward;
};

struct side_result {
    enum verdict verdict;
    size_t sighting; /* the one that the verdict is about */
    keel_side truth;
};

/* The frame must outlast the check. `dead_band` is in degrees. */
struct side_check side_check_begin(const struct log_frame *frame, double dead_band);

/* Makes room for a row's targets. False when out of memory. */
bool side_memory_reserve(struct side_memory *memory, const struct log_row *row);
void side_memory_free(struct side_memory *memory);

/* For a finite row with a position and a heading. */
struct side_result side_check_row(struct side_check *check, struct side_memory *memory,
                                  const struct log_row *row);

/* The report must already say which headings were tried. */
void side_check_diagnose(const struct side_check *check, struct log_report *report);

/* Whether there are wrong answers, and all would be right if the logged yaw were in radians. */
bool side_check_suggests_radians(const struct side_check *check);

#endif
