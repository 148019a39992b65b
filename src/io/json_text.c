#include "json_text.h"

#include "reading_words.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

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
