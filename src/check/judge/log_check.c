#include "log_check.h"

#include "checks.h"

struct unit_state {
    struct side_check sides;
    struct track track;
};

struct log_check {
    struct log_checking *checking;
    struct log_report *report;
    double dead_band_sine;
    struct track_check tracks;
    struct route_check route; /* its planned scene is NULL without a scene */
    size_t first_row;
    struct unit_state *units; /* by a row's `unit` */
    size_t unit_count, unit_capacity, tally_capacity;
};

/* For the row's unit and its targets. */
static bool make_room(struct log_check *check, const struct log_row *row) {
    if (!RESERVE(check->units, check->unit_capacity, row->unit + 1) ||
        !RESERVE(check->report->units, check->tally_capacity, row->unit)) {
        return false;
    }
    while (check->unit_count <= row->unit) {
        check->units[check->unit_count++].sides.evidence = NO_EVIDENCE;
    }
    struct side_check *sides = &check->units[row->unit].sides;
    return row->sighting_count == 0 || RESERVE(sides->targets, sides->capacity,
                                               row->sightings[row->sighting_count - 1].index + 1);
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
    struct log_report *report = check->report;
    *result = side_check_row(&check->units[row->unit].sides, check->dead_band_sine, row);
    report->has_bearing |= row->heading.east.value != 0 || row->heading.north.value != 0;
    report->right += result->verdict == VERDICT_RIGHT;
    report->too_close += result->verdict == VERDICT_TOO_CLOSE;
    report->in_dead_band += result->verdict == VERDICT_IN_DEAD_BAND;
    if (result->verdict == VERDICT_WRONG) {
        const struct sighting *sighting = &row->sightings[result->sighting];
        const double value =
            keel_side_value(logged_point(&row->position), logged_point(&row->heading),
                            logged_point(&sighting->target));
        record(report, row,
               (struct wrong_row){.finding = FINDING_SIDE,
                                  .answer = sighting->answer,
                                  .truth = result->truth,
                                  .amount = fabs(value) / logged_length(&row->heading)},
               result);
    }
}

static void check_route(struct log_check *check, const struct log_row *row,
                        struct row_result *result) {
    double off[FINDING_COUNT] = {0};
    route_check_row(&check->route, row, result->is_new_track, off);
    for (enum finding finding = 0; finding < FINDING_COUNT; finding++) {
        if (off[finding] > 0) {
            record(check->report, row,
                   (struct wrong_row){.finding = finding, .amount = off[finding]}, result);
        }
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
        report->tried_quadrants |= 1U << (east > 0 ? north < 0 : 2 + (north > 0));
    }
    const struct logged_vector *heading = &row->heading;
    if (has_parts(row->parts, PART_HEADING) && logged_length(heading) > 0) {
        report->tried_headings |= 1U << compass_point(heading->east.value, heading->north.value);
    }
}

static void check_placed_row(struct log_check *check, const struct log_row *row,
                             struct row_result *result) {
    struct unit_state *unit = &check->units[row->unit];
    const bool is_new_track = track_check_row(&check->tracks, &unit->track,
                                              &unit->sides.evidence.movement, row, check->report);
    unit->sides.track_start = is_new_track ? unit->sides.rows : unit->sides.track_start;
    if (has_parts(row->parts, PART_HEADING)) {
        check_side(check, row, result);
    }
    result->is_new_track = is_new_track;
    if (check->route.planned) {
        check_route(check, row, result);
    }
    if (result->verdict == VERDICT_RIGHT || result->verdict == VERDICT_WRONG) {
        note_tried(check->report, row);
    }
}

static void tally_unit(struct log_report *report, const struct log_row *row, bool is_wrong) {
    struct unit_tally *tally = &report->units[row->unit - 1];
    if (row->unit > report->unit_count) {
        report->unit_count = row->unit;
        *tally = (struct unit_tally){.mistake = MISTAKE_COUNT};
        snprintf(tally->id, sizeof tally->id, "%s", row->unit_id);
    }
    tally->rows++;
    tally->wrong_rows += is_wrong;
}

