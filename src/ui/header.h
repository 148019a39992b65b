/* The top of the panel: the name, the menus, undo and help. */
#ifndef BROADSIDE_HEADER_H
#define BROADSIDE_HEADER_H

#include "ui_state.h"
#include "widgets.h"

void header_lay_out(struct widgets *widgets, const struct ui_state *state);

#endif
