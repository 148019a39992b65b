#include "log_report.h"

#include <jansson.h>

enum { LISTED_UNITS = 10 };

/* Bit n is `enum finding` n. */
static unsigned checks_run(const struct log_report *report) {
    unsigned ran = 0;
    for (int i = 0; i < FINDING_COUNT; i++) {
        ran |= (unsigned)report->findings[i].ran << i;
    }
    return ran;
}

static void write_checks_line(FILE *stream, const struct log_report *report) {
    static const char *const NEEDS[FINDING_COUNT] = {"columns for the heading, the target and side",
                                                     "", "", "a time column", "a heading"};
    const bool has_scene = report->findings[FINDING_OFF_ROUTE].ran;
    fprintf(stream, "Checked: %s.%s", names_in_set(FINDING_NAMES, checks_run(report)).text,
            has_scene ? "" : " With --scene, also off_route, pace and heading.");
    for (int i = 0; has_scene && i < FINDING_COUNT; i++) {
        if (!report->findings[i].ran) {
            fprintf(stream, " Not %s, which needs %s.", FINDING_NAMES[i], NEEDS[i]);
        }
    }
    fputc('\n', stream);
}

static void write_counts(FILE *stream, const struct log_report *report) {
    for (int i = 0; i < FINDING_COUNT; i++) {
        const struct tally *tally = &report->findings[i];
        if (tally->count == 0 && !(i == FINDING_SIDE && tally->ran)) {
            continue;
        }
        fprintf(stream, "  %s: %zu wrong", FINDING_NAMES[i], tally->count);
        if (tally->count > 0) {
            fprintf(stream, " (the first is row %zu)", tally->first_row);
        }
        if (i == FINDING_SIDE) {
            fprintf(stream, ", %zu right, %zu too close to call", report->right, report->too_close);
        }
        if (i == FINDING_SIDE && report->dead_band > 0) {
            fprintf(stream, ", %zu within %g degrees of the line", report->in_dead_band,
                    report->dead_band);
        }
        fputc('\n', stream);
    }
    if (report->unchecked > 0) {
        fprintf(stream, "  not checked, for an empty value: %zu\n", report->unchecked);
    }
}

static void write_line(FILE *stream, const char *indent, struct problem words) {
    if (words.text[0]) {
        fprintf(stream, "%s%s\n", indent, words.text);
    }
}

/* An id is the user's text, which must not drive the terminal. */
static struct problem printable(const char *id) {
    return in_words("%s", id[0] ? id : "(no id)");
}

static void write_units(FILE *stream, const struct log_report *report) {
    uint16_t order[MAX_IDS];
    size_t wrong = 0;
    log_report_rank_units(report, order);
    while (wrong < report->unit_count && report->units[order[wrong]].wrong_rows > 0) {
        wrong++;
    }
    fprintf(stream, "Units: %zu, with wrong rows in %zu.\n", report->unit_count, wrong);
    for (size_t i = 0; i < wrong && i < LISTED_UNITS; i++) {
        const struct unit_tally *unit = &report->units[order[i]];
        fprintf(stream, "  %s: wrong in %zu of %zu\n", printable(unit->id).text, unit->wrong_rows,
                unit->rows);
    }
    if (wrong > LISTED_UNITS) {
        fprintf(stream, "  and %zu more, which --json lists\n", wrong - LISTED_UNITS);
    }
}

/* A unit that is no farther from the ship than twice its gap from the route is keeping pace. */
static void write_route_options(FILE *stream, const struct log_report *report) {
    const struct route_fit *fit = &report->fit;
    const bool strays = report->findings[FINDING_OFF_ROUTE].count > 0;
    const bool has_own_pace = fit->widest_lag > (strays ? 2 * fit->widest_gap : 0);
    if (!(strays || has_own_pace || fit->faces_off) || report_names(report, MISTAKE_EVEN_STEPS)) {
        return;
    }
    fputs("  If the game is meant to sail otherwise, as one with physics does,", stream);
    if (strays) {
        const double widest = fmax(fit->widest_gap, has_own_pace ? 0 : fit->widest_lag);
        fprintf(stream, " --tolerance %.1f", floor(10 * widest + 1) / 10);
    }
    if (fit->faces_off) {
        fprintf(stream, " --columns %s%s=", has_own_pace ? "time=," : "",
                report->frame.heading_column);
    } else if (has_own_pace) {
        fputs(" --columns time=", stream);
    }
    fprintf(stream, " passes its route.%s%s\n", has_own_pace ? " That leaves pace out." : "",
            fit->faces_off ? " With no heading, its sides need a check of their own." : "");
}

