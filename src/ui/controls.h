/* The control for each setting: its words, its range, and its row on the panel. */
#ifndef BROADSIDE_CONTROLS_H
#define BROADSIDE_CONTROLS_H

#include "column.h"
#include "typing.h"
#include "ui_state.h"

double control_value(const struct ui_state *state, int control);

void control_add(struct column *column, const struct ui_state *state, const struct typing *typing,
                 int control);

/* Of a slider, such as "Speed, in m/s". */
struct phrase control_question(int control);

#endif