static bool check_row(void *context, const struct log_row *row, struct problem *problem) {
    struct log_check *check = context;
    struct log_report *report = check->report;
    struct row_result result = {VERDICT_UNCHECKED, .truth = KEEL_SIDE_ERROR};
    if (check->route.planned && row->unit > 1) {
        return FAIL(problem,
                    "line %zu: this is a second unit, \"%.40s\", and --scene is for one; pick it "
                    "with --only ID",
                    row->line, row->unit_id);
    }
    if (!make_room(check, row)) {
        return FAIL(problem, "out of memory");
    }
    check->units[row->unit].sides.rows++;
    check->first_row = report->rows++ == 0 ? row->number : check->first_row;
    report->parts_seen |= row->parts;
    if (!row->is_finite) {
        record(report, row, (struct wrong_row){.finding = FINDING_NOT_FINITE}, &result);
    } else if (has_parts(row->parts, PART_POSITION)) {
        check_placed_row(check, row, &result);
    }
    report->unchecked += result.verdict == VERDICT_UNCHECKED;
    report->judged += result.verdict == VERDICT_RIGHT || result.verdict == VERDICT_WRONG ||
                      (check->route.planned && has_parts(row->parts, PART_POSITION));
    if (row->unit > 0) {
        tally_unit(report, row, result.verdict == VERDICT_WRONG);
    }
    const struct log_checking *checking = check->checking;
    return !checking->watch || checking->watch(checking->context, row, &result) ||
           FAIL(problem, "out of memory");
}

/* Ships may run different code, so one that is never wrong says nothing of another's mistake. Those
 * that are wrong are taken together, unless one of them alone shows some other mistake. */
static void diagnose_sides(const struct log_check *check, const struct evidence *pooled) {
    struct log_report *report = check->report;
    struct diagnosis shared = evidence_diagnose(pooled, report);
    report->unnamed = shared.unnamed;
    for (size_t i = 0; i < check->unit_count; i++) {
        const struct diagnosis own = evidence_diagnose(&check->units[i].sides.evidence, report);
        if (own.mistake != MISTAKE_COUNT && own.mistake != shared.mistake &&
            !(own.may_be_dead_band && shared.mistake == MISTAKE_DEAD_BAND)) {
            shared.mistake = MISTAKE_COUNT;
        }
    }
    for (size_t i = 0; i < check->unit_count; i++) {
        const struct evidence *evidence = &check->units[i].sides.evidence;
        const struct diagnosis found =
            shared.mistake != MISTAKE_COUNT ? shared : evidence_diagnose(evidence, report);
        if (evidence->wrong > 0 && found.mistake != MISTAKE_COUNT) {
            report->mistakes |= 1U << found.mistake;
            report->may_be_dead_band |= found.may_be_dead_band;
            report->passing_band = fmax(report->passing_band, found.passing_band);
            if (i > 0) {
                report->units[i - 1].mistake = found.mistake;
            }
        }
    }
}

static void diagnose_pace(const struct log_check *check) {
    struct log_report *report = check->report;
    const struct route_check *route = &check->route;
    const struct timed_places *places = &route->places;
    const vec3s start = planned_motion(route->planned, route->ship, 0).pose.position;
    /* An order finds such a unit in another place, so from then on it is off the route as well. */
    if ((report->findings[FINDING_OFF_ROUTE].count == 0 || isfinite(places->until)) &&
        shows_even_steps(places)) {
        report->mistakes |= 1U << MISTAKE_EVEN_STEPS;
    }
    if (report->findings[FINDING_PACE].first_row == check->first_row && places->count > 0 &&
        places->from == 0 &&
        keel_nearest_on_segment(places->at[0].position, start, start).distance <=
            route->fit.tolerance) {
        report->late_start = places->at[0].time.value;
    }
}