static struct problem wrong_row_words(const struct wrong_row *wrong) {
    switch (wrong->finding) {
    case FINDING_SIDE:
        return in_words("the game says %s, but the target is %.4g m to the %s",
                        keel_side_name(wrong->answer), wrong->amount, keel_side_name(wrong->truth));
    case FINDING_OFF_ROUTE:
        return in_words("%.4g m off the route", wrong->amount);
    case FINDING_PACE:
        return in_words("%.4g m from where the ship would be", wrong->amount);
    case FINDING_HEADING:
        return in_words("facing %.1f degrees off the route", wrong->amount);
    default:
        return in_words("a number is NaN or infinite");
    }
}

static void write_diagnosis(FILE *stream, const struct log_report *report) {
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (report_names(report, i)) {
            fprintf(stream, "%s\n  To fix it: %s\n", mistake_diagnosis(i, report).text,
                    mistake_cure(i, report).text);
        }
    }
    write_line(stream, "  ", report_right_test(report));
    if (!report->mistakes && report->wrong_rows > 0) {
        fprintf(stream, "Diagnosis: none. %s\n", report_diagnosis(report).text);
    }
    if (report->late_start > 0) {
        fprintf(stream,
                "  The unit is still at the start at %.4g s. Count time from when it sets off.\n",
                report->late_start);
    } else {
        write_route_options(stream, report);
    }
}

void report_write_plain(FILE *stream, const void *report) {
    const struct log_report *found = report;
    write_line(stream, "", report_verdict(found));
    write_line(stream, "", report_caveats(found));
    write_checks_line(stream, found);
    write_line(stream, "", report_ignored(found));
    write_counts(stream, found);
    if (found->findings[FINDING_OFF_ROUTE].ran) {
        fprintf(
            stream,
            "Route: %.0f%% of it was sailed. The widest gap is %.2f m, and %.3g m is allowed.\n",
            floor(100 * found->fit.sailed + 1e-6), found->fit.widest_gap, found->fit.tolerance);
    }
    if (found->unit_count > 1) {
        write_units(stream, found);
    }
    if (found->first_count > 0) {
        fputs("First wrong rows:\n", stream);
    }
    for (size_t i = 0; i < found->first_count; i++) {
        const struct wrong_row *wrong = &found->first[i];
        fprintf(stream, "  row %zu (line %zu)", wrong->row, wrong->line);
        if (found->unit_count > 1 && wrong->unit > 0) {
            fprintf(stream, ", unit %s", printable(found->units[wrong->unit - 1].id).text);
        }
        write_line(stream, ": ", wrong_row_words(wrong));
    }
    write_diagnosis(stream, found);
    if (found->pacing.has_speed) {
        fprintf(stream, "Speed: %.3g to %.3g m/s. ", found->pacing.slowest, found->pacing.fastest);
    }
    if (found->pacing.has_turn) {
        fprintf(stream, "Tightest turn: radius %.3g m, at row %zu.\n",
                found->pacing.tightest_radius, found->pacing.tightest_row);
    } else {
        fputs("Tightest turn: none seen.\n", stream);
    }
    write_line(stream, "", report_coverage(found));
}

/* JSON is UTF-8, so a text in another encoding keeps only its ASCII. */
static json_t *json_of_text(const char *text) {
    json_t *json = json_string(text);
    char ascii[ID_SIZE] = "";
    for (size_t i = 0; !json && text[i]; i++) {
        ascii[i] = (char)((unsigned char)text[i] < 0x80 ? text[i] : '?');
    }
    return json ? json : json_string(ascii);
}

