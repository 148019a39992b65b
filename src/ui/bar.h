/* The bottom bar: the clock's buttons, the timeline and the views. */
#ifndef BROADSIDE_BAR_H
#define BROADSIDE_BAR_H

#include "ui_state.h"
#include "widgets.h"

void bar_lay_out(struct widgets *widgets, const struct ui_state *state);

#endif
