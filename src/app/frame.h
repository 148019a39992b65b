/* One frame: time passes, then the water is drawn, and the controls over it. */
#ifndef BROADSIDE_FRAME_H
#define BROADSIDE_FRAME_H

#include "app.h"

/* Runs the clock, the camera and the messages on, and keeps unsaved work when that is due. */
void frame_advance(struct app *app, double seconds);

/* Settles the app, and lists its widgets. */
void frame_lay_out(struct app *app);

/* Does that, then fills the app's canvas. */
bool frame_draw(struct app *app, struct problem *problem);

/* How long nothing on show will change without input: 0, some seconds, or HUGE_VAL. */
double frame_still_seconds(const struct app *app);

/* For the frame last laid out. */
SDL_SystemCursor frame_cursor(const struct app *app);
struct problem frame_title(const struct app *app);

#endif
