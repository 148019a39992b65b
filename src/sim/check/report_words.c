#include "report_words.h"

#include "problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *const FINDING_NAMES[FINDING_COUNT] = {"side", "not_finite", "off_route", "pace",
                                                  "heading"};

const struct mistake_words MISTAKE_WORDS[MISTAKE_COUNT] = {
    {"mirrored", "Left and right are swapped, or the log needs other --axes.",
     "If the game is not in Unity's axes, give --axes godot, screen or unreal. Otherwise swap the "
     "two answers."},
    {"tutorial",
     "The game uses the tutorial formula, which is backwards wherever x and the heading's z differ "
     "in sign.",
     "Drop the normal (x, -x * h.x / h.z), and use the cross product."},
    {"ignores_heading", "The game compares world x alone, whichever way the unit faces.",
     "Bring in the heading, by the cross product."},
    {"late", "The game answers for the row before.",
     "Move the unit and the target first, then work out the side, and then fire and log."},
    {"even_steps", "The game steps the curve parameter evenly, so its speed varies.",
     "Step the distance by speed * dt, and look up the pose by arc length, as keel_route_at does."},
};

PRINTF_LIKE(2) static void append(struct sentence *sentence, const char *format, ...) {
    const size_t length = strlen(sentence->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence->text + length, sizeof sentence->text - length, format, arguments);
    va_end(arguments);
}

struct sentence report_verdict(const struct log_report *report) {
    struct sentence verdict = {""};
    const double rows = (double)report->rows;
    const char *noun = report->rows == 1 ? "row" : "rows";
    if (report->wrong_rows > 0) {
        append(&verdict, "Wrong in %.0f of %.0f %s.", (double)report->wrong_rows, rows, noun);
    } else if (report->right > 0 || report->findings[FINDING_OFF_ROUTE].ran) {
        append(&verdict, "No fault in %.0f %s.", rows, noun);
    } else {
        append(&verdict, "No fault in %.0f %s, but no side could be judged. %s", rows, noun,
               report->too_close > 0 ? "Log more decimals, or see that --axes is the game's."
                                     : "No row has a pose, a target and an answer.");
    }
    return verdict;
}

struct sentence report_diagnosis(const struct log_report *report) {
    struct sentence line = {""};
    for (int i = 0; i < MISTAKE_COUNT; i++) {
        if (report->diagnosis[i]) {
            append(&line, "%sDiagnosis: %s. %s", line.text[0] ? " " : "", MISTAKE_WORDS[i].name,
                   MISTAKE_WORDS[i].cause);
        }
    }
    if (!line.text[0] && report->wrong_rows > 0) {
        append(&line, "%s",
               report->is_ambiguous
                   ? "This log has too little to tell the cause. Log a longer voyage that turns "
                     "through every heading, and passes the target on both sides."
                   : "No known mistake accounts for this log.");
    }
    return line;
}

const char *report_right_test(const struct log_report *report) {
    return report->diagnosis[MISTAKE_TUTORIAL] || report->diagnosis[MISTAKE_IGNORES_HEADING]
               ? "With d = target - unit, it is on the left where h.east * d.north - h.north * "
                 "d.east > 0."
               : NULL;
}

struct sentence wrong_row_words(const struct wrong_row *wrong) {
    struct sentence words = {""};
    switch (wrong->finding) {
    case FINDING_SIDE:
        append(&words, "the game says %s, but the target is %.4g m to the %s",
               keel_side_name(wrong->answer), wrong->amount, keel_side_name(wrong->truth));
        break;
    case FINDING_OFF_ROUTE:
        append(&words, "%.4g m off the route", wrong->amount);
        break;
    case FINDING_PACE:
        append(&words, "%.4g m from where the ship would be", wrong->amount);
        break;
    case FINDING_HEADING:
        append(&words, "facing %.1f degrees off the route", wrong->amount);
        break;
    default:
        append(&words, "a number is NaN or infinite");
    }
    return words;
}
