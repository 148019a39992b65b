/* The draw list: triangles in painter's order. Callers work in points; vertices are in pixels.
 * Shapes carry a fringe that fades over one pixel, so they are smooth without multisampling. */
#ifndef BROADSIDE_CANVAS_H
#define BROADSIDE_CANVAS_H

#include "atlas.h"
#include "theme.h"

#include <cglm/struct.h>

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
void canvas_disc(struct canvas *canvas, vec2s center, float radius, SDL_Color color);
void canvas_arc(struct canvas *canvas, vec2s center, float radius, float from, float sweep,
                float width, SDL_Color color);
void canvas_ring(struct canvas *canvas, vec2s center, float radius, float width, SDL_Color color);
void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, SDL_Color color);

/* One point thick with hard edges, which is cheap. It must be level, upright or at 45°. */
void canvas_hairline(struct canvas *canvas, vec2s from, vec2s to, SDL_Color from_color,
                     SDL_Color to_color);
void canvas_arrowhead(struct canvas *canvas, vec2s tip, vec2s from, float size, SDL_Color color);
void canvas_glow(struct canvas *canvas, vec2s center, float radius, SDL_Color color);

/* `pixels` is whole pixels, not points, and as large as `source` unless that is solid. */
void canvas_stamp(struct canvas *canvas, SDL_FRect pixels, SDL_Rect source, SDL_Color color);

void trail_to(struct trail *trail, vec2s point);

/* The trail can then begin again elsewhere. */
void trail_end(struct trail *trail);

#endif
