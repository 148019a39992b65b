/* The one texture: coverage for glyphs and sprites. Its top left corner is solid. */
#ifndef BROADSIDE_ATLAS_H
#define BROADSIDE_ATLAS_H

#include "problem.h"

#include <SDL.h>
#include <SDL_ttf.h>

enum text_style { TEXT_BODY, TEXT_SMALL, TEXT_TITLE, TEXT_STYLE_COUNT };

/* Each glyph is kept at this many sub-pixel offsets, so that letters space evenly at small sizes.
 */
enum { GLYPH_PHASES = 4, GLYPH_SLOTS = 1024 };

/* In pixels. */
struct glyph {
    Uint32 key;
    SDL_Rect first_phase; /* the others follow to its right, a pixel apart */
    SDL_Point offset;     /* from the pen on the baseline */
    float advance;
};

struct atlas {
    Uint8 *coverage;
    int side;
    unsigned revision; /* changes whenever `coverage` does; never repeats across scales */
    float scale;
    SDL_Rect glow, follower;
    TTF_Font *fonts[TEXT_STYLE_COUNT];
    struct glyph glyphs[GLYPH_SLOTS];
    int glyph_count;
    SDL_Point shelf;
    int shelf_height;
};

/* `scale` is pixels to a point. */
struct atlas *atlas_create(float scale, unsigned first_revision, struct problem *problem);
void atlas_destroy(struct atlas *atlas);

/* Renders the glyph on first use. When the atlas is full, gives '?'. */
const struct glyph *atlas_glyph(struct atlas *atlas, enum text_style style, Uint32 codepoint);

/* Of capital letters, in points. */
float text_cap_height(enum text_style style);

#endif
