/* A log's columns, what the user calls them, and which way its axes point. */
#ifndef BROADSIDE_LOG_OPTIONS_H
#define BROADSIDE_LOG_OPTIONS_H

#include "problem.h"

enum log_axes { AXES_UNITY, AXES_GODOT, AXES_SCREEN, AXES_UNREAL, AXES_COUNT };

/* A vector's y and z follow its x. */
enum log_column {
    COLUMN_X,
    COLUMN_Y,
    COLUMN_Z,
    COLUMN_HX,
    COLUMN_TX = COLUMN_HX + 3,
    COLUMN_TIME = COLUMN_TX + 3,
    COLUMN_SIDE,
    COLUMN_COUNT
};

enum { COLUMN_NAME_SIZE = 96 };

/* Zeroed, it is Unity's axes and the usual names. */
struct log_options {
    enum log_axes axes;
    bool is_renamed[COLUMN_COUNT];
    char names[COLUMN_COUNT][COLUMN_NAME_SIZE]; /* renamed to nothing, a column is ignored */
};

/* The offsets of the directions from a vector's x. */
struct compass {
    int east, north;
    int up; /* -1 for none */
    double north_sign;
};

extern const char *const COLUMN_NAMES[COLUMN_COUNT];

/* The values of --axes and --columns. */
bool log_options_set_axes(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_columns(struct log_options *options, const char *text,
                             struct problem *problem);

/* COLUMN_COUNT for a name that is none of them. */
enum log_column column_named(const struct log_options *options, const char *name);

/* A log is flat if its position has a y and no z. */
struct compass compass_of(enum log_axes axes, bool is_flat);

#endif
