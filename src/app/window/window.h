/* The window's loop: events in, frames out, and sleep between. */
#ifndef BROADSIDE_WINDOW_H
#define BROADSIDE_WINDOW_H

#include "display.h"
#include "input.h"

struct window {
    struct app *app;
    struct display *display;
    struct input input;
    double last_frame; /* when it began, in seconds */
    struct problem title;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
};

/* The screen that the window has now. */
struct screen window_screen(const struct display *display, float zoom);

/* Between these two, unsaved work is kept. */
void window_begin(struct window *window, struct app *app, struct display *display);
void window_end(struct window *window);

/* With the time that has passed, and the events that have come. */
void window_catch_up(struct window *window);

/* One whole frame: that, and the picture. */
bool window_frame(struct window *window, struct problem *problem);

/* Frames, until the user quits. */
bool window_run(struct app *app, struct display *display, struct problem *problem);

#endif
