/* One frame: the water, then the widgets over it. */
#ifndef BROADSIDE_FRAME_H
#define BROADSIDE_FRAME_H

#include "app.h"

/* Settles the app, and lists its widgets. */
void frame_lay_out(struct app *app);

/* Does that, then fills the app's canvas. */
bool frame_draw(struct app *app, struct problem *problem);

/* For the frame last laid out. */
SDL_SystemCursor frame_cursor(const struct app *app);

#endif
