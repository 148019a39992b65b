/* The canvas's one texture. */
#include "assets.h"
#include "canvas.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *font;
    float size;
} STYLES[TEXT_STYLE_COUNT] = {{"font", 12.75f}, {"bold_font", 11}, {"bold_font", 18}};

/* Loaded at the start with ASCII, so that no ordinary frame has to render one. */
static const Uint32 SYMBOLS[] = {0xb0,   0xb1,   0xb7,   0xd7,   0xe9,
                                 0x2026, 0x2039, 0x203a, 0x2192, 0x2212};

float text_cap_height(enum text_style style) {
    return STYLES[style].size * 0.727f;
}

static bool take_room(struct atlas *atlas, int width, int height, SDL_Rect *room) {
    if (atlas->shelf.x + width >= atlas->side) {
        atlas->shelf = (SDL_Point){1, atlas->shelf.y + atlas->shelf_height + 1};
        atlas->shelf_height = 0;
    }
    if (width + 1 >= atlas->side || atlas->shelf.y + height >= atlas->side) {
        return false;
    }
    *room = (SDL_Rect){atlas->shelf.x, atlas->shelf.y, width, height};
    atlas->shelf.x += width + 1;
    atlas->shelf_height = SDL_max(atlas->shelf_height, height);
    atlas->revision++;
    return true;
}

/* A shape's x and y are in texels from its middle, and `half` is half its side. */
static float glow_shape(float x, float y, float half) {
    const float inside = fmaxf(1 - (x * x + y * y) / (half * half), 0);
    return inside * inside;
}

/* A triangle with its point at the top, whose edges fade over about a pixel of its drawn size. */
static float boat_shape(float x, float y, float half) {
    const float from_sides = ((y + half) / 2 - fabsf(x)) * 0.9f;
    return fminf(from_sides * 4, (half - y) * 7) / half;
}

static float disc_shape(float x, float y, float half) {
    return half - 0.5f - hypotf(x, y);
}

static float line_shape(float x, float y, float half) {
    const float width = 1 + (y + half - 0.5f) / LINE_DETAIL;
    return (width + 1) / 2 - fabsf(x) / LINE_DETAIL;
}

static SDL_Rect add_sprite(struct atlas *atlas, int side, float (*shape)(float, float, float)) {
    const float half = (float)side / 2;
    SDL_Rect room = {0};
    take_room(atlas, side, side, &room);
    for (int y = 0; y < room.h; y++) {
        for (int x = 0; x < room.w; x++) {
            const float value = shape((float)x + 0.5f - half, (float)y + 0.5f - half, half);
            atlas->coverage[(room.y + y) * atlas->side + room.x + x] =
                (Uint8)lroundf(255 * SDL_clamp(value, 0.0f, 1.0f));
        }
    }
    return room;
}

/* The mean of one pixel's block of the oversized rendering, thickened a little, since light text
 * blended on a dark ground comes out thin. */
static Uint8 block_coverage(const SDL_Surface *large, int left, int top) {
    int sum = 0;
    for (int y = SDL_max(top, 0); y < SDL_min(top + GLYPH_PHASES, large->h); y++) {
        const Uint8 *row = (const Uint8 *)large->pixels + (ptrdiff_t)y * large->pitch;
        for (int x = SDL_max(left, 0); x < SDL_min(left + GLYPH_PHASES, large->w); x++) {
            sum += row[x];
        }
    }
    const int mean = sum / (GLYPH_PHASES * GLYPH_PHASES);
    return (Uint8)(mean + mean * (255 - mean) / 800);
}

static int whole_pixels_below(int oversized) {
    return (int)floorf((float)oversized / GLYPH_PHASES);
}

static bool render_glyph(struct atlas *atlas, TTF_Font *font, Uint32 codepoint,
                         struct glyph *glyph) {
    int left = 0;
    int right = 0;
    int bottom = 0;
    int top = 0;
    int advance = 0;
    TTF_GlyphMetrics32(font, codepoint, &left, &right, &bottom, &top, &advance);
    glyph->advance = (float)advance / GLYPH_PHASES;
    glyph->offset = (SDL_Point){whole_pixels_below(left), whole_pixels_below(-top)};
    const int width = whole_pixels_below(right) + 2 - glyph->offset.x;
    const int height = whole_pixels_below(-bottom) + 1 - glyph->offset.y;
    SDL_Rect room;
    if (!take_room(atlas, (width + 1) * GLYPH_PHASES, height, &room)) {
        return false;
    }
    glyph->first_phase = (SDL_Rect){room.x, room.y, width, height};
    SDL_Surface *large =
        TTF_RenderGlyph32_Shaded(font, codepoint, (SDL_Color){255, 255, 255, 255}, (SDL_Color){0});
    const SDL_Point pen = {SDL_max(-left, 0), SDL_max(TTF_FontAscent(font), top)};
    for (int y = 0; large && y < height; y++) {
        for (int x = 0; x < width * GLYPH_PHASES; x++) {
            const int phase = x / width;
            atlas->coverage[(room.y + y) * atlas->side + room.x + x + phase] =
                block_coverage(large, pen.x + (glyph->offset.x + x % width) * GLYPH_PHASES - phase,
                               pen.y + (glyph->offset.y + y) * GLYPH_PHASES);
        }
    }
    SDL_FreeSurface(large);
    return true;
}

