/* The panel's rows of buttons for units: which one is tuned, and its line, orders, mounts and
 * target. */
#ifndef BROADSIDE_UNIT_ROWS_H
#define BROADSIDE_UNIT_ROWS_H

#include "column.h"
#include "ui_state.h"

/* Adds nothing while there is only one unit to tune. */
void add_units(struct column *column, const struct ui_state *state);

void add_line_choice(struct column *column, const struct ui_state *state);
void add_order_buttons(struct column *column, const struct ui_state *state);
void add_squadron_buttons(struct column *column, const struct ui_state *state);

void add_gunners(struct column *column, const struct ui_state *state);
void add_engagement(struct column *column, const struct ui_state *state);
void add_presets(struct column *column, const struct ui_state *state);
void add_mount_removal(struct column *column, const struct ui_state *state);

#endif
