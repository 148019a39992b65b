/* Whether a log's axes and forward are what they were taken for, going by how its units move and
 * face. Read in the wrong ones, a right game looks like one with a mistake. */
#ifndef BROADSIDE_AXES_CHECK_H
#define BROADSIDE_AXES_CHECK_H

#include "log_report.h"

/* Sums over all the rows. Starts zeroed. */
struct axes_check {
    double moved_east, moved_north, moved_up;
    double moved_ahead, moved_astern, moved_sideways; /* each times the heading's length */
    double faced_north, faced_up;
    bool has_faced_upward, has_faced_straight_up;
};

/* For a finite row with a position. The unit was lately at `from`. */
void axes_check_row(struct axes_check *check, const struct logged_vector *from,
                    const struct log_row *row);

/* The report must already have its frame. */
void axes_check_finish(const struct axes_check *check, struct log_report *report);

#endif
