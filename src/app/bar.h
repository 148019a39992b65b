/* The bottom bar: the clock's buttons, the timeline and the views. */
#ifndef BROADSIDE_BAR_H
#define BROADSIDE_BAR_H

#include "app.h"

void bar_lay_out(struct app *app);
void bar_draw_track(struct app *app, SDL_FRect box, bool hovered);

#endif
