/* The control for each setting: its words, its range, its row on the panel, and typing over it. */
#ifndef BROADSIDE_CONTROLS_H
#define BROADSIDE_CONTROLS_H

#include "ui_state.h"

/* ---- A number being typed ---- */

struct typing {
    bool active;
    int control;
    struct text_box box;
};

/* Starts from the present value, selected. */
void typing_begin(struct typing *typing, int control, double value);

/* Whether the text is other than it began, and so is to be read. */
bool typing_has_changed(const struct typing *typing);
bool typing_read(const struct typing *typing, double *value, struct problem *problem);

/* ---- The controls ---- */

double control_value(const struct ui_state *state, int control);

void control_add(struct column *column, const struct ui_state *state, const struct typing *typing,
                 int control);

/* Of a slider, such as "Speed, in m/s". */
struct phrase control_question(int control);

/* Turns a problem that starts with a file's word for a setting, such as "max_waypoints: must be",
 * into the panel's words. Any other is left as it is. */
void control_reword(struct problem *problem);

#endif
