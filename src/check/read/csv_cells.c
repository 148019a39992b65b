#include "csv_cells.h"

#include "csv_head.h"
#include "words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

void csv_name_column(struct table *table, const char *name) {
    struct row_builder *builder = table->builder;
    if (table->width == MAX_CELLS) {
        table->has_failed = !FAIL(table->problem, "there may be up to %d columns", MAX_CELLS);
        return;
    }
    struct table_column *column = &table->columns[table->width++];
    snprintf(column->name, sizeof column->name, "%s", name);
    column->match = builder_name_column(builder, name);
    /* Under "pos_x", a bracket only begins a vector whose parts have columns of their own. */
    const bool ends_in_x = name[0] && tolower((unsigned char)name[strlen(name) - 1]) == 'x';
    column->may_hold_vectors = column->match.rank == MATCH_NONE &&
                               ((builder->reading->preview && !ends_in_x) ||
                                names_a_vector(&builder->reading->options->renames, name));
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

/* A game that appends to its log writes its header again. */
static void compare_with_header(struct table *table, const struct table_column *column,
                                const char *text) {
    const struct column_renames *renames = &table->builder->reading->options->renames;
    const char *name = past_comment_mark(text);
    if (same_word(name, column->name)) {
        table->own_names++;
    } else {
        table->other_names +=
            column_match(renames, name).rank != MATCH_NONE || names_a_vector(renames, name);
    }
}

/* Returns whether the cell is good, or does not matter. */
static bool put_cell(struct table *table, struct column_match match, struct cell cell) {
    struct row_builder *builder = table->builder;
    builder_put(builder, match, cell);
    if (cell.length == 0 || !is_read(table, match)) {
        return true;
    }
    if (builder->bad & column_bit((int)match.column)) {
        return false;
    }
    if (match.column < COLUMN_SIDE && !(match.column == COLUMN_TIME && builder->time_is_clock)) {
        note_commas(table, &builder->numbers[match.column]);
    }
    return true;
}

static bool put_vector(struct table *table, struct table_column *column, struct cell cell) {
    struct log_preview *preview = table->builder->reading->preview;
    struct cell parts[MAX_VECTOR_PARTS];
    const size_t count = vector_split(cell, parts);
    for (size_t i = 0; i < count; i++) {
        char name[COLUMN_NAME_SIZE + 2];
        if (i == column->part_count || preview) {
            snprintf(name, sizeof name, "%s.%c", column->name, "xyzw"[i]);
        }
        if (i == column->part_count) {
            column->parts[column->part_count++] = builder_name_column(table->builder, name);
        }
        if (preview) {
            preview_add(preview, name, parts[i].text, parts[i].length);
        }
    }
    /* A position with four parts is one whose decimal commas were split too. */
    if (count == 0 || (count == MAX_VECTOR_PARTS && column->parts[0].column < COLUMN_QX)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        put_cell(table, column->parts[i], parts[i]);
    }
    return true;
}

static void read_cell(struct table *table, struct table_column *column, const char *text,
                      size_t length) {
    /* libcsv keeps the spaces inside quotes. */
    const struct cell cell = cell_trimmed((struct cell){text, length});
    if (column->may_hold_vectors && put_vector(table, column, cell)) {
        return;
    }
    if (table->builder->reading->preview && column->part_count == 0 && !table->is_comment) {
        preview_add(table->builder->reading->preview, column->name, cell.text, cell.length);
    }
    if (!put_cell(table, column->part_count > 0 ? column->parts[0] : column->match, cell)) {
        compare_with_header(table, column, text);
    }
}

/* Returns false until the vector is whole, and then gives it in `text` and `length`. */
static bool join_vector(struct table *table, const char **text, size_t *length) {
    const bool closes = memchr(*text, ')', *length);
    if (table->vector_length == 0 && (closes || !memchr(*text, '(', *length))) {
        return true;
    }
    const int added =
        snprintf(table->vector + table->vector_length, sizeof table->vector - table->vector_length,
                 "%s%s", table->vector_length == 0 ? "" : table->joint, *text);
    table->vector_length += (size_t)added;
    if (!closes && table->vector_length < LONGEST_VECTOR) {
        return false;
    }
    *text = table->vector;
    *length = strlen(table->vector);
    table->vector_length = 0;
    return true;
}

static bool names_a_total(const char *text) {
    static const char *const WORDS[] = {"total",    "totals", "total:", "grand total",
                                        "subtotal", "sum",    "average"};
    for (size_t i = 0; i < COUNT_OF(WORDS) && text[0] >= 'A'; i++) {
        if ((text[0] | ' ') == WORDS[i][0] && same_word(text, WORDS[i])) {
            return true;
        }
    }
    return false;
}

/* A spreadsheet's #N/A, #DIV/0! and #NAME? are values that went wrong, and must not hide a row. */
static bool starts_comment(const char *text) {
    if (text[0] != '#') {
        return false;
    }
    return !text[1] || strchr(text, ' ') ||
           !(strchr(text, '/') || strchr("!?", text[strlen(text) - 1]));
}

static size_t count_of(const char *text, char wanted) {
    size_t count = 0;
    for (; *text; text++) {
        count += *text == wanted;
    }
    return count;
}

static bool is_whole_row(const struct table *table, const char *text) {
    const size_t separators = table->needed_width > 2 ? table->needed_width - 1 : 1;
    return count_of(text, ',') >= separators || count_of(text, ';') >= separators ||
           count_of(text, '\t') >= separators;
}

void csv_take_cell(void *cell, size_t length, void *context) {
    struct table *table = context;
    const char *text = cell;
    if (table->has_failed || (length == 0 && table->skips_empty_cells)) {
        return;
    }
    table->is_after_return = false;
    if (table->in_header) {
        csv_name_column(table, past_comment_mark(text));
        return;
    }
    /* A quote that is never closed would hide every row after it. */
    if (table->is_at_end && strcspn(text, "\r\n") + 2 < strlen(text)) {
        table->has_failed =
            !FAIL(table->problem, "line %.0f: a quote is not closed", (double)table->line);
        return;
    }
    const size_t index = table->cells;
    if (index == 0 && length > 0 && table->vector_length == 0) {
        struct row_builder *builder = table->builder;
        table->is_total = names_a_total(text);
        table->is_comment = starts_comment(text);
        table->has_failed = table->is_comment &&
                            !log_remarks_read_later(&builder->remarks, (struct cell){text, length},
                                                    table->line, builder->reading);
    }
    table->is_filled |= length > 0;
    table->ends_empty = length == 0;
    if (index >= table->width) {
        table->cells++;
        table->has_extra_cells |= length > 0;
        table->inner_lines += count_of(text, '\n');
        return;
    }
    struct table_column *column = &table->columns[index];
    if (column->may_hold_vectors && table->has_vectors && !join_vector(table, &text, &length)) {
        return;
    }
    table->cells++;
    read_cell(table, column, text, length);
    /* A cell that was read as a number or a side is neither of these. */
    if (column->match.column >= COLUMN_UNIT_ID || !is_read(table, column->match) ||
        table->builder->bad) {
        table->inner_lines += count_of(text, '\n');
        table->is_unsplit |= index == 0 && is_whole_row(table, text);
    }
}
