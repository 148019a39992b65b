/* The draw list: triangles in painter's order. Callers work in points; vertices are in pixels.
 * Shapes carry a fringe that fades over one pixel, so they are smooth without multisampling. */
#ifndef BROADSIDE_CANVAS_H
#define BROADSIDE_CANVAS_H

#include "problem.h"

#include <SDL.h>
#include <SDL_ttf.h>
#include <cglm/struct.h>
#include <keel/keel.h>

/* ---- Colours ---- */

#define HEX(rgb) ((SDL_Color){(rgb) >> 16, (rgb) >> 8 & 0xff, 0xff & (rgb), 0xff})

#define COLOR_PORT HEX(0xD55E00)
#define COLOR_STARBOARD HEX(0x009E73)
#define COLOR_IDLE HEX(0x76838F)

#define COLOR_WATER HEX(0x0C2233)
#define COLOR_GRID HEX(0x7FB4D9)
#define COLOR_FOAM HEX(0xDCEEFA)
#define COLOR_SHADOW HEX(0x020A12)
#define COLOR_LABEL HEX(0x081623)
#define COLOR_STROKE HEX(0x9DB0C0)
#define COLOR_ROUTE HEX(0x6CC4FF)
#define COLOR_TARGET_ROUTE HEX(0xC9BFAE)
#define COLOR_WAYPOINT HEX(0xF2C14E)
#define COLOR_HANDLE HEX(0xC4A5FF)
#define COLOR_FAULT HEX(0xFF7EB6)
#define COLOR_FLAME HEX(0xFFD873)
#define COLOR_SPARK HEX(0xFFF7DE)

#define COLOR_PANEL HEX(0x121C2B)
#define COLOR_CARD HEX(0x1B293D)
#define COLOR_RULE HEX(0x283A52)
#define COLOR_CHOSEN HEX(0x2C5C86)
#define COLOR_TEXT HEX(0xEAF0F6)
#define COLOR_MUTED HEX(0x93A6BA)

static inline SDL_Color faded(SDL_Color color, float opacity) {
    color.a = (Uint8)((float)color.a * SDL_clamp(opacity, 0.0f, 1.0f));
    return color;
}

static inline Uint8 channel_mix(Uint8 from, Uint8 to, float share) {
    return (Uint8)((float)from + (float)(to - from) * SDL_clamp(share, 0.0f, 1.0f));
}

static inline SDL_Color color_mix(SDL_Color from, SDL_Color to, float share) {
    return (SDL_Color){channel_mix(from.r, to.r, share), channel_mix(from.g, to.g, share),
                       channel_mix(from.b, to.b, share), channel_mix(from.a, to.a, share)};
}

/* The water of a half-plane. */
static inline SDL_Color side_water_color(keel_side side) {
    return side == KEEL_LEFT ? HEX(0x2D2321) : side == KEEL_RIGHT ? HEX(0x0B303A) : COLOR_WATER;
}

static inline SDL_Color side_color(keel_side side) {
    return side == KEEL_LEFT ? COLOR_PORT : side == KEEL_RIGHT ? COLOR_STARBOARD : COLOR_IDLE;
}

/* Lighter, since the side colours are too dark for small text on this background. */
static inline SDL_Color side_text_color(keel_side side) {
    return color_mix(side_color(side), COLOR_TEXT, 0.38f);
}

static inline const char *side_word(keel_side side) {
    return side == KEEL_ON_LINE ? "on the line" : keel_side_name(side);
}

/* ---- The one texture: coverage for glyphs and sprites. Its top left corner is solid ---- */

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

/* ---- The canvas ---- */

/* The cheapest way that a batch of triangles can be drawn. Each can do the work of those before it.
 */
enum paint {
    PAINT_OPAQUE,
    PAINT_BLENDED,
    PAINT_STAMPED, /* from the atlas, a texel to a pixel */
    PAINT_FILTERED
};

enum { MAX_BATCHES = 32 };

struct batch {
    enum paint paint;
    size_t first; /* vertex */
};

struct canvas {
    SDL_Vertex *vertices;
    size_t count, capacity;
    struct batch batches[MAX_BATCHES];
    size_t batch_count;
    SDL_Color background;
    struct atlas *atlas;
    float scale;
};

/* A line being drawn point by point. */
struct trail {
    struct canvas *canvas;
    float width;
    SDL_Color color; /* may change between points */
    int points;
    vec2s last, last_normal;
    SDL_Vertex rib[2];
};

static inline vec2s xy(float x, float y) {
    return (vec2s){{x, y}};
}

