/* broadside check. */
#ifndef BROADSIDE_CHECK_JOB_H
#define BROADSIDE_CHECK_JOB_H

#include "chart.h"
#include "options.h"

/* `chart` is that of --scene, or NULL. Returns the exit status. */
int run_check(const struct options *options, const struct chart *chart);

#endif
