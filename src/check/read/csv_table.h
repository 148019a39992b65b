/* A table as it is being read: its columns, and what the rows so far have shown. */
#ifndef BROADSIDE_CSV_TABLE_H
#define BROADSIDE_CSV_TABLE_H

#include "row_builder.h"

enum { MAX_CELLS = 1024, LONGEST_VECTOR = 255 };

struct table_column {
    char name[COLUMN_NAME_SIZE];
    struct column_match match;
    bool may_hold_vectors;
    size_t part_count; /* the most that a vector in it has had */
    struct column_match parts[MAX_VECTOR_PARTS];
};

struct table {
    struct row_builder *builder;
    struct problem *problem;
    struct table_column *columns;
    size_t width, needed_width;
    uint64_t line;
    bool skips_empty_cells, in_header, has_failed, is_after_return, is_at_end;
    bool has_vectors; /* so its columns are not all known until the rows have been read */
    char joint[2];    /* the separator */

    /* This row. */
    size_t cells;
    size_t own_names, other_names;   /* cells that name their own column again; and another */
    char vector[LONGEST_VECTOR + 1]; /* one that commas have split, up to its closing bracket */
    size_t vector_length;
    bool is_filled, is_comment, is_total, ends_empty, has_extra_cells;
    bool is_unsplit;      /* its first cell is a whole row, with another separator */
    uint64_t inner_lines; /* line ends inside quotes */

    /* Of the row before, to tell whether a last row with no end of line is whole. */
    bool decimals_vary;
    unsigned last_given;
    int last_decimals;
    size_t last_cells;

    /* A row that is too short is an error, unless it turns out to be the last. */
    uint64_t short_line;
    size_t short_cells;

    /* 1,234 may be a thousand and more. Any other number with a comma settles it. */
    uint64_t thousands_line;
    bool has_decimal_comma, has_whole_numbers;
};

static inline bool is_read(const struct table *table, struct column_match match) {
    const struct column_choice *choice = &table->builder->choice;
    return choice_prefers(choice, match) && choice->used & column_bit((int)match.column);
}

#endif