static inline vec2s xy_step(vec2s from, vec2s direction, float distance) {
    return xy(from.x + direction.x * distance, from.y + direction.y * distance);
}

static inline vec2s xy_around(vec2s center, float radius, float angle) {
    return xy_step(center, xy(cosf(angle), sinf(angle)), radius);
}

static inline SDL_FRect rect_inset(SDL_FRect rect, float x, float y) {
    return (SDL_FRect){rect.x + x, rect.y + y, rect.w - 2 * x, rect.h - 2 * y};
}

static inline SDL_FRect rect_around(vec2s center, float reach) {
    return (SDL_FRect){center.x - reach, center.y - reach, 2 * reach, 2 * reach};
}

static inline vec2s rect_center(SDL_FRect rect) {
    return xy(rect.x + rect.w / 2, rect.y + rect.h / 2);
}

static inline bool rect_holds(SDL_FRect rect, vec2s at) {
    return at.x >= rect.x && at.x < rect.x + rect.w && at.y >= rect.y && at.y < rect.y + rect.h;
}

static inline bool rects_overlap(SDL_FRect a, SDL_FRect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

/* Empties a zeroed or used canvas, and makes an atlas for `scale` if it has none. */
bool canvas_begin(struct canvas *canvas, float scale, struct problem *problem);
void canvas_free(struct canvas *canvas);

/* Room for `count` more vertices. NULL when out of memory; the shape is then left out. */
SDL_Vertex *canvas_take(struct canvas *canvas, size_t count, enum paint paint);

/* Convex polygons: with hard edges and a colour for each corner, or smooth in one colour. */
void canvas_fill(struct canvas *canvas, const vec2s *corners, const SDL_Color *colors, int count);
void canvas_polygon(struct canvas *canvas, const vec2s *corners, int count, SDL_Color color);

void canvas_gradient(struct canvas *canvas, SDL_FRect rect, SDL_Color top, SDL_Color bottom);
void canvas_rect(struct canvas *canvas, SDL_FRect rect, SDL_Color color);
/* Its edges fall on whole pixels. */
void canvas_rounded(struct canvas *canvas, SDL_FRect rect, float radius, SDL_Color color);
void canvas_square(struct canvas *canvas, vec2s center, float reach, SDL_Color color);
void canvas_diamond(struct canvas *canvas, vec2s center, float reach, SDL_Color color);
void canvas_disc(struct canvas *canvas, vec2s center, float radius, SDL_Color color);
void canvas_arc(struct canvas *canvas, vec2s center, float radius, float from, float sweep,
                float width, SDL_Color color);
void canvas_ring(struct canvas *canvas, vec2s center, float radius, float width, SDL_Color color);
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, SDL_Color color);

/* One point thick with hard edges, which is cheap. It must be level, upright or at 45°. */
void canvas_hairline(struct canvas *canvas, vec2s from, vec2s to, SDL_Color from_color,
                     SDL_Color to_color);
void canvas_arrowhead(struct canvas *canvas, vec2s tip, vec2s from, float size, SDL_Color color);

/* The sign of a hazard: a pink disc with a "!", or for a collision a cross. */
void canvas_alert(struct canvas *canvas, vec2s center, float radius, bool is_cross);
void canvas_glow(struct canvas *canvas, vec2s center, float radius, SDL_Color color);

/* `pixels` is whole pixels, not points, and as large as `source` unless that is solid. */
void canvas_stamp(struct canvas *canvas, SDL_FRect pixels, SDL_Rect source, SDL_Color color);

void trail_to(struct trail *trail, vec2s point);

/* The trail can then begin again elsewhere. */
void trail_end(struct trail *trail);

/* ---- UTF-8 text ---- */

#define LINE_HEIGHT 18.0f

enum align { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT };

/* A short formatted text, returned by value. */
struct phrase {
    char text[96];
};

PRINTF_LIKE(1) struct phrase phrase(const char *format, ...);

/* About four significant figures, with a true minus sign. */
struct phrase figure(double value);

float text_width(struct atlas *atlas, enum text_style style, const char *text);

/* One line, in the vertical middle of `box`. Text too wide for it ends in an ellipsis. */
void text_draw(struct canvas *canvas, SDL_FRect box, enum align align, enum text_style style,
               SDL_Color color, const char *text);

/* Body text wrapped to `width`. Returns its size; with no canvas it only measures. */
vec2s text_wrap(struct atlas *atlas, struct canvas *canvas, vec2s corner, float width,
                SDL_Color color, const char *text);

#endif
