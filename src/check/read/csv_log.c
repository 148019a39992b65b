/* A log that is a table: each cell as a name, a value or a vector, and each line as a row or none.
 */
#include "row_builder.h"

#include <csv.h>
#include <ctype.h>
#include <string.h>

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
    struct log_reading *reading;
    size_t width, needed_width;
    size_t line;
    bool skips_empty_cells, in_header, has_failed, is_after_return, is_at_end;
    bool has_vectors; /* so its columns are not all known until the rows have been read */
    char joint[2];    /* the separator */

    /* This row. */
    size_t cells;
    size_t own_names, other_names;   /* cells that name their own column again; and another */
    char vector[LONGEST_VECTOR + 1]; /* one that commas have split, up to its closing bracket */
    size_t vector_length;
    bool is_filled, is_comment, is_total, ends_empty, has_extra_cells;
    bool is_unsplit;    /* its first cell is a whole row, with another separator */
    size_t inner_lines; /* line ends inside quotes */

    /* Of the row before, to tell whether a last row with no end of line is whole. */
    bool decimals_vary;
    unsigned last_given;
    int last_decimals;
    size_t last_cells;

    /* A row that is too short is an error, unless it turns out to be the last. */
    size_t short_line;
    size_t short_cells;

    /* 1,234 may be a thousand and more. Any other number with a comma settles it. */
    size_t thousands_line;
    bool has_decimal_comma, has_whole_numbers;

    struct table_column columns[MAX_CELLS];
};