static void finish(struct log_check *check, const struct log_reading *reading) {
    struct log_report *report = check->report;
    const unsigned parts = reading->parts;
    struct evidence pooled = NO_EVIDENCE;
    for (size_t i = 0; i < check->unit_count; i++) {
        const struct evidence *evidence = &check->units[i].sides.evidence;
        track_end(&check->units[i].track, report);
        if (evidence->wrong > 0) {
            evidence_add(&pooled, evidence);
        }
    }
    report->frame = reading->frame;
    report->ignored = reading->ignored;
    report->fit = check->route.fit;
    track_check_finish(&check->tracks, evidence_suggests_radians(&pooled), report);
    const bool has_route = check->route.planned;
    report->has_headings = has_parts(parts, PART_HEADING);
    report->findings[FINDING_SIDE].ran = has_parts(parts, PARTS_OF_SIDE_CHECK);
    report->findings[FINDING_NOT_FINITE].ran = true;
    report->findings[FINDING_OFF_ROUTE].ran = has_route;
    report->findings[FINDING_PACE].ran = has_route && has_parts(parts, PART_TIME);
    report->findings[FINDING_HEADING].ran = has_route && report->has_headings;
    diagnose_sides(check, &pooled);
    if (report->findings[FINDING_PACE].count > 0) {
        diagnose_pace(check);
    }
}

bool check_log_once(struct log_source source, struct log_checking *checking) {
    const struct log_options *options = checking->options;
    struct log_check check = {checking, &checking->report, sin(options->dead_band * DEGREE)};
    struct log_reading reading = {.options = options,
                                  .needed = checking->planned ? PART_POSITION : PARTS_OF_SIDE_CHECK,
                                  .sink = check_row,
                                  .context = &check,
                                  .needs_voyage_time = checking->planned};
    checking->report =
        (struct log_report){.dead_band = options->dead_band, .in_window = options->in_window};
    bool read = !checking->planned ||
                route_check_begin(&check.route, checking->planned, options->tolerance) ||
                FAIL(&reading.problem, "out of memory");
    checking->scene_at_fault = read && checking->planned && check.route.length == 0;
    if (checking->scene_at_fault) {
        read = FAIL(&reading.problem,
                    "there is no route to check against; it needs two different points");
    }
    if (read && log_read(source, &reading)) {
        finish(&check, &reading);
        read = report_has_verdict(check.report, &reading.problem);
    } else {
        read = false;
        checking->report.rows = 0;
    }
    checking->warning = reading.warning;
    checking->problem = reading.problem;
    for (size_t i = 0; i < check.unit_count; i++) {
        free(check.units[i].sides.targets);
    }
    free(check.units);
    free(check.route.stretches);
    free(check.route.boxes);
    return read;
}

/* The rows in which it is off the scene's route count for more than all its other findings there.
 */
static double misfit(const struct log_report *report) {
    const struct tally *findings = report->findings;
    return (double)findings[FINDING_OFF_ROUTE].count +
           (double)(findings[FINDING_PACE].count + findings[FINDING_HEADING].count) /
               (2 * (double)report->rows + 1);
}

static bool share_a_plane(const struct log_report *a, const struct log_report *b) {
    return a->frame.compass.north == b->frame.compass.north;
}

/* Of two readings of a log, the one that keeps better to the scene. Failing that, right sides are
 * likeliest, and then a known mistake. One in another plane can only stand in the way. */
static bool is_likelier(const struct log_report *a, const struct log_report *b) {
    const size_t sides[] = {a->findings[FINDING_SIDE].count, b->findings[FINDING_SIDE].count};
    if (misfit(a) != misfit(b) || !share_a_plane(a, b)) {
        return misfit(a) < misfit(b);
    }
    return sides[0] == 0 || sides[1] == 0 || !(a->mistakes | b->mistakes) ? sides[0] < sides[1]
                                                                          : !b->mistakes;
}

