/* What a unit's track shows: its speeds and turns, and whether the log is what it was taken for. */
#include "checks.h"

/* How many times its rounding a distance, a time and an angle must be, to be measured. */
static const double STRIDE_ROUNDINGS = 50, TIMING_ROUNDINGS = 100, TURN_ROUNDINGS = 20;

/* In radians. */
static const double LEAST_TURN = 0.02;

/* A step is a jump if it is this many times the longest of the last few. */
static const double JUMP = 4, FORGETTING = 0.9;

enum { STEP_ROUNDINGS = 20, FEWEST_STRIDES = 3, ENOUGH_STRIDES = 2000 };

/* 2π, as it may be rounded. */
static const double WHOLE_TURN = 6.3;

/* Cosines: of 20°, within which a stride follows a heading; and of 45°, which a yaw that stays
 * within ±2π degrees could never turn. */
static const double FOLLOWS = 0.94, TURNED = 0.707;

static struct logged_vector way_from(const struct logged_vector *from, const struct log_row *row) {
    const struct logged_vector *to = &row->position;
    const double doubt = position_doubt(row);
    return (struct logged_vector){{to->east.value - from->east.value, doubt},
                                  {to->north.value - from->north.value, doubt},
                                  to->up - from->up};
}

static void pacing_add(struct pacing *sum, struct pacing more) {
    if (more.has_speed) {
        sum->slowest = sum->has_speed ? fmin(sum->slowest, more.slowest) : more.slowest;
        sum->fastest = fmax(sum->fastest, more.fastest);
        sum->has_speed = true;
    }
    if (more.has_turn && (!sum->has_turn || more.tightest_radius < sum->tightest_radius)) {
        sum->has_turn = true;
        sum->tightest_radius = more.tightest_radius;
        sum->tightest_row = more.tightest_row;
    }
}

/* A lone step among several rows is a unit that was put in its place. */
void track_end(struct track *track, struct log_report *report) {
    if (track->steps != 1 || track->rows == 2) {
        pacing_add(&report->pacing, track->pacing);
    }
    *track = (struct track){0};
}

/* A first step has nothing before it, so it is known for a jump only by the second. */
static bool goes_on(struct track *track, const struct log_row *row) {
    const struct logged_vector way = way_from(&track->last, row);
    const double step = ground_length(logged_length(&way), way.up);
    const double slack = STEP_ROUNDINGS * way.east.rounding;
    const bool goes_back = has_parts(row->parts, PART_TIME) &&
                           row->time.value + 2 * row->time.rounding < track->last_time;
    if (goes_back || row->run != track->run ||
        (track->steps > 0 && step > JUMP * track->usual_step + slack)) {
        return false;
    }
    if (step > 0 && track->steps == 1 && track->usual_step > JUMP * step + slack) {
        track->pacing = (struct pacing){0};
        return false;
    }
    if (step > 0) {
        track->steps++;
        track->usual_step = fmax(step, FORGETTING * track->usual_step);
    }
    return true;
}

static void measure_speed(struct track *track, const struct log_row *row, double sailed) {
    const double seconds = row->time.value - track->timing_start;
    const double distance = sailed - track->sailed_at_timing;
    if (track->has_timing) {
        const bool is_far = distance >= STRIDE_ROUNDINGS * position_doubt(row) || seconds >= 1;
        if (seconds <= TIMING_ROUNDINGS * row->time.rounding || !is_far) {
            return;
        }
        const double speed = fmax(distance, 0) / seconds;
        pacing_add(&track->pacing, (struct pacing){true, .slowest = speed, .fastest = speed});
    }
    track->has_timing = true;
    track->timing_start = row->time.value;
    track->sailed_at_timing = sailed;
}

static void measure_turn(struct track *track, const struct logged_vector *now, double sailed,
                         size_t row) {
    const struct logged_vector *then = &track->bearing;
    const double least =
        fmax(TURN_ROUNDINGS * logged_rounding(now) / logged_length(now), LEAST_TURN);
    if (least > 1 || logged_length(now) == 0) {
        return;
    }
    if (track->has_bearing) {
        const double across =
            fabs(then->east.value * now->north.value - then->north.value * now->east.value);
        const double along =
            then->east.value * now->east.value + then->north.value * now->north.value;
        if (across < least * along) {
            return;
        }
        const double radius = fmax(sailed - track->sailed_at_bearing, 0) / atan2(across, along);
        pacing_add(
            &track->pacing,
            (struct pacing){.has_turn = true, .tightest_radius = radius, .tightest_row = row});
    }
    track->has_bearing = true;
    track->bearing = *now;
    track->sailed_at_bearing = sailed;
}

static void measure(struct track *track, const struct logged_vector *stride,
                    const struct log_row *row) {
    const double on_ground = logged_length(stride);
    const double length = ground_length(on_ground, stride->up);
    if (has_parts(row->parts, PART_TIME)) {
        measure_speed(track, row, track->sailed + length);
    }
    const bool has_heading = has_parts(row->parts, PART_HEADING);
    if (has_heading) {
        measure_turn(track, &row->heading, track->sailed_on_ground + on_ground, row->number);
    }
    if (length >= STRIDE_ROUNDINGS * stride->east.rounding) {
        /* A chord faces the way that the unit did at its middle. */
        if (!has_heading) {
            measure_turn(track, stride, track->sailed_on_ground + on_ground / 2, row->number);
        }
        track->sailed += length;
        track->sailed_on_ground += on_ground;
        track->stride_start = row->position;
    }
}