static void csv_name_column(struct table *table, const char *name) {
    struct row_builder *builder = table->builder;
    if (table->width == MAX_CELLS) {
        table->has_failed =
            !FAIL(&table->reading->problem, "there may be up to %d columns", MAX_CELLS);
        return;
    }
    struct table_column *column = &table->columns[table->width++];
    snprintf(column->name, sizeof column->name, "%s", name);
    column->match = builder_name_column(builder, name);
    /* Under "pos_x", a bracket only begins a vector whose parts have columns of their own. */
    const bool ends_in_x = name[0] && tolower((unsigned char)name[strlen(name) - 1]) == 'x';
    column->may_hold_vectors =
        (column->match.rank == MATCH_NONE || column->match.rank == MATCH_BY_USE) &&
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
    const struct column_renames *renames = &table->reading->options->renames;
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
    if (cell.length == 0 || !choice_reads(&table->builder->choice, match)) {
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
    struct log_preview *preview = table->reading->preview;
    struct cell parts[MAX_VECTOR_PARTS];
    const size_t count = vector_split(cell, parts);
    for (size_t i = 0; i < count; i++) {
        char name[COLUMN_NAME_SIZE + sizeof ".pitch"];
        if (i == column->part_count || preview) {
            snprintf(name, sizeof name, "%s.%s", column->name, vector_part_name(cell, i));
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
    if (table->reading->preview && column->part_count == 0 && !table->is_comment) {
        preview_add(table->reading->preview, column->name, cell.text, cell.length);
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
    static const char *const WORDS[] = {"total",    "totals", "total:",  "grand total",
                                        "subtotal", "sum",    "average", NULL};
    return text[0] >= 'A' && word_index(text, WORDS) >= 0;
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

/* For libcsv. The context is the table. */
static void csv_take_cell(void *cell, size_t length, void *context) {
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
        table->has_failed = !FAIL_AT(table->builder, table->line, "a quote is not closed");
        return;
    }
    const size_t index = table->cells;
    if (index == 0 && length > 0 && table->vector_length == 0) {
        table->is_total = names_a_total(text);
        table->is_comment = starts_comment(text);
        table->has_failed =
            table->is_comment &&
            !builder_read_remark(table->builder, (struct cell){text, length}, table->line);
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
    if (column->match.column >= COLUMN_UNIT_ID ||
        !choice_reads(&table->builder->choice, column->match) || table->builder->bad) {
        table->inner_lines += count_of(text, '\n');
        table->is_unsplit |= index == 0 && is_whole_row(table, text);
    }
}

enum { LARGEST_CELL = 1 << 20, ROWS_TO_KNOW_A_FORMAT = 3 };

static bool end_header(struct table *table) {
    struct row_builder *builder = table->builder;
    const bool has_all = has_parts(builder->reading->parts, builder->reading->needed);
    for (size_t i = 0; i < table->width; i++) {
        table->has_vectors |=
            table->columns[i].may_hold_vectors &&
            (!has_all || builder->reading->preview || table->columns[i].match.rank == MATCH_BY_USE);
    }
    for (size_t i = 0; i < table->width; i++) {
        const struct table_column *column = &table->columns[i];
        const bool may_be_read = table->has_vectors && !builder->reading->preview &&
                                 (column->may_hold_vectors ||
                                  (column->match.rank != MATCH_NONE && !builder->reading->is_path));
        table->needed_width = choice_reads(&table->builder->choice, column->match) || may_be_read
                                  ? i + 1
                                  : table->needed_width;
    }
    return table->has_vectors || choice_is_enough(&builder->choice, builder->reading);
}

/* The number that ends the row, if that is one that is read. */
static bool last_number(const struct table *table, struct log_number *number) {
    const struct column_match match = table->cells > 0 && table->cells <= table->width
                                          ? table->columns[table->cells - 1].match
                                          : (struct column_match){COLUMN_COUNT};
    const enum log_column column = match.column;
    if (column >= COLUMN_SIDE || table->ends_empty ||
        !choice_reads(&table->builder->choice, match)) {
        return false;
    }
    *number = table->builder->numbers[column];
    return true;
}

/* 12.3 may be whole, or what is left of 12.34. It is cut if every row before had more decimals, or
 * if it has lost them all. Otherwise it is only taken to be as coarse as it looks. */
static bool is_cut_short(struct table *table) {
    const bool has_rows = table->reading->rows > 0;
    if (builder_row_is_bad(table->builder) || (has_rows && table->cells < table->last_cells) ||
        (table->ends_empty && table->cells == table->needed_width &&
         table->builder->given != table->last_given)) {
        return has_rows;
    }
    struct log_number number;
    if (!last_number(table, &number) || table->reading->is_path || !has_rows ||
        number.decimals >= table->last_decimals) {
        return false;
    }
    if (number.mark) {
        table->builder->last_rounding = power_of_ten(-number.decimals);
    }
    return table->reading->rows >= ROWS_TO_KNOW_A_FORMAT &&
           (!table->decimals_vary || (!number.mark && table->last_decimals >= 2));
}

static bool accept_row(struct table *table) {
    table->last_cells = table->cells;
    table->last_given = table->builder->given;
    struct log_number number;
    if (last_number(table, &number)) {
        table->decimals_vary |= table->reading->rows > 0 && number.decimals != table->last_decimals;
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
        return FAIL_AT(table->builder, table->line,
                       "the header changes here; put each part in its own file");
    }
    if (table->own_names > (table->has_vectors ? 0 : 1)) {
        /* The game has started again, and may now print fewer decimals. */
        memset(builder->fineness, 0, sizeof builder->fineness);
        builder->run++;
        return true;
    }
    /* An id may begin with # too. */
    const bool starts_with_id = table->columns[0].match.rank != MATCH_NONE &&
                                table->columns[0].match.column >= COLUMN_UNIT_ID;
    const bool is_comment =
        table->is_comment && (is_short || table->has_extra_cells || (is_bad && !starts_with_id));
    const bool is_skipped = table->is_total || (has_line_end && is_stray(table));
    if ((is_comment || (is_short && has_line_end)) && table->inner_lines > 0) {
        return FAIL_AT(table->builder, table->line, "a quote is not closed");
    }
    if (!table->is_filled || is_comment) {
        return true;
    }
    if (is_skipped) {
        skip_line(table->is_total ? &builder->totals : &builder->strays, table->line);
        return true;
    }
    if (table->short_line > 0) {
        return FAIL(&table->reading->problem, "line %zu has %zu of the table's %zu columns",
                    table->short_line, table->short_cells, table->width);
    }
    if (table->has_extra_cells) {
        return FAIL(&table->reading->problem,
                    "line %zu has %zu values for %zu columns; if numbers have decimal commas, "
                    "put semicolons between them",
                    table->line, table->cells, table->width);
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
    struct log_reading *reading = table->reading;
    reading->is_bare = reading->is_path && !renames_are_numbers(&reading->options->renames) &&
                       (head->numbers == 2 || head->numbers == 3 || head->is_one_vector);
    const size_t width = !reading->is_bare ? head->width : head->is_one_vector ? 1 : head->numbers;
    for (size_t i = 0; i < width && !table->has_failed; i++) {
        const struct problem number = in_words("%zu", i + 1);
        csv_name_column(table, !reading->is_bare     ? number.text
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
            table->has_failed = !FAIL(&table->reading->problem, "out of memory");
        } else if (!table->has_failed && csv_get_buffer_size(&parser) > LARGEST_CELL) {
            table->has_failed = !FAIL_AT(table->builder, table->line,
                                         "a value is longer than 1 MiB; is a quote unclosed?");
        }
    } while (!table->has_failed && log_input_fill(input));
    table->is_at_end = true;
    csv_fini(&parser, csv_take_cell, take_row, table);
    csv_free(&parser);
}

bool csv_log_read(struct row_builder *builder) {
    struct log_input *input = &builder->input;
    const struct csv_head head =
        csv_find_head((struct cell){input->bytes + input->at, input->size - input->at},
                      builder->reading->options);
    struct table table = {builder,
                          builder->reading,
                          .skips_empty_cells = head.separator == ' ',
                          .in_header = head.has_header,
                          .line = head.line,
                          .joint = {head.separator}};
    if (!head.has_header && !name_bare_columns(&table, &head)) {
        return false;
    }
    if (head.row_above > 0) {
        warning_add(&builder->reading->warning,
                    "line %zu looks like a row, but all above the header in line %zu is left out",
                    head.row_above, head.line);
    }
    input->at += head.start;
    parse(&table, input, head.separator);
    if (table.has_failed ||
        (table.has_vectors && !choice_is_enough(&builder->choice, builder->reading))) {
        return false;
    }
    if (table.thousands_line > 0 && table.has_whole_numbers && !table.has_decimal_comma) {
        return FAIL_AT(table.builder, table.thousands_line,
                       "a comma before three digits may mark decimals or thousands; write "
                       "decimal points, and no separator of thousands");
    }
    if (table.short_line > 0) {
        builder_warn_of_cut(builder, table.short_line);
    }
    return true;
}
