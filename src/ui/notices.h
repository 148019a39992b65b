/* Words over the water: the hint or caption, messages, and the offer of unsaved work. */
#ifndef BROADSIDE_NOTICES_H
#define BROADSIDE_NOTICES_H

#include "ui_state.h"

/* ---- The latest word to the user ---- */

struct message {
    struct problem line; /* empty when there is none */
    bool is_error;       /* stays until dismissed or replaced */
    bool is_worded;      /* see worded */
    bool is_about_value; /* one that was refused, and so goes when another is set */
    bool is_refusal;
    bool offers_undo; /* back to that step of the history */
    size_t undo_to;
    double seconds_left;
};

/* Starts a message, and returns its line to be written. */
struct problem *message_begin(struct message *message, bool is_error, const char *format);
void message_offer_undo(struct message *message, size_t step);
void message_clear(struct message *message);
void message_advance(struct message *message, double seconds);

/* Until it goes by itself; HUGE_VAL if it will not. */
double message_seconds_left(const struct message *message);

/* The format may have parts for each tool, as for worded. */
#define message_say(message, ...)                                                                  \
    problem_set(message_begin(message, false, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define message_complain(message, ...)                                                             \
    problem_set(message_begin(message, true, FIRST_OF(__VA_ARGS__, 0)), __VA_ARGS__)
#define FIRST_OF(first, ...) first

/* ---- The cards ---- */

struct notices {
    struct message message;
    bool offers_postponed;
    unsigned closed_caption; /* one more than the id of the origin whose caption was closed */
    struct problem caption, hazard, offer, shown; /* the text of those cards, as last laid out */
};

/* A picture of the water alone has no words but a log's verdict. */
void notices_lay_out(struct notices *notices, struct widgets *widgets,
                     const struct ui_state *state);

/* The sheet of all the unsaved work. */
void offers_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll,
                    bool is_asking);

#endif
