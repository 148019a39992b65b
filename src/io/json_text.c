#include "json_text.h"

#include <stddef.h>
#include <string.h>
#include <strings.h>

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

/* jansson says what it expected. For the usual slips, say what the user did. */
static const char *cause(const char *text, size_t size, const json_error_t *error) {
    const size_t end = trimmed_end(text, (size_t)error->position);
    const size_t before = end > 0 ? trimmed_end(text, end - 1) : 0;
    if (end > 0 && is_one_of(text[end - 1], "/#")) {
        return "JSON allows no comments";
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
    if (!memchr(text, '[', size) && !memchr(text, '{', size)) {
        return "this is not JSON (a CSV?); write points as [[x, z], [x, z], ...]";
    }
    if (json_error_code(error) == json_error_end_of_input_expected) {
        return "more follows the scene; a file holds one JSON object or array";
    }
    return error->text;
}

/* The place of the closing quote. */
static size_t string_end(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++) {
        at += text[at] == '\\';
    }
    return at;
}

size_t json_text_list_length(const char *text, size_t size, const char *key) {
    const size_t key_length = strlen(key);
    const ptrdiff_t list_depth = key_length > 0 ? 2 : 1;
    bool wanted = key_length == 0;
    ptrdiff_t depth = 0;
    size_t length = 0;
    for (size_t at = 0; at < size && (length == 0 || depth >= list_depth); at++) {
        if (text[at] == '"') {
            const size_t start = at + 1;
            at = string_end(text, size, at);
            if (depth == 1 && key_length > 0) {
                wanted = at < size && at - start == key_length &&
                         strncasecmp(text + start, key, key_length) == 0;
            }
        } else if (text[at] == '[' || text[at] == '{') {
            length += ++depth == list_depth && wanted && text[at] == '[';
        } else if (text[at] == ']' || text[at] == '}') {
            depth--;
        } else {
            length += text[at] == ',' && length > 0 && depth == list_depth;
        }
    }
    return length;
}

json_t *json_text_parse(const char *text, size_t size, struct problem *problem) {
    if (starts_with(text, size, "\xef\xbb\xbf")) {
        text += 3;
        size -= 3;
    }
    json_error_t error;
    json_t *json = json_loadb(text, size, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (json) {
        return json;
    }
    if (trimmed_end(text, size) == 0) {
        problem_set(problem, "the file is empty; a scene is a JSON object or an array of points");
    } else if (starts_with(text, size, "\xff\xfe") || starts_with(text, size, "\xfe\xff") ||
               (size >= 2 && !text[0] != !text[1])) {
        problem_set(problem, "the text is UTF-16; save it as UTF-8");
    } else {
        problem_set(problem, "line %d, column %d: %s", error.line, error.column,
                    cause(text, size, &error));
    }
    return NULL;
}
