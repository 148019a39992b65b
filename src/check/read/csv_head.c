/* Finds a table's header and separator. */
#include "row_builder.h"

#include <csv.h>
#include <string.h>

enum { CELL_GROWTH = 4096 };

/* The earlier wins a tie: 1,5;2,5 is two numbers with decimal commas. */
static const char SEPARATORS[] = "\t;,| ";

/* One line, split by one separator. */
struct split {
    const struct log_options *options;
    struct csv_head head;
    bool takes_numbered_header;
    size_t cells, filled;
    size_t numbers, vectors, names; /* of the filled cells */
    size_t known;                   /* columns that the names stand for, at least */
};

void csv_begin_parser(struct csv_parser *parser, char separator) {
    csv_init(parser, CSV_APPEND_NULL | CSV_REPALL_NL);
    csv_set_delim(parser, (unsigned char)separator);
    csv_set_blk_size(parser, CELL_GROWTH);
}

const char *past_comment_mark(const char *text) {
    return text + strspn(text, "# ");
}

static void count_cell(void *cell, size_t length, void *context) {
    struct split *split = context;
    const struct column_renames *renames = &split->options->renames;
    struct log_number number;
    struct cell parts[MAX_VECTOR_PARTS];
    split->cells += length > 0 || split->head.separator != ' ';
    if (length == 0) {
        return;
    }
    const char *name = past_comment_mark(cell);
    const bool is_number = number_cell_parse(cell, length, &number);
    split->filled++;
    split->numbers += is_number;
    split->vectors += vector_split((struct cell){cell, length}, parts) > 0;
    /* A table may number its columns in a header, but then from 0. */
    if (!is_number || split->takes_numbered_header) {
        const bool is_column = column_match(renames, name).rank != MATCH_NONE;
        const bool is_vector = !is_column && !is_number && names_a_vector(renames, name);
        split->names += is_column || is_vector;
        split->known += is_vector ? 2 : is_column;
    }
}

static struct split split_line(const char *text, size_t end, struct csv_head head,
                               const struct log_options *options) {
    struct split split = {options, head, !renames_are_numbers(&options->renames)};
    struct csv_parser parser;
    csv_begin_parser(&parser, head.separator);
    csv_parse(&parser, text + head.start, end - head.start, count_cell, NULL, &split);
    csv_fini(&parser, count_cell, NULL, &split);
    csv_free(&parser);
    /* Any sentence splits at its spaces, and may mention x and y. */
    if (head.separator == ' ' && 2 * split.names <= split.filled) {
        split.known = 0;
    }
    return split;
}

static bool has_values(const struct split *split) {
    return split->numbers >= 2 || split->vectors > 0;
}

static bool is_row(const struct split *split) {
    return has_values(split) && 2 * (split->numbers + 2 * split->vectors) > split->filled;
}

/* The best of the lines seen so far. */
struct search {
    struct split named; /* has the most names of columns */
    size_t rows_below_named;
    struct split first_row;                      /* is mostly numbers */
    struct split above[sizeof SEPARATORS - 1];   /* the last with words, before the first row */
    struct split partial[sizeof SEPARATORS - 1]; /* the first since then with only a number */
};

static void try_line(struct search *search, const char *text, size_t end, struct csv_head head,
                     const struct log_options *options) {
    const bool is_comment = text[head.start] == '#';
    const bool is_above = search->first_row.filled == 0;
    while (head.start < end && (text[head.start] == '#' || text[head.start] == ' ')) {
        head.start++;
    }
    struct split splits[COUNT_OF(search->above)];
    for (size_t i = 0; i < COUNT_OF(splits); i++) {
        head.separator = SEPARATORS[i];
        const struct split *split = &splits[i];
        splits[i] = split_line(text, end, head, options);
        search->rows_below_named += head.separator == search->named.head.separator && !is_comment &&
                                    head.line > search->named.head.line && has_values(split);
        /* Of two lines above the rows that name as much, the first is a remark on the second. */
        if (split->known > search->named.known ||
            (split->known == search->named.known && is_above &&
             head.line > search->named.head.line)) {
            search->named = *split;
            search->rows_below_named = 0;
        }
        if (is_above && !is_comment && is_row(split) &&
            split->numbers + split->vectors >
                search->first_row.numbers + search->first_row.vectors) {
            search->first_row = *split;
        }
    }
    for (size_t i = 0; i < COUNT_OF(splits) && search->first_row.filled == 0; i++) {
        if (splits[i].filled > splits[i].numbers) {
            search->above[i] = splits[i];
            search->partial[i].filled = 0;
        } else if (!is_comment && search->partial[i].filled == 0) {
            search->partial[i] = splits[i];
        }
    }
}

/* No line names two columns. What is wanted now is the header that the user did write, to list it.
 */
static struct csv_head unknown_head(const struct search *search) {
    const struct split *row = &search->first_row;
    const struct split *header = NULL;
    for (size_t i = 0; i < COUNT_OF(search->above); i++) {
        const struct split *split = &search->above[i];
        if (row->filled > 0
                ? SEPARATORS[i] == row->head.separator && split->filled >= row->filled
                : SEPARATORS[i] != ' ' && split->filled > (header ? header->filled : 1)) {
            header = split;
        }
    }
    struct csv_head head = header ? header->head : row->head;
    head.has_header = header != NULL;
    if (header || row->filled == 0) {
        return head;
    }
    head.width = row->cells;
    head.numbers = row->numbers == row->filled ? row->numbers : 0;
    head.is_one_vector = row->vectors == 1 && row->filled == 1;
    /* "10," is a row that lacks a value, and "10" may be that or a count. */
    const struct split *partial = &search->partial[strchr(SEPARATORS, head.separator) - SEPARATORS];
    if (partial->filled > 0 && partial->cells > 1) {
        head.start = partial->head.start;
        head.line = partial->head.line;
    } else if (partial->filled > 0) {
        head.stray_line = partial->head.line;
    }
    return head;
}

/* A header with rows below it is the table's, even if a later one has more. One row may be part of
 * a title, such as a game's settings under their names. */
static bool is_settled(const struct search *search) {
    return search->named.names >= 2 && search->named.known >= 2 && search->named.numbers == 0 &&
           search->rows_below_named >= 2;
}

struct csv_head csv_find_head(struct cell text, const struct log_options *options) {
    struct search search = {0};
    struct cell rest = text;
    for (size_t number = 1; rest.length > 0 && number <= MAX_HEAD_LINES && !is_settled(&search);
         number++) {
        const size_t start = text.length - rest.length;
        try_line(&search, text.text, start + take_line(&rest).length,
                 (struct csv_head){0, start, number, true}, options);
    }
    /* "Position" above plain numbers is a title. */
    const bool has_brackets = search.first_row.vectors > 0 || memchr(text.text, '(', text.length);
    if (search.named.known < 2 || (search.named.names < 2 && !has_brackets)) {
        return unknown_head(&search);
    }
    struct csv_head head = search.named.head;
    head.names_columns = true;
    head.row_above = search.first_row.head.line < head.line ? search.first_row.head.line : 0;
    return head;
}
