/* The jobs of the command line. Each returns the exit status. */
#ifndef BROADSIDE_JOBS_H
#define BROADSIDE_JOBS_H

#include "options.h"

int run_job(const struct options *options);

/* One line on standard error. `subject` is a file's name, or NULL. Returns `status`. */
int report(int status, const char *subject, const char *text);
const char *last_report(void);

#endif
