/* What checking a game's log has found, and that in words, for the terminal and the window alike.
 */
#ifndef BROADSIDE_LOG_REPORT_H
#define BROADSIDE_LOG_REPORT_H

#include "log_row.h"

#include <stdio.h>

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
    UNNAMED_LAG_OR_BAND,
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

struct row_result {
    enum verdict verdict; /* wrong if it has any finding; otherwise its side's */
    unsigned findings;    /* bit n is `enum finding` n */
    bool is_new_track;
    size_t sighting; /* the one that `truth` is about */
    keel_side truth; /* keel's answer, or KEEL_SIDE_ERROR */
};

struct wrong_row {
    size_t row, line;
    size_t unit; /* as in a log_row */
    enum finding finding;
    keel_side answer, truth; /* for FINDING_SIDE */
    double amount; /* metres off the line, the route or the ship; degrees for FINDING_HEADING */
};

struct tally {
    bool ran;
    size_t count, first_row;
};

struct unit_tally {
    char id[ID_SIZE];
    size_t rows, wrong_rows;
    enum mistake mistake; /* of its sides; MISTAKE_COUNT for none */
};

struct pacing {
    bool has_speed, has_turn;
    double slowest, fastest; /* m/s */
    double tightest_radius;
    size_t tightest_row;
};

/* How well the unit kept to its scene. */
struct route_fit {
    double tolerance, widest_gap; /* metres from the route: allowed, and seen */
    double widest_lag;            /* metres from the ship, where that is beyond the tolerance */
    double sailed;                /* the share of the voyage that it passed */
    bool faces_off;               /* some heading is wrong, however wide the tolerance */
};

/* Owns `units`. */
struct log_report {
    struct log_frame frame;
    struct name_list ignored; /* columns */
    double dead_band;         /* degrees */
    bool in_window;           /* so its words name no option */

    size_t rows, wrong_rows;
    size_t judged;                         /* rows that were found right or wrong */
    size_t right, too_close, in_dead_band; /* rows, by their side */
    size_t unchecked; /* rows that lack a value that any check of them would need */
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
    bool doubts_yaw;      /* its unit seems to be the other one */

    unsigned mistakes;     /* those that are named; bit n is `enum mistake` n */
    bool may_be_dead_band; /* the diagnosis is late, but a dead band gives the very same log */
    enum unnamed unnamed;
    double passing_band; /* degrees: a dead band that passes, for MISTAKE_DEAD_BAND */
    double late_start;   /* the first row's time, if the unit is then still at the route's start */

    struct pacing pacing;
    struct route_fit fit;

    /* Bits, clockwise from north, and from the north-east of the origin. */
    unsigned tried_headings, tried_quadrants;
    bool has_headings;
};

void log_report_free(struct log_report *report);

static inline bool report_names(const struct log_report *report, enum mistake mistake) {
    return report->mistakes >> mistake & 1;
}

/* Fills `order` with the indices of `units`: most wrong rows first, then as they first appear. */
void log_report_rank_units(const struct log_report *report, uint16_t order[MAX_IDS]);

/* Each list ends with NULL. */
extern const char *const FINDING_NAMES[], *const MISTAKE_NAMES[];
extern const char *const HEADING_NAMES[], *const QUADRANT_NAMES[];

/* False if the log has earned no verdict, and then the problem names the cause. */
bool report_has_verdict(const struct log_report *report, struct problem *problem);

struct problem report_verdict(const struct log_report *report);

/* What the report rests on that the log did not say. It may be empty. */
struct problem report_caveats(const struct log_report *report);

/* Names the columns that were not read, if there are any. */
struct problem report_ignored(const struct log_report *report);

/* The headings and quadrants that were never tried, or that all were. */
struct problem report_coverage(const struct log_report *report);

struct problem mistake_diagnosis(enum mistake mistake, const struct log_report *report);
struct problem mistake_cure(enum mistake mistake, const struct log_report *report);

/* Each named mistake with its cause, or why none is named. Empty if there is nothing to explain. */
struct problem report_diagnosis(const struct log_report *report);

/* The test to use, if the diagnosis is that the game has another. Otherwise it is empty. */
struct problem report_right_test(const struct log_report *report);

/* h × d by the engine's own axes, such as "h.x * d.z - h.z * d.x", and its sign on the left. */
struct engine_cross {
    const char *formula;
    double left_sign;
};

struct engine_cross engine_cross_of(const struct log_frame *frame);

/* Two file_writers for a struct log_report. */
void report_write_plain(FILE *stream, const void *report);
void report_write_json(FILE *stream, const void *report);

#endif
