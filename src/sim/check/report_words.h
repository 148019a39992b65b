/* A log's report in words, for the terminal and the window alike. */
#ifndef BROADSIDE_REPORT_WORDS_H
#define BROADSIDE_REPORT_WORDS_H

#include "log_report.h"

struct sentence {
    char text[256];
};

struct mistake_words {
    const char *name, *cause, *cure;
};

extern const char *const FINDING_NAMES[FINDING_COUNT];
extern const struct mistake_words MISTAKE_WORDS[MISTAKE_COUNT];

struct sentence report_verdict(const struct log_report *report);

/* Each mistake's name and cause, or why none is named. Empty if there is nothing to explain. */
struct sentence report_diagnosis(const struct log_report *report);

/* The formula to use, if the diagnosis is that the game has another. Otherwise NULL. */
const char *report_right_test(const struct log_report *report);

/* What is wrong with a row, without its number. */
struct sentence wrong_row_words(const struct wrong_row *wrong);

#endif
