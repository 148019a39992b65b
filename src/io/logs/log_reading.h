/* What is asked of a log's reader, and what it found. */
#ifndef BROADSIDE_LOG_READING_H
#define BROADSIDE_LOG_READING_H

#include "log_options.h"
#include "log_row.h"

/* The row lasts until the call returns. False stops the reading, which then fails. */
typedef bool log_sink(void *context, const struct log_row *row, struct problem *problem);

struct log_reading {
    /* In. */
    const struct log_options *options;
    unsigned needed; /* parts; a log that lacks columns for any is refused */
    bool is_path;    /* rows are just points: columns need no header, and only those are read */
    log_sink *sink;
    void *context;

    /* These are current at each row, and after a failure. */
    unsigned parts; /* those that the log has columns for */
    bool is_trace;
    struct problem warning; /* empty unless the last row was cut off */
    struct problem problem;
};

#endif
