/* The checks that each row of a log goes through: of its track, its side, and its scene's route. */
#ifndef BROADSIDE_CHECKS_H
#define BROADSIDE_CHECKS_H

#include "arrays.h"
#include "log_report.h"
#include "planned_scene.h"

/* One unit's rows since it last jumped, or its game began again. Starts zeroed. */
struct track {
    uint64_t rows, steps; /* a step is a row in which it moved */
    size_t run;
    struct logged_vector last;
    double last_time, usual_step;

    /* Speeds and turns are measured over strides long enough for rounding not to matter. */
    bool has_timing, has_bearing;
    struct logged_vector stride_start;
    double sailed, sailed_on_ground; /* up to the stride's start */
    double timing_start, sailed_at_timing;
    struct logged_vector bearing;
    double sailed_at_bearing;
    struct pacing pacing;

    /* The shorter strides by which a yaw is tried: where this began, and which way the first went.
     */
    struct logged_vector yaw_start;
    double way_east, way_north;
};

/* How a unit moves, by the heading that it logs. Each is metres times the heading's length. */
struct movement {
    double ahead, astern, sideways;
};

/* Whether the axes, and the unit of the yaw, are what they were taken for, by sums over all the
 * tracks. Read in the wrong ones, a right game looks like one with a mistake. Starts zeroed. */
struct track_check {
    double moved_east, moved_north, moved_up;
    double faced_north, faced_up;
    bool has_faced_upward, has_faced_straight_up;

    double largest_yaw;          /* degrees, as it was read */
    uint64_t strides, turned;    /* those that tell the units apart; those far from their first */
    uint64_t as_named, as_other; /* those that follow the yaw in just one unit */
};

/* For a finite row with a position. True if the row begins a new track. */
bool track_check_row(struct track_check *check, struct track *track, struct movement *movement,
                     const struct log_row *row, struct log_report *report);

/* Adds its speeds and turns to the report's, and starts it afresh. */
void track_end(struct track *track, struct log_report *report);

/* `sides_suggest_radians`: there are wrong answers, and all would be right in radians. */
void track_check_finish(const struct track_check *check, bool sides_suggest_radians,
                        struct log_report *report);

enum { MAX_CANDIDATES = 40, LONGEST_LAG = 32 };

/* How far a target is from the unit's line. A game may measure its dead band in either way. */
struct off_line {
    double sine, metres;
};

/* Degrees clockwise. It is empty unless `to` is the greater. */
struct heading_range {
    double from, to;
};

/* What the answers of one unit, or of several, say of each way to make a mistake. In each set, bit
 * n is candidate n, or a lag of n + 1 rows. */
struct evidence {
    uint64_t live;   /* no row has ruled these out */
    uint64_t missed; /* these gave another answer in some wrong row, sure or not */
    uint64_t explained[MAX_CANDIDATES]; /* wrong answers that each would have given */
    uint32_t live_lags, missed_lags;
    uint64_t explained_by_lag[LONGEST_LAG];

    /* A game may go by a heading that never turns, or by one askew of that which it logs. These
     * would give all its answers: from north, and from the logged heading. */
    struct heading_range fixed, askew;

    uint64_t right, wrong, changes;
    struct off_line widest_wrong, widest_right; /* at least, whatever the rounding */
    struct off_line nearest_change;             /* at most, where the game changed its answer */
    struct off_line nearest_right[2];           /* at most, to the left and to the right */
    unsigned seen;                              /* `enum sign` */
    struct movement movement;
};

/* One unit's left and right, against keel's and against each known mistake's. */
struct side_check {
    uint32_t rows, track_start; /* so far, and at its last jump; its user counts them */
    struct remembered_side {
        uint32_t row;         /* of the unit's own, from 1; 0 for a target that it has not met */
        uint32_t lefts, sure; /* bit n is the truth n rows before that one */
        int8_t side, answer;
    } * targets; /* by a sighting's `index`; its user makes room for them */
    size_t capacity, targets_met;
    struct evidence evidence;
};

/* Before any row. */
extern const struct evidence NO_EVIDENCE;

/* For a finite row with a position and a heading. The dead band is given as its sine. */
struct row_result side_check_row(struct side_check *check, double dead_band,
                                 const struct log_row *row);

void evidence_add(struct evidence *sum, const struct evidence *more);
bool evidence_suggests_radians(const struct evidence *evidence);

struct diagnosis {
    enum mistake mistake; /* MISTAKE_COUNT for none */
    enum unnamed unnamed;
    bool may_be_dead_band;
    double passing_band;
};

/* The report must already have its frame, and say whether the log looks flat. */
struct diagnosis evidence_diagnose(const struct evidence *evidence,
                                   const struct log_report *report);

enum { MAX_TIMED_PLACES = 1024, ROUTE_MARKS = 200 };

/* Where the unit was at some times, on one route: the first that the ship sails any of. */
struct timed_places {
    const struct plan *plan;
    keel_ending ending;
    double from, until; /* seconds: from when the ship sets out on it, to its next order to move */
    struct timed_place {
        struct logged time; /* since `from` */
        vec3s position;
        double doubt;
    } at[MAX_TIMED_PLACES];
    size_t count;
    uint64_t rows_seen, next_kept;
};

void timed_places_begin(struct timed_places *places, const struct planned_scene *planned,
                        const struct route *route, double from);

/* For a finite row with a position and a time. Ever fewer are kept as the log goes on, so the first
 * laps are well covered however long it is. */
void timed_places_add(struct timed_places *places, const struct log_row *row);

/* True if even steps of the curve parameter give the places, and no steady speed does. */
bool shows_even_steps(const struct timed_places *places);

/* Starts zeroed. */
struct route_check {
    const struct planned_scene *planned;
    int ship;
    double length; /* of its routes, each once and as far as it is sailed */
    bool has_jumps, has_returns, has_lost_pace;

    struct stretch *stretches;
    struct box *boxes; /* a binary tree: box n, from 1, is round boxes 2n and 2n + 1 */
    size_t count, first_leaf, last_match;

    vec3s marks[ROUTE_MARKS]; /* evenly along the voyage: those that the unit has not yet passed */
    size_t marks_left;
    vec3s stride_start;

    struct route_fit fit;
    struct timed_places places;
};

/* A tolerance of 0 is the default. The planned scene must outlast the check. False when out of
 * memory. The caller frees `stretches` and `boxes` either way. */
bool route_check_begin(struct route_check *check, const struct planned_scene *planned,
                       double tolerance);

/* For a finite row with a position. Sets the amount of each finding that it has, as in a wrong_row.
 */
void route_check_row(struct route_check *check, const struct log_row *row, bool is_new_track,
                     double off[FINDING_COUNT]);

#endif
