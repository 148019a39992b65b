/* A mark on the timeline for each order. */
#ifndef BROADSIDE_ORDER_MARKS_H
#define BROADSIDE_ORDER_MARKS_H

#include "ui_state.h"
#include "widgets.h"

void order_marks_lay_out(struct widgets *widgets, const struct ui_state *state, SDL_FRect track);

#endif
