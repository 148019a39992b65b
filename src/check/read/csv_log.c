#include "csv_log.h"

#include "csv_cells.h"
#include "csv_head.h"
#include "reading_words.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_CELL = 1 << 20, ROWS_TO_KNOW_A_FORMAT = 3 };

static bool end_header(struct table *table) {
    struct row_builder *builder = table->builder;
    const bool has_all = has_parts(builder->reading->parts, builder->reading->needed);
    for (size_t i = 0; i < table->width; i++) {
        table->has_vectors |=
            table->columns[i].may_hold_vectors && (!has_all || builder->reading->preview);
    }
    for (size_t i = 0; i < table->width; i++) {
        const struct table_column *column = &table->columns[i];
        const bool may_be_read = table->has_vectors && !builder->reading->preview &&
                                 (column->may_hold_vectors ||
                                  (column->match.rank != MATCH_NONE && !builder->reading->is_path));
        table->needed_width =
            is_read(table, column->match) || may_be_read ? i + 1 : table->needed_width;
    }
    return table->has_vectors || choice_is_enough(&builder->choice, builder->reading);
}

/* The number that ends the row, if that is one that is read. */
static bool last_number(const struct table *table, struct log_number *number) {
    const struct column_match match = table->cells > 0 && table->cells <= table->width
                                          ? table->columns[table->cells - 1].match
                                          : (struct column_match){COLUMN_COUNT};
    const enum log_column column = match.column;
    if (column >= COLUMN_SIDE || table->ends_empty || !is_read(table, match)) {
        return false;
    }
    *number = table->builder->numbers[column];
    return true;
}

/* 12.3 may be whole, or what is left of 12.34. It is cut if every row before had more decimals, or
 * if it has lost them all. Otherwise it is only taken to be as coarse as it looks. */
static bool is_cut_short(struct table *table) {
    const bool has_rows = table->builder->rows > 0;
    if (builder_row_is_bad(table->builder) || (has_rows && table->cells < table->last_cells) ||
        (table->ends_empty && table->cells == table->needed_width &&
         table->builder->given != table->last_given)) {
        return has_rows;
    }
    struct log_number number;
    if (!last_number(table, &number) || table->builder->reading->is_path || !has_rows ||
        number.decimals >= table->last_decimals) {
        return false;
    }
    if (number.mark) {
        table->builder->last_rounding = power_of_ten(-number.decimals);
    }
    return table->builder->rows >= ROWS_TO_KNOW_A_FORMAT &&
           (!table->decimals_vary || (!number.mark && table->last_decimals >= 2));
}

static bool accept_row(struct table *table) {
    table->last_cells = table->cells;
    table->last_given = table->builder->given;
    struct log_number number;
    if (last_number(table, &number)) {
        table->decimals_vary |= table->builder->rows > 0 && number.decimals != table->last_decimals;
        table->last_decimals = number.decimals;
    }
    return builder_end_row(table->builder, table->line);
}

/* Too short for a row, and words alone or words where the first number would be: an engine's own
 * message, say. */
static bool is_stray(const struct table *table) {
    const struct row_builder *builder = table->builder;
    const unsigned ids = ~0U << COLUMN_UNIT_ID;
    return table->cells < table->needed_width && !table->is_unsplit &&
           (!(builder->given & ~builder->bad & ~ids) ||
            builder->bad & builder->choice.used & column_bit((int)table->columns[0].match.column));
}

static bool finish_row(struct table *table, bool has_line_end) {
    struct row_builder *builder = table->builder;
    const bool is_short = table->cells < table->needed_width;
    const bool is_bad = builder_row_is_bad(builder);
    const size_t names = table->own_names + table->other_names;
    if (table->other_names > 0 && names >= 2) {
        return FAIL(table->problem,
                    "line %.0f: the header changes here; put each part in its own file",
                    (double)table->line);
    }
    if (table->own_names > (table->has_vectors ? 0 : 1)) {
        /* The game has started again, and may now print fewer decimals. */
        memset(builder->fineness, 0, sizeof builder->fineness);
        return true;
    }
    /* An id may begin with # too. */
    const bool starts_with_id = table->columns[0].match.rank != MATCH_NONE &&
                                table->columns[0].match.column >= COLUMN_UNIT_ID;
    const bool is_comment =
        table->is_comment && (is_short || table->has_extra_cells || (is_bad && !starts_with_id));
    const bool is_skipped = table->is_total || (has_line_end && is_stray(table));
    if ((is_comment || (is_short && has_line_end)) && table->inner_lines > 0) {
        return FAIL(table->problem, "line %.0f: a quote is not closed", (double)table->line);
    }
    if (!table->is_filled || is_comment) {
        return true;
    }
    if (is_skipped) {
        skip_line(table->is_total ? &builder->totals : &builder->strays, table->line);
        return true;
    }
    if (table->short_line > 0) {
        return FAIL(table->problem, "line %.0f has %.0f of the table's %.0f columns",
                    (double)table->short_line, (double)table->short_cells, (double)table->width);
    }
    if (table->has_extra_cells) {
        return FAIL(table->problem,
                    "line %.0f has %.0f values for %.0f columns; if numbers have decimal commas, "
                    "put semicolons between them",
                    (double)table->line, (double)table->cells, (double)table->width);
    }
    if (is_short || (!has_line_end && is_cut_short(table))) {
        table->short_line = table->line;
        table->short_cells = table->cells;
        return true;
    }
    return accept_row(table);
}

