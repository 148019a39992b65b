/* The panel's figures, in words. */
#ifndef BROADSIDE_READOUTS_H
#define BROADSIDE_READOUTS_H

#include "column.h"
#include "ui_state.h"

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

#endif
