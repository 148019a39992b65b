#include "odometer.h"

/* How many times its rounding a distance, a time and an angle must be, to be measured. */
static const double STRIDE_ROUNDINGS = 50, TIMING_ROUNDINGS = 100, TURN_ROUNDINGS = 20;

/* In radians. */
static const double LEAST_TURN = 0.02;

static void measure_speed(struct odometer *odometer, const struct log_row *row, double sailed,
                          struct log_report *report) {
    const double seconds = row->time.value - odometer->timing_start;
    const double distance = sailed - odometer->sailed_at_timing;
    if (odometer->has_timing && seconds >= 0) {
        const bool is_far = distance >= STRIDE_ROUNDINGS * position_doubt(row) || seconds >= 1;
        if (seconds <= TIMING_ROUNDINGS * row->time.rounding || !is_far) {
            return;
        }
        const double speed = fmax(distance, 0) / seconds;
        report->slowest = report->has_speed ? fmin(report->slowest, speed) : speed;
        report->fastest = fmax(report->fastest, speed);
        report->has_speed = true;
    }
    odometer->has_timing = true;
    odometer->timing_start = row->time.value;
    odometer->sailed_at_timing = sailed;
}

static void measure_turn(struct odometer *odometer, const struct logged_vector *now, double sailed,
                         uint64_t row, struct log_report *report) {
    const struct logged_vector *then = &odometer->bearing;
    const double least =
        fmax(TURN_ROUNDINGS * logged_rounding(now) / logged_length(now), LEAST_TURN);
    if (least > 1 || logged_length(now) == 0) {
        return;
    }
    if (odometer->has_bearing) {
        const double across =
            fabs(then->east.value * now->north.value - then->north.value * now->east.value);
        const double along =
            then->east.value * now->east.value + then->north.value * now->north.value;
        if (across < least * along) {
            return;
        }
        const double radius = fmax(sailed - odometer->sailed_at_bearing, 0) / atan2(across, along);
        if (!report->has_turn || radius < report->tightest_radius) {
            report->has_turn = true;
            report->tightest_radius = radius;
            report->tightest_row = row;
        }
    }
    odometer->has_bearing = true;
    odometer->bearing = *now;
    odometer->sailed_at_bearing = sailed;
}

void odometer_add(struct odometer *odometer, const struct log_row *row, struct log_report *report) {
    if (!odometer->has_stride) {
        odometer->has_stride = true;
        odometer->stride_start = row->position;
    }
    const struct logged_vector *from = &odometer->stride_start;
    const struct logged_vector *to = &row->position;
    const double doubt = position_doubt(row);
    const struct logged_vector stride = {{to->east.value - from->east.value, doubt},
                                         {to->north.value - from->north.value, doubt},
                                         to->up - from->up};
    const double on_ground = logged_length(&stride);
    const double length = ground_length(on_ground, stride.up);
    if (has_parts(row->parts, PART_TIME)) {
        measure_speed(odometer, row, odometer->sailed + length, report);
    }
    const bool has_heading = has_parts(row->parts, PART_HEADING);
    if (has_heading) {
        measure_turn(odometer, &row->heading, odometer->sailed_on_ground + on_ground, row->number,
                     report);
    }
    if (length >= STRIDE_ROUNDINGS * doubt) {
        /* A chord faces the way that the unit did at its middle. */
        if (!has_heading) {
            measure_turn(odometer, &stride, odometer->sailed_on_ground + on_ground / 2, row->number,
                         report);
        }
        odometer->sailed += length;
        odometer->sailed_on_ground += on_ground;
        odometer->stride_start = *to;
    }
}
