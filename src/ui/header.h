/* The top of the panel: the name, the menus, undo and help. */
#ifndef BROADSIDE_HEADER_H
#define BROADSIDE_HEADER_H

#include "showing.h"
#include "widgets.h"

void header_lay_out(struct widgets *widgets, const struct showing *showing);

#endif
