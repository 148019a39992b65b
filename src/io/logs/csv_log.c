#include "csv_log.h"

#include "csv_head.h"

#include <csv.h>
#include <string.h>

enum { MAX_CELLS = 1024, LARGEST_CELL = 1 << 20, ROWS_TO_KNOW_A_FORMAT = 3 };

struct table {
    struct row_builder *builder;
    struct problem *problem;
    bool skips_empty_cells, in_header, has_failed, is_after_return, is_at_end;
    uint64_t line;

    unsigned char columns[MAX_CELLS];
    size_t width, needed_width;

    /* This row. */
    size_t cells;
    bool is_filled, is_comment, is_header, is_bad, ends_empty, has_extra_cells;

    /* A row that is too short is an error, unless it turns out to be the last. */
    uint64_t short_line;
    size_t short_cells;

    /* Of the row before, to tell whether a last row with no end of line is whole. */
    size_t last_cells;
    unsigned last_given;
    int last_decimals;
    bool decimals_vary;

    /* 1,234 may be a thousand and more. Any other number with a comma settles it. */
    uint64_t thousands_line;
    bool has_decimal_comma, has_whole_numbers;
};

static void name_cell(struct table *table, const char *name) {
    const unsigned before = table->builder->columns;
    const enum log_column column = builder_name_column(table->builder, past_comment_mark(name));
    if (column != COLUMN_COUNT && table->builder->columns == before) {
        table->has_failed = !FAIL(table->problem, "line %.0f: two columns are named for %s",
                                  (double)table->line, COLUMN_NAMES[column]);
    } else if (table->width == MAX_CELLS) {
        table->has_failed = !FAIL(table->problem, "there may be up to %d columns", MAX_CELLS);
    } else {
        table->columns[table->width++] = (unsigned char)column;
        table->needed_width = column != COLUMN_COUNT ? table->width : table->needed_width;
    }
}

static void note_commas(struct table *table, const struct log_number *number) {
    const bool may_be_thousands =
        number->decimals == 3 && number->digits > 3 && number->digits <= 6;
    table->has_whole_numbers |= !number->mark;
    if (number->mark == ',') {
        table->has_decimal_comma |= !may_be_thousands;
        table->thousands_line = table->thousands_line ? table->thousands_line : table->line;
    }
}

static void read_cell(struct table *table, enum log_column column, const char *text,
                      size_t length) {
    /* libcsv keeps the spaces inside quotes. */
    for (; length > 0 && text[0] == ' '; length--) {
        text++;
    }
    while (length > 0 && text[length - 1] == ' ') {
        length--;
    }
    if (!builder_put(table->builder, column, text, length, table->line)) {
        table->is_bad = true;
        /* A game that appends to its log writes its header again. */
        table->is_header =
            column_named(table->builder->reading->options, past_comment_mark(text)) == column;
    } else if (length > 0 && column != COLUMN_SIDE) {
        note_commas(table, &table->builder->numbers[column]);
    }
}

/* A spreadsheet's #N/A, #DIV/0! and #NAME? are values that went wrong, and must not hide a row. */
static bool starts_comment(const char *text) {
    const size_t length = strlen(text);
    const bool is_error =
        length > 1 && !strchr(text, ' ') && (strchr(text, '/') || strchr("!?", text[length - 1]));
    return text[0] == '#' && !is_error;
}

static void take_cell(void *cell, size_t length, void *context) {
    struct table *table = context;
    const char *text = cell;
    if (table->has_failed || (length == 0 && table->skips_empty_cells)) {
        return;
    }
    table->is_after_return = false;
    if (table->in_header) {
        name_cell(table, text);
        return;
    }
    /* A quote that is never closed would hide every row after it. */
    if (table->is_at_end && strcspn(text, "\r\n") + 2 < strlen(text)) {
        table->has_failed =
            !FAIL(table->problem, "line %.0f: a quote is not closed", (double)table->line);
        return;
    }
    const size_t index = table->cells++;
    table->is_filled |= length > 0;
    table->ends_empty = length == 0;
    table->is_comment |= index == 0 && length > 0 && starts_comment(text);
    if (index >= table->width) {
        table->has_extra_cells |= length > 0;
    } else if (table->columns[index] == COLUMN_COUNT) {
        for (size_t i = 0; i < length; i++) {
            table->line += text[i] == '\n';
        }
    } else if (!table->is_bad) {
        read_cell(table, table->columns[index], text, length);
    }
}

