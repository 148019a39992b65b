/* The window's loop: events in, frames out, and sleep between. */
#ifndef BROADSIDE_WINDOW_H
#define BROADSIDE_WINDOW_H

#include "app.h"
#include "display.h"

/* The screen that the window has now. */
struct screen window_screen(const struct display *display, float zoom);

/* Until the user quits. */
bool window_run(struct app *app, struct display *display, struct problem *problem);

#endif
