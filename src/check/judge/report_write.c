#include "log_report.h"

#include <jansson.h>

enum { LISTED_UNITS = 10 };

/* Counts are printed as doubles, which hold them exactly, and which every C library can print. */
static double count(uint64_t number) {
    return (double)number;
}

/* The names whose flag is `wanted`, between two `quote`s. */
static void write_names(FILE *stream, const char *const *names, const bool *flags, size_t size,
                        bool wanted, const char *quote) {
    const char *separator = "";
    for (size_t i = 0; i < size; i++) {
        if (flags[i] == wanted) {
            fprintf(stream, "%s%s%s%s", separator, quote, names[i], quote);
            separator = ", ";
        }
    }
}

static void write_checks(FILE *stream, const struct log_report *report, const char *quote) {
    bool ran[FINDING_COUNT];
    for (int i = 0; i < FINDING_COUNT; i++) {
        ran[i] = report->findings[i].ran;
    }
    write_names(stream, FINDING_NAMES, ran, FINDING_COUNT, true, quote);
}

static void write_checks_line(FILE *stream, const struct log_report *report) {
    static const char *const NEEDS[FINDING_COUNT] = {"columns for the heading, the target and side",
                                                     "", "", "a time column", "a heading"};
    const bool has_scene = report->findings[FINDING_OFF_ROUTE].ran;
    fputs("Checked: ", stream);
    write_checks(stream, report, "");
    fputs(has_scene ? "." : ". With --scene, also off_route, pace and heading.", stream);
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
        fprintf(stream, "  %s: %.0f wrong", FINDING_NAMES[i], count(tally->count));
        if (tally->count > 0) {
            fprintf(stream, " (the first is row %.0f)", count(tally->first_row));
        }
        if (i == FINDING_SIDE) {
            fprintf(stream, ", %.0f right, %.0f too close to call", count(report->right),
                    count(report->too_close));
        }
        if (i == FINDING_SIDE && report->dead_band > 0) {
            fprintf(stream, ", %.0f within %g degrees of the line", count(report->in_dead_band),
                    report->dead_band);
        }
        fputc('\n', stream);
    }
    if (report->unchecked > 0) {
        fprintf(stream, "  not checked, for an empty value: %.0f\n", count(report->unchecked));
    }
}

static void write_line(FILE *stream, const char *indent, struct sentence words) {
    if (words.text[0]) {
        fprintf(stream, "%s%s\n", indent, words.text);
    }
}

/* An id is the user's text, which must not drive the terminal. */
static struct problem printable(const char *id) {
    struct problem text;
    problem_set(&text, "%s", id[0] ? id : "(no id)");
    return text;
}

static void write_units(FILE *stream, const struct log_report *report) {
    uint16_t order[MAX_IDS];
    size_t wrong = 0;
    log_report_rank_units(report, order);
    while (wrong < report->unit_count && report->units[order[wrong]].wrong_rows > 0) {
        wrong++;
    }
    fprintf(stream, "Units: %.0f, with wrong rows in %.0f.\n", count(report->unit_count),
            count(wrong));
    for (size_t i = 0; i < wrong && i < LISTED_UNITS; i++) {
        const struct unit_tally *unit = &report->units[order[i]];
        fprintf(stream, "  %s: wrong in %.0f of %.0f\n", printable(unit->id).text,
                count(unit->wrong_rows), count(unit->rows));
    }
    if (wrong > LISTED_UNITS) {
        fprintf(stream, "  and %.0f more, which --json lists\n", count(wrong - LISTED_UNITS));
    }
}

static void write_diagnosis(FILE *stream, const struct log_report *report) {
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        if (report->diagnosis[i]) {
            fprintf(stream, "%s\n  To fix it: %s\n", mistake_diagnosis(i, report).text,
                    mistake_cure(i, report, IN_TERMINAL).text);
        }
    }
    write_line(stream, "  ", report_right_test(report));
    if (!report_mistakes(report) && report->wrong_rows > 0) {
        fprintf(stream, "Diagnosis: none. %s\n", report_diagnosis(report).text);
    }
    if (report->late_start > 0) {
        fprintf(stream,
                "  The unit is still at the start at %.4g s. Count time from when it sets off.\n",
                report->late_start);
    } else {
        write_line(stream, "  ", report_route_options(report));
    }
}

void report_write_plain(FILE *stream, const void *report) {
    const struct log_report *found = report;
    write_line(stream, "", report_verdict(found, IN_TERMINAL));
    write_line(stream, "", report_caveats(found, IN_TERMINAL));
    write_checks_line(stream, found);
    if (found->ignored.count > 0) {
        fprintf(stream, "Ignored columns: %s.\n", names_in_words(&found->ignored).text);
    }
    write_counts(stream, found);
    write_line(stream, "", report_route(found));
    if (found->unit_count > 1) {
        write_units(stream, found);
    }
    if (found->first_count > 0) {
        fputs("First wrong rows:\n", stream);
    }
    for (size_t i = 0; i < found->first_count; i++) {
        const struct wrong_row *wrong = &found->first[i];
        fprintf(stream, "  row %.0f (line %.0f)", count(wrong->row), count(wrong->line));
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
        fprintf(stream, "Tightest turn: radius %.3g m, at row %.0f.\n",
                found->pacing.tightest_radius, count(found->pacing.tightest_row));
    } else {
        fputs("Tightest turn: none seen.\n", stream);
    }
    write_line(stream, "", report_coverage(found));
}

