#include "yaw_check.h"

enum { STRIDE_ROUNDINGS = 20, FEWEST_STRIDES = 3, ENOUGH_STRIDES = 2000 };

/* 2π, as it may be rounded. */
static const double WHOLE_TURN = 6.3;

/* Cosines: of 20°, within which a stride follows a heading; and of 45°, which a yaw that stays
 * within ±2π degrees could never turn. */
static const double FOLLOWS = 0.94, TURNED = 0.707;

static bool follows(double east, double north, double bearing) {
    return east * sin(bearing * DEGREE) + north * cos(bearing * DEGREE) > FOLLOWS;
}

static void note_stride(struct yaw_check *check, const struct log_frame *frame, double east,
                        double north, double yaw) {
    const struct angle_rule rule = AXES_INFO[frame->axes].yaw;
    const double other = frame->heading_form == HEADING_AS_YAW ? yaw / DEGREE : yaw * DEGREE;
    const bool as_named = follows(east, north, bearing_of_angle(rule, yaw));
    const bool as_other = follows(east, north, bearing_of_angle(rule, other));
    check->strides += !(as_named && as_other);
    check->as_named += as_named && !as_other;
    check->as_other += as_other && !as_named;
}

void yaw_check_row(struct yaw_check *check, struct yaw_track *track, const struct log_frame *frame,
                   const struct log_row *row) {
    check->largest = fabs(row->yaw.value) > check->largest ? fabs(row->yaw.value) : check->largest;
    if (check->as_named >= ENOUGH_STRIDES && check->largest > WHOLE_TURN) {
        return;
    }
    const double east = row->position.east.value - track->east;
    const double north = row->position.north.value - track->north;
    const double length = ground_length(east, north);
    if (track->has_start && length <= STRIDE_ROUNDINGS * position_doubt(row)) {
        return;
    }
    if (track->has_start) {
        if (!track->has_way) {
            track->has_way = true;
            track->way_east = east / length;
            track->way_north = north / length;
        }
        check->some_track_turns |=
            east * track->way_east + north * track->way_north < TURNED * length;
        note_stride(check, frame, east / length, north / length, row->yaw.value);
    }
    track->has_start = true;
    track->east = row->position.east.value;
    track->north = row->position.north.value;
}

bool yaw_check_doubts(const struct yaw_check *check, const struct log_frame *frame,
                      bool sides_suggest_radians) {
    if (!frame_has_yaw(frame) || frame->yaw_has_unit) {
        return false;
    }
    /* A yaw of 0 is the same in both. */
    const bool may_be_radians =
        frame->heading_form == HEADING_AS_YAW && check->largest > 0 && check->largest <= WHOLE_TURN;
    return (may_be_radians && (check->some_track_turns || sides_suggest_radians)) ||
           (check->as_other >= FEWEST_STRIDES && 2 * check->as_other > check->strides &&
            check->as_other > 4 * check->as_named);
}
