/* The card that lists every key and gesture. */
#ifndef BROADSIDE_HELP_H
#define BROADSIDE_HELP_H

#include "ui_state.h"
#include "widgets.h"

/* Whether a browser keeps the key of that name, such as "Ctrl+N", from its pages. */
bool browser_keeps(const char *key);

void help_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);

#endif
