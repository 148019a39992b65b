/* Reads a log in any of its forms, a row at a time, in constant memory. Messages name the line, and
 * leave the file's name to the caller. */
#ifndef BROADSIDE_LOG_FILE_H
#define BROADSIDE_LOG_FILE_H

#include "log_input.h"
#include "log_reading.h"

/* The form is told from the text: CSV, JSON Lines, a JSON array of objects, or a trace. */
bool log_read(struct log_source source, struct log_reading *reading);

/* "-" is standard input. */
bool log_load(const char *path, struct log_reading *reading);

/* As much of the first rows as can be read; the preview has no columns if none can. */
void log_read_preview(struct log_source source, const struct log_options *options,
                      struct log_preview *preview);

/* Fills in the axes and the units that the options leave open, if the log's first lines give them.
 * It leaves a pipe unread. */
void log_take_remarks(const char *path, struct log_options *options);

#endif
