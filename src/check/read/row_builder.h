/* From named cells of text to rows in keel's axes, for every form of log. */
#ifndef BROADSIDE_ROW_BUILDER_H
#define BROADSIDE_ROW_BUILDER_H

#include "column_choice.h"
#include "id_table.h"
#include "log_remarks.h"

enum { BAD_CELL_SIZE = COLUMN_NAME_SIZE };

/* Lines that are no rows, for one warning about them all. */
struct skipped_lines {
    uint64_t count, first;
};

/* Starts zeroed, but for `reading`. A call that fails has set the reading's problem. */
struct row_builder {
    struct log_reading *reading;
    uint64_t rows, rows_kept; /* in the file; of the unit that was asked for */

    struct log_remarks remarks;
    struct column_choice choice;
    struct fineness fineness[COLUMN_SIDE]; /* by `choice.alike` */
    char mark;
    struct id_table units, target_ids;
    struct skipped_lines strays, totals;
    bool has_clock;
    double clock_start, clock_last;

    /* This row. A bad cell is an error only if its column turns out to be used. */
    unsigned given, bad, repeated; /* bit n is `enum log_column` n */
    struct log_number numbers[COLUMN_SIDE];
    bool time_is_clock;
    keel_side answers[COLUMN_UNIT_ID - COLUMN_SIDE];
    char ids[COLUMN_COUNT - COLUMN_UNIT_ID][ID_SIZE];
    char bad_cells[COLUMN_COUNT][BAD_CELL_SIZE];
    double last_rounding; /* at least this, for a row whose last digits may be lost */

    /* A trace has these lists in place of tx, ty, tz and side. */
    struct log_number targets[MAX_SIGHTINGS][3];
    size_t target_count, answer_count;
    struct sighting sightings[MAX_SIGHTINGS];
};

void builder_free(struct row_builder *builder);

struct column_match builder_name_column(struct row_builder *builder, const char *name);
void builder_begin_row(struct row_builder *builder);

/* `match` is what naming the column gave. An empty cell gives nothing. */
void builder_put(struct row_builder *builder, struct column_match match, struct cell cell);

bool builder_read_side(struct row_builder *builder, struct cell cell, uint64_t line,
                       keel_side *side);

/* Whether a column that is read has a cell that cannot be. */
static inline bool builder_row_is_bad(const struct row_builder *builder) {
    return (builder->bad | builder->repeated) & builder->choice.used;
}

/* Hands the row to the reading's sink, or names its bad cell. */
bool builder_end_row(struct row_builder *builder, uint64_t line);

void skip_line(struct skipped_lines *skipped, uint64_t line);
void builder_warn_of_cut(struct row_builder *builder, uint64_t line);

/* After the last row. False if there was none to keep. */
bool builder_finish(struct row_builder *builder);

#endif
