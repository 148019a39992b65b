/* The File and Examples menus. */
#ifndef BROADSIDE_MENUS_H
#define BROADSIDE_MENUS_H

#include "ui_state.h"
#include "widgets.h"

void file_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);
void examples_menu_lay_out(struct widgets *widgets, const struct ui_state *state, float *scroll);

#endif
