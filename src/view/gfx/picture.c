#include "picture.h"

#include "raster.h"

#include <SDL_image.h>
#include <stdlib.h>

SDL_Surface *picture_draw(const struct canvas *canvas, int width, int height) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, SDL_PIXELFORMAT_RGB888);
    if (surface) {
        raster_draw(canvas, surface);
    }
    return surface;
}

bool png_encode(const struct canvas *canvas, int width, int height, struct png *png,
                struct problem *problem) {
    /* More than the pixels could take with no compression at all. */
    const size_t room = 5 * (size_t)width * (size_t)height + 65536;
    *png = (struct png){malloc(room), 0};
    SDL_Surface *surface = picture_draw(canvas, width, height);
    SDL_RWops *memory = png->bytes && surface ? SDL_RWFromMem(png->bytes, (int)room) : NULL;
    const bool encoded = (memory && IMG_SavePNG_RW(surface, memory, 0) == 0) ||
                         FAIL(problem, "cannot encode the picture: %s", SDL_GetError());
    if (memory) {
        png->size = (size_t)SDL_RWtell(memory);
        SDL_RWclose(memory);
    }
    SDL_FreeSurface(surface);
    return encoded;
}

void png_write(FILE *stream, const void *png) {
    const struct png *source = png;
    fwrite(source->bytes, 1, source->size, stream);
}
