/* Stretches of a Godot text resource or scene, which is sections under headings in brackets. */
#ifndef BROADSIDE_GODOT_TEXT_H
#define BROADSIDE_GODOT_TEXT_H

#include "problem.h"

#include <stddef.h>

/* `at` is NULL for one that was not found, and every call passes that on. */
struct span {
    const char *at, *end;
};

/* What follows the first `word`; and what is before it, or else the whole. */
struct span span_after(struct span text, const char *word);
struct span span_before(struct span text, const char *word);

struct span span_trimmed(struct span text);
bool span_starts_with(struct span text, const char *word);
bool span_is(struct span text, const char *word);

static inline int span_length(struct span text) {
    return text.at ? (int)(text.end - text.at) : 0;
}

struct godot_section {
    struct span heading, body; /* the heading is without its opening bracket */
    struct span rest;
};

/* For `for (s = first_section(text); s.heading.at; s = next_section(s))`. */
struct godot_section first_section(struct span text);
struct godot_section next_section(struct godot_section section);

/* The value of NAME= in the heading, without quotes; and of NAME = in the body, to the line's end.
 */
struct span section_attribute(struct godot_section section, const char *name);
struct span section_property(struct godot_section section, const char *name);

/* Takes the first number off a list with commas. */
bool span_take_number(struct span *list, double *number, struct problem *problem);

#endif
