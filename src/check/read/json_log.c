/* A log that is JSON Lines, an array of objects, or a trace, read a token at a time.
 *
 * jansson holds a whole document, forgets how many decimals a number had, and refuses the bare NaN
 * that a game prints, and a check of a log needs all three otherwise. */
#include "row_builder.h"

#include <jansson.h>
#include <string.h>

enum { JSON_TOKEN_SIZE = 264 };

struct json_scan {
    struct log_input *input;
    struct problem *problem;
    uint64_t line;
    char token[JSON_TOKEN_SIZE]; /* as much of the last string or bare word as fits */
    size_t length;
};

static bool is_space(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* The next character that is not white space, or EOF. A crash can leave zeros at the end. */
static int json_scan_peek(struct json_scan *scan) {
    int c = log_input_peek(scan->input);
    for (; is_space(c) || c == '\0'; c = log_input_peek(scan->input)) {
        scan->line += c == '\n';
        scan->input->at++;
    }
    return c;
}

/* Steps over `c`, if that is next. */
static bool json_scan_take(struct json_scan *scan, char c) {
    const bool is_next = json_scan_peek(scan) == c;
    scan->input->at += is_next;
    return is_next;
}

static bool refuse(struct json_scan *scan, const char *wanted) {
    const int c = json_scan_peek(scan);
    return c > ' ' && c < 0x7f
               ? FAIL(scan->problem, "line %.0f: JSON needs %s here, not '%c'", (double)scan->line,
                      wanted, c)
               : FAIL(scan->problem, "line %.0f: JSON needs %s here", (double)scan->line, wanted);
}

static void keep(struct json_scan *scan, int c) {
    if (scan->length + 1 < sizeof scan->token) {
        scan->token[scan->length++] = (char)c;
    }
    scan->input->at++;
}

/* Reads the rest of the line into the token. */
static void json_scan_line(struct json_scan *scan) {
    scan->length = 0;
    for (int c = log_input_peek(scan->input); c != EOF && c != '\n' && c != '\r';
         c = log_input_peek(scan->input)) {
        keep(scan, c);
    }
    scan->token[scan->length] = '\0';
}

static void unescape(struct json_scan *scan) {
    char quoted[JSON_TOKEN_SIZE + 2];
    snprintf(quoted, sizeof quoted, "\"%s\"", scan->token);
    json_t *text = json_loads(quoted, JSON_DECODE_ANY, NULL);
    if (json_is_string(text)) {
        scan->length = json_string_length(text);
        memcpy(scan->token, json_string_value(text), scan->length + 1);
    }
    json_decref(text);
}

static bool read_string(struct json_scan *scan) {
    bool has_escapes = false;
    bool is_escaped = false;
    scan->length = 0;
    scan->input->at++;
    for (int c = log_input_peek(scan->input); c != '"' || is_escaped;
         c = log_input_peek(scan->input)) {
        if (c == EOF || c == '\n') {
            return FAIL(scan->problem, "line %.0f: a quote is not closed", (double)scan->line);
        }
        is_escaped = !is_escaped && c == '\\';
        has_escapes |= is_escaped;
        keep(scan, c);
    }
    scan->input->at++;
    scan->token[scan->length] = '\0';
    if (has_escapes) {
        unescape(scan);
    }
    return true;
}

static bool ends_word(int c) {
    return c <= ' ' || c == ',' || c == '}' || c == ']' || c == ':' || c == '{' || c == '[' ||
           c == '"';
}

/* Reads a string, a number or a word into the token. null is empty. */
static bool json_scan_scalar(struct json_scan *scan) {
    if (json_scan_peek(scan) == '"') {
        return read_string(scan);
    }
    scan->length = 0;
    for (int c = log_input_peek(scan->input); !ends_word(c); c = log_input_peek(scan->input)) {
        keep(scan, c);
    }
    if (scan->length == 0) {
        return refuse(scan, "a value");
    }
    if (scan->length == 4 && memcmp(scan->token, "null", 4) == 0) {
        scan->length = 0;
    }
    scan->token[scan->length] = '\0';
    return true;
}

/* Reads a key into the token, and steps over its colon. */
static bool json_scan_key(struct json_scan *scan) {
    if (json_scan_peek(scan) != '"') {
        return refuse(scan, "a name in double quotes");
    }
    return read_string(scan) && (json_scan_take(scan, ':') || refuse(scan, "a colon"));
}

static bool json_scan_skip_value(struct json_scan *scan) {
    uint64_t depth = 0;
    do {
        const int c = json_scan_peek(scan);
        if (c == '{' || c == '[') {
            depth++;
        } else if (depth > 0 && (c == '}' || c == ']')) {
            depth--;
        } else if (depth == 0 || (c != ',' && c != ':')) {
            if (!json_scan_scalar(scan)) {
                return false;
            }
            continue;
        }
        scan->input->at++;
    } while (depth > 0);
    return true;
}

/* After a member or an item: steps over its comma, unless `close` is next. */
static bool json_scan_separator(struct json_scan *scan, char close) {
    return json_scan_take(scan, ',') || json_scan_peek(scan) == close ||
           refuse(scan, close == '}' ? "a comma or }" : "a comma or ]");
}

enum { DEEPEST_OBJECT = 3, REMEMBERED_NAMES = 48, NAME_SIZE = 2 * JSON_TOKEN_SIZE };

/* The columns that a trace's lists stand for. */
enum { TARGET_COLUMNS = 7 << COLUMN_TX, SIDE_COLUMNS = 1 << COLUMN_SIDE };

struct walk {
    struct json_scan scan;
    struct row_builder *builder;
    bool is_outermost; /* in the file's first object, which may hold the rows and not be one */
    bool has_list, has_targets, seeks_targets, was_stopped;

    /* "position.x", for a value inside an object or an array. */
    char name[NAME_SIZE];

    /* Rows repeat their names in order, so each is looked up once. */
    struct {
        char name[COLUMN_NAME_SIZE];
        struct column_match match;
    } known[REMEMBERED_NAMES];
    size_t values;
};

static bool read_members(struct walk *walk, size_t prefix, int depth);
static bool read_row(struct walk *walk, size_t index);

static struct column_match column_of_value(struct walk *walk) {
    const size_t index = walk->values++;
    const size_t size = strlen(walk->name) + 1;
    if (index >= REMEMBERED_NAMES || size > COLUMN_NAME_SIZE || size == 1) {
        return builder_name_column(walk->builder, walk->name);
    }
    if (memcmp(walk->known[index].name, walk->name, size) != 0) {
        memcpy(walk->known[index].name, walk->name, size);
        walk->known[index].match = builder_name_column(walk->builder, walk->name);
    }
    return walk->known[index].match;
}

static bool is_at_scalar(struct walk *walk) {
    const int c = json_scan_peek(&walk->scan);
    return c != '{' && c != '[';
}

static void put_value(struct walk *walk, struct cell cell) {
    if (walk->builder->reading->preview) {
        preview_add(walk->builder->reading->preview, walk->name, cell.text, cell.length);
    }
    builder_put(walk->builder, column_of_value(walk), cell);
}

/* An engine that is asked for a vector's text gives "(1.5, 0.0, 2.0)". */
static bool read_cell(struct walk *walk) {
    struct json_scan *scan = &walk->scan;
    const bool is_text = json_scan_peek(scan) == '"';
    if (!json_scan_scalar(scan)) {
        return false;
    }
    const struct cell cell = cell_trimmed((struct cell){scan->token, scan->length});
    struct cell parts[MAX_VECTOR_PARTS];
    const size_t count = is_text ? vector_split(cell, parts) : 0;
    const size_t length = count > 0 ? strlen(walk->name) : 0;
    if (count == 0 || length + sizeof ".pitch" > NAME_SIZE) {
        put_value(walk, cell);
        return true;
    }
    for (size_t i = 0; i < count; i++) {
        snprintf(walk->name + length, sizeof ".pitch", ".%s", vector_part_name(cell, i));
        put_value(walk, parts[i]);
    }
    walk->name[length] = '\0';
    return true;
}

typedef bool item_reader(struct walk *walk, size_t index);

static bool read_open_items(struct walk *walk, item_reader *read) {
    for (size_t i = 0; !json_scan_take(&walk->scan, ']'); i++) {
        if (!read(walk, i) || !json_scan_separator(&walk->scan, ']')) {
            return false;
        }
    }
    return true;
}

static bool read_items(struct walk *walk, item_reader *read) {
    json_scan_take(&walk->scan, '[');
    return read_open_items(walk, read);
}

/* The name ends with the letter of the axis. */
static bool read_axis(struct walk *walk, size_t index) {
    if (index >= MAX_VECTOR_PARTS || !is_at_scalar(walk)) {
        return json_scan_skip_value(&walk->scan);
    }
    walk->name[strlen(walk->name) - 1] = "xyzw"[index];
    return read_cell(walk);
}

static bool read_target_axis(struct walk *walk, size_t index) {
    struct row_builder *builder = walk->builder;
    const bool is_wanted = index < 3 && is_at_scalar(walk);
    if (!json_scan_skip_value(&walk->scan)) {
        return false;
    }
    struct log_number *target = builder->targets[builder->target_count - 1];
    if (is_wanted) {
        log_number_parse(walk->scan.token, walk->scan.length, &target[index]);
        /* [x, z] is on the ground. */
        target[2] = index == 1 ? target[1] : target[2];
    }
    return true;
}

static bool read_target(struct walk *walk, size_t index) {
    struct row_builder *builder = walk->builder;
    if (index >= MAX_SIGHTINGS || index != builder->target_count ||
        json_scan_peek(&walk->scan) != '[') {
        return json_scan_skip_value(&walk->scan);
    }
    memset(builder->targets[builder->target_count++], 0, sizeof builder->targets[0]);
    return read_items(walk, read_target_axis);
}

static bool read_answer(struct walk *walk, size_t index) {
    struct json_scan *scan = &walk->scan;
    if (index >= MAX_SIGHTINGS) {
        return FAIL(scan->problem, "line %.0f: a sample may have up to %d sides",
                    (double)scan->line, MAX_SIGHTINGS);
    }
    walk->builder->answer_count = index + 1;
    return json_scan_scalar(scan) &&
           builder_read_side(walk->builder, (struct cell){scan->token, scan->length}, scan->line,
                             &walk->builder->sightings[index].answer);
}

/* A trace's samples, or the list that Unity's JsonUtility needs an object round. */
static bool read_list_of_rows(struct walk *walk) {
    walk->has_list = true;
    walk->builder->reading->is_trace = same_word(walk->name, "samples");
    /* A tool that sorts names puts the targets after the samples. */
    if (walk->builder->reading->is_trace && !walk->has_targets && walk->seeks_targets) {
        return json_scan_skip_value(&walk->scan);
    }
    walk->is_outermost = walk->seeks_targets = false;
    walk->builder->choice.found = (struct name_list){0};
    if (walk->builder->reading->preview) {
        memset(walk->builder->reading->preview, 0, sizeof(struct log_preview));
    }
    memset(walk->known, 0, sizeof walk->known);
    const bool read = read_items(walk, read_row);
    walk->is_outermost = true;
    return read;
}

static bool read_array(struct walk *walk, size_t length) {
    struct row_builder *builder = walk->builder;
    const bool is_trace = builder->reading->is_trace;
    if (walk->is_outermost && !walk->has_list && builder->choice.present == 0 &&
        (same_word(walk->name, "samples") || same_word(walk->name, "items"))) {
        return read_list_of_rows(walk);
    }
    if ((walk->is_outermost || is_trace) && same_word(walk->name, "targets")) {
        walk->has_targets = true;
        builder->target_count = 0;
        return read_items(walk, read_target);
    }
    if (is_trace && same_word(walk->name, "sides")) {
        /* Broadside's own is in Unity's axes, and prints every digit that it has. */
        builder->reading->frame.has_axes = true;
        builder->fineness[COLUMN_X].is_padded = builder->fineness[COLUMN_HX].is_padded = true;
        choice_add_columns(&builder->choice, builder->reading,
                           SIDE_COLUMNS | (walk->has_targets ? TARGET_COLUMNS : 0));
        return read_items(walk, read_answer);
    }
    if (walk->is_outermost && walk->has_list) {
        return json_scan_skip_value(&walk->scan);
    }
    memcpy(walk->name + length, ".x", 3);
    return read_items(walk, read_axis);
}

static bool read_member(struct walk *walk, size_t prefix, int depth) {
    struct json_scan *scan = &walk->scan;
    if (!json_scan_key(scan)) {
        return false;
    }
    const size_t length = prefix + scan->length;
    const int next = json_scan_peek(scan);
    if (length + sizeof ".x" > NAME_SIZE || scan->length == 0 ||
        strlen(scan->token) < scan->length || (next == '{' && depth == DEEPEST_OBJECT) ||
        (next != '[' && walk->is_outermost && walk->has_list)) {
        return json_scan_skip_value(scan);
    }
    memcpy(walk->name + prefix, scan->token, scan->length + 1);
    if (next == '{') {
        walk->name[length] = '.';
        return read_members(walk, length + 1, depth + 1);
    }
    return next == '[' ? read_array(walk, length) : read_cell(walk);
}

static bool read_members(struct walk *walk, size_t prefix, int depth) {
    json_scan_take(&walk->scan, '{');
    while (!json_scan_take(&walk->scan, '}')) {
        if (!read_member(walk, prefix, depth) || !json_scan_separator(&walk->scan, '}')) {
            return false;
        }
    }
    return true;
}

/* An object with none of the columns, such as one that names the game's version, is no row. */
static bool read_row(struct walk *walk, size_t index) {
    (void)index;
    if (json_scan_peek(&walk->scan) != '{') {
        return FAIL(walk->scan.problem, "line %.0f: a row must be an object, as in {\"x\": 1, ...}",
                    (double)walk->scan.line);
    }
    const uint64_t line = walk->scan.line;
    walk->values = 0;
    builder_begin_row(walk->builder);
    if (!read_members(walk, 0, 1)) {
        return false;
    }
    if ((walk->is_outermost && walk->has_list) ||
        (walk->builder->choice.present == 0 && !walk->builder->reading->preview)) {
        return true;
    }
    walk->was_stopped = !builder_end_row(walk->builder, line);
    return !walk->was_stopped;
}

/* An engine prints its own lines above a game's, and among them. */
static bool pass_over_line(struct walk *walk, uint64_t line) {
    struct json_scan *scan = &walk->scan;
    struct row_builder *builder = walk->builder;
    json_scan_line(scan);
    if (scan->token[0] == '#') {
        walk->was_stopped =
            !builder_read_remark(builder, (struct cell){scan->token, scan->length}, line);
    } else if (builder->reading->rows > 0 || strstr(scan->token, "{\"")) {
        skip_line(&builder->strays, line);
    }
    return !walk->was_stopped;
}

static bool read_file(struct walk *walk) {
    struct json_scan *scan = &walk->scan;
    scan->line = 1;
    walk->has_list = false;
    bool is_first = true;
    while (json_scan_peek(scan) != EOF) {
        const uint64_t line = scan->line;
        const bool has_bracket = json_scan_take(scan, '[');
        const int next = json_scan_peek(scan);
        /* Such a line may begin with a bracket, as "[Info]" does. */
        if (next != '{' && !(has_bracket && (next == '[' || next == ']' || scan->line > line))) {
            if (!pass_over_line(walk, line)) {
                return false;
            }
            continue;
        }
        walk->is_outermost = is_first && !has_bracket;
        if (!(has_bracket ? read_open_items(walk, read_row) : read_row(walk, 0))) {
            return false;
        }
        is_first = walk->is_outermost = false;
        json_scan_take(scan, ',');
    }
    return true;
}

bool json_log_read(struct row_builder *builder) {
    struct log_input *input = &builder->input;
    struct log_reading *reading = builder->reading;
    struct walk walk = {{input, &reading->problem}, builder, .seeks_targets = input->start >= 0};
    bool read = read_file(&walk);
    if (reading->is_trace && walk.seeks_targets && log_input_rewind(input)) {
        walk.seeks_targets = false;
        read = read_file(&walk);
    }
    const uint64_t line = walk.scan.line;
    if (!read && (walk.was_stopped || reading->rows == 0 || json_scan_peek(&walk.scan) != EOF)) {
        return false;
    }
    if (!read) {
        builder_warn_of_cut(builder, line);
    }
    if (reading->is_trace && !walk.has_targets && reading->needed & PART_TARGET) {
        return FAIL(&reading->problem,
                    "nothing to check: this trace has no \"targets\" before its samples; trace the "
                    "scene again%s",
                    unless_in_window(reading->options, ", or give --scene FILE"));
    }
    return choice_is_enough(&builder->choice, reading);
}
