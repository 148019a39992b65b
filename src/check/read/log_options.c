#include "log_options.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

const struct axes_info AXES_INFO[AXES_COUNT] = {
    [AXES_UNITY] = {"unity", "Unity", {0, 1}},
    [AXES_UNITY_2D] = {"unity2d", "Unity 2D", {90, -1}},
    [AXES_GODOT] = {"godot", "Godot 3D", {0, -1}},
    [AXES_SCREEN] = {"screen", "Godot 2D, SDL", {90, 1}},
    [AXES_UNREAL] = {"unreal", "Unreal", {0, 1}},
};

const char *const COLUMN_NAMES[COLUMN_COUNT + 1] = {
    "x",    "y",       "z",        "hx",      "hy",      "hz",       "tx",      "ty",
    "tz",   "qx",      "qy",       "qz",      "qw",      "yaw",      "yaw_rad", "time",
    "side", "is_left", "is_right", "unit_id", "ship_id", "target_id"};

/* As the parts of a vector in one cell or one JSON value are named. */
static const char *const NESTED_NAMES[COLUMN_YAW_RAD] = {
    "position.x", "position.y", "position.z", "heading.x",   "heading.y",
    "heading.z",  "target.x",   "target.y",   "target.z",    "rotation.x",
    "rotation.y", "rotation.z", "rotation.w", "rotation.yaw"};

struct problem names_in_set(const char *const *names, unsigned set) {
    struct problem words = {""};
    for (size_t i = 0; names[i]; i++) {
        if (set >> i & 1) {
            problem_join(&words, ", ", "%s", names[i]);
        }
    }
    return words;
}

double unit_size(enum log_column column, const char *word) {
    static const struct {
        enum log_column kind;
        double size;
        const char *words[6];
    } UNITS[] = {{COLUMN_X, 1, {"m", "metres", "meters", "metre", "meter"}},
                 {COLUMN_X, 0.01, {"cm", "centimetres", "centimeters"}},
                 {COLUMN_X, 0.001, {"mm"}},
                 {COLUMN_X, 1000, {"km"}},
                 {COLUMN_X, 0.3048, {"ft", "feet"}},
                 {COLUMN_YAW, 1, {"deg", "degrees", "°"}},
                 {COLUMN_YAW, 1 / DEGREE, {"rad", "radians"}},
                 {COLUMN_TIME, 1, {"s", "sec", "seconds"}},
                 {COLUMN_TIME, 0.001, {"ms", "msec"}}};
    const enum log_column kind = column < COLUMN_QX ? COLUMN_X : column;
    for (size_t i = 0; i < COUNT_OF(UNITS); i++) {
        if (UNITS[i].kind == kind && word_index(word, UNITS[i].words) >= 0) {
            return UNITS[i].size;
        }
    }
    return 0;
}

static struct column_match match_whole(const struct column_renames *renames, const char *name) {
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        if (renames->names[column][0] && same_word(name, renames->names[column])) {
            return (struct column_match){column, MATCH_RENAMED};
        }
    }
    /* Finding a header asks this of every cell near the top, and most are numbers. */
    const int first = tolower((unsigned char)name[strspn(name, "_- ")]);
    for (enum log_column column = 0; column < COLUMN_COUNT; column++) {
        if (renames->is_renamed[column]) {
            continue;
        }
        if (first == COLUMN_NAMES[column][0] && same_word(name, COLUMN_NAMES[column])) {
            return (struct column_match){column, MATCH_EXACT};
        }
        if (column <= COLUMN_YAW && first == NESTED_NAMES[column][0] &&
            same_word(name, NESTED_NAMES[column])) {
            return (struct column_match){column, MATCH_NESTED};
        }
    }
    return (struct column_match){COLUMN_COUNT};
}

bool names_a_vector(const struct column_renames *renames, const char *name) {
    char part[COLUMN_NAME_SIZE];
    const int length = snprintf(part, sizeof part, "%s.x", name);
    for (const char *axis = "xyz"; *axis && length < COLUMN_NAME_SIZE; axis++) {
        part[length - 1] = *axis;
        if (match_whole(renames, part).rank != MATCH_NONE) {
            return true;
        }
    }
    return false;
}

/* "x (m)", "x [m]", "x_m" and "x/m" are x and m. */
struct parted_name {
    char stem[COLUMN_NAME_SIZE];
    const char *unit; /* within `stem`, past its end */
    bool has_brackets;
};

static void part_name(const char *name, struct parted_name *parted) {
    const int length = snprintf(parted->stem, sizeof parted->stem, "%s", name);
    parted->unit = "";
    parted->has_brackets = false;
    if (length < 2 || length >= COLUMN_NAME_SIZE) {
        return;
    }
    char *at = parted->stem + length - 1;
    parted->has_brackets = *at == ')' || *at == ']';
    if (parted->has_brackets) {
        *at-- = '\0';
    }
    while (at > parted->stem && !strchr(parted->has_brackets ? "([" : "_ /", *at)) {
        at--;
    }
    if (at > parted->stem) {
        *at = '\0';
        parted->unit = at + 1;
    }
}

struct column_match column_match(const struct column_renames *renames, const char *name) {
    /* That is a column of its own, and not a yaw with a unit. */
    struct parted_name parted;
    part_name(same_word(name, COLUMN_NAMES[COLUMN_YAW_RAD]) ? "" : name, &parted);
    struct column_match match = match_whole(renames, name);
    if (match.rank == MATCH_RENAMED) {
        match.unit = unit_size(match.column, parted.unit);
    }
    if (match.rank != MATCH_NONE || !parted.unit[0]) {
        return match;
    }
    const enum log_column column = match_whole(renames, parted.stem).column;
    const double unit = unit_size(column, parted.unit);
    if (unit > 0) {
        return (struct column_match){column, MATCH_WITH_UNIT, unit};
    }
    return column < COLUMN_SIDE && parted.has_brackets
               ? (struct column_match){column, MATCH_UNKNOWN_UNIT}
               : match;
}

bool renames_are_numbers(const struct column_renames *renames) {
    bool has_any = false;
    for (int column = 0; column < COLUMN_COUNT; column++) {
        const char *name = renames->names[column];
        if (name[0] == '0' || name[strspn(name, "0123456789")]) {
            return false;
        }
        has_any |= name[0] != '\0';
    }
    return has_any;
}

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
        return FAIL(problem, "in \"%.*s\", the name before = must be one of %s", shown, text,
                    names_in_set(COLUMN_NAMES, ~0U).text);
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
