/* A logged unit's speeds and tightest turn, each measured over a stretch long enough for the log's
 * rounding not to matter. */
#ifndef BROADSIDE_ODOMETER_H
#define BROADSIDE_ODOMETER_H

#include "log_report.h"
#include "log_row.h"

/* Starts zeroed. */
struct odometer {
    bool has_stride, has_timing, has_bearing;
    struct logged_vector stride_start;
    double sailed, sailed_on_ground; /* up to the stride's start */
    double timing_start, sailed_at_timing;
    struct logged_vector bearing;
    double sailed_at_bearing;
};

/* For a finite row with a position. */
void odometer_add(struct odometer *odometer, const struct log_row *row, struct log_report *report);

#endif
