/* From named cells of text to rows in keel's axes, for every form of log. */
#ifndef BROADSIDE_ROW_BUILDER_H
#define BROADSIDE_ROW_BUILDER_H

#include "log_number.h"
#include "log_reading.h"

/* Starts zeroed, but for `reading`. A call that fails has set the reading's problem. */
struct row_builder {
    struct log_reading *reading;
    uint64_t rows;

    unsigned columns; /* bit n is `enum log_column` n */
    char found[480];  /* the names that the log has, for a message */
    struct compass compass;
    struct fineness fineness[COLUMN_TIME / 3 + 1]; /* of each vector, and of the time */
    char mark;

    unsigned given; /* the columns that this row has values for */
    struct log_number numbers[COLUMN_SIDE];
    keel_side answer;
    double last_rounding; /* at least this, for a row whose last digits may be lost */

    /* A trace has these lists in place of tx, ty, tz and side. */
    struct log_number targets[MAX_SIGHTINGS][3];
    size_t target_count, answer_count;
    struct sighting sightings[MAX_SIGHTINGS];
};

/* Notes that the log has a column of this name. COLUMN_COUNT if it is to be ignored. */
enum log_column builder_name_column(struct row_builder *builder, const char *name);
void builder_add_columns(struct row_builder *builder, unsigned columns);

/* Whether the columns are all that the reading needs. */
bool builder_has_columns(const struct row_builder *builder);

void builder_begin_row(struct row_builder *builder);

/* An empty cell gives nothing. */
bool builder_put(struct row_builder *builder, enum log_column column, const char *text,
                 size_t length, uint64_t line);
bool builder_read_side(struct row_builder *builder, const char *text, size_t length, uint64_t line,
                       keel_side *side);

/* Hands the row to the reading's sink. */
bool builder_end_row(struct row_builder *builder, uint64_t line);

void builder_warn_of_cut(struct row_builder *builder, uint64_t line);

#endif
