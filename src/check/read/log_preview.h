/* A log's own names for its columns, with its first rows, for the user to pick from. */
#ifndef BROADSIDE_LOG_PREVIEW_H
#define BROADSIDE_LOG_PREVIEW_H

#include "column_names.h"

#include <stddef.h>

enum { PREVIEW_COLUMNS = 128, PREVIEW_ROWS = 3, PREVIEW_CELL_SIZE = 24 };

/* Starts zeroed. */
struct log_preview {
    struct preview_column {
        char name[COLUMN_NAME_SIZE];
        char cells[PREVIEW_ROWS][PREVIEW_CELL_SIZE]; /* its first that are not empty */
        size_t cell_count;
    } columns[PREVIEW_COLUMNS];
    size_t count;
};

/* Adds the column too, if it is new. */
void preview_add(struct log_preview *preview, const char *name, const char *cell, size_t length);

/* What each column is: by the renames, or else by what games often call it, such as "fwd_x".
 * COLUMN_COUNT for one that is none. No two get the same. */
void preview_guess(const struct log_preview *preview, const struct column_renames *renames,
                   enum log_column roles[PREVIEW_COLUMNS]);

/* Renames that read just these. */
void preview_rename(const struct log_preview *preview, const enum log_column roles[PREVIEW_COLUMNS],
                    struct column_renames *renames);

#endif
