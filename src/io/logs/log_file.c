#include "log_file.h"

#include "csv_log.h"
#include "files.h"
#include "json_log.h"

#include <ctype.h>
#include <stdlib.h>

enum { MAX_BANNER_LINES = 20 };

static size_t past_space(const struct log_input *input, size_t at) {
    while (at < input->size && isspace((unsigned char)input->bytes[at])) {
        at++;
    }
    return at;
}

/* A table's title may start with a bracket too. */
static bool is_json(const struct log_input *input, size_t first) {
    const size_t second = past_space(input, first + 1);
    const int next = second < input->size ? input->bytes[second] : ']';
    return input->bytes[first] == '{' ||
           (input->bytes[first] == '[' && (next == '{' || next == '[' || next == ']'));
}

/* An engine prints its name above the lines that a game prints. */
static bool has_json_line(const struct log_input *input) {
    int lines = 0;
    for (size_t at = input->at; at + 2 < input->size && lines < MAX_BANNER_LINES; at++) {
        if (input->bytes[at] == '\n' && input->bytes[at + 1] == '{' &&
            input->bytes[at + 2] == '"') {
            return true;
        }
        lines += input->bytes[at] == '\n';
    }
    return false;
}

static bool read_form(struct log_input *input, struct row_builder *builder) {
    struct problem *problem = &builder->reading->problem;
    const unsigned char *bytes = (const unsigned char *)input->bytes;
    const size_t first = past_space(input, input->at);
    if (first == input->size) {
        return FAIL(problem, "the file is empty");
    }
    if (input->size >= 2 && (bytes[0] >= 0xfe || !bytes[0] != !bytes[1])) {
        return FAIL(problem, "the text is UTF-16; save it as UTF-8");
    }
    builder_add_columns(builder, 0);
    return (is_json(input, first) || has_json_line(input) ? json_log_read
                                                          : csv_log_read)(input, builder) &&
           (builder->rows > 0 || FAIL(problem, "the file has no whole row"));
}

bool log_read(struct log_source source, struct log_reading *reading) {
    struct log_input *input = calloc(1, sizeof *input);
    struct row_builder *builder = calloc(1, sizeof *builder);
    bool read = (input && builder) || FAIL(&reading->problem, "out of memory");
    if (read) {
        builder->reading = reading;
        log_input_begin(input, source);
        read = read_form(input, builder);
        read = source.stream && ferror(source.stream) ? fail_with_errno(&reading->problem) : read;
    }
    free(input);
    free(builder);
    return read;
}

bool log_load(const char *path, struct log_reading *reading) {
    FILE *stream = file_open(path, &reading->problem);
    if (!stream) {
        return false;
    }
    const bool read = log_read((struct log_source){stream}, reading);
    file_close(stream);
    return read;
}
