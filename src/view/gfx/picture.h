/* A canvas drawn without a GPU, and as a PNG. */
#ifndef BROADSIDE_PICTURE_H
#define BROADSIDE_PICTURE_H

#include "canvas.h"

#include <stdio.h>

/* SDL's software renderer snaps vertices to whole pixels, which ruins one-pixel fringes unless the
 * frame is drawn sixteen times as large. This samples at pixel centres, and so gives the same
 * picture as OpenGL at the frame's own size. The surface must be SDL_PIXELFORMAT_RGB888. */
void raster_draw(const struct canvas *canvas, SDL_Surface *surface);

/* The caller frees the surface. NULL when out of memory. */
SDL_Surface *picture_draw(const struct canvas *canvas, int width, int height);

/* The caller frees `bytes`. */
struct png {
    Uint8 *bytes;
    size_t size;
};

/* In memory, because IMG_SavePNG reports success on a full disk. */
bool png_encode(const struct canvas *canvas, int width, int height, struct png *png,
                struct problem *problem);

/* A file_writer for a struct png. */
void png_write(FILE *stream, const void *png);

#endif
