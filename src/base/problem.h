/* Words to the user, and names and numbers as people type them. */
#ifndef BROADSIDE_PROBLEM_H
#define BROADSIDE_PROBLEM_H

#include <stdbool.h>
#include <stddef.h>

/* To MinGW's GCC, plain `printf` is Microsoft's dialect, which has no %zu. */
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_DIALECT gnu_printf
#else
#define PRINTF_DIALECT printf
#endif
#define PRINTF_LIKE(format_at) __attribute__((format(PRINTF_DIALECT, (format_at), (format_at) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* One line for the user, such as why something failed. */
struct problem {
    char text[1024];
};

/* The arguments may include the problem's own text. Control characters become '?', so that a file
 * name cannot break the line or drive the terminal. */
PRINTF_LIKE(2) void problem_set(struct problem *problem, const char *format, ...);

/* For `return FAIL(problem, ...)`. */
#define FAIL(...) (problem_set(__VA_ARGS__), false)

PRINTF_LIKE(1) struct problem in_words(const char *format, ...);

/* Adds to the line, after `between` unless it was empty. */
PRINTF_LIKE(3)
void problem_join(struct problem *problem, const char *between, const char *format, ...);
#define problem_add(problem, ...) problem_join(problem, "", __VA_ARGS__)
#define warning_add(warning, ...) problem_join(warning, "; ", __VA_ARGS__)

/* False, with a problem, if a text begins as UTF-16 does. */
bool text_is_not_utf16(const char *text, size_t size, struct problem *problem);

/* One text for two kinds of user. In "{Click|Tap} a target", the first part is for a mouse and
 * keys, and the second for a finger. Either may be empty. */
struct problem worded(const char *text, bool by_finger);

/* Ignores letter case and the marks between words: "PingPong" and "ping_pong" are "pingpong". */
bool same_word(const char *a, const char *b);

/* By same_word, in a list that ends with NULL. -1 if it is not there. */
int word_index(const char *word, const char *const *words);

/* NaN for anything but a number. */
double typed_number(const char *text);

#endif
