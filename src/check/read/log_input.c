#include "log_input.h"

#include <string.h>

void log_input_begin(struct log_input *input, struct log_source source) {
    input->source = source;
    input->taken = 0;
    input->start = source.stream ? ftell(source.stream) : 0;
    log_input_fill(input);
    if (input->size >= 3 && memcmp(input->bytes, "\xef\xbb\xbf", 3) == 0) {
        input->at = 3;
    }
}

bool log_input_fill(struct log_input *input) {
    const struct log_source *source = &input->source;
    input->at = 0;
    if (source->stream) {
        input->size = fread(input->bytes, 1, sizeof input->bytes, source->stream);
    } else {
        const size_t left = source->size - input->taken;
        input->size = left < sizeof input->bytes ? left : sizeof input->bytes;
        memcpy(input->bytes, source->bytes + input->taken, input->size);
        input->taken += input->size;
    }
    return input->size > 0;
}

bool log_input_rewind(struct log_input *input) {
    if (input->source.stream && fseek(input->source.stream, input->start, SEEK_SET) != 0) {
        return false;
    }
    log_input_begin(input, input->source);
    return true;
}
