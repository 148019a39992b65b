#include "picture.h"

#include <SDL_image.h>
#include <stdlib.h>

enum { ALPHA, U, V, RED, GREEN, BLUE, ATTRIBUTES };

/* Attributes are in fixed point. Texel coordinates count from the first texel's centre. */
enum { FRACTION_BITS = 24 };
static const Sint64 ONE = 1 << FRACTION_BITS;

/* These keep sums within 64 bits. Only a sliver is steeper, and no shape is farther off, in pixels.
 */
static const float STEEPEST = 1e5f;
static const float FARTHEST = 1e6f;

/* Each attribute as a plane over the triangle, from the pixel at 0, 0. */
struct planes {
    Sint64 value[ATTRIBUTES], per_x[ATTRIBUTES], per_y[ATTRIBUTES];
    const struct atlas *atlas; /* NULL if the triangle has no texture */
    Uint32 color;              /* of its first corner */
};

/* Draws the pixels from `begin` to `end` of row `y`. */
typedef void span_filler(const struct planes *planes, Uint32 *row, int y, int begin, int end);

static Uint32 packed(int red, int green, int blue) {
    return (Uint32)(red << 16 | green << 8 | blue);
}

/* `weight` runs to 256. Red and blue are blended together, in one word. */
static Uint32 blend(Uint32 under, Uint32 over, Uint32 weight) {
    const Uint32 rest = 256 - weight;
    const Uint32 red_blue = (over & 0xff00ff) * weight + (under & 0xff00ff) * rest + 0x800080;
    const Uint32 green = (over & 0xff00) * weight + (under & 0xff00) * rest + 0x8000;
    return (red_blue >> 8 & 0xff00ff) | (green >> 8 & 0xff00);
}

static Sint64 value_at(const struct planes *planes, int attribute, int x, int y) {
    return planes->value[attribute] + planes->per_x[attribute] * x + planes->per_y[attribute] * y;
}

static int to_byte(Sint64 value) {
    return (int)(SDL_clamp(value + ONE / 2, 0, 255 * ONE) >> FRACTION_BITS);
}

/* Both run to 255. 258 is 256 · 65536 / 255², near enough. */
static Uint32 weight_of(int alpha, int coverage) {
    return (Uint32)(alpha * coverage * 258 + 0x8000) >> 16;
}

static int sample(const struct atlas *atlas, Sint64 u, Sint64 v) {
    const Sint64 last = (atlas->side - 2) * ONE;
    const int x = (int)(SDL_clamp(u, 0, last) >> (FRACTION_BITS - 8));
    const int y = (int)(SDL_clamp(v, 0, last) >> (FRACTION_BITS - 8));
    const Uint8 *top = atlas->coverage + (ptrdiff_t)(y >> 8) * atlas->side + (x >> 8);
    const Uint8 *bottom = top + atlas->side;
    const int upper = 256 * top[0] + (top[1] - top[0]) * (x & 255);
    const int lower = 256 * bottom[0] + (bottom[1] - bottom[0]) * (x & 255);
    return (256 * upper + (lower - upper) * (y & 255) + 0x8000) >> 16;
}

static void fill_opaque(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    (void)y;
    const Uint32 color = planes->color;
    for (int x = begin; x < end; x++) {
        row[x] = color;
    }
}

/* For a row that has one colour and one opacity all along, as a strip of the sky has. */
static void fill_even(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    const Uint32 color =
        packed(to_byte(value_at(planes, RED, 0, y)), to_byte(value_at(planes, GREEN, 0, y)),
               to_byte(value_at(planes, BLUE, 0, y)));
    const Uint32 weight = weight_of(to_byte(value_at(planes, ALPHA, 0, y)), 255);
    for (int x = begin; x < end; x++) {
        row[x] = blend(row[x], color, weight);
    }
}

static void fill_fading(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    const Uint32 color = planes->color;
    Sint64 alpha = value_at(planes, ALPHA, begin, y);
    for (int x = begin; x < end; x++, alpha += planes->per_x[ALPHA]) {
        row[x] = blend(row[x], color, weight_of(to_byte(alpha), 255));
    }
}

static void fill_textured(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    const Uint32 color = planes->color;
    const struct atlas *atlas = planes->atlas;
    Sint64 alpha = value_at(planes, ALPHA, begin, y);
    Sint64 u = value_at(planes, U, begin, y);
    Sint64 v = value_at(planes, V, begin, y);
    for (int x = begin; x < end; x++) {
        row[x] = blend(row[x], color, weight_of(to_byte(alpha), sample(atlas, u, v)));
        alpha += planes->per_x[ALPHA];
        u += planes->per_x[U];
        v += planes->per_x[V];
    }
}

