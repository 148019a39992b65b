#include "log_check.h"

#include "axes_check.h"
#include "even_steps.h"
#include "odometer.h"
#include "route_check.h"
#include "side_check.h"
#include "yaw_check.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct unit_state {
    struct side_memory sides;
    struct odometer odometer;
    struct yaw_track yaw;
};

struct log_check {
    const struct log_frame *frame;
    struct log_report report;
    struct side_check sides;
    struct yaw_check yaw;
    struct axes_check axes;
    struct route_check route; /* its planned scene is NULL without a scene */
    struct timed_places places;
    uint64_t first_row;
    struct unit_state *units; /* by a row's `unit` */
    size_t unit_capacity;     /* of these, and of the report's */
};

struct log_check *log_check_create(const struct planned_scene *planned,
                                   const struct log_frame *frame, double dead_band) {
    struct log_check *check = calloc(1, sizeof *check);
    if (!check || (planned && !route_check_begin(&check->route, planned))) {
        log_check_destroy(check);
        return NULL;
    }
    if (planned) {
        timed_places_begin(&check->places, planned);
    }
    check->frame = frame;
    check->report.dead_band = dead_band;
    check->sides = side_check_begin(frame, dead_band);
    return check;
}

void log_check_destroy(struct log_check *check) {
    if (check) {
        for (size_t i = 0; i < check->unit_capacity; i++) {
            side_memory_free(&check->units[i].sides);
        }
        free(check->units);
        log_report_free(&check->report);
        route_check_free(&check->route);
        free(check);
    }
}

static bool reserve_unit(struct log_check *check, size_t unit) {
    if (unit < check->unit_capacity) {
        return true;
    }
    const size_t capacity = 2 * unit + 1;
    struct unit_state *units = realloc(check->units, capacity * sizeof *units);
    if (!units) {
        return false;
    }
    check->units = units;
    memset(units + check->unit_capacity, 0, (capacity - check->unit_capacity) * sizeof *units);
    if (unit > 0) {
        struct unit_tally *tallies = realloc(check->report.units, capacity * sizeof *tallies);
        if (!tallies) {
            return false;
        }
        check->report.units = tallies;
    }
    check->unit_capacity = capacity;
    return true;
}

static void record(struct log_report *report, const struct log_row *row, struct wrong_row wrong,
                   struct row_result *result) {
    struct tally *tally = &report->findings[wrong.finding];
    if (tally->count++ == 0) {
        tally->first_row = row->number;
    }
    if (report->first_count < FIRST_WRONG_ROWS) {
        wrong.row = row->number;
        wrong.line = row->line;
        wrong.unit = row->unit;
        report->first[report->first_count++] = wrong;
    }
    report->wrong_rows += result->findings == 0;
    result->findings |= 1U << wrong.finding;
    result->verdict = VERDICT_WRONG;
}

static void check_side(struct log_check *check, const struct log_row *row,
                       struct row_result *result) {
    const struct side_result side =
        side_check_row(&check->sides, &check->units[row->unit].sides, row);
    *result = (struct row_result){side.verdict, 0, side.sighting, side.truth};
    check->report.right += side.verdict == VERDICT_RIGHT;
    check->report.too_close += side.verdict == VERDICT_TOO_CLOSE;
    check->report.in_dead_band += side.verdict == VERDICT_IN_DEAD_BAND;
    if (side.verdict == VERDICT_WRONG) {
        const struct sighting *sighting = &row->sightings[side.sighting];
        const double value =
            keel_side_value(logged_point(&row->position), logged_point(&row->heading),
                            logged_point(&sighting->target));
        record(&check->report, row,
               (struct wrong_row){.finding = FINDING_SIDE,
                                  .answer = sighting->answer,
                                  .truth = side.truth,
                                  .amount = fabs(value) / logged_length(&row->heading)},
               result);
    }
}

static void check_route(struct log_check *check, const struct log_row *row,
                        struct row_result *result) {
    const struct route_result found = route_check_row(&check->route, row);
    const struct wrong_row wrongs[] = {{.finding = FINDING_OFF_ROUTE, .amount = found.off_route},
                                       {.finding = FINDING_PACE, .amount = found.off_pace},
                                       {.finding = FINDING_HEADING, .amount = found.off_heading}};
    for (size_t i = 0; i < COUNT_OF(wrongs); i++) {
        if (wrongs[i].amount > 0) {
            record(&check->report, row, wrongs[i], result);
        }
    }
    if (has_parts(row->parts, PART_TIME)) {
        timed_places_add(&check->places, row);
    }
    if (result->verdict == VERDICT_UNCHECKED) {
        result->verdict = VERDICT_RIGHT;
    }
}

/* Each compass point takes the headings within 22.5° of it. */
static int compass_point(double east, double north) {
    const double tangent = 0.41421356237309503;
    if (fabs(east) <= tangent * fabs(north)) {
        return north > 0 ? 0 : 4;
    }
    const int eastward = fabs(north) <= tangent * fabs(east) ? 2 : north > 0 ? 1 : 3;
    return east > 0 ? eastward : COMPASS_POINTS - eastward;
}

