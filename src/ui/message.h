/* The latest word to the user. */
#ifndef BROADSIDE_MESSAGE_H
#define BROADSIDE_MESSAGE_H

#include "problem.h"

struct message {
    struct problem line; /* empty when there is none */
    bool is_error;       /* stays until dismissed or replaced */
    bool is_worded;      /* see wording.h */
    bool is_about_value; /* one that was refused, and so goes when another is set */
    double seconds_left;
};

/* Starts a message, and returns its line to be written. */
struct problem *message_begin(struct message *message, bool is_error, const char *format);
void message_clear(struct message *message);
void message_advance(struct message *message, double seconds);

/* Until it goes by itself; HUGE_VAL if it will not. */
double message_seconds_left(const struct message *message);

/* The format may have parts for each tool, as in wording.h. */
#define message_say(message, ...)                                                                  \
    problem_set(message_begin(message, false, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define message_complain(message, ...)                                                             \
    problem_set(message_begin(message, true, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define FIRST_OF(first, ...) first

#endif