static void write_json_findings(FILE *stream, const struct log_report *report) {
    const char *separator = "";
    fputs("  \"findings\": {", stream);
    for (int i = 0; i < FINDING_COUNT; i++) {
        const struct tally *tally = &report->findings[i];
        if (tally->count > 0) {
            fprintf(stream, "%s\"%s\": {\"count\": %.0f, \"first_row\": %.0f}", separator,
                    FINDING_NAMES[i], count(tally->count), count(tally->first_row));
            separator = ", ";
        }
    }
    fputs("},\n  \"first_wrong\": [", stream);
    for (size_t i = 0; i < report->first_count; i++) {
        const struct wrong_row *wrong = &report->first[i];
        fprintf(stream,
                "%s\n    {\"row\": %.0f, \"line\": %.0f, \"finding\": \"%s\", \"text\": \"%s\"}",
                i > 0 ? "," : "", count(wrong->row), count(wrong->line),
                FINDING_NAMES[wrong->finding], wrong_row_words(wrong).text);
    }
    fputs(report->first_count > 0 ? "\n  ],\n" : "],\n", stream);
}

static void write_json_motion(FILE *stream, const struct log_report *report) {
    if (report->findings[FINDING_OFF_ROUTE].ran) {
        fprintf(stream,
                "  \"route\": {\"tolerance\": %.4g, \"widest_gap\": %.4g, \"sailed\": %.3g},\n",
                report->fit.tolerance, report->fit.widest_gap, report->fit.sailed);
    } else {
        fputs("  \"route\": null,\n", stream);
    }
    if (report->pacing.has_speed) {
        fprintf(stream, "  \"speed\": {\"min\": %.4g, \"max\": %.4g},\n", report->pacing.slowest,
                report->pacing.fastest);
    } else {
        fputs("  \"speed\": null,\n", stream);
    }
    if (report->pacing.has_turn) {
        fprintf(stream, "  \"tightest_turn\": {\"radius\": %.4g, \"row\": %.0f},\n",
                report->pacing.tightest_radius, count(report->pacing.tightest_row));
    } else {
        fputs("  \"tightest_turn\": null,\n", stream);
    }
}

/* JSON is UTF-8, so an id in another encoding keeps only its ASCII. */
static void write_json_text(FILE *stream, const char *id) {
    json_t *text = json_string(id);
    if (!text) {
        char ascii[ID_SIZE] = "";
        for (size_t i = 0; id[i]; i++) {
            ascii[i] = (char)((unsigned char)id[i] < 0x80 ? id[i] : '?');
        }
        text = json_string(ascii);
    }
    if (!text || json_dumpf(text, stream, JSON_ENCODE_ANY) != 0) {
        fputs("null", stream);
    }
    json_decref(text);
}

static void write_json_units(FILE *stream, const struct log_report *report) {
    fputs("  \"by_unit\": [", stream);
    for (size_t i = 0; i < report->unit_count; i++) {
        const struct unit_tally *unit = &report->units[i];
        fprintf(stream, "%s\n    {\"id\": ", i > 0 ? "," : "");
        write_json_text(stream, unit->id);
        fprintf(stream, ", \"rows\": %.0f, \"wrong_rows\": %.0f, \"diagnosis\": [",
                count(unit->rows), count(unit->wrong_rows));
        if (unit->mistake != MISTAKE_COUNT) {
            write_json_text(stream, mistake_name(unit->mistake));
        }
        fputs("]}", stream);
    }
    fputs(report->unit_count > 0 ? "\n  ],\n" : "],\n", stream);
}

void report_write_json(FILE *stream, const void *report) {
    const struct log_report *found = report;
    const char *names[MISTAKE_COUNT];
    for (enum mistake i = 0; i < MISTAKE_COUNT; i++) {
        names[i] = mistake_name(i);
    }
    fprintf(stream,
            "{\n  \"rows\": %.0f,\n  \"wrong_rows\": %.0f,\n  \"too_close\": %.0f,\n"
            "  \"unchecked\": %.0f,\n  \"judged\": %.0f,\n  \"in_dead_band\": %.0f,\n"
            "  \"axes\": \"%s\",\n  \"axes_assumed\": %s,\n  \"checks\": [",
            count(found->rows), count(found->wrong_rows), count(found->too_close),
            count(found->unchecked), count(found->judged), count(found->in_dead_band),
            AXES_INFO[found->frame.axes].name, found->frame.has_axes ? "false" : "true");
    write_checks(stream, found, "\"");
    fputs("],\n  \"ignored_columns\": [", stream);
    for (size_t i = 0; i < found->ignored.count; i++) {
        fputs(i > 0 ? ", " : "", stream);
        write_json_text(stream, found->ignored.names[i]);
    }
    fputs("],\n", stream);
    write_json_findings(stream, found);
    fputs("  \"diagnosis\": [", stream);
    write_names(stream, names, found->diagnosis, MISTAKE_COUNT, true, "\"");
    fputs("],\n", stream);
    if (found->diagnosis[MISTAKE_DEAD_BAND]) {
        fprintf(stream, "  \"passing_dead_band\": %.1f,\n", found->passing_band);
    }
    if (found->diagnosis[MISTAKE_LATE]) {
        fprintf(stream, "  \"may_be_dead_band\": %s,\n",
                found->may_be_dead_band ? "true" : "false");
    }
    write_json_units(stream, found);
    write_json_motion(stream, found);
    fputs("  \"untried\": {\"headings\": [", stream);
    write_names(stream, HEADING_NAMES, found->tried_headings, COMPASS_POINTS, false, "\"");
    fputs("], \"quadrants\": [", stream);
    write_names(stream, QUADRANT_NAMES, found->tried_quadrants, QUADRANTS, false, "\"");
    fputs("]}\n}\n", stream);
}
