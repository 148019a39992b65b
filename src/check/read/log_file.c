#include "log_file.h"

#include "csv_head.h"
#include "csv_log.h"
#include "files.h"
#include "json_log.h"
#include "reading_words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A preview reads on past its rows, since a log may have no target at first. */
enum { MAX_PREVIEWED_ROWS = 1000 };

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

/* Whether what is next is {" or [{", with any white space between. */
static bool opens_rows(const struct log_input *input, size_t at) {
    at = at < input->size && input->bytes[at] == '[' ? past_space(input, at + 1) : at;
    const size_t name = past_space(input, at + 1);
    return name < input->size && input->bytes[at] == '{' && input->bytes[name] == '"';
}

/* An engine prints its name above the lines that a game prints. Below a table's header, such a line
 * is only a stray one. */
static bool has_json_lines(const struct log_input *input, const struct log_options *options) {
    const char *start = input->bytes + input->at;
    struct cell rest = {start, input->size - input->at};
    for (int line = 0; line < MAX_HEAD_LINES && rest.length > 0; line++) {
        take_line(&rest);
        if (opens_rows(input, input->size - rest.length)) {
            return !csv_find_head((struct cell){start, (size_t)(rest.text - start)}, options)
                        .names_columns;
        }
    }
    return false;
}

static bool read_form(struct log_input *input, struct row_builder *builder) {
    struct log_reading *reading = builder->reading;
    const size_t first = past_space(input, input->at);
    if (first == input->size) {
        return FAIL(&reading->problem, "the file is empty");
    }
    const struct cell head = {input->bytes + input->at, input->size - input->at};
    if (!text_is_not_utf16(input->bytes, input->size, &reading->problem) ||
        !log_remarks_read_head(&builder->remarks, head, reading)) {
        return false;
    }
    reading->is_json = is_json(input, first) || has_json_lines(input, reading->options);
    choice_add_columns(&builder->choice, reading, 0);
    return (reading->is_json ? json_log_read : csv_log_read)(input, builder) &&
           builder_finish(builder);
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
        builder_free(builder);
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

static bool wants_more(void *context, const struct log_row *row, struct problem *problem) {
    (void)context;
    (void)problem;
    return row->number < MAX_PREVIEWED_ROWS;
}

void log_read_preview(struct log_source source, const struct log_options *options,
                      struct log_preview *preview) {
    memset(preview, 0, sizeof *preview);
    log_read(source, &(struct log_reading){options, .sink = wants_more, .preview = preview});
}

void log_take_remarks(const char *path, struct log_options *options) {
    struct log_remarks remarks = {0};
    struct log_reading reading = {options};
    struct contents head;
    if (strcmp(path, "-") == 0 || file_checksum(path) == 0 ||
        !file_read(path, LOG_WINDOW_SIZE, &head, &reading.problem)) {
        return;
    }
    const size_t mark = head.size >= 3 && memcmp(head.bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    if (log_remarks_read_head(&remarks, (struct cell){head.bytes + mark, head.size - mark},
                              &reading)) {
        options->axes = reading.frame.axes;
        options->has_axes = reading.frame.has_axes;
        options->units = options->units ? options->units : remarks.said.units;
    }
    free(head.bytes);
}
