/* A window on a stream of bytes. */
#ifndef BROADSIDE_LOG_INPUT_H
#define BROADSIDE_LOG_INPUT_H

#include <stdbool.h>
#include <stdio.h>

enum { LOG_WINDOW_SIZE = 1 << 16 };

struct log_input {
    FILE *stream;
    long start; /* below 0 if the stream cannot go back */
    size_t at, size;
    char bytes[LOG_WINDOW_SIZE];
};

/* Fills the first window, and steps over a byte order mark. */
void log_input_begin(struct log_input *input, FILE *stream);

/* Moves the window on. False at the end. */
bool log_input_fill(struct log_input *input);

bool log_input_rewind(struct log_input *input);

/* EOF at the end. */
static inline int log_input_peek(struct log_input *input) {
    return input->at < input->size || log_input_fill(input) ? (unsigned char)input->bytes[input->at]
                                                            : EOF;
}

#endif
