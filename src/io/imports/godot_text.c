#include "godot_text.h"

#include "log_cells.h"
#include "scene.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct span span_after(struct span text, const char *word) {
    const size_t length = strlen(word);
    for (; text.at && (size_t)(text.end - text.at) >= length; text.at++) {
        if (*text.at == *word && memcmp(text.at, word, length) == 0) {
            return (struct span){text.at + length, text.end};
        }
    }
    return (struct span){NULL, text.end};
}

struct span span_before(struct span text, const char *word) {
    const char *past = span_after(text, word).at;
    return (struct span){text.at, past ? past - strlen(word) : text.end};
}

struct span span_trimmed(struct span text) {
    while (text.at && text.at < text.end && isspace((unsigned char)*text.at)) {
        text.at++;
    }
    while (text.at && text.at < text.end && isspace((unsigned char)text.end[-1])) {
        text.end--;
    }
    return text;
}

bool span_starts_with(struct span text, const char *word) {
    return text.at && (size_t)span_length(text) >= strlen(word) &&
           memcmp(text.at, word, strlen(word)) == 0;
}

bool span_is(struct span text, const char *word) {
    return (size_t)span_length(text) == strlen(word) && span_starts_with(text, word);
}

static struct godot_section section_at(struct span rest) {
    if (!rest.at) {
        return (struct godot_section){rest, rest, rest};
    }
    const struct span heading = span_before(rest, "\n");
    const struct span body = span_before((struct span){heading.end, rest.end}, "\n[");
    return (struct godot_section){heading, body, {body.end, rest.end}};
}

struct godot_section first_section(struct span text) {
    return section_at(span_after(text, "["));
}

struct godot_section next_section(struct godot_section section) {
    return section_at(span_after(section.rest, "\n["));
}

struct span section_attribute(struct godot_section section, const char *name) {
    char key[32];
    snprintf(key, sizeof key, " %s=", name);
    const struct span value = span_after(section.heading, key);
    return span_starts_with(value, "\"") ? span_before(span_after(value, "\""), "\"")
                                         : span_before(span_before(value, " "), "]");
}

struct span section_property(struct godot_section section, const char *name) {
    char key[32];
    snprintf(key, sizeof key, "\n%s =", name);
    return span_trimmed(span_before(span_after(section.body, key), "\n"));
}

bool span_take_number(struct span *list, double *number, struct problem *problem) {
    const struct span word = span_trimmed(span_before(*list, ","));
    const int length = span_length(word);
    struct log_number read;
    if (!word.at) {
        return FAIL(problem, "must have more numbers");
    }
    if (!log_number_parse(word.at, (size_t)length, &read) ||
        !(fabs(read.value) <= 2 * WORLD_LIMIT)) {
        return FAIL(problem, "must be numbers within ±1e6, not \"%.*s\"", length < 40 ? length : 40,
                    word.at);
    }
    *number = read.value;
    *list = span_after(*list, ",");
    return true;
}
