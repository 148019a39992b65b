/* Reads a log in any of its forms, a row at a time, in constant memory. Messages name the line, and
 * leave the file's name to the caller. */
#ifndef BROADSIDE_LOG_FILE_H
#define BROADSIDE_LOG_FILE_H

#include "log_options.h"

#include <stdio.h>

enum { PREVIEW_COLUMNS = 128, PREVIEW_ROWS = 3, PREVIEW_CELL_SIZE = 24 };

/* A log's own names for its columns, with its first rows, for the user to pick from. */
struct log_preview {
    struct preview_column {
        char name[COLUMN_NAME_SIZE];
        char cells[PREVIEW_ROWS][PREVIEW_CELL_SIZE]; /* its first that are not empty */
        size_t cell_count;
        unsigned answers;    /* 3 if it holds sides or booleans, and nothing else */
        bool has_left_first; /* its latest cell is not as its first */
        size_t returns;      /* how often the first has come back after others */
    } columns[PREVIEW_COLUMNS];
    size_t count;
    size_t rows;
    bool is_trace;
    struct problem problem; /* why there are no rows */
};

/* Adds the column too, if it is new. */
void preview_add(struct log_preview *preview, const char *name, const char *cell, size_t length);

/* What each column is: by the renames, or else by what games often call it, such as "fwd_x".
 * COLUMN_COUNT for one that is none. No two get the same. */
void preview_guess(const struct log_preview *preview, const struct column_renames *renames,
                   enum log_column roles[PREVIEW_COLUMNS]);

/* Whether a name is one such as "id" or "ship"; and whether its values then come round again. */
bool may_name_ships(const char *name);
bool preview_shows_ships(const struct log_preview *preview, const char *name);

/* Whether some column holds only sides or booleans, as a game's answer would. */
bool preview_has_answers(const struct log_preview *preview);

/* Renames that read just these. */
void preview_rename(const struct log_preview *preview, const enum log_column roles[PREVIEW_COLUMNS],
                    struct column_renames *renames);

/* A stream; or else bytes in memory; or else the file at a path. */
struct log_source {
    FILE *stream;
    const char *bytes;
    size_t size;
    const char *path;
    FILE *copy; /* if not NULL, this is given all of a stream that names no axes */
};

/* The row lasts until the call returns. False stops the reading, which then fails. */
typedef bool log_sink(void *context, const struct log_row *row, struct problem *problem);

struct log_reading {
    /* In. */
    const struct log_options *options;
    unsigned needed; /* parts; a log that lacks columns for any is refused */
    bool is_path;    /* rows are just points: columns need no header, and only those are read */
    log_sink *sink;  /* without one, only the first rows are looked at, and a pipe is left unread */
    void *context;
    bool needs_voyage_time;      /* so a time of day is of no use */
    struct log_preview *preview; /* if not NULL, the cells go there, and none is parsed */

    /* These are current at each row, and after a failure. */
    size_t rows;      /* in the file */
    unsigned parts;   /* those that the log has columns for */
    unsigned columns; /* those that are read; bit n is `enum log_column` n */
    struct log_frame frame;
    bool is_trace, is_json;
    bool is_bare;             /* a table with no header, whose columns were taken as x, y and z */
    struct name_list ignored; /* columns; only after the last row */
    struct problem warning;   /* what was left out or guessed at */
    struct problem problem;
};

/* The form is told from the text: CSV, JSON Lines, a JSON array of objects, or a trace. */
bool log_read(struct log_source source, struct log_reading *reading);

/* As much of the first rows as can be read; the preview has no columns if none can. */
void log_read_preview(struct log_source source, const struct log_options *options,
                      struct log_preview *preview);

/* Fills in the axes and the units that the options leave open, if the log's first lines give them.
 */
void log_take_remarks(const char *path, struct log_options *options);

#endif
