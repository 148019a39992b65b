/* Buttons over the water, for what a finger has no key or second button to do. */
#ifndef BROADSIDE_TOUCH_BUTTONS_H
#define BROADSIDE_TOUCH_BUTTONS_H

#include "ui_state.h"
#include "widgets.h"

/* After the panel. Those that don't fit are on further pages, which go round. */
void touch_buttons_lay_out(struct widgets *widgets, const struct ui_state *state, int page,
                           struct control_value last_set);

#endif
