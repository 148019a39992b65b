/* The window, and the one place where a canvas is handed to SDL. */
#ifndef BROADSIDE_DISPLAY_H
#define BROADSIDE_DISPLAY_H

#include "canvas.h"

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

#endif
