/* A log that is JSON Lines, an array of objects, or a trace, read a token at a time.
 *
 * jansson holds a whole document, forgets how many decimals a number had, and refuses the bare NaN
 * that a game prints, and a check of a log needs all three otherwise. */
#include "row_builder.h"

#include <jansson.h>
#include <string.h>

enum { TOKEN_SIZE = 264, NAME_SIZE = 2 * TOKEN_SIZE, DEEPEST_OBJECT = 3, REMEMBERED_NAMES = 48 };

/* The columns that a trace's lists stand for. */
enum { TARGET_COLUMNS = 7 << COLUMN_TX, SIDE_COLUMNS = 1 << COLUMN_SIDE };

struct walk {
    struct row_builder *builder;
    struct log_reading *reading;
    struct log_input *input;
    size_t line;
    char token[TOKEN_SIZE]; /* as much of the last string or bare word as fits */
    size_t length;

    bool is_outermost; /* in the file's first object, which may hold the rows and not be one */
    bool has_list, has_targets, seeks_targets, was_stopped;
    char name[NAME_SIZE]; /* "position.x", for a value inside an object or an array */

    /* Rows repeat their names in order, so each is looked up once. */
    struct {
        char name[COLUMN_NAME_SIZE];
        struct column_match match;
    } known[REMEMBERED_NAMES];
    size_t values;
};

/* ---- Tokens ---- */

static bool is_space(int c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

/* The next character that is not white space, or EOF. A crash can leave zeros at the end. */
static int peek(struct walk *walk) {
    int c = log_input_peek(walk->input);
    for (; is_space(c) || c == '\0'; c = log_input_peek(walk->input)) {
        walk->line += c == '\n';
        walk->input->at++;
    }
    return c;
}

/* Steps over `c`, if that is next. */
static bool take(struct walk *walk, char c) {
    const bool is_next = peek(walk) == c;
    walk->input->at += is_next;
    return is_next;
}

static bool refuse(struct walk *walk, const char *wanted) {
    const int c = peek(walk);
    return c > ' ' && c < 0x7f
               ? FAIL_AT(walk->builder, walk->line, "JSON needs %s here, not '%c'", wanted, c)
               : FAIL_AT(walk->builder, walk->line, "JSON needs %s here", wanted);
}

static void keep(struct walk *walk, int c) {
    if (walk->length + 1 < sizeof walk->token) {
        walk->token[walk->length++] = (char)c;
    }
    walk->input->at++;
}

/* Reads the rest of the line into the token. */
static void read_line(struct walk *walk) {
    walk->length = 0;
    for (int c = log_input_peek(walk->input); c != EOF && c != '\n' && c != '\r';
         c = log_input_peek(walk->input)) {
        keep(walk, c);
    }
    walk->token[walk->length] = '\0';
}

static void unescape(struct walk *walk) {
    char quoted[TOKEN_SIZE + 2];
    snprintf(quoted, sizeof quoted, "\"%s\"", walk->token);
    json_t *text = json_loads(quoted, JSON_DECODE_ANY, NULL);
    if (json_is_string(text)) {
        walk->length = json_string_length(text);
        memcpy(walk->token, json_string_value(text), walk->length + 1);
    }
    json_decref(text);
}

static bool read_string(struct walk *walk) {
    bool has_escapes = false;
    bool is_escaped = false;
    walk->length = 0;
    walk->input->at++;
    for (int c = log_input_peek(walk->input); c != '"' || is_escaped;
         c = log_input_peek(walk->input)) {
        if (c == EOF || c == '\n') {
            return FAIL_AT(walk->builder, walk->line, "a quote is not closed");
        }
        is_escaped = !is_escaped && c == '\\';
        has_escapes |= is_escaped;
        keep(walk, c);
    }
    walk->input->at++;
    walk->token[walk->length] = '\0';
    if (has_escapes) {
        unescape(walk);
    }
    return true;
}

static bool ends_word(int c) {
    return c <= ' ' || c == ',' || c == '}' || c == ']' || c == ':' || c == '{' || c == '[' ||
           c == '"';
}

/* Reads a string, a number or a word into the token. null is empty. */
static bool read_scalar(struct walk *walk) {
    if (peek(walk) == '"') {
        return read_string(walk);
    }
    walk->length = 0;
    for (int c = log_input_peek(walk->input); !ends_word(c); c = log_input_peek(walk->input)) {
        keep(walk, c);
    }
    if (walk->length == 0) {
        return refuse(walk, "a value");
    }
    if (walk->length == 4 && memcmp(walk->token, "null", 4) == 0) {
        walk->length = 0;
    }
    walk->token[walk->length] = '\0';
    return true;
}

/* Reads a key into the token, and steps over its colon. */
static bool read_key(struct walk *walk) {
    if (peek(walk) != '"') {
        return refuse(walk, "a name in double quotes");
    }
    return read_string(walk) && (take(walk, ':') || refuse(walk, "a colon"));
}

static bool skip_value(struct walk *walk) {
    size_t depth = 0;
    do {
        const int c = peek(walk);
        if (c == '{' || c == '[') {
            depth++;
        } else if (depth > 0 && (c == '}' || c == ']')) {
            depth--;
        } else if (depth == 0 || (c != ',' && c != ':')) {
            if (!read_scalar(walk)) {
                return false;
            }
            continue;
        }
        walk->input->at++;
    } while (depth > 0);
    return true;
}

/* After a member or an item: steps over its comma, unless `close` is next. */
static bool take_separator(struct walk *walk, char close) {
    return take(walk, ',') || peek(walk) == close ||
           refuse(walk, close == '}' ? "a comma or }" : "a comma or ]");
}

/* ---- Rows ---- */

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
    const int c = peek(walk);
    return c != '{' && c != '[';
}