/* `end` is the character that ended the row, or -1 for the end of the file. */
static void take_row(int end, void *context) {
    struct table *table = context;
    if (table->has_failed) {
        return;
    }
    table->has_failed = !(table->in_header ? end_header(table) : finish_row(table, end >= 0));
    table->line += table->inner_lines + (end == '\r' || !table->is_after_return);
    table->is_after_return = end == '\r';
    table->in_header = table->is_filled = table->is_comment = table->is_total = false;
    table->has_extra_cells = table->is_unsplit = false;
    table->inner_lines = 0;
    table->cells = table->own_names = table->other_names = table->vector_length = 0;
    builder_begin_row(table->builder);
}

/* Columns go by their numbers, unless they can be taken for a position. */
static bool name_bare_columns(struct table *table, const struct csv_head *head) {
    struct log_reading *reading = table->builder->reading;
    reading->is_bare = reading->is_path && !renames_are_numbers(&reading->options->renames) &&
                       (head->numbers == 2 || head->numbers == 3 || head->is_one_vector);
    const size_t width = !reading->is_bare ? head->width : head->is_one_vector ? 1 : head->numbers;
    for (size_t i = 0; i < width && !table->has_failed; i++) {
        char number[24];
        snprintf(number, sizeof number, "%d", (int)i + 1);
        csv_name_column(table, !reading->is_bare     ? number
                               : head->is_one_vector ? "position"
                                                     : COLUMN_NAMES[i]);
        table->columns[table->width - 1].may_hold_vectors &= head->numbers == 0;
    }
    if (head->stray_line > 0) {
        skip_line(&table->builder->strays, head->stray_line);
    }
    return !table->has_failed && end_header(table);
}

static void parse(struct table *table, struct log_input *input, char separator) {
    struct csv_parser parser;
    csv_begin_parser(&parser, separator);
    do {
        const size_t size = input->size - input->at;
        if (csv_parse(&parser, input->bytes + input->at, size, csv_take_cell, take_row, table) !=
            size) {
            table->has_failed = !FAIL(table->problem, "out of memory");
        } else if (!table->has_failed && csv_get_buffer_size(&parser) > LARGEST_CELL) {
            table->has_failed = !FAIL(
                table->problem, "line %.0f: a value is longer than 1 MiB; is a quote unclosed?",
                (double)table->line);
        }
    } while (!table->has_failed && log_input_fill(input));
    table->is_at_end = true;
    csv_fini(&parser, csv_take_cell, take_row, table);
    csv_free(&parser);
}

static bool read_table(struct table *table, struct log_input *input, const struct csv_head *head) {
    struct row_builder *builder = table->builder;
    if (!head->has_header && !name_bare_columns(table, head)) {
        return false;
    }
    if (head->row_above > 0) {
        warning_add(&builder->reading->warning,
                    "line %.0f looks like a row, but all above the header in line %.0f is left out",
                    (double)head->row_above, (double)head->line);
    }
    input->at += head->start;
    parse(table, input, head->separator);
    if (table->has_failed ||
        (table->has_vectors && !choice_is_enough(&builder->choice, builder->reading))) {
        return false;
    }
    if (table->thousands_line > 0 && table->has_whole_numbers && !table->has_decimal_comma) {
        return FAIL(table->problem,
                    "line %.0f: a comma before three digits may mark decimals or thousands; write "
                    "decimal points, and no separator of thousands",
                    (double)table->thousands_line);
    }
    if (table->short_line > 0) {
        builder_warn_of_cut(builder, table->short_line);
    }
    return true;
}

bool csv_log_read(struct log_input *input, struct row_builder *builder) {
    const struct csv_head head =
        csv_find_head((struct cell){input->bytes + input->at, input->size - input->at},
                      builder->reading->options);
    struct table table = {builder,
                          &builder->reading->problem,
                          .skips_empty_cells = head.separator == ' ',
                          .in_header = head.has_header,
                          .line = head.line,
                          .joint = {head.separator},
                          .columns = calloc(MAX_CELLS, sizeof *table.columns)};
    const bool read =
        table.columns ? read_table(&table, input, &head) : FAIL(table.problem, "out of memory");
    free(table.columns);
    return read;
}
