/* A game's log, checked and ready to play. Plain data, in keel's axes. */
#ifndef BROADSIDE_REPLAY_H
#define BROADSIDE_REPLAY_H

#include "problem.h"
#include "report_words.h"

enum { MAX_REPLAY_ROWS = 100000 };

/* The pace of a log that has no times. */
#define UNTIMED_ROW_SECONDS (1.0 / 30)

/* Every number is finite and within the world. Where the log's is not, or is missing, the row keeps
 * that of the row before. */
struct replay_row {
    double time;    /* seconds from the first row; it rises with every row */
    keel_pose unit; /* its heading has unit length */
    vec3s target;   /* of a trace's several: the first that is wrong, or else the first */
    bool has_target;
    keel_side answer, truth; /* the game's and keel's; KEEL_SIDE_ERROR where there is none */
    enum verdict verdict;
    unsigned findings; /* bit n is `enum finding` n */
};

/* Owns `rows`. rows[i] is the report's row i + 1. */
struct replay {
    struct replay_row *rows;
    size_t row_count; /* at least 1 */
    vec3s box[2];     /* the least and greatest corners of what is worth framing */
    struct log_report report;
    struct sentence verdict, diagnosis; /* one line each; a clean log has no diagnosis */
    struct problem warning;             /* empty unless the log was cut off */
};

void replay_free(struct replay *replay);

/* Sets `box`, once every row is there. */
void replay_measure(struct replay *replay);

double replay_seconds(const struct replay *replay);

/* The last row at or before a time, or else the first. */
size_t replay_row_at(const struct replay *replay, double seconds);

/* The next wrong row after `row`, or before it if `way` is -1, going round at the ends. With
 * `starts_run`, only one that follows a row that is not wrong. row_count if there is none. */
size_t replay_next_wrong(const struct replay *replay, size_t row, int way, bool starts_run);

#endif
