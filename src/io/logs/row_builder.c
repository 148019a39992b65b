#include "row_builder.h"

#include "words.h"

#include <float.h>
#include <stdio.h>
#include <string.h>

/* Times in whole seconds are a row each second, not a clock that was rounded so far. */
static const double MAX_TIME_ROUNDING = 0.05;

enum { SHOWN_BYTES = 40 };

static unsigned bit(int column) {
    return 1U << column;
}

static unsigned ground_columns(const struct row_builder *builder, enum log_column x) {
    return bit((int)x + builder->compass.east) | bit((int)x + builder->compass.north);
}

/* The columns that some parts need. */
static unsigned columns_of(const struct row_builder *builder, unsigned parts) {
    return (parts & PART_POSITION ? ground_columns(builder, COLUMN_X) : 0) |
           (parts & PART_HEADING ? ground_columns(builder, COLUMN_HX) : 0) |
           (parts & PART_TARGET ? ground_columns(builder, COLUMN_TX) : 0) |
           (parts & PART_SIDE ? bit(COLUMN_SIDE) : 0) | (parts & PART_TIME ? bit(COLUMN_TIME) : 0);
}

static unsigned parts_of(const struct row_builder *builder, unsigned columns) {
    unsigned parts = 0;
    for (unsigned part = 1; part <= PART_TIME; part *= 2) {
        parts |= has_parts(columns, columns_of(builder, part)) ? part : 0;
    }
    return parts;
}

void builder_add_columns(struct row_builder *builder, unsigned columns) {
    builder->columns |= columns;
    builder->compass =
        compass_of(builder->reading->options->axes,
                   (builder->columns & (bit(COLUMN_Y) | bit(COLUMN_Z))) == bit(COLUMN_Y));
    builder->reading->parts = parts_of(builder, builder->columns);
}

static void list_name(struct row_builder *builder, const char *name) {
    char quoted[SHOWN_BYTES + 3];
    snprintf(quoted, sizeof quoted, "\"%.*s\"", SHOWN_BYTES, name);
    const size_t length = strlen(builder->found);
    const size_t room = sizeof builder->found - length;
    const bool is_open = length == 0 || builder->found[length - 1] == '"';
    if (name[0] && is_open && !strstr(builder->found, quoted)) {
        snprintf(builder->found + length, room, "%s%s", length > 0 ? ", " : "",
                 room > 2 * sizeof quoted ? quoted : "and more");
    }
}

enum log_column builder_name_column(struct row_builder *builder, const char *name) {
    const enum log_column column = column_named(builder->reading->options, name);
    const bool is_read = column < (builder->reading->is_path ? COLUMN_HX : COLUMN_COUNT);
    list_name(builder, name);
    builder_add_columns(builder, is_read ? bit(column) : 0);
    return is_read ? column : COLUMN_COUNT;
}

static bool has_renamed_columns(const struct row_builder *builder) {
    const struct log_options *options = builder->reading->options;
    for (int column = 0; column < (builder->reading->is_path ? COLUMN_HX : COLUMN_COUNT);
         column++) {
        if (options->names[column][0] && !(builder->columns & bit(column))) {
            return FAIL(&builder->reading->problem,
                        "no column is named \"%s\", which --columns gives for %s; the columns are "
                        "%s",
                        options->names[column], COLUMN_NAMES[column],
                        builder->found[0] ? builder->found : "unnamed");
        }
    }
    return true;
}

bool builder_has_columns(const struct row_builder *builder) {
    const struct log_reading *reading = builder->reading;
    const unsigned missing = columns_of(builder, reading->needed) & ~builder->columns;
    if (!has_renamed_columns(builder)) {
        return false;
    }
    if (missing == 0) {
        return true;
    }
    struct problem names = {""};
    struct problem example = {""};
    for (int column = 0; column < COLUMN_COUNT; column++) {
        if (missing & bit(column)) {
            const bool is_first = !names.text[0];
            problem_set(&names, "%s%s%s", names.text, is_first ? "" : ", ", COLUMN_NAMES[column]);
            problem_set(&example, "%s%s%s=YOURS", example.text, is_first ? "" : ",",
                        COLUMN_NAMES[column]);
        }
    }
    const bool has_path = reading->parts & PART_POSITION;
    return FAIL(&builder->reading->problem,
                "%sno column for %s; %s%s. Name yours with --columns %s%s",
                reading->is_path ? "" : "nothing to check: ", names.text,
                builder->found[0] ? "the columns are " : "no header was found", builder->found,
                example.text, has_path ? ", or check the route with --scene FILE" : "");
}

void builder_begin_row(struct row_builder *builder) {
    builder->given = 0;
    builder->answer_count = 0;
}

static int shown(size_t length) {
    return length < SHOWN_BYTES ? (int)length : SHOWN_BYTES;
}

bool builder_read_side(struct row_builder *builder, const char *text, size_t length, uint64_t line,
                       keel_side *side) {
    static const struct {
        const char *word;
        keel_side side;
    } WORDS[] = {{"left", KEEL_LEFT},       {"right", KEEL_RIGHT},     {"on_line", KEEL_ON_LINE},
                 {"l", KEEL_LEFT},          {"r", KEEL_RIGHT},         {"port", KEEL_LEFT},
                 {"starboard", KEEL_RIGHT}, {"", KEEL_SIDE_ERROR},     {"none", KEEL_SIDE_ERROR},
                 {"null", KEEL_SIDE_ERROR}, {"error", KEEL_SIDE_ERROR}};
    char word[SHOWN_BYTES + 1] = "";
    memcpy(word, text, (size_t)shown(length));
    for (size_t i = 0; i < COUNT_OF(WORDS) && strlen(word) == length; i++) {
        if (strcmp(word, WORDS[i].word) == 0 || same_word(word, WORDS[i].word)) {
            *side = WORDS[i].side;
            return true;
        }
    }
    struct log_number number;
    const bool is_ambiguous = log_number_parse(text, length, &number) || same_word(word, "true") ||
                              same_word(word, "false");
    return FAIL(&builder->reading->problem,
                "line %.0f: side is \"%s\"%s; log left, right or on_line", (double)line, word,
                is_ambiguous ? ", which is ambiguous, since games differ on which side that means"
                             : "");
}

