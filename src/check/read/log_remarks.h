/* Lines such as "# axes: godot", by which a log says how it is to be read. */
#ifndef BROADSIDE_LOG_REMARKS_H
#define BROADSIDE_LOG_REMARKS_H

#include "log_cells.h"
#include "log_reading.h"

/* Starts zeroed. */
struct log_remarks {
    struct log_options said;
    uint64_t lines_read; /* by log_remarks_read_head */
};

/* Sets the reading's frame from its options, and else from the first lines of the text. */
bool log_remarks_read_head(struct log_remarks *remarks, struct cell text,
                           struct log_reading *reading);

/* A later comment may only say again what is in force, as a game does that appends to its log. */
bool log_remarks_read_later(struct log_remarks *remarks, struct cell comment, uint64_t line,
                            struct log_reading *reading);

#endif
