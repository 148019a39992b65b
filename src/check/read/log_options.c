#include "log_options.h"

#include "words.h"

#include <stdio.h>
#include <string.h>

bool log_options_set_axes(struct log_options *options, const char *text, struct problem *problem) {
    for (enum log_axes axes = 0; axes < AXES_COUNT; axes++) {
        if (same_word(text, AXES_INFO[axes].name)) {
            options->axes = axes;
            options->has_axes = true;
            return true;
        }
    }
    return FAIL(problem, "must be unity, unity2d, godot, screen or unreal, not \"%.40s\"", text);
}

bool log_options_set_units(struct log_options *options, const char *text, struct problem *problem) {
    const double metres = unit_size(COLUMN_X, text);
    if (metres != 1 && metres != 0.01) {
        return FAIL(problem, "must be m or cm, not \"%.40s\"", text);
    }
    options->units = metres == 1 ? UNITS_M : UNITS_CM;
    return true;
}

bool log_options_set_dead_band(struct log_options *options, const char *text,
                               struct problem *problem) {
    options->dead_band = typed_number(text);
    return (options->dead_band >= 0 && options->dead_band < 90) ||
           FAIL(problem, "must be a number of degrees, from 0 to below 90, not \"%.40s\"", text);
}

static bool set_name(char name[ID_SIZE], const char *text, struct problem *problem) {
    return (snprintf(name, ID_SIZE, "%s", text) < ID_SIZE && text[0]) ||
           FAIL(problem, "must have from 1 to %d bytes", ID_SIZE - 1);
}

bool log_options_set_only(struct log_options *options, const char *text, struct problem *problem) {
    return set_name(options->only, text, problem);
}

bool log_options_set_curve(struct log_options *options, const char *text, struct problem *problem) {
    return set_name(options->curve, text, problem);
}

static bool refuse_column(const char *text, int length, struct problem *problem) {
    problem_set(problem, "in \"%.*s\", the name before = must be one of", length, text);
    for (int column = 0; column < COLUMN_COUNT; column++) {
        problem_set(problem, "%s%s %s", problem->text, column > 0 ? "," : "", COLUMN_NAMES[column]);
    }
    return false;
}

static bool rename_column(struct column_renames *renames, const char *text, size_t length,
                          struct problem *problem) {
    const char *equals = memchr(text, '=', length);
    const int shown = length < 40 ? (int)length : 40;
    if (!equals) {
        return FAIL(problem, "\"%.*s\" must be NAME=YOURS, as in x=pos_x", shown, text);
    }
    char name[COLUMN_NAME_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)(equals - text), text);
    const struct column_match ours = column_match(&(struct column_renames){0}, name);
    if (ours.rank < MATCH_NESTED) {
        return refuse_column(text, shown, problem);
    }
    if (snprintf(name, sizeof name, "%.*s", (int)(text + length - equals - 1), equals + 1) >=
        COLUMN_NAME_SIZE) {
        return FAIL(problem, "a column's name may have up to %d bytes", COLUMN_NAME_SIZE - 1);
    }
    const struct column_match other = column_match(renames, name);
    if (other.rank == MATCH_RENAMED && other.column != ours.column) {
        return FAIL(problem, "\"%s\" cannot be both %s and %s", name, COLUMN_NAMES[other.column],
                    COLUMN_NAMES[ours.column]);
    }
    renames->is_renamed[ours.column] = true;
    memcpy(renames->names[ours.column], name, sizeof name);
    return true;
}

bool log_options_set_columns(struct log_options *options, const char *text,
                             struct problem *problem) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        if (!rename_column(&options->renames, text, length, problem)) {
            return false;
        }
        text += length;
        if (!*text) {
            return true;
        }
    }
}
