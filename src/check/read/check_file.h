/* From a log to its report. */
#ifndef BROADSIDE_CHECK_FILE_H
#define BROADSIDE_CHECK_FILE_H

#include "log_options.h"
#include "log_report.h"
#include "planned_scene.h"

#include <stdio.h>

struct log_checking {
    /* In. The planned scene is the scene that the unit should be sailing, or NULL. */
    const struct log_options *options;
    const struct planned_scene *planned;

    struct log_report report; /* the caller frees it; after a failure there is nothing to free */
    struct problem warning;   /* what was left out or guessed at */
    struct problem problem;
};

bool check_log(FILE *stream, struct log_checking *checking);

#endif