static json_t *json_of_set(const char *const *names, unsigned set) {
    json_t *list = json_array();
    for (size_t i = 0; names[i]; i++) {
        if (set >> i & 1) {
            json_array_append_new(list, json_string(names[i]));
        }
    }
    return list;
}

static void add_json_lists(json_t *json, const struct log_report *report) {
    for (size_t i = 0; i < report->ignored.count; i++) {
        json_array_append_new(json_object_get(json, "ignored_columns"),
                              json_of_text(report->ignored.names[i]));
    }
    for (int i = 0; i < FINDING_COUNT; i++) {
        const struct tally *tally = &report->findings[i];
        if (tally->count > 0) {
            json_object_set_new(json_object_get(json, "findings"), FINDING_NAMES[i],
                                json_pack("{sIsI}", "count", (json_int_t)tally->count, "first_row",
                                          (json_int_t)tally->first_row));
        }
    }
    for (const struct wrong_row *wrong = report->first; wrong < report->first + report->first_count;
         wrong++) {
        json_array_append_new(json_object_get(json, "first_wrong"),
                              json_pack("{sIsIssss}", "row", (json_int_t)wrong->row, "line",
                                        (json_int_t)wrong->line, "finding",
                                        FINDING_NAMES[wrong->finding], "text",
                                        wrong_row_words(wrong).text));
    }
    for (size_t i = 0; i < report->unit_count; i++) {
        const struct unit_tally *unit = &report->units[i];
        json_array_append_new(json_object_get(json, "by_unit"),
                              json_pack("{sosIsIso}", "id", json_of_text(unit->id), "rows",
                                        (json_int_t)unit->rows, "wrong_rows",
                                        (json_int_t)unit->wrong_rows, "diagnosis",
                                        json_of_set(MISTAKE_NAMES, 1U << unit->mistake)));
    }
}

void report_write_json(FILE *stream, const void *report) {
    const struct log_report *found = report;
    const struct pacing *pacing = &found->pacing;
    const struct route_fit *fit = &found->fit;
    json_t *route = json_pack("{sfsfsf}", "tolerance", fit->tolerance, "widest_gap",
                              fit->widest_gap, "sailed", fit->sailed);
    json_t *speed = json_pack("{sfsf}", "min", pacing->slowest, "max", pacing->fastest);
    json_t *turn = json_pack("{sfsI}", "radius", pacing->tightest_radius, "row",
                             (json_int_t)pacing->tightest_row);
    json_t *json = json_pack(
        "{sIsIsIsIsIsI sssb sos[]s{}s[] soso*so*s[] sO?sO?sO? s{soso}}", "rows",
        (json_int_t)found->rows, "wrong_rows", (json_int_t)found->wrong_rows, "too_close",
        (json_int_t)found->too_close, "unchecked", (json_int_t)found->unchecked, "judged",
        (json_int_t)found->judged, "in_dead_band", (json_int_t)found->in_dead_band, "axes",
        AXES_INFO[found->frame.axes].name, "axes_assumed", !found->frame.has_axes, "checks",
        json_of_set(FINDING_NAMES, checks_run(found)), "ignored_columns", "findings", "first_wrong",
        "diagnosis", json_of_set(MISTAKE_NAMES, found->mistakes), "passing_dead_band",
        report_names(found, MISTAKE_DEAD_BAND) ? json_real(found->passing_band) : NULL,
        "may_be_dead_band",
        report_names(found, MISTAKE_LATE) ? json_boolean(found->may_be_dead_band) : NULL, "by_unit",
        "route", found->findings[FINDING_OFF_ROUTE].ran ? route : NULL, "speed",
        pacing->has_speed ? speed : NULL, "tightest_turn", pacing->has_turn ? turn : NULL,
        "untried", "headings", json_of_set(HEADING_NAMES, ~found->tried_headings), "quadrants",
        json_of_set(QUADRANT_NAMES, ~found->tried_quadrants));
    add_json_lists(json, found);
    json_dumpf(json, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(4));
    fputc('\n', stream);
    json_decref(json);
    json_decref(route);
    json_decref(speed);
    json_decref(turn);
}
