/* What a cell may hold, as games print it. strtod would give a number's value, but not how finely
 * it was written. No text need end with a NUL. */
#ifndef BROADSIDE_LOG_CELLS_H
#define BROADSIDE_LOG_CELLS_H

#include <keel/keel.h>
#include <stdbool.h>
#include <stddef.h>

struct log_number {
    double value;
    int decimals;          /* 2 in 1.50; 6 in 1.5e-5; -2 in 1.5e3 */
    int digits;            /* from the first that is not 0 */
    char mark;             /* the decimal mark: '.', ',' or 0 */
    bool shows_few_digits; /* it has an exponent where a printer of six digits would use none */
    bool is_padded;        /* its decimals end in 0, so its printer keeps decimals and not digits */
};

/* The finest numbers so far in some columns. Starts zeroed. */
struct fineness {
    int decimals, digits;
    bool shows_few_digits, is_padded;
};

/* Takes NaN and infinity as C, C#, GDScript, Python and JavaScript print them. */
bool log_number_parse(const char *text, size_t length, struct log_number *number);

void fineness_note(struct fineness *fineness, const struct log_number *number);

/* How far the number may be from the one that was printed. */
double rounding_of(const struct log_number *number, struct fineness fineness);

double power_of_ten(int exponent);

enum {
    MAX_VECTOR_PARTS = 4,
    MAX_HEAD_LINES = 200 /* those that are searched for a header or a remark */
};

struct cell {
    const char *text;
    size_t length;
};

struct cell cell_trimmed(struct cell cell);

/* Takes the first line off a text, and returns it without its end. */
struct cell take_line(struct cell *text);

/* A word for no answer, such as "none", gives KEEL_SIDE_ERROR. */
bool side_parse(const char *text, size_t length, keel_side *side);
bool boolean_parse(const char *text, size_t length, bool *value);

/* Also takes a number with one bracket, as a table makes of (1.5, 0, 2) by splitting it. */
bool number_cell_parse(const char *text, size_t length, struct log_number *number);

/* A time of day such as 12:00:00.250, perhaps after a date, as seconds since midnight. */
bool clock_parse(const char *text, size_t length, struct log_number *seconds);

/* What a vector's part is called: "x", say; or "yaw", in Unreal's "P=0 Y=90 R=0". */
const char *vector_part_name(struct cell vector, size_t index);

/* Splits "(1.5, 0, 2)", "Vector3(1.5, 0, 2)", "[1.5, 0]" or "X=1.5 Y=0 Z=2" into its numbers.
 * Returns how many, or 0 if it is no vector. */
size_t vector_split(struct cell cell, struct cell parts[MAX_VECTOR_PARTS]);

#endif
