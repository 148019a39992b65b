/* A game's left and right against keel's, and against what each known mistake would answer. */
#ifndef BROADSIDE_SIDE_CHECK_H
#define BROADSIDE_SIDE_CHECK_H

#include "log_report.h"
#include "log_row.h"

enum { SUSPECT_COUNT = 8 };

/* An answer from the logged numbers, and whether the game's own numbers must give it too. */
struct prediction {
    keel_side side;
    bool is_sure;
};

/* Starts zeroed, but for `x_is_north`. */
struct side_check {
    bool x_is_north; /* in the game's own axes, as in Unreal */
    uint64_t wrong;
    struct {
        bool is_cleared;
        uint64_t explained; /* wrong answers that it would have given */
    } suspects[SUSPECT_COUNT];
    struct {
        uint64_t row;
        struct prediction truth;
    } last[MAX_SIGHTINGS];
    bool said_left, said_right;
    bool left_the_axis, wrong_northward, wrong_southward;
};

struct side_result {
    enum verdict verdict;
    size_t sighting; /* the one that the verdict is about */
    keel_side truth;
};

/* For a finite row with a position and a heading. */
struct side_result side_check_row(struct side_check *check, const struct log_row *row);

void side_check_diagnose(const struct side_check *check, struct log_report *report);

#endif
