/* A program that is being written, and the names of the things in it. */
#ifndef BROADSIDE_PROGRAM_WRITER_H
#define BROADSIDE_PROGRAM_WRITER_H

#include "language.h"

struct program_writer {
    struct source_text source;
    const struct language *language;
    const struct scene *scene;
    unsigned parts;
};

#define PUT(writer, pattern, ...)                                                                  \
    source_put(&(writer)->source, pattern, (const struct term[]){__VA_ARGS__})
#define PUT_PLAIN(writer, pattern) source_put(&(writer)->source, pattern, NULL)
#define FILLED(pattern, ...) term_filled(pattern, (const struct term[]){__VA_ARGS__})

/* How many of the scene's units, from the first, the program makes a ship of. */
size_t program_ship_count(const struct program_writer *writer);

/* $1 in the words is the unit, or its order, as in "ship 1 order 2". */
struct term constant_name(const struct program_writer *writer, const char *words,
                          struct route_id route);
struct term unit_constant(const struct program_writer *writer, const char *words, int unit);

/* Of the functions that hold the tuning. */
struct term course_function(const struct program_writer *writer, struct route_id route);
struct term mounts_function(const struct program_writer *writer, int unit);

#endif
