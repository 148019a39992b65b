/* A game's log, checked and ready to play, in keel's axes; and its player. */
#ifndef BROADSIDE_REPLAY_H
#define BROADSIDE_REPLAY_H

#include "log_file.h"
#include "log_report.h"
#include "moment.h"
#include "timeline.h"

/* Later rows are judged, but not played, except for the first of each unit. */
enum { MAX_REPLAY_ROWS = 100000 };

/* In seconds. Rows farther apart do not say where the unit was between them. */
#define LONGEST_GLIDE 1.0

/* The pace of a log that has no times. */
#define UNTIMED_ROW_SECONDS (1.0 / 30)

/* Every number is finite and within the world. Where the log's is not, or is missing, the row keeps
 * that of the row before. */
struct replay_row {
    double time;    /* seconds from the log's start; it rises with each of a unit's rows */
    keel_pose unit; /* its heading has unit length */
    vec3s target;   /* of a trace's several: the first that is wrong, or else the first */
    bool has_target, has_position, is_new_track;
    uint16_t target_index;
    uint32_t number;         /* in the report */
    keel_side answer, truth; /* the game's and keel's; KEEL_SIDE_ERROR where there is none */
    enum verdict verdict;
    unsigned findings; /* bit n is `enum finding` n */
};

/* One unit's rows, in order. There is at least one. */
struct replay_track {
    struct replay_row *rows;
    size_t row_count;
};

/* Owns its tracks and the report. */
struct replay {
    struct replay_track *tracks; /* by the report's units; or one, if it has none */
    size_t track_count;

    /* The track that is being played. The others are only drawn. */
    size_t shown;
    const struct replay_row *rows;
    size_t row_count;

    vec3s box[2]; /* the least and greatest corners of what is worth framing */
    struct log_report report;
    uint16_t ranking[MAX_IDS]; /* the report's units, with most wrong rows first */

    /* The report in words. All but the verdict and the coverage may be empty. */
    struct problem verdict, caption, cures[MISTAKE_COUNT], right_test, caveats, ignored, coverage;
    struct problem warning;
};

void replay_free(struct replay *replay);

void replay_show(struct replay *replay, size_t track);

/* Where a track's unit is. `is_there` is false before its first row and after its last. */
keel_motion replay_track_at(struct replay_track track, double seconds, bool *is_there);

/* The last row at or before a time, or else the first. */
size_t replay_row_at(const struct replay *replay, double seconds);

/* The next wrong row after `row`, or before it if `way` is -1, going round at the ends. With
 * `starts_run`, only one that follows a row that is not wrong. row_count if there is none. */
size_t replay_next_wrong(const struct replay *replay, size_t row, int way, bool starts_run);

/* Whether a file is a log with sides, by its first rows. A trace is not: it opens as its route.
 * Nor is a pipe, which could not be read again. */
bool is_replay_file(const char *path, const struct log_options *options);

/* The caller frees the replay; after a failure there is nothing to free. */
bool replay_read(struct log_source source, const struct log_options *options, struct replay *replay,
                 struct problem *problem);

/* The ids, in the moment, of the unit on show and of its target. */
enum { LOGGED_UNIT, LOGGED_TARGET };

/* Plays a replay: its clock, and the same moment and timeline that a voyage gives. */
struct log_player {
    const struct replay *replay; /* NULL unless a log is shown */
    double seconds;              /* a log's rows need not fall on ticks */
    size_t row;                  /* the last one at or before then */
    struct moment moment;
    struct timeline timeline; /* its marks are the wrong rows, by the side that the game gave */
};

/* From the first row of the track on show. */
void log_player_start(struct log_player *player, const struct replay *replay);

/* Sides are always one row's own. With `glides`, places move on towards the next row, so that a
 * sparse log plays smoothly. */
void log_player_seek(struct log_player *player, double seconds, bool glides);

/* One row back if `way` is -1, or on if it is 1. */
void log_player_step(struct log_player *player, int way);

#endif
