/* Checks a game's log one row at a time. Its memory goes by the units and targets, not the rows. */
#ifndef BROADSIDE_LOG_CHECK_H
#define BROADSIDE_LOG_CHECK_H

#include "log_report.h"
#include "planned_scene.h"

struct log_check;

struct row_result {
    enum verdict verdict; /* wrong if it has any finding; otherwise its side's */
    unsigned findings;    /* bit n is `enum finding` n */
    size_t sighting;      /* the one that `truth` is about */
    keel_side truth;      /* keel's answer, or KEEL_SIDE_ERROR */
};

/* With a planned scene, the unit is also compared with that ship's voyage. It and the frame must
 * outlast the check. `dead_band` is in degrees. NULL when out of memory. */
struct log_check *log_check_create(const struct planned_scene *planned,
                                   const struct log_frame *frame, double dead_band);
void log_check_destroy(struct log_check *check);

/* False when out of memory. */
bool log_check_row(struct log_check *check, const struct log_row *row, struct row_result *result);

/* Once, after the last row. `parts` are those that the log has columns for. The caller frees the
 * report. */
struct log_report log_check_finish(struct log_check *check, unsigned parts);

#endif
