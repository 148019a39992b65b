/* Whether a logged yaw is in the unit that its name says, going by the tracks. A yaw in the other
 * unit would make a right game look wrong. */
#ifndef BROADSIDE_YAW_CHECK_H
#define BROADSIDE_YAW_CHECK_H

#include "log_axes.h"
#include "log_row.h"

/* Of one unit. Starts zeroed. */
struct yaw_track {
    bool has_start, has_way;
    double east, north;         /* where the present stride began */
    double way_east, way_north; /* of the first stride, at unit length */
};

/* Of them all. Starts zeroed. */
struct yaw_check {
    double largest; /* degrees, as it was read */
    bool some_track_turns;
    uint64_t strides, as_named, as_other; /* all; those that follow the yaw in just one unit */
};

/* For a finite row whose position is known, and whose heading came from a yaw. */
void yaw_check_row(struct yaw_check *check, struct yaw_track *track, const struct log_frame *frame,
                   const struct log_row *row);

bool yaw_check_doubts(const struct yaw_check *check, const struct log_frame *frame,
                      bool sides_suggest_radians);

#endif