static struct glyph *slot_for(struct atlas *atlas, Uint32 key) {
    Uint32 slot = key % GLYPH_SLOTS;
    while (atlas->glyphs[slot].key != 0 && atlas->glyphs[slot].key != key) {
        slot = (slot + 1) % GLYPH_SLOTS;
    }
    return &atlas->glyphs[slot];
}

static Uint32 key_of(enum text_style style, Uint32 codepoint) {
    return codepoint * TEXT_STYLE_COUNT + style;
}

const struct glyph *atlas_glyph(struct atlas *atlas, enum text_style style, Uint32 codepoint) {
    struct glyph *slot = slot_for(atlas, key_of(style, codepoint));
    if (slot->key != 0) {
        return slot;
    }
    struct glyph glyph = {.key = key_of(style, codepoint)};
    if (atlas->glyph_count + 1 == GLYPH_SLOTS ||
        !render_glyph(atlas, atlas->fonts[style], codepoint, &glyph)) {
        return slot_for(atlas, key_of(style, '?'));
    }
    atlas->glyph_count++;
    *slot = glyph;
    return slot;
}

static bool load_style(struct atlas *atlas, enum text_style style) {
    const struct asset file = asset_named(STYLES[style].font);
    const int size = (int)lroundf(STYLES[style].size * atlas->scale * GLYPH_PHASES);
    atlas->fonts[style] = TTF_OpenFontRW(SDL_RWFromConstMem(file.bytes, (int)file.size), 1, size);
    if (!atlas->fonts[style]) {
        return false;
    }
    TTF_SetFontHinting(atlas->fonts[style], TTF_HINTING_NONE);
    for (Uint32 codepoint = ' '; style != TEXT_TITLE && codepoint <= '~'; codepoint++) {
        atlas_glyph(atlas, style, codepoint);
    }
    for (size_t i = 0; style == TEXT_BODY && i < COUNT_OF(SYMBOLS); i++) {
        atlas_glyph(atlas, style, SYMBOLS[i]);
    }
    return true;
}

struct atlas *atlas_create(float scale, unsigned first_revision, struct problem *problem) {
    struct atlas *atlas = calloc(1, sizeof *atlas);
    if (!atlas || TTF_Init() != 0) {
        problem_set(problem, "cannot start drawing text: %s", TTF_GetError());
        free(atlas);
        return NULL;
    }
    atlas->scale = scale;
    atlas->revision = first_revision;
    atlas->side = scale <= 1 ? 512 : scale <= 2 ? 1024 : 2048;
    atlas->coverage = calloc((size_t)atlas->side, (size_t)atlas->side);
    bool loaded = atlas->coverage != NULL;
    if (loaded) {
        memset(atlas->coverage, 255, 2);
        memset(atlas->coverage + atlas->side, 255, 2);
        atlas->shelf = (SDL_Point){4, 1};
        atlas->glow = add_sprite(atlas, 32, glow_shape);
        atlas->boat = add_sprite(atlas, 32, boat_shape);
        atlas->line = add_sprite(atlas, (WIDEST_LINE + 1) * LINE_DETAIL + 1, line_shape);
        for (int radius = 1; radius <= LARGEST_DISC; radius++) {
            atlas->discs[radius] = add_sprite(atlas, 2 * radius + 2, disc_shape);
        }
    }
    for (enum text_style style = 0; loaded && style < TEXT_STYLE_COUNT; style++) {
        loaded = load_style(atlas, style);
    }
    if (!loaded) {
        problem_set(problem, "cannot load the font: %s", TTF_GetError());
        atlas_destroy(atlas);
        return NULL;
    }
    return atlas;
}

void atlas_destroy(struct atlas *atlas) {
    if (!atlas) {
        return;
    }
    for (int style = 0; style < TEXT_STYLE_COUNT; style++) {
        TTF_CloseFont(atlas->fonts[style]);
    }
    TTF_Quit();
    free(atlas->coverage);
    free(atlas);
}
