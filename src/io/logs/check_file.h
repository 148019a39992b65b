/* From a log to its report. */
#ifndef BROADSIDE_CHECK_FILE_H
#define BROADSIDE_CHECK_FILE_H

#include "chart.h"
#include "log_options.h"
#include "log_report.h"

#include <stdio.h>

struct log_checking {
    /* In. The chart is the scene that the unit should be sailing, or NULL. */
    const struct log_options *options;
    const struct chart *chart;

    struct log_report report;
    struct problem warning; /* empty unless the last row was cut off */
    struct problem problem;
};

bool check_log(FILE *stream, struct log_checking *checking);

#endif
