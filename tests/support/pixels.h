/* Looks at what the driver's app has drawn. */
#ifndef TESTS_PIXELS_H
#define TESTS_PIXELS_H

#include "driver.h"
#include "picture.h"

enum { VERMILION = 0xD55E00, GREEN = 0x009E73, GREY = 0x76838F, PINK = 0xFF7EB6 };

struct patch {
    int count;
    vec2s center;
};

/* The pixels of exactly one colour near a place. */
static inline struct patch find_color(Uint32 color, vec2s near, float reach) {
    pass_time(0);
    SDL_Surface *picture =
        picture_draw(&app->canvas, app->viewer.screen.pixels.x, app->viewer.screen.pixels.y);
    require(picture, "out of memory");
    struct patch patch = {0};
    for (int y = 0; y < picture->h; y++) {
        const Uint32 *row = (const Uint32 *)picture->pixels + (ptrdiff_t)y * picture->pitch / 4;
        for (int x = 0; x < picture->w; x++) {
            const vec2s at = xy((float)x + 0.5f, (float)y + 0.5f);
            if ((row[x] & 0xffffff) == color && glms_vec2_distance(at, near) < reach) {
                patch.center = glms_vec2_lerp(patch.center, at, 1 / (float)++patch.count);
            }
        }
    }
    SDL_FreeSurface(picture);
    return patch;
}

#endif