static void note_tried(struct log_report *report, const struct log_row *row) {
    const double east = row->position.east.value;
    const double north = row->position.north.value;
    if (east != 0 && north != 0) {
        report->tried_quadrants[east > 0 ? north < 0 : 2 + (north > 0)] = true;
    }
    const struct logged_vector *heading = &row->heading;
    if (has_parts(row->parts, PART_HEADING) && logged_length(heading) > 0) {
        report->tried_headings[compass_point(heading->east.value, heading->north.value)] = true;
    }
}

static void check_finite_row(struct log_check *check, const struct log_row *row,
                             struct row_result *result) {
    struct log_report *report = &check->report;
    struct unit_state *unit = &check->units[row->unit];
    if (has_parts(row->parts, PARTS_OF_POSE)) {
        check_side(check, row, result);
        report->has_bearing |= row->heading.east.value != 0 || row->heading.north.value != 0;
        if (frame_has_yaw(check->frame)) {
            yaw_check_row(&check->yaw, &unit->yaw, check->frame, row);
        }
    }
    if (!has_parts(row->parts, PART_POSITION)) {
        return;
    }
    if (check->route.planned) {
        check_route(check, row, result);
    }
    if (result->verdict == VERDICT_RIGHT || result->verdict == VERDICT_WRONG) {
        note_tried(report, row);
    }
    axes_check_row(&check->axes,
                   unit->odometer.has_stride ? &unit->odometer.stride_start : &row->position, row);
    odometer_add(&unit->odometer, row, report);
}

static void tally_unit(struct log_report *report, const struct log_row *row, bool is_wrong) {
    struct unit_tally *tally = &report->units[row->unit - 1];
    if (row->unit > report->unit_count) {
        report->unit_count = row->unit;
        *tally = (struct unit_tally){0};
        snprintf(tally->id, sizeof tally->id, "%s", row->unit_id);
    }
    tally->rows++;
    tally->wrong_rows += is_wrong;
}

bool log_check_row(struct log_check *check, const struct log_row *row, struct row_result *result) {
    struct log_report *report = &check->report;
    *result = (struct row_result){VERDICT_UNCHECKED, 0, 0, KEEL_SIDE_ERROR};
    if (!reserve_unit(check, row->unit) ||
        !side_memory_reserve(&check->units[row->unit].sides, row)) {
        return false;
    }
    check->units[row->unit].sides.rows++;
    check->first_row = report->rows++ == 0 ? row->number : check->first_row;
    report->parts_seen |= row->parts;
    if (row->is_finite) {
        check_finite_row(check, row, result);
    } else {
        record(report, row, (struct wrong_row){.finding = FINDING_NOT_FINITE}, result);
    }
    report->unchecked += result->verdict == VERDICT_UNCHECKED;
    report->judged += result->verdict == VERDICT_RIGHT || result->verdict == VERDICT_WRONG ||
                      (check->route.planned && has_parts(row->parts, PART_POSITION));
    if (row->unit > 0) {
        tally_unit(report, row, result->verdict == VERDICT_WRONG);
    }
    return true;
}

static void diagnose_pace(const struct log_check *check, struct log_report *report) {
    const struct planned_scene *planned = check->route.planned;
    const struct timed_place *first = &check->places.at[0];
    const vec3s start = planned_motion(planned, scene_ship(&planned->scene, 0), 0).pose.position;
    /* An order finds such a unit in another place, so from then on it is off the route as well. */
    report->diagnosis[MISTAKE_EVEN_STEPS] =
        (report->findings[FINDING_OFF_ROUTE].count == 0 || isfinite(check->places.until)) &&
        shows_even_steps(&check->places);
    if (report->findings[FINDING_PACE].first_row == check->first_row && check->places.count > 0 &&
        check->places.from == 0 &&
        keel_nearest_on_segment(first->position, start, start).distance <=
            ROUTE_TOLERANCE * check->route.length) {
        report->late_start = first->time.value;
    }
}

struct log_report log_check_finish(struct log_check *check, unsigned parts) {
    struct log_report report = check->report;
    check->report.units = NULL;
    report.frame = *check->frame;
    axes_check_finish(&check->axes, &report);
    report.doubts_yaw =
        yaw_check_doubts(&check->yaw, check->frame, side_check_suggests_radians(&check->sides));
    const bool has_route = check->route.planned && has_parts(parts, PART_POSITION);
    report.has_headings = has_parts(parts, PART_HEADING);
    report.findings[FINDING_SIDE].ran = has_parts(parts, PARTS_OF_SIDE_CHECK);
    report.findings[FINDING_NOT_FINITE].ran = true;
    report.findings[FINDING_OFF_ROUTE].ran = has_route;
    report.findings[FINDING_PACE].ran = has_route && has_parts(parts, PART_TIME);
    report.findings[FINDING_HEADING].ran = has_route && report.has_headings;
    side_check_diagnose(&check->sides, &report);
    if (has_route && report.findings[FINDING_PACE].count > 0) {
        diagnose_pace(check, &report);
    }
    return report;
}
