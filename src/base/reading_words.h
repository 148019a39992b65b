/* What every reader of a file may have to say. */
#ifndef BROADSIDE_READING_WORDS_H
#define BROADSIDE_READING_WORDS_H

#include "problem.h"

#include <stddef.h>

/* Adds to a warning that may already say something else. */
PRINTF_LIKE(2) void warning_add(struct problem *warning, const char *format, ...);

/* False, with a problem, if a text begins as UTF-16 does. */
bool text_is_not_utf16(const char *text, size_t size, struct problem *problem);

#endif
