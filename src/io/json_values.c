/* From bytes to JSON, and from JSON values to a scene's points and settings. */
#include "scene_json.h"

#include <stdlib.h>
#include <string.h>

/* ---- From bytes to JSON ---- */

/* jansson takes 25 times a text's size or more, so a list of millions would cost seconds and half a
 * gigabyte. The most points, each an object with a few fields besides, need half of this. */
static const size_t MAX_PARSER_BYTES = (size_t)128 << 20;

static size_t parser_bytes;

static bool starts_with(const char *text, size_t size, const char *prefix) {
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

static bool is_one_of(char c, const char *set) {
    return c != '\0' && strchr(set, c);
}

/* The place of the last character before `end` that is not white space, plus one. */
static size_t trimmed_end(const char *text, size_t end) {
    while (end > 0 && is_one_of(text[end - 1], " \t\r\n")) {
        end--;
    }
    return end;
}

/* What a text is, by how it begins, if it cannot be JSON at all. Otherwise NULL. */
static const char *other_format(const char *text, size_t size) {
    while (size > 0 && is_one_of(*text, " \t\r\n")) {
        text++;
        size--;
    }
    if (size == 0) {
        return "the file is empty; a scene is a JSON object or an array of points";
    }
    if (is_one_of(*text, "[{/")) {
        return NULL;
    }
    if (memchr(text, '\0', size)) {
        return "this is a binary file, not JSON";
    }
    if (*text == '<') {
        return "this is SVG or other XML, not JSON; write points as [[x, z], [x, z], ...]";
    }
    if (*text == '(' || starts_with(text, size, "\"(")) {
        return "these points are text in round brackets, not JSON; write [[x, z], [x, z], ...]";
    }
    if (memchr(text, '[', size) || memchr(text, '{', size)) {
        return NULL;
    }
    return memchr(text, ',', size) || memchr(text, ';', size) || memchr(text, '\t', size)
               ? "this is not JSON; if it is a CSV, give it a name that ends in .csv"
               : "this is not JSON; write points as [[x, z], [x, z], ...]";
}

/* jansson says what it expected. For the usual slips, say what the user did. */
static const char *slip(const char *text, const json_error_t *error) {
    const size_t end = trimmed_end(text, (size_t)error->position);
    const size_t before = end > 0 ? trimmed_end(text, end - 1) : 0;
    if (end > 0 && is_one_of(text[end - 1], "/#")) {
        return "JSON allows no comments";
    }
    if (end > 0 && text[end - 1] == '(') {
        return "JSON has no round brackets; write a point as [x, z]";
    }
    if (end > 0 && text[end - 1] == '\'') {
        return "JSON takes double quotes, not single ones";
    }
    if (before > 0 && is_one_of(text[end - 1], "]}") && text[before - 1] == ',') {
        return "a trailing comma; JSON allows none before a closing bracket";
    }
    if (json_error_code(error) == json_error_invalid_utf8) {
        return "the text is not UTF-8; save it as UTF-8";
    }
    if (strstr(error->text, "'NaN'") || strstr(error->text, "'Infinity'")) {
        return "NaN and Infinity are not JSON; every number must be finite";
    }
    if (json_error_code(error) == json_error_end_of_input_expected) {
        return "more follows the scene; a file holds one JSON object or array";
    }
    return error->text;
}

static void *counted_malloc(size_t size) {
    parser_bytes += size;
    return malloc(size);
}

struct unread {
    const char *text;
    size_t size;
};

/* The cap ends the text, since jansson's lexer does not survive every failed allocation. */
static size_t feed_parser(void *buffer, size_t room, void *data) {
    struct unread *unread = data;
    const size_t size = unread->size < room ? unread->size : room;
    if (parser_bytes > MAX_PARSER_BYTES || size == 0) {
        return 0;
    }
    memcpy(buffer, unread->text, size);
    unread->text += size;
    unread->size -= size;
    return size;
}

json_t *json_text_parse(const char *text, size_t size, struct problem *problem) {
    if (!text_is_not_utf16(text, size, problem)) {
        return NULL;
    }
    if (starts_with(text, size, "\xef\xbb\xbf")) {
        text += 3;
        size -= 3;
    }
    struct unread unread = {text, size};
    json_error_t error;
    parser_bytes = 0;
    json_set_alloc_funcs(counted_malloc, free);
    json_t *json = json_load_callback(feed_parser, &unread,
                                      JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    json_set_alloc_funcs(malloc, free);
    if (json) {
        return json;
    }
    const char *format = other_format(text, size);
    if (parser_bytes > MAX_PARSER_BYTES) {
        problem_set(problem,
                    "the file holds too many values; there may be up to %d points and %d targets",
                    MAX_POINTS, MAX_TARGETS);
    } else if (format) {
        problem_set(problem, "%s", format);
    } else {
        problem_set(problem, "line %d, column %d: %s", error.line, error.column,
                    slip(text, &error));
    }
    return NULL;
}

/* ---- From JSON to points and settings ---- */

enum { MAX_NAMED_UNKNOWNS = 16 };

void ignore_field(struct reader *reader, const char *where, const char *name) {
    struct problem *warning = &reader->result->warning;
    const struct problem quoted = in_words("\"%s%.40s\"", where, name);
    if (reader->ignored > MAX_NAMED_UNKNOWNS || strstr(warning->text, quoted.text)) {
        return;
    }
    if (reader->ignored++ == 0) {
        warning_add(warning, "ignoring unknown field %s", quoted.text);
    } else {
        problem_add(warning, ", %s",
                    reader->ignored > MAX_NAMED_UNKNOWNS ? "and more" : quoted.text);
    }
}

bool refuse_value(struct problem *problem, const char *name, const char *allowed,
                  const json_t *value) {
    static const char *const KINDS[] = {[JSON_OBJECT] = "an object",
                                        [JSON_ARRAY] = "an array",
                                        [JSON_TRUE] = "true",
                                        [JSON_FALSE] = "false",
                                        [JSON_NULL] = "null"};
    if (json_is_string(value)) {
        return FAIL(problem, "%s: must be %s, not the text \"%.40s\"", name, allowed,
                    json_string_value(value));
    }
    if (json_is_number(value)) {
        return FAIL(problem, "%s: must be %s, not %.10g", name, allowed, json_number_value(value));
    }
    return FAIL(problem, "%s: must be %s, not %s", name, allowed, KINDS[json_typeof(value)]);
}

/* NULL if there is none. */
static void *first_named(json_t *object, const char *name) {
    void *at = json_object_iter(object);
    while (at && !same_word(json_object_iter_key(at), name)) {
        at = json_object_iter_next(object, at);
    }
    return at;
}

json_t *member_named(json_t *object, const char *name) {
    return json_object_iter_value(first_named(object, name));
}

bool is_given_once(json_t *object, const char *key, struct problem *problem) {
    return json_object_iter_key(first_named(object, key)) == key ||
           FAIL(problem, "%.40s: is given twice", key);
}

bool check_list(const json_t *list, const char *name, const char *allowed, size_t most,
                struct problem *problem) {
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse_value(problem, name, allowed, list);
    }
    return json_array_size(list) <= most ||
           FAIL(problem, "%s: there may be up to %zu, not %zu", name, most, json_array_size(list));
}

/* Puts the values of x, y and z in `parts`. Returns false if one is given twice. */
static bool gather_named_axes(struct reader *reader, json_t *point, const char *list,
                              json_t *parts[3]) {
    static const char *const AXES[] = {"x", "y", "z", NULL};
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(point, key, value) {
        const int axis = word_index(key, AXES);
        if (axis < 0) {
            ignore_field(reader, in_words("%s[].", list).text, key);
        } else if (parts[axis]) {
            return false;
        } else {
            parts[axis] = value;
        }
    }
    return true;
}

static bool refuse_point(const char *list, size_t index, const json_t *culprit,
                         struct problem *problem) {
    problem_set(
        problem,
        "%s[%zu]: must be [x, z], [x, y, z] or {\"x\": ..., \"y\": ..., \"z\": ...}, with a "
        "number for each",
        list, index);
    return json_is_string(culprit) &&
           FAIL(problem, "%s, not the text \"%.40s\"", problem->text, json_string_value(culprit));
}

bool read_point(struct reader *reader, json_t *json, const char *list, size_t index, vec3s *point) {
    json_t *parts[3] = {json_array_get(json, 0), json_array_get(json, 1), json_array_get(json, 2)};
    if (json_array_size(json) > 3 || !gather_named_axes(reader, json, list, parts)) {
        return refuse_point(list, index, json, reader->problem);
    }
    if (!parts[2]) {
        parts[2] = parts[1];
        parts[1] = NULL;
    }
    for (int axis = 0; axis < 3; axis++) {
        if (!json_is_number(parts[axis]) && (parts[axis] || axis != 1)) {
            return refuse_point(list, index, parts[axis] ? parts[axis] : json, reader->problem);
        }
        /* Out of range stays out of range for scene_check, even where a float would round it in. */
        const double value = json_number_value(parts[axis]);
        point->raw[axis] = fabs(value) <= WORLD_LIMIT ? (float)value : HUGE_VALF;
    }
    return true;
}

bool read_points(struct reader *reader, json_t *list, struct course *course) {
    const size_t count = json_array_size(list);
    if (!json_is_array(list) && !json_is_null(list)) {
        return refuse_value(reader->problem, "points", "an array of points", list);
    }
    if (!mode_takes(KEEL_MODE_STROKE, count, reader->problem)) {
        return false;
    }
    if (!course_reserve(course, count)) {
        return FAIL(reader->problem, "out of memory");
    }
    for (size_t i = 0; i < count; i++) {
        if (!read_point(reader, json_array_get(list, i), "points", i, &course->points[i])) {
            return false;
        }
    }
    course->point_count = count;
    return true;
}

bool read_setting(enum field field, const json_t *json, double *value, struct problem *problem) {
    const struct field_info *info = &FIELDS[field];
    const char *word = json_string_value(json);
    if (info->null_word && (json_is_null(json) || (word && same_word(word, info->null_word)))) {
        *value = SETTING_NULL;
        return true;
    }
    if (info->kind == KIND_SWITCH && json_is_boolean(json)) {
        *value = json_is_true(json);
        return true;
    }
    if ((info->kind == KIND_WHOLE || info->kind == KIND_REAL) && json_is_number(json)) {
        *value = json_number_value(json);
        return field_check(field, *value, problem);
    }
    for (int i = 0; info->kind == KIND_WORD && word && i <= info->most; i++) {
        if (same_word(word, info->words[i])) {
            *value = i;
            return true;
        }
    }
    refuse_value(problem, info->name, info->allowed, json);
    /* As Unity's JsonUtility writes an enum. Only the game knows the order of its words. */
    return info->kind == KIND_WORD && json_is_number(json) &&
           FAIL(problem, "%s; write an enum's name, not its number", problem->text);
}

json_t *typed_value(const char *text, struct problem *problem) {
    json_t *json = json_loads(text, JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL, NULL);
    if (!json && (same_word(text, "true") || same_word(text, "false"))) {
        json = json_boolean(same_word(text, "true"));
    }
    if (!json) {
        /* People type .5 and +2, which JSON refuses. */
        const double number = typed_number(text);
        json = isfinite(number) ? json_real(number) : json_string(text);
    }
    if (!json) {
        problem_set(problem, "the value is not UTF-8");
    }
    return json;
}
