/* What the readers of every form share: from bytes, through named cells of text, to rows in keel's
 * axes. */
#ifndef BROADSIDE_ROW_BUILDER_H
#define BROADSIDE_ROW_BUILDER_H

#include "log_cells.h"
#include "log_file.h"

enum { LOG_WINDOW_SIZE = 1 << 16 };

/* A window on a stream of bytes. */
struct log_input {
    struct log_source source;
    size_t taken; /* of bytes in memory */
    long start;   /* below 0 if the stream cannot go back */
    size_t at, size;
    char bytes[LOG_WINDOW_SIZE];
};

/* Moves the window on. False at the end. */
bool log_input_fill(struct log_input *input);

bool log_input_rewind(struct log_input *input);

/* EOF at the end. */
static inline int log_input_peek(struct log_input *input) {
    return input->at < input->size || log_input_fill(input) ? (unsigned char)input->bytes[input->at]
                                                            : EOF;
}

enum { PART_COUNT = 5 };

/* The columns that one log has, and which of them are read. Starts zeroed. In each set, bit n is
 * `enum log_column` n. */
struct column_choice {
    unsigned present, named_twice, used;
    struct column_source {
        char name[COLUMN_NAME_SIZE];
        struct column_match match;
    } sources[COLUMN_COUNT];
    struct name_list found; /* all that the log has */
    struct column_match found_as[LISTED_NAMES];

    unsigned of_part[PART_COUNT];    /* those that `enum log_part` 1 << n needs */
    enum log_column side, unit, yaw; /* which of their kinds is read */
    bool keeps_side; /* a row has answered, so a later "side" in JSON is something else */
    double scales[COLUMN_SIDE];       /* to metres, degrees or seconds */
    unsigned char alike[COLUMN_SIDE]; /* the first that is printed as each is */
};

/* Notes that the log has a column of this name, and chooses afresh. */
void choice_add_name(struct column_choice *choice, struct log_reading *reading, const char *name,
                     struct column_match match);
void choice_add_columns(struct column_choice *choice, struct log_reading *reading,
                        unsigned columns);

/* Whether a name that matched so is the one that is read for its column. */
static inline bool choice_prefers(const struct column_choice *choice, struct column_match match) {
    return match.rank > MATCH_UNKNOWN_UNIT &&
           choice->sources[match.column].match.rank == match.rank;
}

static inline bool choice_reads(const struct column_choice *choice, struct column_match match) {
    return choice_prefers(choice, match) && choice->used & column_bit((int)match.column);
}

/* The parts that some columns make up. */
unsigned choice_parts(const struct column_choice *choice, unsigned columns);

/* Whether the columns are all that the reading needs. If so, it warns of what it had to guess. */
bool choice_is_enough(const struct column_choice *choice, struct log_reading *reading);

/* The names of those that are not read. */
struct name_list choice_ignored(const struct column_choice *choice);

/* Lines that are no rows, for one warning about them all. */
struct skipped_lines {
    size_t count, first;
};

/* A call that fails has set the reading's problem. */
struct row_builder {
    struct log_reading *reading;
    struct log_input input;
    size_t head_lines; /* those whose remarks have been read */
    size_t run;
    size_t rows_kept; /* of the unit that was asked for */

    struct column_choice choice;
    struct fineness fineness[COLUMN_SIDE]; /* by `choice.alike` */
    char mark;
    struct json_t *units, *target_ids; /* each id's number, from 0, in the order that they appear */
    struct skipped_lines strays, totals;
    bool has_clock;
    double clock_start, clock_last;

    /* This row. A bad cell is an error only if its column turns out to be used. */
    unsigned given, bad, repeated; /* bit n is `enum log_column` n */
    struct log_number numbers[COLUMN_SIDE];
    bool time_is_clock;
    keel_side answers[COLUMN_UNIT_ID - COLUMN_SIDE];
    char ids[COLUMN_COUNT - COLUMN_UNIT_ID][ID_SIZE];
    char bad_cells[COLUMN_COUNT][COLUMN_NAME_SIZE];
    double last_rounding; /* at least this, for a row whose last digits may be lost */

    /* A trace has these lists in place of tx, ty, tz and side. */
    struct log_number targets[MAX_SIGHTINGS][3];
    size_t target_count, answer_count;
    struct sighting sightings[MAX_SIGHTINGS];
};

#define FAIL_AT(builder, line, ...)                                                                \
    FAIL(&(builder)->reading->problem, "line %zu: %s", (line), in_words(__VA_ARGS__).text)

/* A comment below the head may only say again what is in force, as a game does that appends to its
 * log. */
bool builder_read_remark(struct row_builder *builder, struct cell comment, size_t line);

struct column_match builder_name_column(struct row_builder *builder, const char *name);
void builder_begin_row(struct row_builder *builder);

/* `match` is what naming the column gave. An empty cell gives nothing. */
void builder_put(struct row_builder *builder, struct column_match match, struct cell cell);

bool builder_refuse_side(struct row_builder *builder, const char *word, size_t line);

/* Whether a column that is read has a cell that cannot be. */
static inline bool builder_row_is_bad(const struct row_builder *builder) {
    return (builder->bad | builder->repeated) & builder->choice.used;
}

/* Hands the row to the reading's sink, or names its bad cell. */
bool builder_end_row(struct row_builder *builder, size_t line);

void skip_line(struct skipped_lines *skipped, size_t line);
void builder_warn_of_cut(struct row_builder *builder, size_t line);

/* After the last row. False if there was none to keep. */
bool builder_finish(struct row_builder *builder);

struct csv_parser;

/* Where a table starts, below any title, and what separates its cells. */
struct csv_head {
    char separator;
    size_t start; /* of the header, or of the first row if there is none */
    size_t line;  /* at that place, from 1 */
    bool has_header;
    bool names_columns; /* the header has names that are known */
    size_t row_above;   /* the line of what looks like a row above such a header, or 0 */

    /* Of a first row with no header above it. */
    size_t width;
    size_t numbers; /* 0 unless they are all that it holds */
    bool is_one_vector;
    size_t stray_line; /* of a lone number above it, or 0 */
};

struct csv_head csv_find_head(struct cell text, const struct log_options *options);

/* Each cell that it gives ends with a NUL. Free it with csv_free. */
void csv_begin_parser(struct csv_parser *parser, char separator);

/* What follows any # and spaces. */
const char *past_comment_mark(const char *text);

bool csv_log_read(struct row_builder *builder);
bool json_log_read(struct row_builder *builder);

#endif
