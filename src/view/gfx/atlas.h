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

/* Discs and lines are sprites, since a triangle costs more than a texel. The discs have whole radii
 * in pixels. The line sprite has a row for each width from 1 pixel: its profile, from side to side.
 * Both ways it has LINE_DETAIL texels to a pixel. */
enum { LARGEST_DISC = 16, WIDEST_LINE = 16, LINE_DETAIL = 4 };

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
    SDL_Rect glow, boat, line;
    SDL_Rect discs[LARGEST_DISC + 1]; /* by radius, with a pixel of margin */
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
