#include "report_write.h"

#include "problem.h"
#include "report_words.h"

static const char *const HEADINGS[COMPASS_POINTS] = {"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
static const char *const QUADRANT_NAMES[QUADRANTS] = {"NE", "SE", "SW", "NW"};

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
        fputc('\n', stream);
    }
    if (report->unchecked > 0) {
        fprintf(stream, "  not checked, for an empty value: %.0f\n", count(report->unchecked));
    }
}

static void write_diagnosis(FILE *stream, const struct log_report *report) {
    bool is_named = false;
    for (int i = 0; i < MISTAKE_COUNT; i++) {
        if (report->diagnosis[i]) {
            is_named = true;
            fprintf(stream, "Diagnosis: %s. %s\n  To mend it: %s\n", MISTAKE_WORDS[i].name,
                    MISTAKE_WORDS[i].cause, MISTAKE_WORDS[i].cure);
        }
    }
    if (report_right_test(report)) {
        fprintf(stream, "  %s\n", report_right_test(report));
    }
    if (!is_named && report->wrong_rows > 0) {
        fprintf(stream, "Diagnosis: none. %s\n", report_diagnosis(report).text);
    }
    if (report->late_start > 0) {
        fprintf(stream,
                "  The unit is still at the start at %.4g s. Count time from when it sets off.\n",
                report->late_start);
    }
}

static bool are_all(const bool *flags, size_t size) {
    while (size > 0 && flags[size - 1]) {
        size--;
    }
    return size == 0;
}

static void write_coverage(FILE *stream, const struct log_report *report) {
    const bool lacks_headings =
        report->has_headings && !are_all(report->tried_headings, COMPASS_POINTS);
    const bool lacks_quadrants = !are_all(report->tried_quadrants, QUADRANTS);
    if (!lacks_headings && !lacks_quadrants) {
        fprintf(stream, "Every %squadrant was tried.\n",
                report->has_headings ? "heading and " : "");
        return;
    }
    fputs("Never tried: ", stream);
    if (lacks_headings) {
        fputs("headings ", stream);
        write_names(stream, HEADINGS, report->tried_headings, COMPASS_POINTS, false, "");
    }
    if (lacks_quadrants) {
        fputs(lacks_headings ? "; quadrants " : "quadrants ", stream);
        write_names(stream, QUADRANT_NAMES, report->tried_quadrants, QUADRANTS, false, "");
        fputs(" of the origin", stream);
    }
    fputs(". The log says nothing of those.\n", stream);
}

void report_write_plain(FILE *stream, const void *report) {
    const struct log_report *found = report;
    fprintf(stream, "%s\n", report_verdict(found).text);
    write_checks_line(stream, found);
    write_counts(stream, found);
    if (found->first_count > 0) {
        fputs("First wrong rows:\n", stream);
    }
    for (size_t i = 0; i < found->first_count; i++) {
        const struct wrong_row *wrong = &found->first[i];
        fprintf(stream, "  row %.0f (line %.0f): %s\n", count(wrong->row), count(wrong->line),
                wrong_row_words(wrong).text);
    }
    write_diagnosis(stream, found);
    if (found->has_speed) {
        fprintf(stream, "Speed: %.3g to %.3g m/s. ", found->slowest, found->fastest);
    }
    if (found->has_turn) {
        fprintf(stream, "Tightest turn: radius %.3g m, at row %.0f.\n", found->tightest_radius,
                count(found->tightest_row));
    } else {
        fputs("Tightest turn: none seen.\n", stream);
    }
    write_coverage(stream, found);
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
    if (report->has_speed) {
        fprintf(stream, "  \"speed\": {\"min\": %.4g, \"max\": %.4g},\n", report->slowest,
                report->fastest);
    } else {
        fputs("  \"speed\": null,\n", stream);
    }
    if (report->has_turn) {
        fprintf(stream, "  \"tightest_turn\": {\"radius\": %.4g, \"row\": %.0f},\n",
                report->tightest_radius, count(report->tightest_row));
    } else {
        fputs("  \"tightest_turn\": null,\n", stream);
    }
}

void report_write_json(FILE *stream, const void *report) {
    const struct log_report *found = report;
    const char *names[MISTAKE_COUNT];
    for (int i = 0; i < MISTAKE_COUNT; i++) {
        names[i] = MISTAKE_WORDS[i].name;
    }
    fprintf(stream,
            "{\n  \"rows\": %.0f,\n  \"wrong_rows\": %.0f,\n  \"too_close\": %.0f,\n"
            "  \"unchecked\": %.0f,\n  \"checks\": [",
            count(found->rows), count(found->wrong_rows), count(found->too_close),
            count(found->unchecked));
    write_checks(stream, found, "\"");
    fputs("],\n", stream);
    write_json_findings(stream, found);
    fputs("  \"diagnosis\": [", stream);
    write_names(stream, names, found->diagnosis, MISTAKE_COUNT, true, "\"");
    fputs("],\n", stream);
    write_json_motion(stream, found);
    fputs("  \"untried\": {\"headings\": [", stream);
    write_names(stream, HEADINGS, found->tried_headings, COMPASS_POINTS, false, "\"");
    fputs("], \"quadrants\": [", stream);
    write_names(stream, QUADRANT_NAMES, found->tried_quadrants, QUADRANTS, false, "\"");
    fputs("]}\n}\n", stream);
}
