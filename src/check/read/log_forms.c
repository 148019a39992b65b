/* Which form a log is in, and what its remarks, such as "# axes: godot", say of how to read it. */
#include "files.h"
#include "log_file.h"
#include "problem.h"
#include "row_builder.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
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

static bool refuse_change(const char *name, uint64_t line, struct problem *problem) {
    return FAIL(problem, "line %.0f: the log changes its %s here; put each part in its own file",
                (double)line, name);
}

static bool take_setting(struct log_remarks *remarks, const char *name, const char *value,
                         uint64_t line, struct log_reading *reading) {
    const struct log_options *given = reading->options;
    const struct log_options before = remarks->said;
    struct log_options *said = &remarks->said;
    const bool is_past_head = line > remarks->lines_read;
    struct problem why = {""};
    if (same_word(name, "axes") && !given->has_axes && log_options_set_axes(said, value, &why)) {
        return !(before.has_axes || is_past_head) || said->axes == before.axes ||
               refuse_change("axes", line, &reading->problem);
    }
    if (same_word(name, "units") && !given->units && log_options_set_units(said, value, &why)) {
        return !(before.units || is_past_head) ||
               (said->units == UNITS_CM) == (before.units == UNITS_CM) ||
               refuse_change("units", line, &reading->problem);
    }
    if (why.text[0] && unit_size(COLUMN_X, value) > 0) {
        return FAIL(&reading->problem,
                    "line %.0f: %s %s; a header may name another, as in \"x (ft)\"", (double)line,
                    name, why.text);
    }
    if (why.text[0] && !is_past_head) {
        warning_add(&reading->warning, "line %.0f is ignored, as %s %s", (double)line, name,
                    why.text);
    }
    return true;
}

/* A spreadsheet may have put quotes round it, and separators after it. One line may set both. */
static bool read_line(struct log_remarks *remarks, struct cell text, uint64_t line,
                      struct log_reading *reading) {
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
            if (!take_setting(remarks, name, value + strspn(value, " "), line, reading)) {
                return false;
            }
        }
    }
    return true;
}

bool log_remarks_read_head(struct log_remarks *remarks, struct cell text,
                           struct log_reading *reading) {
    while (text.length > 0 && remarks->lines_read < MAX_HEAD_LINES) {
        if (!read_line(remarks, take_line(&text), ++remarks->lines_read, reading)) {
            return false;
        }
    }
    const struct log_options *given = reading->options;
    const enum log_units units = given->units ? given->units : remarks->said.units;
    reading->frame = (struct log_frame){
        .axes = given->has_axes || !remarks->said.has_axes ? given->axes : remarks->said.axes,
        .has_axes = given->has_axes || remarks->said.has_axes,
        .has_units = units != UNITS_NOT_GIVEN,
        .metres = units == UNITS_CM ? 0.01 : 1,
        .is_one_unit = given->only[0] != '\0'};
    return true;
}

bool log_remarks_read_later(struct log_remarks *remarks, struct cell comment, uint64_t line,
                            struct log_reading *reading) {
    return line <= remarks->lines_read || read_line(remarks, comment, line, reading);
}

/* A preview reads on past its rows, since a log may have no target at first. */
enum { MAX_PREVIEWED_ROWS = 1000 };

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

static bool read_form(struct log_input *input, struct row_builder *builder) {
    struct log_reading *reading = builder->reading;
    const size_t first = past_space(input, input->at);
    if (first == input->size) {
        return FAIL(&reading->problem, "the file is empty");
    }
    const struct cell head = {input->bytes + input->at, input->size - input->at};
    if (!is_text(input, &reading->problem) ||
        !log_remarks_read_head(&builder->remarks, head, reading)) {
        return false;
    }
    input->source.copy = reading->frame.has_axes ? NULL : input->source.copy;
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
        builder->input = input;
        log_input_begin(input, source);
        read = read_form(input, builder);
        read = source.stream && ferror(source.stream) ? fail_with_errno(&reading->problem) : read;
        builder_free(builder);
    }
    free(input);
    free(builder);
    return read;
}

static bool wants_more(void *context, const struct log_row *row, struct problem *problem) {
    (void)problem;
    ((struct log_preview *)context)->rows = row->number;
    return row->number < MAX_PREVIEWED_ROWS;
}

void log_read_preview(struct log_source source, const struct log_options *options,
                      struct log_preview *preview) {
    memset(preview, 0, sizeof *preview);
    struct log_reading reading = {options, .sink = wants_more, .context = preview,
                                  .preview = preview};
    log_read(source, &reading);
    preview->is_trace = reading.is_trace;
    preview->problem = reading.problem;
}

struct peeking {
    struct log_reading reading;
    unsigned wanted;
};

static bool lacks_parts(void *context, const struct log_row *row, struct problem *problem) {
    const struct peeking *peeking = context;
    (void)problem;
    return !has_parts(peeking->reading.parts, peeking->wanted) && row->number < MAX_PREVIEWED_ROWS;
}

struct log_reading log_peek(const char *path, const struct log_options *options, unsigned wanted) {
    struct peeking peeking = {{options, .sink = lacks_parts, .context = &peeking}, wanted};
    FILE *stream = strcmp(path, "-") != 0 && file_is_plain(path)
                       ? file_open(path, &peeking.reading.problem)
                       : NULL;
    if (stream) {
        log_read((struct log_source){stream}, &peeking.reading);
        file_close(stream);
    }
    peeking.reading.context = NULL;
    return peeking.reading;
}

void log_take_remarks(const char *path, struct log_options *options) {
    const struct log_frame frame = log_peek(path, options, 0).frame;
    options->axes = frame.has_axes ? frame.axes : options->axes;
    options->has_axes |= frame.has_axes;
    options->units = frame.has_units ? (frame.metres == 1 ? UNITS_M : UNITS_CM) : options->units;
}
