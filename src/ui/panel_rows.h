/* The panel's rows that are no one setting's control. */
#ifndef BROADSIDE_PANEL_ROWS_H
#define BROADSIDE_PANEL_ROWS_H

#include "ui_state.h"
#include "widgets.h"

/* ---- Figures to read ---- */

/* For each stage's heading. `color` is changed only for a figure that should catch the eye. */
struct phrase simplify_summary(const struct ui_state *state, SDL_Color *color);
struct phrase curve_summary(const struct ui_state *state, SDL_Color *color);
struct phrase sail_summary(const struct ui_state *state, SDL_Color *color);
struct phrase fire_summary(const struct ui_state *state, SDL_Color *color);

void add_tightest_turn(struct column *column, const struct ui_state *state);
void add_motion(struct column *column, const struct ui_state *state);
void add_enemy_hits(struct column *column, const struct ui_state *state);
void add_mounts(struct column *column, const struct ui_state *state);
void add_hits(struct column *column, const struct ui_state *state);

/* ---- Buttons for units: which are tuned, and their lines, orders, mounts and targets ---- */

/* Adds nothing while there is only one unit to tune. */
void add_units(struct column *column, const struct ui_state *state);

void add_island_removal(struct column *column, const struct ui_state *state);
void add_line_buttons(struct column *column, const struct ui_state *state);
void add_order_buttons(struct column *column, const struct ui_state *state);
void add_squadron_buttons(struct column *column, const struct ui_state *state);

void add_gunners(struct column *column, const struct ui_state *state);
void add_engagement(struct column *column, const struct ui_state *state);
void add_presets(struct column *column, const struct ui_state *state);
void add_mount_removal(struct column *column, const struct ui_state *state);

#endif
