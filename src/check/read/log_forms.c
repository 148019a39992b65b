/* Which form a log is in, and what its remarks, such as "# axes: godot", say of how to read it. */
#include "files.h"
#include "row_builder.h"

#include <ctype.h>
#include <jansson.h>
#include <string.h>

/* Fills the first window, and steps over a byte order mark. */
static void log_input_begin(struct log_input *input, struct log_source source) {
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
        if (source->copy) {
            fwrite(input->bytes, 1, input->size, source->copy);
        }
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

enum { LONGEST_REMARK = 200 };

static bool take_setting(struct row_builder *builder, const char *name, const char *value,
                         size_t line) {
    struct log_reading *reading = builder->reading;
    struct log_frame *frame = &reading->frame;
    const bool is_in_head = line <= builder->head_lines;
    struct log_options said = {0};
    struct problem why = {""};
    const char *changed = NULL;
    if (same_word(name, "axes") && !reading->options->has_axes &&
        log_options_set_axes(&said, value, &why)) {
        if (is_in_head && !frame->has_axes) {
            frame->axes = said.axes;
            frame->has_axes = true;
        }
        changed = said.axes != (frame->has_axes ? frame->axes : AXES_UNITY) ? "axes" : NULL;
    } else if (same_word(name, "units") && !reading->options->units &&
               log_options_set_units(&said, value, &why)) {
        if (is_in_head && !frame->has_units) {
            frame->metres = unit_size(COLUMN_X, value);
            frame->has_units = true;
        }
        changed = unit_size(COLUMN_X, value) != frame->metres ? "units" : NULL;
    } else if (why.text[0] && unit_size(COLUMN_X, value) > 0) {
        return FAIL_AT(builder, line, "%s %s; a header may name another, as in \"x (ft)\"", name,
                       why.text);
    } else if (why.text[0] && is_in_head) {
        warning_add(&reading->warning, "line %zu is ignored, as %s %s", line, name, why.text);
    }
    return !changed ||
           FAIL_AT(builder, line, "the log changes its %s here; put each part in its own file",
                   changed);
}

/* A spreadsheet may have put quotes round it, and separators after it. One line may set both. */
static bool read_line(struct row_builder *builder, struct cell text, size_t line) {
    char copy[LONGEST_REMARK + 1];
    snprintf(copy, sizeof copy, "%.*s",
             text.length < LONGEST_REMARK ? (int)text.length : LONGEST_REMARK, text.text);
    char *at = copy + strspn(copy, "\" \t");
    if (*at != '#') {
        return true;
    }
    while (*at) {
        char *name = at + strspn(at, "#\" \t,;|");
        at = name + strcspn(name, "\t,;|\"");
        if (*at) {
            *at++ = '\0';
        }
        char *value = strpbrk(name, ":=");
        if (value) {
            *value++ = '\0';
            if (!take_setting(builder, name, value + strspn(value, " "), line)) {
                return false;
            }
        }
    }
    return true;
}

/* Sets the reading's frame from its options, and else from the first lines of the text. */
static bool read_head(struct row_builder *builder, struct cell text) {
    const struct log_options *given = builder->reading->options;
    builder->reading->frame = (struct log_frame){
        given->axes, given->has_axes, .has_units = given->units != UNITS_NOT_GIVEN,
        .metres = given->units == UNITS_CM ? 0.01 : 1, .is_one_unit = given->only[0] != '\0'};
    bool read = true;
    while (read && text.length > 0 && builder->head_lines < MAX_HEAD_LINES) {
        read = read_line(builder, take_line(&text), ++builder->head_lines);
    }
    return read;
}

bool builder_read_remark(struct row_builder *builder, struct cell comment, size_t line) {
    return line <= builder->head_lines || read_line(builder, comment, line);
}

enum { SNIFFED_BYTES = 32 };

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

/* A picture or an archive has control characters among its first bytes. UTF-16 has only zeros. */
static bool is_text(const struct log_input *input, struct problem *problem) {
    const bool has_mark = input->size >= 2 && (unsigned char)input->bytes[0] >= 0xfe &&
                          (unsigned char)input->bytes[1] >= 0xfe;
    for (size_t i = 0; i + 1 < input->size && i < SNIFFED_BYTES && !has_mark; i++) {
        const unsigned char c = (unsigned char)input->bytes[i];
        if (c > 0 && c < ' ' && !isspace(c) && c != '\033') {
            return FAIL(problem, "this is %s, and not text",
                        memcmp(input->bytes, "\x89PNG", 4) == 0 ? "a PNG picture"
                        : memcmp(input->bytes, "PK", 2) == 0    ? "a spreadsheet or a zip file"
                                                                : "binary data");
        }
    }
    return text_is_not_utf16(input->bytes, input->size, problem);
}

static bool read_form(struct row_builder *builder) {
    struct log_input *input = &builder->input;
    struct log_reading *reading = builder->reading;
    const size_t first = past_space(input, input->at);
    if (first == input->size) {
        return FAIL(&reading->problem, "the file is empty");
    }
    const struct cell head = {input->bytes + input->at, input->size - input->at};
    if (!is_text(input, &reading->problem) || !read_head(builder, head)) {
        return false;
    }
    input->source.copy = reading->frame.has_axes ? NULL : input->source.copy;
    reading->is_json = is_json(input, first) || has_json_lines(input, reading->options);
    choice_add_columns(&builder->choice, reading, 0);
    return (reading->is_json ? json_log_read : csv_log_read)(builder) && builder_finish(builder);
}

bool log_read(struct log_source source, struct log_reading *reading) {
    FILE *opened = NULL;
    if (!source.stream && !source.bytes) {
        const bool may_read =
            reading->sink || (strcmp(source.path, "-") != 0 && file_is_plain(source.path));
        source.stream = opened = may_read ? file_open(source.path, &reading->problem) : NULL;
        if (!opened) {
            return false;
        }
    }
    struct row_builder builder = {reading, .units = json_object(), .target_ids = json_object()};
    log_input_begin(&builder.input, source);
    bool read = read_form(&builder);
    read = source.stream && ferror(source.stream) ? fail_with_errno(&reading->problem) : read;
    json_decref(builder.units);
    json_decref(builder.target_ids);
    file_close(opened);
    return read;
}

void log_read_preview(struct log_source source, const struct log_options *options,
                      struct log_preview *preview) {
    memset(preview, 0, sizeof *preview);
    struct log_reading reading = {options, .preview = preview};
    log_read(source, &reading);
    preview->rows = reading.rows;
    preview->is_trace = reading.is_trace;
    preview->problem = reading.problem;
}

void log_take_remarks(const char *path, struct log_options *options) {
    struct log_reading reading = {options};
    log_read((struct log_source){.path = path}, &reading);
    const struct log_frame frame = reading.frame;
    options->axes = frame.has_axes ? frame.axes : options->axes;
    options->has_axes |= frame.has_axes;
    options->units = frame.has_units ? (frame.metres == 1 ? UNITS_M : UNITS_CM) : options->units;
}
