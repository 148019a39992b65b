/* The header, and the menus and the help that it opens. */
#ifndef BROADSIDE_MENUS_H
#define BROADSIDE_MENUS_H

#include "ui_state.h"
#include "widgets.h"

void header_lay_out(struct widgets *widgets, const struct ui_state *state);

void file_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);
void examples_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);

void help_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);

#endif
