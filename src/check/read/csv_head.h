/* Where a table starts, below any title, and what separates its cells. */
#ifndef BROADSIDE_CSV_HEAD_H
#define BROADSIDE_CSV_HEAD_H

#include "log_cells.h"
#include "log_options.h"

#include <stddef.h>
#include <stdint.h>

struct csv_parser;

struct csv_head {
    char separator;
    size_t start;  /* of the header, or of the first row if there is none */
    uint64_t line; /* at that place, from 1 */
    bool has_header;
    bool names_columns; /* the header has names that are known */
    uint64_t row_above; /* the line of what looks like a row above such a header, or 0 */

    /* Of a first row with no header above it. */
    size_t width;
    size_t numbers; /* 0 unless they are all that it holds */
    bool is_one_vector;
    uint64_t stray_line; /* of a lone number above it, or 0 */
};

struct csv_head csv_find_head(struct cell text, const struct log_options *options);

/* Each cell that it gives ends with a NUL. Free it with csv_free. */
void csv_begin_parser(struct csv_parser *parser, char separator);

/* What follows any # and spaces. */
const char *past_comment_mark(const char *text);

#endif
