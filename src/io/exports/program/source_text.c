#include "source_text.h"

#include "json_write.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum { HANGING_INDENT = 4, MAX_PLAIN_DIGITS = 7 };

static void start_continuation(struct source_text *source) {
    source->column = source->indent + HANGING_INDENT;
    fprintf(source->stream, "\n%*s", (int)source->column, "");
}

static void write_piece(struct source_text *source) {
    source->piece[source->length] = '\0';
    if (source->column == 0) {
        source->indent = strspn(source->piece, " ");
    } else if (source->follows_space && source->column + 1 + source->length > SOURCE_COLUMNS) {
        start_continuation(source);
    } else if (source->follows_space) {
        fputc(' ', source->stream);
        source->column++;
    }
    fputs(source->piece, source->stream);
    source->column += source->length;
    source->length = 0;
    source->follows_space = false;
}

static void put_letter(struct source_text *source, char letter) {
    if (letter == '~' || letter == '\n' || source->length + 1 == sizeof source->piece) {
        write_piece(source);
    }
    if (letter == '~') {
        source->follows_space = true;
    } else if (letter == '\n') {
        fputc('\n', source->stream);
        source->column = 0;
    } else {
        source->piece[source->length++] = letter;
    }
}

/* What the start of a pattern stands for. Moves past it. */
static struct term take_from(const char **pattern, const struct term *terms) {
    const char letter = *(*pattern)++;
    return letter == '$' && terms && isdigit((unsigned char)**pattern) ? terms[*(*pattern)++ - '1']
                                                                       : (struct term){{letter}};
}

void source_put(struct source_text *source, const char *pattern, const struct term *terms) {
    while (*pattern) {
        const struct term term = take_from(&pattern, terms);
        for (const char *letter = term.text; *letter; letter++) {
            put_letter(source, *letter);
        }
    }
}

static void append(struct term *term, const char *text) {
    const size_t length = strlen(term->text);
    snprintf(term->text + length, sizeof term->text - length, "%s", text);
}

struct term term_filled(const char *pattern, const struct term *terms) {
    struct term filled = {""};
    while (*pattern) {
        append(&filled, take_from(&pattern, terms).text);
    }
    return filled;
}

void source_break(struct source_text *source) {
    write_piece(source);
    start_continuation(source);
}

/* A short whole number stays an integer. A long one might not convert exactly, and -0 is not 0. */
static struct term literal(double value, bool single) {
    struct term term = {""};
    append(&term, value == 0 && signbit(value) ? "-0.0" : shortest_number(value, single).text);
    if (!strpbrk(term.text, ".e") && strlen(term.text) > MAX_PLAIN_DIGITS) {
        append(&term, ".0");
    }
    append(&term, single && strpbrk(term.text, ".e") ? "f" : "");
    return term;
}

struct term term_of_double(double value) {
    return literal(value, false);
}

struct term term_of_float(float value) {
    return literal(value, true);
}

struct term term_in_case(const char *words, enum letter_case letter_case) {
    struct term term = {""};
    size_t length = 0;
    for (size_t i = 0; words[i] && length + 1 < sizeof term.text; i++) {
        const bool starts_word = i == 0 || words[i - 1] == ' ';
        const bool is_upper =
            letter_case == UPPER_CASE || (letter_case == PASCAL_CASE && starts_word);
        if (words[i] != ' ') {
            term.text[length++] = (char)(is_upper ? toupper((unsigned char)words[i]) : words[i]);
        } else if (letter_case != PASCAL_CASE) {
            term.text[length++] = '_';
        }
    }
    return term;
}