/* The number that ends the row, if that is one that is read. */
static bool last_number(const struct table *table, struct log_number *number) {
    const int column =
        table->cells <= table->width ? table->columns[table->cells - 1] : COLUMN_COUNT;
    if (column >= COLUMN_SIDE || table->ends_empty) {
        return false;
    }
    *number = table->builder->numbers[column];
    return true;
}

/* 12.3 may be whole, or what is left of 12.34. It is cut if every row before had more decimals, or
 * if it has lost them all. Otherwise it is only taken to be as coarse as it looks. */
static bool is_cut_short(struct table *table) {
    const bool has_rows = table->builder->rows > 0;
    if (table->is_bad || (has_rows && table->cells < table->last_cells) ||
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

static bool finish_row(struct table *table, bool has_line_end) {
    const bool is_short = table->cells < table->needed_width;
    if (!table->is_filled || table->is_header ||
        (table->is_comment && (is_short || table->is_bad || table->has_extra_cells))) {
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
    return !table->is_bad && accept_row(table);
}

/* `end` is the character that ended the row, or -1 for the end of the file. */
static void take_row(int end, void *context) {
    struct table *table = context;
    if (table->has_failed) {
        return;
    }
    table->has_failed =
        !(table->in_header ? builder_has_columns(table->builder) : finish_row(table, end >= 0));
    table->line += end == '\r' || !table->is_after_return;
    table->is_after_return = end == '\r';
    table->in_header = table->is_filled = table->is_comment = table->is_header = false;
    table->is_bad = table->has_extra_cells = false;
    table->cells = 0;
    builder_begin_row(table->builder);
}

static bool name_bare_columns(struct table *table, size_t width) {
    if (table->builder->reading->is_path && (width == 2 || width == 3)) {
        for (size_t i = 0; i < width; i++) {
            table->columns[i] = (unsigned char)i;
        }
        table->width = table->needed_width = width;
        builder_add_columns(table->builder, (1U << width) - 1);
    }
    return builder_has_columns(table->builder);
}

static void parse(struct table *table, struct log_input *input, char separator) {
    struct csv_parser parser;
    csv_begin_parser(&parser, separator);
    do {
        const size_t size = input->size - input->at;
        if (csv_parse(&parser, input->bytes + input->at, size, take_cell, take_row, table) !=
            size) {
            table->has_failed = !FAIL(table->problem, "out of memory");
        } else if (!table->has_failed && csv_get_buffer_size(&parser) > LARGEST_CELL) {
            table->has_failed = !FAIL(
                table->problem, "line %.0f: a value is longer than 1 MiB; is a quote unclosed?",
                (double)table->line);
        }
    } while (!table->has_failed && log_input_fill(input));
    table->is_at_end = true;
    csv_fini(&parser, take_cell, take_row, table);
    csv_free(&parser);
}

bool csv_log_read(struct log_input *input, struct row_builder *builder) {
    const struct csv_head head =
        csv_find_head(input->bytes + input->at, input->size - input->at, builder->reading->options);
    struct table table = {builder, &builder->reading->problem, head.separator == ' ',
                          head.has_header, .line = head.line};
    if (!head.has_header && !name_bare_columns(&table, head.bare_width)) {
        return false;
    }
    input->at += head.start;
    parse(&table, input, head.separator);
    if (table.has_failed) {
        return false;
    }
    if (table.thousands_line > 0 && table.has_whole_numbers && !table.has_decimal_comma) {
        return FAIL(table.problem,
                    "line %.0f: a comma before three digits may mark decimals or thousands; write "
                    "decimal points, and no separator of thousands",
                    (double)table.thousands_line);
    }
    if (table.short_line > 0) {
        builder_warn_of_cut(builder, table.short_line);
    }
    return true;
}
