/* The window, where a canvas is handed to SDL, and its loop: events in, frames out, and sleep
 * between. */
#ifndef BROADSIDE_WINDOW_H
#define BROADSIDE_WINDOW_H

#include "canvas.h"
#include "input.h"

struct display {
    SDL_Window *window;
    SDL_Renderer *renderer;
    bool software;
    /* The atlas, or on the software renderer the whole frame. */
    SDL_Texture *texture;
    SDL_Texture *stamps; /* the atlas again, unfiltered */
    SDL_Point texture_size;
    unsigned atlas_revision;
};

/* Starts SDL's video too. Close the display even if this fails. */
bool display_open(struct display *display, int width, int height, struct problem *problem);
void display_close(struct display *display);

/* After the GPU has dropped its textures. */
void display_forget_texture(struct display *display);

bool display_present(struct display *display, const struct canvas *canvas, struct problem *problem);

struct window {
    struct app *app;
    struct display *display;
    struct input input;
    double last_frame; /* when it began, in seconds */
    struct problem title;
    SDL_Cursor *cursors[SDL_NUM_SYSTEM_CURSORS];
};

/* In seconds, from no particular time. */
double window_clock(void);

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
