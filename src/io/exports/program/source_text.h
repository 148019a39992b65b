/* Source code, written out in lines of at most 100 columns. */
#ifndef BROADSIDE_SOURCE_TEXT_H
#define BROADSIDE_SOURCE_TEXT_H

#include <stdbool.h>
#include <stdio.h>

enum { SOURCE_COLUMNS = 100 };

/* A name, a number or an expression. */
struct term {
    char text[SOURCE_COLUMNS];
};

/* Starts zeroed, but for the stream. What is written ends with a newline. */
struct source_text {
    FILE *stream;
    char piece[2 * SOURCE_COLUMNS]; /* since the last place where a line may break */
    size_t length, column, indent;
    bool follows_space;
};

/* In a pattern, $1 to $9 stand for the terms, and ~ for a space at which the line may break. */
void source_put(struct source_text *source, const char *pattern, const struct term *terms);
struct term term_filled(const char *pattern, const struct term *terms);

/* Goes on on the next line, as a ~ does when the line is full. */
void source_break(struct source_text *source);

/* Literals that C and C# both read back to the same bits. */
struct term term_of_double(double value);
struct term term_of_float(float value);

enum letter_case { SNAKE_CASE, UPPER_CASE, PASCAL_CASE };

/* "ship 0 route" as ship_0_route, SHIP_0_ROUTE or Ship0Route. */
struct term term_in_case(const char *words, enum letter_case letter_case);

#endif
