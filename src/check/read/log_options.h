/* How the user asks for a log, a table or a curve to be read. */
#ifndef BROADSIDE_LOG_OPTIONS_H
#define BROADSIDE_LOG_OPTIONS_H

#include "column_names.h"
#include "log_axes.h"
#include "log_row.h"
#include "problem.h"

enum log_units { UNITS_NOT_GIVEN, UNITS_M, UNITS_CM };

/* Zeroed, it leaves all to the file. */
struct log_options {
    enum log_axes axes; /* Unity's, unless `has_axes` */
    bool has_axes;
    enum log_units units;
    double dead_band;    /* degrees */
    char only[ID_SIZE];  /* a unit's id; empty for all */
    char curve[ID_SIZE]; /* a Godot node's name or path; empty for the first curve */
    struct column_renames renames;
    bool in_window; /* so messages name no option */
};

/* Each takes its option's value. */
bool log_options_set_axes(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_units(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_dead_band(struct log_options *options, const char *text,
                               struct problem *problem);
bool log_options_set_only(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_curve(struct log_options *options, const char *text, struct problem *problem);
bool log_options_set_columns(struct log_options *options, const char *text,
                             struct problem *problem);

/* For the part of a message that names an option. */
static inline const char *unless_in_window(const struct log_options *options, const char *text) {
    return options->in_window ? "" : text;
}

#endif
