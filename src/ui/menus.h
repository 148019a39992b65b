/* The File and Examples menus. */
#ifndef BROADSIDE_MENUS_H
#define BROADSIDE_MENUS_H

#include "showing.h"
#include "widgets.h"

void file_menu_lay_out(struct widgets *widgets, const struct showing *showing, float *scroll);
void examples_menu_lay_out(struct widgets *widgets, const struct showing *showing, float *scroll);

#endif