/* Unity and Godot print a vector as (1.5, 0, 2), which a CSV splits into three cells. */
static bool parse_cell(const char *text, size_t length, struct log_number *number) {
    const bool opens = text[0] == '(';
    const bool closes = text[length - 1] == ')';
    return log_number_parse(text, length, number) ||
           (opens != closes && log_number_parse(text + opens, length - 1, number));
}

bool builder_put(struct row_builder *builder, enum log_column column, const char *text,
                 size_t length, uint64_t line) {
    struct problem *problem = &builder->reading->problem;
    if (length == 0) {
        return true;
    }
    if (builder->given & bit(column)) {
        return FAIL(problem, "line %.0f: %s is given twice", (double)line, COLUMN_NAMES[column]);
    }
    builder->given |= bit(column);
    if (column == COLUMN_SIDE) {
        return builder_read_side(builder, text, length, line, &builder->answer);
    }
    struct log_number *number = &builder->numbers[column];
    if (!parse_cell(text, length, number)) {
        return FAIL(problem, "line %.0f: %s must be a plain number%s, not \"%.*s\"%s", (double)line,
                    COLUMN_NAMES[column], column == COLUMN_TIME ? " of seconds" : "", shown(length),
                    text, column == COLUMN_TIME ? "; to ignore it, give --columns time=" : "");
    }
    if (number->mark && builder->mark && number->mark != builder->mark) {
        return FAIL(problem,
                    "line %.0f: %s is \"%.*s\", but earlier numbers have \"%c\" before their "
                    "decimals; use one mark, and no separator of thousands",
                    (double)line, COLUMN_NAMES[column], shown(length), text, builder->mark);
    }
    if (number->mark) {
        builder->mark = number->mark;
    }
    fineness_note(&builder->fineness[column / 3], number);
    return true;
}

/* As in the game, a number beyond a float's range is infinite. */
static bool is_finite(const struct log_number *number) {
    return fabs(number->value) <= FLT_MAX;
}

static struct logged logged(const struct row_builder *builder, const struct log_number *number,
                            struct fineness fineness) {
    const double rounding = rounding_of(number, fineness);
    return (struct logged){number->value,
                           rounding > builder->last_rounding ? rounding : builder->last_rounding};
}

static struct logged_vector vector_of(const struct row_builder *builder,
                                      const struct log_number numbers[3], unsigned given,
                                      struct fineness fineness) {
    const struct compass *compass = &builder->compass;
    struct logged_vector vector = {
        logged(builder, &numbers[compass->east], fineness),
        logged(builder, &numbers[compass->north], fineness),
        compass->up >= 0 && given & bit(compass->up) ? numbers[compass->up].value : 0};
    vector.north.value = vector.north.value * compass->north_sign + 0.0;
    return vector;
}

static struct logged_vector vector_at(const struct row_builder *builder, enum log_column x) {
    return vector_of(builder, &builder->numbers[x], builder->given >> x, builder->fineness[x / 3]);
}

/* A trace prints its targets as it does its positions, so one at [100, 0, 20] is not coarse. */
static void add_listed_sightings(struct row_builder *builder, struct log_row *row) {
    for (size_t i = 0; i < builder->answer_count && i < builder->target_count; i++) {
        const struct log_number *target = builder->targets[i];
        builder->sightings[i].target = vector_of(builder, target, ~0U, builder->fineness[0]);
        row->is_finite &= is_finite(&target[0]) && is_finite(&target[1]) && is_finite(&target[2]);
        row->parts |= PART_TARGET | PART_SIDE;
        row->sighting_count++;
    }
}

bool builder_end_row(struct row_builder *builder, uint64_t line) {
    struct log_row row = {++builder->rows, line, parts_of(builder, builder->given), true,
                          .sightings = builder->sightings};
    for (int column = 0; column < COLUMN_SIDE; column++) {
        row.is_finite &= !(builder->given & bit(column)) || is_finite(&builder->numbers[column]);
    }
    if (row.parts & PART_POSITION) {
        row.position = vector_at(builder, COLUMN_X);
    }
    if (row.parts & PART_HEADING) {
        row.heading = vector_at(builder, COLUMN_HX);
    }
    if (row.parts & PART_TIME) {
        row.time =
            logged(builder, &builder->numbers[COLUMN_TIME], builder->fineness[COLUMN_TIME / 3]);
        row.time.rounding = fmin(row.time.rounding, MAX_TIME_ROUNDING);
    }
    if (row.parts & PART_TARGET) {
        builder->sightings[row.sighting_count++] =
            (struct sighting){vector_at(builder, COLUMN_TX),
                              row.parts & PART_SIDE ? builder->answer : KEEL_SIDE_ERROR};
    } else {
        add_listed_sightings(builder, &row);
    }
    return builder->reading->sink(builder->reading->context, &row, &builder->reading->problem);
}

void builder_warn_of_cut(struct row_builder *builder, uint64_t line) {
    problem_set(&builder->reading->warning,
                "the file is cut off in line %.0f; the %.0f whole %s before that %s read",
                (double)line, (double)builder->rows, builder->rows == 1 ? "row" : "rows",
                builder->rows == 1 ? "is" : "are");
}
