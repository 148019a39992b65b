#include "message.h"

#include <math.h>
#include <string.h>

static const double MESSAGE_SECONDS = 5;

struct problem *message_begin(struct message *message, bool is_error, const char *format) {
    /* By the format, since a file's name may have braces too. */
    message->is_worded = strchr(format, '{');
    message->is_about_value = false;
    message->is_error = is_error;
    message->seconds_left = MESSAGE_SECONDS;
    return &message->line;
}

void message_clear(struct message *message) {
    message->line.text[0] = '\0';
}

void message_advance(struct message *message, double seconds) {
    message->seconds_left -= seconds;
    if (message_seconds_left(message) <= 0) {
        message_clear(message);
    }
}

double message_seconds_left(const struct message *message) {
    return message->line.text[0] && !message->is_error ? message->seconds_left : HUGE_VAL;
}
