/* Why something failed, in one line for the user. */
#ifndef BROADSIDE_PROBLEM_H
#define BROADSIDE_PROBLEM_H

#include <stdbool.h>

/* To MinGW's GCC, plain `printf` is Microsoft's dialect, which has no %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(format_at) __attribute__((format(gnu_printf, (format_at), (format_at) + 1)))
#else
#define PRINTF_LIKE(format_at) __attribute__((format(printf, (format_at), (format_at) + 1)))
#endif
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

struct problem {
    char text[1024];
};

/* The arguments may include the problem's own text. Control characters become '?', so that a file
 * name cannot break the line or drive the terminal. */
PRINTF_LIKE(2) void problem_set(struct problem *problem, const char *format, ...);

/* For `return FAIL(problem, ...)`. */
#define FAIL(...) (problem_set(__VA_ARGS__), false)

#endif