static void try_axes(struct track_check *check, struct movement *movement,
                     const struct logged_vector *stride, const struct logged_vector *h) {
    const double east = stride->east.value;
    const double north = stride->north.value;
    const double ahead = h->east.value * east + h->north.value * north;
    *(ahead > 0 ? &movement->ahead : &movement->astern) += fabs(ahead);
    movement->sideways += fabs(h->east.value * north - h->north.value * east);
    check->moved_east += fabs(east);
    check->moved_north += fabs(north);
    check->moved_up += fabs(stride->up);
    check->faced_north += fabs(h->north.value);
    check->faced_up += fabs(h->up);
    check->has_faced_upward |= 4 * fabs(h->up) > fabs(h->east.value);
    check->has_faced_straight_up |= fabs(h->up) > 4 * fabs(h->east.value);
}

static bool follows(double east, double north, const struct log_frame *frame, double yaw) {
    const double bearing = bearing_of_angle(AXES_INFO[frame->axes].yaw, yaw) * DEGREE;
    return east * sin(bearing) + north * cos(bearing) > FOLLOWS;
}

static void try_yaw(struct track_check *check, struct track *track, const struct log_frame *frame,
                    const struct log_row *row) {
    const double yaw = row->yaw.value;
    check->largest_yaw = fabs(yaw) > check->largest_yaw ? fabs(yaw) : check->largest_yaw;
    if (check->as_named >= ENOUGH_STRIDES && check->largest_yaw > WHOLE_TURN) {
        return;
    }
    const struct logged_vector stride = way_from(&track->yaw_start, row);
    const double length = logged_length(&stride);
    if (length <= STEP_ROUNDINGS * stride.east.rounding) {
        return;
    }
    const double east = stride.east.value / length;
    const double north = stride.north.value / length;
    if (track->way_east == 0 && track->way_north == 0) {
        track->way_east = east;
        track->way_north = north;
    }
    const bool as_named = follows(east, north, frame, yaw);
    const bool as_other = follows(
        east, north, frame, frame->heading_form == HEADING_AS_YAW ? yaw / DEGREE : yaw * DEGREE);
    check->turned += east * track->way_east + north * track->way_north < TURNED;
    check->strides += !(as_named && as_other);
    check->as_named += as_named && !as_other;
    check->as_other += as_other && !as_named;
    track->yaw_start = row->position;
}

bool track_check_row(struct track_check *check, struct track *track, struct movement *movement,
                     const struct log_row *row, struct log_report *report) {
    const bool is_new = track->rows == 0 || !goes_on(track, row);
    if (is_new) {
        track_end(track, report);
        track->run = row->run;
        track->last_time = -HUGE_VAL;
        track->stride_start = track->yaw_start = row->position;
    }
    track->rows++;
    track->last = row->position;
    track->last_time = has_parts(row->parts, PART_TIME) ? row->time.value : track->last_time;
    const struct logged_vector stride = way_from(&track->stride_start, row);
    try_axes(check, movement, &stride, &row->heading);
    measure(track, &stride, row);
    if (has_parts(row->parts, PART_HEADING) && frame_has_yaw(row->frame)) {
        try_yaw(check, track, row->frame, row);
    }
    return is_new;
}

static bool doubts_yaw(const struct track_check *check, const struct log_frame *frame,
                       bool sides_suggest_radians) {
    if (!frame_has_yaw(frame) || frame->yaw_has_unit) {
        return false;
    }
    /* A yaw of 0 is the same in both. A turn in under a tenth of the strides may be short jumps. */
    const bool may_be_radians = frame->heading_form == HEADING_AS_YAW && check->largest_yaw > 0 &&
                                check->largest_yaw <= WHOLE_TURN;
    return (may_be_radians && (10 * check->turned > check->strides || sides_suggest_radians)) ||
           (check->as_other >= FEWEST_STRIDES && 2 * check->as_other > check->strides &&
            check->as_other > 4 * check->as_named);
}

void track_check_finish(const struct track_check *check, bool sides_suggest_radians,
                        struct log_report *report) {
    /* Waves may move and tilt a ship a little along the axis that is really its height. A 2D game
     * may move its sprites far along that axis, to sort them, so its headings are the better sign.
     */
    const bool moves_in_plane = 20 * check->moved_north <= check->moved_up;
    const bool climbs = 4 * check->moved_up > check->moved_east;
    if (report->frame.heading_form == HEADING_AS_VECTOR) {
        const bool faces_in_plane = 10 * check->faced_north <= check->faced_up;
        report->is_plainly_flat = faces_in_plane && check->has_faced_straight_up;
        report->looks_flat = report->is_plainly_flat || (faces_in_plane && moves_in_plane &&
                                                         (check->has_faced_upward || climbs));
    } else {
        report->looks_flat = report->is_plainly_flat = moves_in_plane && climbs;
    }
    report->doubts_yaw = doubts_yaw(check, &report->frame, sides_suggest_radians);
}
