/* Which command a key stands for. */
#ifndef BROADSIDE_KEYS_H
#define BROADSIDE_KEYS_H

#include "command.h"

struct binding {
    struct command command; /* DO_NOTHING for a key with no meaning */
    bool repeats;
};

/* While text is being typed, only the keys that edit it, and those held with Ctrl, have a meaning.
 * Pasting is DO_TYPE with no text. */
struct binding key_binding(SDL_Keysym key, bool is_typing);

/* On many layouts [ and ], or the digits, need a modifier, and are known only by their text. */
struct command text_binding(const char *text);

/* Ctrl, or on macOS Cmd too. */
bool holds_control(Uint16 modifiers);

#endif
