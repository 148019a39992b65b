#include "log_input.h"

#include <string.h>

void log_input_begin(struct log_input *input, FILE *stream) {
    input->stream = stream;
    input->start = ftell(stream);
    log_input_fill(input);
    if (input->size >= 3 && memcmp(input->bytes, "\xef\xbb\xbf", 3) == 0) {
        input->at = 3;
    }
}

bool log_input_fill(struct log_input *input) {
    input->at = 0;
    input->size = fread(input->bytes, 1, sizeof input->bytes, input->stream);
    return input->size > 0;
}

bool log_input_rewind(struct log_input *input) {
    if (fseek(input->stream, input->start, SEEK_SET) != 0) {
        return false;
    }
    log_input_begin(input, input->stream);
    return true;
}
