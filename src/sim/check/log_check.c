#include "log_check.h"

#include "even_steps.h"
#include "odometer.h"
#include "route_check.h"
#include "side_check.h"

#include <stdlib.h>

struct log_check {
    struct log_report report;
    struct side_check sides;
    struct route_check route; /* its planned scene is NULL without a scene */
    struct fixes fixes;
    struct odometer odometer;
};

struct log_check *log_check_create(const struct planned_scene *planned, bool x_is_north) {
    struct log_check *check = calloc(1, sizeof *check);
    if (!check || (planned && !route_check_begin(&check->route, planned))) {
        log_check_destroy(check);
        return NULL;
    }
    check->sides.x_is_north = x_is_north;
    return check;
}

void log_check_destroy(struct log_check *check) {
    if (check) {
        route_check_free(&check->route);
        free(check);
    }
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
        report->first[report->first_count++] = wrong;
    }
    report->wrong_rows += result->findings == 0;
    result->findings |= 1U << wrong.finding;
    result->verdict = VERDICT_WRONG;
}

static void check_side(struct log_check *check, const struct log_row *row,
                       struct row_result *result) {
    const struct side_result side = side_check_row(&check->sides, row);
    *result = (struct row_result){side.verdict, 0, side.sighting, side.truth};
    check->report.right += side.verdict == VERDICT_RIGHT;
    check->report.too_close += side.verdict == VERDICT_TOO_CLOSE;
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
        fixes_offer(&check->fixes, row);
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

struct row_result log_check_row(struct log_check *check, const struct log_row *row) {
    struct log_report *report = &check->report;
    struct row_result result = {VERDICT_UNCHECKED, 0, 0, KEEL_SIDE_ERROR};
    report->rows++;
    if (!row->is_finite) {
        record(report, row, (struct wrong_row){.finding = FINDING_NOT_FINITE}, &result);
        return result;
    }
    if (has_parts(row->parts, PARTS_OF_POSE)) {
        check_side(check, row, &result);
    }
    if (has_parts(row->parts, PART_POSITION)) {
        if (check->route.planned) {
            check_route(check, row, &result);
        }
        if (result.verdict == VERDICT_RIGHT || result.verdict == VERDICT_WRONG) {
            note_tried(report, row);
        }
        odometer_add(&check->odometer, row, report);
    }
    report->unchecked += result.verdict == VERDICT_UNCHECKED;
    return result;
}

static void diagnose_pace(const struct log_check *check, struct log_report *report) {
    const struct planned_scene *planned = check->route.planned;
    const struct fix *first = &check->fixes.at[0];
    const vec3s start = plan_motion(&planned->ship, 0).pose.position;
    report->diagnosis[MISTAKE_EVEN_STEPS] = report->findings[FINDING_OFF_ROUTE].count == 0 &&
                                            fixes_show_even_steps(&check->fixes, planned);
    if (report->findings[FINDING_PACE].first_row == 1 &&
        keel_nearest_on_segment(first->position, start, start).distance <=
            ROUTE_TOLERANCE * planned->ship.length) {
        report->late_start = first->time.value;
    }
}

struct log_report log_check_report(const struct log_check *check, unsigned parts) {
    struct log_report report = check->report;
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