/* Whether another reading finds the same units wrong, and gives no other cause. */
static bool agrees(const struct log_report *other, const struct log_report *best) {
    const bool has_cause =
        other->mistakes || (other->unnamed == UNNAMED_TOO_LITTLE && share_a_plane(other, best));
    bool is_same = other->doubts_yaw == best->doubts_yaw &&
                   !other->wrong_rows == !best->wrong_rows &&
                   (!has_cause || !best->mistakes || other->mistakes == best->mistakes);
    for (size_t i = 0; i < best->unit_count && i < other->unit_count; i++) {
        is_same &= !other->units[i].wrong_rows == !best->units[i].wrong_rows;
    }
    return is_same || (other->doubts_yaw && best->doubts_yaw);
}

static bool ask_for_axes(struct log_checking *checking) {
    return FAIL(&checking->problem,
                "the verdict depends on the axes, and the log does not name them; give --axes "
                "unity, unity2d, godot, screen or unreal, or log a first line such as \"# axes: "
                "godot\"%s%s",
                checking->warning.text[0] ? "; " : "", checking->warning.text);
}

/* `checking` has been read in Unity's axes, and becomes the likeliest of all the readings. */
static bool try_other_axes(FILE *stream, long start, struct log_checking *checking) {
    struct log_options options = *checking->options;
    const bool is_flat = checking->report.frame.compass.up < 0;
    struct log_checking readings[AXES_COUNT] = {*checking};
    size_t count = 1;
    size_t best = 0;
    bool is_settled = true;
    for (options.axes = AXES_UNITY + 1; options.axes < AXES_COUNT && is_settled; options.axes++) {
        struct log_checking *other = &readings[count];
        *other = (struct log_checking){&options, checking->planned};
        is_settled = stream && fseek(stream, start, SEEK_SET) == 0;
        /* Flat, Unity's axes are Unity 2D's and Godot's the screen's. Axes in which some columns
         * mean nothing are not the log's. */
        if (is_settled && !(is_flat && options.axes <= AXES_GODOT) &&
            (check_log_once((struct log_source){stream}, other) || other->report.doubts_yaw) &&
            has_parts(other->report.parts_seen, checking->report.parts_seen)) {
            best = is_likelier(&other->report, &readings[best].report) ? count : best;
            count++;
        } else {
            log_report_free(&other->report);
        }
    }
    struct log_report *report = &checking->report;
    readings[best].options = checking->options;
    *checking = readings[best];
    report->frame.has_axes = checking->planned && report->findings[FINDING_OFF_ROUTE].count == 0;
    for (size_t i = 0; i < count; i++) {
        if (i != best && misfit(&readings[i].report) == misfit(report)) {
            is_settled &= agrees(&readings[i].report, report);
            report->frame.has_axes = false;
        }
        if (i != best) {
            log_report_free(&readings[i].report);
        }
    }
    return is_settled ? !report->doubts_yaw : ask_for_axes(checking);
}

bool check_log(FILE *stream, struct log_checking *checking) {
    const long start = ftell(stream);
    FILE *copy = start < 0 && !checking->options->has_axes ? tmpfile() : NULL;
    bool has_verdict = check_log_once((struct log_source){stream, .copy = copy}, checking);
    const struct log_report *report = &checking->report;
    if (report->rows > 0 && !report->frame.has_axes && checking->scene_lacks_axes) {
        has_verdict =
            has_verdict && (!report->findings[FINDING_SIDE].ran || ask_for_axes(checking));
    } else if ((has_verdict || report->doubts_yaw) && !report->frame.has_axes) {
        FILE *whole_copy = copy && fflush(copy) == 0 && !ferror(copy) ? copy : NULL;
        has_verdict =
            try_other_axes(start < 0 ? whole_copy : stream, start < 0 ? 0 : start, checking);
    }
    if (copy) {
        fclose(copy);
    }
    if (!has_verdict) {
        log_report_free(&checking->report);
    }
    return has_verdict;
}
