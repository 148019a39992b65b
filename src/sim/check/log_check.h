/* Checks a game's log one row at a time, in constant memory. */
#ifndef BROADSIDE_LOG_CHECK_H
#define BROADSIDE_LOG_CHECK_H

#include "log_report.h"
#include "log_row.h"
#include "planned_scene.h"

struct log_check;

struct row_result {
    enum verdict verdict; /* wrong if it has any finding; otherwise its side's */
    unsigned findings;    /* bit n is `enum finding` n */
    size_t sighting;      /* the one that `truth` is about */
    keel_side truth;      /* keel's answer, or KEEL_SIDE_ERROR */
};

/* With a planned scene, which must outlast the check, the unit is also held to that ship's voyage.
 * `x_is_north` is about the game's own axes. NULL when out of memory. */
struct log_check *log_check_create(const struct planned_scene *planned, bool x_is_north);
void log_check_destroy(struct log_check *check);

struct row_result log_check_row(struct log_check *check, const struct log_row *row);

/* `parts` are those that the log has columns for. */
struct log_report log_check_report(const struct log_check *check, unsigned parts);

#endif