static void put_value(struct walk *walk, struct cell cell) {
    if (walk->reading->preview) {
        preview_add(walk->reading->preview, walk->name, cell.text, cell.length);
    }
    builder_put(walk->builder, column_of_value(walk), cell);
}

/* An engine that is asked for a vector's text gives "(1.5, 0.0, 2.0)". */
static bool read_cell(struct walk *walk) {
    const bool is_text = peek(walk) == '"';
    if (!read_scalar(walk)) {
        return false;
    }
    const struct cell cell = cell_trimmed((struct cell){walk->token, walk->length});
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
    for (size_t i = 0; !take(walk, ']'); i++) {
        if (!read(walk, i) || !take_separator(walk, ']')) {
            return false;
        }
    }
    return true;
}

static bool read_items(struct walk *walk, item_reader *read) {
    take(walk, '[');
    return read_open_items(walk, read);
}

/* The name ends with the letter of the axis. */
static bool read_axis(struct walk *walk, size_t index) {
    if (index >= MAX_VECTOR_PARTS || !is_at_scalar(walk)) {
        return skip_value(walk);
    }
    walk->name[strlen(walk->name) - 1] = "xyzw"[index];
    return read_cell(walk);
}

static bool read_target_axis(struct walk *walk, size_t index) {
    struct row_builder *builder = walk->builder;
    const bool is_wanted = index < 3 && is_at_scalar(walk);
    if (!skip_value(walk)) {
        return false;
    }
    struct log_number *target = builder->targets[builder->target_count - 1];
    if (is_wanted) {
        log_number_parse(walk->token, walk->length, &target[index]);
        /* [x, z] is on the ground. */
        target[2] = index == 1 ? target[1] : target[2];
    }
    return true;
}

static bool read_target(struct walk *walk, size_t index) {
    struct row_builder *builder = walk->builder;
    if (index >= MAX_SIGHTINGS || index != builder->target_count || peek(walk) != '[') {
        return skip_value(walk);
    }
    memset(builder->targets[builder->target_count++], 0, sizeof builder->targets[0]);
    return read_items(walk, read_target_axis);
}

static bool read_answer(struct walk *walk, size_t index) {
    if (index >= MAX_SIGHTINGS) {
        return FAIL_AT(walk->builder, walk->line, "a sample may have up to %d sides",
                       MAX_SIGHTINGS);
    }
    walk->builder->answer_count = index + 1;
    return read_scalar(walk) &&
           (side_parse(walk->token, walk->length, &walk->builder->sightings[index].answer) ||
            builder_refuse_side(walk->builder, walk->token, walk->line));
}

