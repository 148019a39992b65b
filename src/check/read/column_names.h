/* The columns that a log may have, and which of them a name in its header means. */
#ifndef BROADSIDE_COLUMN_NAMES_H
#define BROADSIDE_COLUMN_NAMES_H

#include <stdbool.h>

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

extern const char *const COLUMN_NAMES[COLUMN_COUNT];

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

#endif
