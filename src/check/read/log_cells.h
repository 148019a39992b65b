/* What a cell may hold besides a plain number, as games print it. No text need end with a NUL. */
#ifndef BROADSIDE_LOG_CELLS_H
#define BROADSIDE_LOG_CELLS_H

#include "log_number.h"

#include <keel/keel.h>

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

/* Splits "(1.5, 0, 2)", "Vector3(1.5, 0, 2)", "[1.5, 0]" or "X=1.5 Y=0 Z=2" into its numbers.
 * Returns how many, or 0 if it is no vector. */
size_t vector_split(struct cell cell, struct cell parts[MAX_VECTOR_PARTS]);

#endif
