/* What checking a game's log has found. */
#ifndef BROADSIDE_LOG_REPORT_H
#define BROADSIDE_LOG_REPORT_H

#include "log_axes.h"
#include "log_row.h"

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
    MISTAKE_DOT_PRODUCT,
    MISTAKE_NOT_RELATIVE,
    MISTAKE_ANGLE_WRAP,
    MISTAKE_SWAPPED_SIN_COS,
    MISTAKE_DEGREES_AS_RADIANS,
    MISTAKE_DEAD_BAND,
    MISTAKE_COUNT
};

/* Why wrong rows have no diagnosis. */
enum unnamed {
    UNNAMED_NOTHING_FITS,
    UNNAMED_TOO_LITTLE, /* a known mistake fits the sides, but the log does not single it out */
    UNNAMED_AXES_IN_DOUBT,
    UNNAMED_FORWARD_IN_DOUBT
};

/* Rising: of a row's several targets, the greatest verdict stands. */
enum verdict {
    VERDICT_UNCHECKED,
    VERDICT_IN_DEAD_BAND,
    VERDICT_RIGHT,
    VERDICT_TOO_CLOSE,
    VERDICT_WRONG
};

enum { FIRST_WRONG_ROWS = 5, COMPASS_POINTS = 8, QUADRANTS = 4 };

struct wrong_row {
    uint64_t row, line;
    size_t unit; /* as in a log_row */
    enum finding finding;
    keel_side answer, truth; /* for FINDING_SIDE */
    double amount; /* metres off the line, the route or the ship; degrees for FINDING_HEADING */
};

struct tally {
    bool ran;
    uint64_t count, first_row;
};

struct unit_tally {
    char id[ID_SIZE];
    uint64_t rows, wrong_rows;
};

/* Owns `units`. */
struct log_report {
    struct log_frame frame;
    double dead_band; /* degrees */

    uint64_t rows, wrong_rows;
    uint64_t judged;                         /* rows that were found right or wrong */
    uint64_t right, too_close, in_dead_band; /* rows, by their side */
    uint64_t unchecked; /* rows that lack a value that any check of them would need */
    struct tally findings[FINDING_COUNT];
    struct wrong_row first[FIRST_WRONG_ROWS];
    size_t first_count;
    struct unit_tally *units; /* units[0] is unit 1. There are none in a log with no ids. */
    size_t unit_count;

    /* Signs that the log is not what it was taken for. */
    unsigned parts_seen;  /* in any row */
    bool has_bearing;     /* some heading has a length on the ground */
    bool looks_flat;      /* the game seems to be 2D, with what was taken for height as north */
    bool is_plainly_flat; /* and no heading that it logged says otherwise */
    bool moves_sideways, moves_astern; /* nearly always, by the heading that is logged */
    bool doubts_yaw;                   /* its unit seems to be the other one */

    bool diagnosis[MISTAKE_COUNT];
    bool may_be_dead_band; /* the diagnosis is late, but a dead band gives the very same log */
    enum unnamed unnamed;
    double passing_band; /* degrees: a dead band that passes, for MISTAKE_DEAD_BAND */
    double late_start;   /* the first row's time, if the unit is then still at the route's start */

    bool has_speed, has_turn;
    double slowest, fastest; /* m/s */
    double tightest_radius;
    uint64_t tightest_row;

    /* Clockwise from north, and from the north-east of the origin. */
    bool tried_headings[COMPASS_POINTS], tried_quadrants[QUADRANTS];
    bool has_headings;
};

void log_report_free(struct log_report *report);

/* Fills `order` with the indices of `units`: most wrong rows first, then as they first appear. */
void log_report_rank_units(const struct log_report *report, uint16_t order[MAX_IDS]);

#endif
