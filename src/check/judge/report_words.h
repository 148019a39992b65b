/* A log's report in words, for the terminal and the window alike. */
#ifndef BROADSIDE_REPORT_WORDS_H
#define BROADSIDE_REPORT_WORDS_H

#include "log_report.h"
#include "problem.h"

struct sentence {
    char text[512];
};

/* The window has no options to name. */
enum medium { IN_TERMINAL, IN_WINDOW };

extern const char *const FINDING_NAMES[FINDING_COUNT];
extern const char *const HEADING_NAMES[COMPASS_POINTS];
extern const char *const QUADRANT_NAMES[QUADRANTS];

PRINTF_LIKE(2) void sentence_add(struct sentence *sentence, const char *format, ...);

/* False if the log has earned no verdict, and then the problem names the cause. */
bool report_has_verdict(const struct log_report *report, enum medium medium,
                        struct problem *problem);

struct sentence report_verdict(const struct log_report *report, enum medium medium);

/* What the verdict rests on that the log did not say. Each may be empty. */
struct sentence report_axes_caveat(const struct log_report *report, enum medium medium);
struct sentence report_units_caveat(const struct log_report *report, enum medium medium);

/* The headings and quadrants that were never tried, or that all were. */
struct sentence report_coverage(const struct log_report *report);

/* What is wrong with a row, without its number. */
struct sentence wrong_row_words(const struct wrong_row *wrong);

#endif
