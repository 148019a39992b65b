/* The jobs of the command line. Each returns the exit status. */
#ifndef BROADSIDE_JOBS_H
#define BROADSIDE_JOBS_H

#include "options.h"

int run_job(const struct options *options);

#endif
