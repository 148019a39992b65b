/* The columns that a log may have, and how the user asks for a log, a table or a curve to be read.
 */
#ifndef BROADSIDE_LOG_OPTIONS_H
#define BROADSIDE_LOG_OPTIONS_H

#include "log_row.h"

/* A vector's other parts follow its x. Those before COLUMN_SIDE hold numbers. */
enum log_column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_HX,
    COLUMN_TX = COLUMN_HX + 3,
    COLUMN_QX = COLUMN_TX + 3,
    COLUMN_YAW = COLUMN_QX + 4,
    COLUMN_YAW_RAD,
    COLUMN_TIME,
    COLUMN_SIDE,
    COLUMN_IS_LEFT,
    COLUMN_IS_RIGHT,
    COLUMN_UNIT_ID,
    COLUMN_SHIP_ID,
    COLUMN_TARGET_ID,
    COLUMN_COUNT
};

enum { COLUMN_NAME_SIZE = 96 };

/* The user's own names. Zeroed, there are none. */
struct column_renames {
    bool is_renamed[COLUMN_COUNT];
    char names[COLUMN_COUNT][COLUMN_NAME_SIZE]; /* renamed to nothing, a column is ignored */
};

/* Rising: of two names for one column, the better is read. */
enum match_rank {
    MATCH_NONE,
    MATCH_UNKNOWN_UNIT, /* "z (yd)", which cannot be read */
    MATCH_BY_USE,       /* "id", which only its values show to be a ship's */
    MATCH_WITH_UNIT,
    MATCH_NESTED, /* "position.x" */
    MATCH_EXACT,
    MATCH_RENAMED
};

struct column_match {
    enum log_column column; /* COLUMN_COUNT for MATCH_NONE */
    enum match_rank rank;
    double unit; /* in metres, degrees or seconds; 0 if the name has none */
};

/* It ends with NULL. */
extern const char *const COLUMN_NAMES[COLUMN_COUNT + 1];

static inline unsigned column_bit(int column) {
    return 1U << column;
}

struct column_match column_match(const struct column_renames *renames, const char *name);

/* Whether NAME.x, NAME.y or NAME.z is a column, as it is for "position". */
bool names_a_vector(const struct column_renames *renames, const char *name);

/* What a word such as "cm" comes to in a column. 0 if it is no unit of that. */
double unit_size(enum log_column column, const char *word);

/* Whether the user has named columns, and each by its number from 1. */
bool renames_are_numbers(const struct column_renames *renames);

enum log_units { UNITS_NOT_GIVEN, UNITS_M, UNITS_CM };

/* Zeroed, it leaves all to the file. */
struct log_options {
    enum log_axes axes; /* without `has_axes`, those to assume if the log names none */
    bool has_axes;
    enum log_units units;
    double dead_band;    /* degrees */
    double tolerance;    /* metres from a scene's route; 0 for the default */
    char only[ID_SIZE];  /* a unit's id; empty for all */
    char curve[ID_SIZE]; /* a Godot node's name or path; empty for the first curve */
    struct column_renames renames;
    bool in_window; /* so messages name no option */
};

/* Each takes its option's value. */
bool log_options_set_axes(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_units(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_columns(struct log_options *options, const char *text,
                             struct problem *problem);

/* For the part of a message that names an option. */
static inline const char *unless_in_window(const struct log_options *options, const char *text) {
    return options->in_window ? "" : text;
}

#endif
