/* The bottom bar: the clock's buttons, the timeline and the views. */
#ifndef BROADSIDE_BAR_H
#define BROADSIDE_BAR_H

#include "ui_state.h"
#include "widgets.h"

void bar_lay_out(struct widgets *widgets, const struct ui_state *state);

/* ---- The Motion overlay's plot of speed and turn rate: plot.c ---- */

/* If the layout has room for it. Its times stand over those of `track`, if that is wide enough. */
void plot_lay_out(struct widgets *widgets, const struct ui_state *state, SDL_FRect track);
void plot_draw(struct canvas *canvas, const struct widget *widget);

#endif
