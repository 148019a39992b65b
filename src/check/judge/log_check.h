/* From a game's log to its report. Memory goes by the units and targets, not the rows. */
#ifndef BROADSIDE_LOG_CHECK_H
#define BROADSIDE_LOG_CHECK_H

#include "log_file.h"
#include "log_report.h"
#include "planned_scene.h"

struct log_checking {
    /* In. The planned scene is the scene that the unit should be sailing, or NULL. */
    const struct log_options *options;
    const struct planned_scene *planned;
    bool scene_at_fault;   /* out: the problem is the scene's */
    bool scene_lacks_axes; /* it is a table in the log's own, so it cannot show which they are */

    /* If not NULL, this is given each row once it is judged. False is out of memory. */
    bool (*watch)(void *context, const struct log_row *row, const struct row_result *result);
    void *context;

    struct log_report report; /* the caller frees it; after a failure there is nothing to free */
    struct problem warning;   /* what was left out or guessed at */
    struct problem problem;
};

/* A log that does not name its axes is read in each that its columns allow, and fails unless they
 * agree on whether it is wrong. */
bool check_log(FILE *stream, struct log_checking *checking);

/* In Unity's axes if it names none. The caller frees the report even after a failure; it then has
 * no rows if the log could not be read. */
bool check_log_once(struct log_source source, struct log_checking *checking);

#endif
