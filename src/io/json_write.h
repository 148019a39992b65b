/* Numbers and points as JSON, in the fewest digits that read back the same.
 *
 * jansson has one precision for a whole document and needs all of it in memory, so scenes and
 * traces are printed directly. Neither holds any text of the user's. */
#ifndef BROADSIDE_JSON_WRITE_H
#define BROADSIDE_JSON_WRITE_H

#include <keel/keel.h>

#include <stdio.h>

struct number_text {
    char text[32];
};

/* To be read back as a float if `single`, or else as a double. */
struct number_text shortest_number(double value, bool single);

void write_float(FILE *stream, float value);
void write_double(FILE *stream, double value);
/* As a float, unless it is too large for one. */
void write_measure(FILE *stream, double value);
void write_point(FILE *stream, vec3s point);

/* `before`, and then a new line with that many levels of indent. */
void write_new_line(FILE *stream, const char *before, int depth);

/* What goes before item `index` of a list with one item to a line, and after its last. Its opening
 * bracket is on a line of that depth. */
void write_item_start(FILE *stream, size_t index, int depth);
void write_list_end(FILE *stream, size_t count, int depth);

#endif
