#include "log_remarks.h"

#include "reading_words.h"
#include "words.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_REMARK = 200 };

static bool refuse_change(const char *name, uint64_t line, struct problem *problem) {
    return FAIL(problem, "line %.0f: the log changes its %s here; put each part in its own file",
                (double)line, name);
}

static bool take_setting(struct log_remarks *remarks, const char *name, const char *value,
                         uint64_t line, struct log_reading *reading) {
    const struct log_options *given = reading->options;
    const struct log_options before = remarks->said;
    struct log_options *said = &remarks->said;
    const bool is_past_head = line > remarks->lines_read;
    struct problem why = {""};
    if (same_word(name, "axes") && !given->has_axes && log_options_set_axes(said, value, &why)) {
        return !(before.has_axes || is_past_head) || said->axes == before.axes ||
               refuse_change("axes", line, &reading->problem);
    }
    if (same_word(name, "units") && !given->units && log_options_set_units(said, value, &why)) {
        return !(before.units || is_past_head) ||
               (said->units == UNITS_CM) == (before.units == UNITS_CM) ||
               refuse_change("units", line, &reading->problem);
    }
    if (why.text[0] && !is_past_head) {
        warning_add(&reading->warning, "line %.0f is ignored, as %s %s", (double)line, name,
                    why.text);
    }
    return true;
}

/* A spreadsheet may have put quotes round it, and separators after it. One line may set both. */
static bool read_line(struct log_remarks *remarks, struct cell text, uint64_t line,
                      struct log_reading *reading) {
    char copy[LONGEST_REMARK + 1];
    snprintf(copy, sizeof copy, "%.*s",
             text.length < LONGEST_REMARK ? (int)text.length : LONGEST_REMARK, text.text);
    char *at = copy + strspn(copy, "\" \t");
    if (*at != '#') {
        return true;
    }
    while (*at) {
        char *name = at + strspn(at, "#\" \t,;|");
        at = name + strcspn(name, "\t,;|\"");
        if (*at) {
            *at++ = '\0';
        }
        char *value = strpbrk(name, ":=");
        if (value) {
            *value++ = '\0';
            if (!take_setting(remarks, name, value + strspn(value, " "), line, reading)) {
                return false;
            }
        }
    }
    return true;
}

bool log_remarks_read_head(struct log_remarks *remarks, struct cell text,
                           struct log_reading *reading) {
    while (text.length > 0 && remarks->lines_read < MAX_HEAD_LINES) {
        if (!read_line(remarks, take_line(&text), ++remarks->lines_read, reading)) {
            return false;
        }
    }
    const struct log_options *given = reading->options;
    const enum log_units units = given->units ? given->units : remarks->said.units;
    reading->frame = (struct log_frame){.axes = given->has_axes ? given->axes : remarks->said.axes,
                                        .has_axes = given->has_axes || remarks->said.has_axes,
                                        .has_units = units != UNITS_NOT_GIVEN,
                                        .metres = units == UNITS_CM ? 0.01 : 1,
                                        .is_one_unit = given->only[0] != '\0'};
    return true;
}

bool log_remarks_read_later(struct log_remarks *remarks, struct cell comment, uint64_t line,
                            struct log_reading *reading) {
    return line <= remarks->lines_read || read_line(remarks, comment, line, reading);
}