/* For a texel to a pixel, at one opacity, as letters are. */
static void fill_stamped(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    const Uint32 color = planes->color;
    const struct atlas *atlas = planes->atlas;
    const int alpha = to_byte(planes->value[ALPHA]);
    const Uint8 *texel = atlas->coverage + value_at(planes, V, begin, y) / ONE * atlas->side +
                         value_at(planes, U, begin, y) / ONE;
    for (int x = begin; x < end; x++) {
        row[x] = blend(row[x], color, weight_of(alpha, *texel++));
    }
}

static void fill_any(const struct planes *planes, Uint32 *row, int y, int begin, int end) {
    for (int x = begin; x < end; x++) {
        const int coverage = planes->atlas ? sample(planes->atlas, value_at(planes, U, x, y),
                                                    value_at(planes, V, x, y))
                                           : 255;
        const Uint32 color =
            packed(to_byte(value_at(planes, RED, x, y)), to_byte(value_at(planes, GREEN, x, y)),
                   to_byte(value_at(planes, BLUE, x, y)));
        row[x] = blend(row[x], color, weight_of(to_byte(value_at(planes, ALPHA, x, y)), coverage));
    }
}

static bool is_constant(const struct planes *planes, int attribute) {
    return planes->per_x[attribute] == 0 && planes->per_y[attribute] == 0;
}

static bool is_stamp(const struct planes *planes) {
    return planes->per_x[U] == ONE && planes->per_y[U] == 0 && planes->value[U] % ONE == 0 &&
           planes->per_y[V] == ONE && planes->per_x[V] == 0 && planes->value[V] % ONE == 0 &&
           is_constant(planes, ALPHA);
}

/* The quickest that gives what fill_any would, for a triangle of that width in pixels. */
static span_filler *filler_for(const struct planes *planes, float width) {
    const bool one_color =
        is_constant(planes, RED) && is_constant(planes, GREEN) && is_constant(planes, BLUE);
    if (planes->atlas) {
        return !one_color ? fill_any : is_stamp(planes) ? fill_stamped : fill_textured;
    }
    if (one_color && is_constant(planes, ALPHA) && planes->value[ALPHA] == 255 * ONE) {
        return fill_opaque;
    }
    /* fill_even's work at the start of a row is lost on a hairline. */
    if (one_color && width < 4) {
        return fill_fading;
    }
    const Sint64 *per_x = planes->per_x;
    if (per_x[ALPHA] == 0 && per_x[RED] == 0 && per_x[GREEN] == 0 && per_x[BLUE] == 0) {
        return fill_even;
    }
    return one_color ? fill_fading : fill_any;
}

static Sint64 fixed_slope(float slope) {
    return (Sint64)(SDL_clamp(slope, -STEEPEST, STEEPEST) * (float)ONE);
}

/* A triangle as its first corner, and the ways from there to the other two. */
struct triangle {
    SDL_FPoint origin;
    vec2s a, b;
    float area; /* doubled */
};

static inline void set_plane(struct planes *planes, int attribute, const struct triangle *triangle,
                             float first, float second, float third) {
    const float to_a = second - first;
    const float to_b = third - first;
    if (to_a == 0 && to_b == 0) {
        planes->per_x[attribute] = planes->per_y[attribute] = 0;
        planes->value[attribute] = (Sint64)(first * (float)ONE);
        return;
    }
    const Sint64 per_x =
        fixed_slope((to_a * triangle->b.y - to_b * triangle->a.y) / triangle->area);
    const Sint64 per_y =
        fixed_slope((to_b * triangle->a.x - to_a * triangle->b.x) / triangle->area);
    planes->per_x[attribute] = per_x;
    planes->per_y[attribute] = per_y;
    planes->value[attribute] =
        (Sint64)((double)first * (double)ONE + (double)per_x * (0.5 - triangle->origin.x) +
                 (double)per_y * (0.5 - triangle->origin.y));
}

