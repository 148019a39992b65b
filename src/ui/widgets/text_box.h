/* A line of UTF-8 being typed. */
#ifndef BROADSIDE_TEXT_BOX_H
#define BROADSIDE_TEXT_BOX_H

#include <stdbool.h>
#include <stddef.h>

struct text_box {
    char text[1024];
    size_t caret;
    bool selected; /* all of it, so that typing replaces it */
};

enum text_edit { TEXT_LEFT, TEXT_RIGHT, TEXT_HOME, TEXT_END, TEXT_ERASE, TEXT_DELETE, TEXT_SELECT };

/* Leaves it selected. */
void text_box_set(struct text_box *box, const char *text);

/* Up to the first line break, or as much as fits. */
void text_box_type(struct text_box *box, const char *text);
void text_box_edit(struct text_box *box, enum text_edit edit);

#endif
