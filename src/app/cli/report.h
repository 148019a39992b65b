/* How a job of the command line ends. */
#ifndef BROADSIDE_REPORT_H
#define BROADSIDE_REPORT_H

#include "files.h"
#include "options.h"

/* One line on standard error. `subject` is a file's name, or NULL. Returns `status`. */
int report(int status, const char *subject, const char *text);
const char *last_report(void);

/* One line on standard error, unless the warning is empty. */
void warn(const char *path, const struct problem *warning);

/* A file that is read, as a message names it. */
const char *input_name(const char *path);

/* Returns the exit status. "-" is standard output. */
int write_output(const char *path, file_writer *writer, const void *subject);

#endif