static bool find_planes(const SDL_Vertex *c, const struct atlas *atlas, struct planes *planes) {
    const SDL_FPoint origin = c[0].position;
    const vec2s a = xy(c[1].position.x - origin.x, c[1].position.y - origin.y);
    const vec2s b = xy(c[2].position.x - origin.x, c[2].position.y - origin.y);
    const struct triangle triangle = {origin, a, b, glms_vec2_cross(a, b)};
    if (!(fabsf(triangle.area) > 1e-6f && fabsf(origin.x) + fabsf(origin.y) < FARTHEST)) {
        return false;
    }
    const float side = (float)atlas->side;
    planes->atlas = c[0].tex_coord.x > 0 ? atlas : NULL;
    planes->color = packed(c[0].color.r, c[0].color.g, c[0].color.b);
    set_plane(planes, ALPHA, &triangle, c[0].color.a, c[1].color.a, c[2].color.a);
    set_plane(planes, RED, &triangle, c[0].color.r, c[1].color.r, c[2].color.r);
    set_plane(planes, GREEN, &triangle, c[0].color.g, c[1].color.g, c[2].color.g);
    set_plane(planes, BLUE, &triangle, c[0].color.b, c[1].color.b, c[2].color.b);
    set_plane(planes, U, &triangle, c[0].tex_coord.x * side - 0.5f, c[1].tex_coord.x * side - 0.5f,
              c[2].tex_coord.x * side - 0.5f);
    set_plane(planes, V, &triangle, c[0].tex_coord.y * side - 0.5f, c[1].tex_coord.y * side - 0.5f,
              c[2].tex_coord.y * side - 0.5f);
    return true;
}

/* The first pixel whose centre is at or past `edge`. */
static int first_pixel(float edge, int limit) {
    const float place = SDL_clamp(edge - 0.5f, 0.0f, (float)limit);
    const int below = (int)place;
    return below + ((float)below < place);
}

/* In fixed point: where it crosses the middle of a row, less half a pixel, and rounded up. It is
 * always stepped from its upper end, so that two triangles agree exactly on the edge they share. */
struct edge {
    Sint64 x, per_y;
};

static Sint64 fixed_place(float place) {
    return (Sint64)(SDL_clamp(place, -FARTHEST, FARTHEST) * (float)ONE);
}

static struct edge edge_of(SDL_FPoint upper, SDL_FPoint lower, int first_row) {
    const float slope = lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0;
    return (struct edge){fixed_place(upper.x + slope * ((float)first_row + 0.5f - upper.y)) +
                             ONE / 2 - 1,
                         fixed_place(slope)};
}

/* The first pixel whose centre is at or past `x`. */
static int edge_pixel(Sint64 x, int width) {
    return (int)(SDL_clamp(x, 0, width * ONE) >> FRACTION_BITS);
}

static void order_by_y(SDL_FPoint *a, SDL_FPoint *b) {
    if (b->y < a->y) {
        const SDL_FPoint lower = *a;
        *a = *b;
        *b = lower;
    }
}

static void draw_triangle(const SDL_Vertex *corners, const struct atlas *atlas,
                          SDL_Surface *surface) {
    SDL_FPoint top = corners[0].position;
    SDL_FPoint middle = corners[1].position;
    SDL_FPoint bottom = corners[2].position;
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    const int rows[] = {first_pixel(top.y, surface->h), first_pixel(middle.y, surface->h),
                        first_pixel(bottom.y, surface->h)};
    struct planes planes;
    if (rows[0] == rows[2] || !find_planes(corners, atlas, &planes)) {
        return;
    }
    span_filler *fill = filler_for(&planes, fabsf(top.x - middle.x) + fabsf(middle.x - bottom.x));
    const int width = surface->w;
    const ptrdiff_t pitch = surface->pitch / 4;
    struct edge whole = edge_of(top, bottom, rows[0]);
    const struct edge parts[] = {edge_of(top, middle, rows[0]), edge_of(middle, bottom, rows[1])};
    Uint32 *row = (Uint32 *)surface->pixels + rows[0] * pitch;
    for (int half = 0; half < 2; half++) {
        struct edge part = parts[half];
        for (int y = rows[half]; y < rows[half + 1]; y++, row += pitch) {
            const int begin = edge_pixel(SDL_min(whole.x, part.x), width);
            const int end = edge_pixel(SDL_max(whole.x, part.x), width);
            if (begin < end) {
                fill(&planes, row, y, begin, end);
            }
            whole.x += whole.per_y;
            part.x += part.per_y;
        }
    }
}

void raster_draw(const struct canvas *canvas, SDL_Surface *surface) {
    const SDL_Color water = canvas->background;
    SDL_FillRect(surface, NULL, packed(water.r, water.g, water.b));
    for (size_t i = 0; i < canvas->count; i += 3) {
        draw_triangle(canvas->vertices + i, canvas->atlas, surface);
    }
}

/* ---- Pictures ---- */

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
