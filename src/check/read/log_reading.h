/* What is asked of a log's reader, and what it found. */
#ifndef BROADSIDE_LOG_READING_H
#define BROADSIDE_LOG_READING_H

#include "log_options.h"
#include "log_preview.h"

/* The row lasts until the call returns. False stops the reading, which then fails. */
typedef bool log_sink(void *context, const struct log_row *row, struct problem *problem);

struct log_reading {
    /* In. */
    const struct log_options *options;
    unsigned needed; /* parts; a log that lacks columns for any is refused */
    bool is_path;    /* rows are just points: columns need no header, and only those are read */
    log_sink *sink;
    void *context;
    bool needs_voyage_time;      /* so a time of day is of no use */
    struct log_preview *preview; /* if not NULL, the cells go there, and none is parsed */

    /* These are current at each row, and after a failure. */
    unsigned parts;   /* those that the log has columns for */
    unsigned columns; /* those that are read; bit n is `enum log_column` n */
    struct log_frame frame;
    bool is_trace, is_json;
    bool is_bare;           /* a table with no header, whose columns were taken as x, y and z */
    struct problem warning; /* what was left out or guessed at */
    struct problem problem;
};

#endif
