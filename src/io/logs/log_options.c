#include "log_options.h"

#include "words.h"

#include <stdio.h>
#include <string.h>

const char *const COLUMN_NAMES[COLUMN_COUNT] = {"x",  "y",  "z",  "hx",   "hy",  "hz",
                                                "tx", "ty", "tz", "time", "side"};

/* As a vector inside a JSON row is named. */
static const char *const NESTED_NAMES[COLUMN_TIME] = {"position.x", "position.y", "position.z",
                                                      "heading.x",  "heading.y",  "heading.z",
                                                      "target.x",   "target.y",   "target.z"};

bool log_options_set_axes(struct log_options *options, const char *text, struct problem *problem) {
    static const char *const NAMES[AXES_COUNT] = {"unity", "godot", "screen", "unreal"};
    for (enum log_axes axes = 0; axes < AXES_COUNT; axes++) {
        if (same_word(text, NAMES[axes])) {
            options->axes = axes;
            return true;
        }
    }
    return FAIL(problem, "must be unity, godot, screen or unreal, not \"%.40s\"", text);
}

static bool rename_column(struct log_options *options, const char *text, size_t length,
                          struct problem *problem) {
    const char *equals = memchr(text, '=', length);
    const int shown = length < 40 ? (int)length : 40;
    if (!equals) {
        return FAIL(problem, "\"%.*s\" must be NAME=YOURS, as in x=pos_x", shown, text);
    }
    char name[COLUMN_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    const enum log_column column = column_named(&(struct log_options){0}, name);
    if (column == COLUMN_COUNT) {
        return FAIL(problem,
                    "in \"%.*s\", the name before = must be x, y, z, hx, hy, hz, tx, ty, tz, side "
                    "or time",
                    shown, text);
    }
    if (snprintf(name, sizeof name, "%.*s", (int)(text + length - equals - 1), equals + 1) >=
        COLUMN_NAME_SIZE) {
        return FAIL(problem, "a column's name may have up to %d bytes", COLUMN_NAME_SIZE - 1);
    }
    const enum log_column other = column_named(options, name);
    if (other != COLUMN_COUNT && other != column && options->is_renamed[other]) {
        return FAIL(problem, "\"%s\" cannot be both %s and %s", name, COLUMN_NAMES[other],
                    COLUMN_NAMES[column]);
    }
    options->is_renamed[column] = true;
    memcpy(options->names[column], name, sizeof name);
    return true;
}

bool log_options_set_columns(struct log_options *options, const char *text,
                             struct problem *problem) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        if (!rename_column(options, text, length, problem)) {
            return false;
        }
        text += length;
        if (!*text) {
            return true;
        }
    }
}

enum log_column column_named(const struct log_options *options, const char *name) {
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        if (options->names[column][0] && same_word(name, options->names[column])) {
            return column;
        }
    }
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        if (!options->is_renamed[column] &&
            (same_word(name, COLUMN_NAMES[column]) ||
             (column < COLUMN_TIME && same_word(name, NESTED_NAMES[column])))) {
            return column;
        }
    }
    return COLUMN_COUNT;
}

struct compass compass_of(enum log_axes axes, bool is_flat) {
    if (axes == AXES_UNREAL) {
        return (struct compass){.east = 1, .north = 0, .up = 2, .north_sign = 1};
    }
    const double sign = axes == AXES_UNITY ? 1 : -1;
    return is_flat || axes == AXES_SCREEN ? (struct compass){0, 1, -1, sign}
                                          : (struct compass){0, 2, 1, sign};
}
