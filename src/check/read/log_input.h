/* A window on a stream of bytes. */
#ifndef BROADSIDE_LOG_INPUT_H
#define BROADSIDE_LOG_INPUT_H

#include <stdbool.h>
#include <stdio.h>

enum { LOG_WINDOW_SIZE = 1 << 16 };

/* A stream, or if that is NULL, bytes in memory. */
struct log_source {
    FILE *stream;
    const char *bytes;
    size_t size;
};

struct log_input {
    struct log_source source;
    size_t taken; /* of bytes in memory */
    long start;   /* below 0 if the stream cannot go back */
    size_t at, size;
    char bytes[LOG_WINDOW_SIZE];
};

/* Fills the first window, and steps over a byte order mark. */
void log_input_begin(struct log_input *input, struct log_source source);

/* Moves the window on. False at the end. */
bool log_input_fill(struct log_input *input);

bool log_input_rewind(struct log_input *input);

/* EOF at the end. */
static inline int log_input_peek(struct log_input *input) {
    return input->at < input->size || log_input_fill(input) ? (unsigned char)input->bytes[input->at]
                                                            : EOF;
}

#endif
