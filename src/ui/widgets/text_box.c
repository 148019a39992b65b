#include "text_box.h"

#include <SDL_stdinc.h>
#include <string.h>

void text_box_set(struct text_box *box, const char *text) {
    box->caret = SDL_utf8strlcpy(box->text, text, sizeof box->text);
    box->selected = true;
}

static void cut(struct text_box *box, size_t from, size_t to) {
    memmove(box->text + from, box->text + to, strlen(box->text + to) + 1);
    box->caret = from;
}

void text_box_type(struct text_box *box, const char *text) {
    if (box->selected) {
        text_box_edit(box, TEXT_ERASE);
    }
    char fitting[sizeof box->text];
    SDL_utf8strlcpy(fitting, text, sizeof box->text - strlen(box->text));
    const size_t length = strcspn(fitting, "\r\n");
    char *at = box->text + box->caret;
    memmove(at + length, at, strlen(at) + 1);
    memcpy(at, fitting, length);
    box->caret += length;
}

/* The place one character before or after the caret. */
static size_t step(const struct text_box *box, bool onward) {
    size_t at = box->caret;
    while (onward ? box->text[at] != '\0' : at > 0) {
        at = onward ? at + 1 : at - 1;
        if ((box->text[at] & 0xc0) != 0x80) {
            break;
        }
    }
    return at;
}

void text_box_edit(struct text_box *box, enum text_edit edit) {
    const bool all = box->selected;
    const size_t before = all || edit == TEXT_HOME ? 0 : step(box, false);
    const size_t after = all || edit == TEXT_END ? strlen(box->text) : step(box, true);
    box->selected = edit == TEXT_SELECT;
    if (edit == TEXT_ERASE) {
        cut(box, before, all ? after : box->caret);
    } else if (edit == TEXT_DELETE) {
        cut(box, all ? before : box->caret, after);
    } else if (edit != TEXT_SELECT) {
        box->caret = edit == TEXT_LEFT || edit == TEXT_HOME ? before : after;
    }
}
