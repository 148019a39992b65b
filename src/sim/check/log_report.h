/* What checking a game's log has found. Plain data. */
#ifndef BROADSIDE_LOG_REPORT_H
#define BROADSIDE_LOG_REPORT_H

#include <keel/keel.h>

#include <stdint.h>

enum finding {
    FINDING_SIDE,
    FINDING_NOT_FINITE,
    FINDING_OFF_ROUTE,
    FINDING_PACE,
    FINDING_HEADING,
    FINDING_COUNT
};

enum mistake {
    MISTAKE_MIRRORED,
    MISTAKE_TUTORIAL,
    MISTAKE_IGNORES_HEADING,
    MISTAKE_LATE,
    MISTAKE_EVEN_STEPS,
    MISTAKE_COUNT
};

/* Rising: of a row's several targets, the greatest verdict stands. */
enum verdict { VERDICT_UNCHECKED, VERDICT_RIGHT, VERDICT_TOO_CLOSE, VERDICT_WRONG };

enum { FIRST_WRONG_ROWS = 5, COMPASS_POINTS = 8, QUADRANTS = 4 };

struct wrong_row {
    uint64_t row, line;
    enum finding finding;
    keel_side answer, truth; /* for FINDING_SIDE */
    double amount; /* metres off the line, the route or the ship; degrees for FINDING_HEADING */
};

struct tally {
    bool ran;
    uint64_t count, first_row;
};

struct log_report {
    uint64_t rows, wrong_rows;
    uint64_t right, too_close; /* rows, by their side */
    uint64_t unchecked;        /* rows that lack a value that any check of them would need */
    struct tally findings[FINDING_COUNT];
    struct wrong_row first[FIRST_WRONG_ROWS];
    size_t first_count;

    bool diagnosis[MISTAKE_COUNT];
    bool is_ambiguous; /* a known mistake fits the sides, but the log is too thin to name it */
    double late_start; /* the first row's time, if the unit is then still at the route's start */

    bool has_speed, has_turn;
    double slowest, fastest; /* m/s */
    double tightest_radius;
    uint64_t tightest_row;

    /* Clockwise from north, and from the north-east of the origin. */
    bool tried_headings[COMPASS_POINTS], tried_quadrants[QUADRANTS];
    bool has_headings;
};

#endif
