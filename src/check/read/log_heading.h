/* A heading from a yaw or a rotation, with the rounding that comes of theirs. */
#ifndef BROADSIDE_LOG_HEADING_H
#define BROADSIDE_LOG_HEADING_H

#include "log_axes.h"
#include "log_row.h"

/* The yaw is in degrees. */
struct logged_vector heading_of_yaw(const struct log_frame *frame, struct logged yaw);

/* The quaternion is x, y, z and w, of any length. */
struct logged_vector heading_of_rotation(const struct log_frame *frame, const struct logged q[4]);

#endif