/* A trace's samples, or the list that Unity's JsonUtility needs an object round. */
static bool read_list_of_rows(struct walk *walk) {
    walk->has_list = true;
    walk->reading->is_trace = same_word(walk->name, "samples");
    /* A tool that sorts names puts the targets after the samples. */
    if (walk->reading->is_trace && !walk->has_targets && walk->seeks_targets) {
        return skip_value(walk);
    }
    walk->is_outermost = walk->seeks_targets = false;
    walk->builder->choice.found = (struct name_list){0};
    if (walk->reading->preview) {
        memset(walk->reading->preview, 0, sizeof(struct log_preview));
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
        return skip_value(walk);
    }
    memcpy(walk->name + length, ".x", 3);
    return read_items(walk, read_axis);
}

static bool read_member(struct walk *walk, size_t prefix, int depth) {
    if (!read_key(walk)) {
        return false;
    }
    const size_t length = prefix + walk->length;
    const int next = peek(walk);
    if (length + sizeof ".x" > NAME_SIZE || walk->length == 0 ||
        strlen(walk->token) < walk->length || (next == '{' && depth == DEEPEST_OBJECT) ||
        (next != '[' && walk->is_outermost && walk->has_list)) {
        return skip_value(walk);
    }
    memcpy(walk->name + prefix, walk->token, walk->length + 1);
    if (next == '{') {
        walk->name[length] = '.';
        return read_members(walk, length + 1, depth + 1);
    }
    return next == '[' ? read_array(walk, length) : read_cell(walk);
}

static bool read_members(struct walk *walk, size_t prefix, int depth) {
    take(walk, '{');
    while (!take(walk, '}')) {
        if (!read_member(walk, prefix, depth) || !take_separator(walk, '}')) {
            return false;
        }
    }
    return true;
}

/* An object with none of the columns, such as one that names the game's version, is no row. */
static bool read_row(struct walk *walk, size_t index) {
    (void)index;
    if (peek(walk) != '{') {
        return FAIL_AT(walk->builder, walk->line, "a row must be an object, as in {\"x\": 1, ...}");
    }
    const size_t line = walk->line;
    walk->values = 0;
    builder_begin_row(walk->builder);
    if (!read_members(walk, 0, 1)) {
        return false;
    }
    if ((walk->is_outermost && walk->has_list) ||
        (walk->builder->choice.present == 0 && !walk->reading->preview)) {
        return true;
    }
    walk->was_stopped = !builder_end_row(walk->builder, line);
    return !walk->was_stopped;
}

/* An engine prints its own lines above a game's, and among them. */
static bool pass_over_line(struct walk *walk, size_t line) {
    struct row_builder *builder = walk->builder;
    read_line(walk);
    if (walk->token[0] == '#') {
        walk->was_stopped =
            !builder_read_remark(builder, (struct cell){walk->token, walk->length}, line);
    } else if (builder->reading->rows > 0 || strstr(walk->token, "{\"")) {
        skip_line(&builder->strays, line);
    }
    return !walk->was_stopped;
}

static bool read_file(struct walk *walk) {
    walk->line = 1;
    walk->has_list = false;
    bool is_first = true;
    while (peek(walk) != EOF) {
        const size_t line = walk->line;
        const bool has_bracket = take(walk, '[');
        const int next = peek(walk);
        /* Such a line may begin with a bracket, as "[Info]" does. */
        if (next != '{' && !(has_bracket && (next == '[' || next == ']' || walk->line > line))) {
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
        take(walk, ',');
    }
    return true;
}

bool json_log_read(struct row_builder *builder) {
    struct log_input *input = &builder->input;
    struct log_reading *reading = builder->reading;
    struct walk walk = {builder, reading, input, .seeks_targets = input->start >= 0};
    bool read = read_file(&walk);
    if (reading->is_trace && walk.seeks_targets && log_input_rewind(input)) {
        walk.seeks_targets = false;
        read = read_file(&walk);
    }
    const size_t line = walk.line;
    if (!read && (walk.was_stopped || reading->rows == 0 || peek(&walk) != EOF)) {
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
