/* Names and numbers as people type them. */
#ifndef BROADSIDE_WORDS_H
#define BROADSIDE_WORDS_H

#include <stdbool.h>

/* Ignores letter case and the marks between words: "PingPong" and "ping_pong" are "pingpong". */
bool same_word(const char *a, const char *b);

/* NaN for anything but a number. */
double typed_number(const char *text);

#endif
