/* Each mistake's name, its cause, and its cure in the terms of the game's own engine. */
#ifndef BROADSIDE_MISTAKE_WORDS_H
#define BROADSIDE_MISTAKE_WORDS_H

#include "report_words.h"

const char *mistake_name(enum mistake mistake);
struct sentence mistake_diagnosis(enum mistake mistake, const struct log_report *report);
struct sentence mistake_cure(enum mistake mistake, const struct log_report *report,
                             enum medium medium);

/* Each named mistake with its cause, or why none is named. Empty if there is nothing to explain. */
struct sentence report_diagnosis(const struct log_report *report);

/* The test to use, if the diagnosis is that the game has another. Otherwise it is empty. */
struct sentence report_right_test(const struct log_report *report);

/* h × d by the engine's own axes, such as "h.x * d.z - h.z * d.x", and its sign on the left. */
struct engine_cross {
    const char *formula;
    double left_sign;
};

struct engine_cross engine_cross_of(const struct log_frame *frame);

#endif
