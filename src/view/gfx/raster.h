/* Draws a canvas without a GPU.
 *
 * SDL's software renderer snaps vertices to whole pixels, which ruins one-pixel fringes unless the
 * frame is drawn sixteen times as large. Sampling at pixel centres, as OpenGL does, gives the same
 * picture as OpenGL at the frame's own size. */
#ifndef BROADSIDE_RASTER_H
#define BROADSIDE_RASTER_H

#include "canvas.h"

/* The surface must be SDL_PIXELFORMAT_RGB888. */
void raster_draw(const struct canvas *canvas, SDL_Surface *surface);

#endif
