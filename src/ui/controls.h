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

/* Turns a problem that starts with a file's word for a setting, such as "max_waypoints: must be",
 * into the panel's words. Any other is left as it is. */
void control_reword(struct problem *problem);

#endif
