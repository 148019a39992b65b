#include "raster.h"

#include <string.h>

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

/* For a row that has one colour and one opacity all along, as a band of the sky has. */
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

/* The quickest that gives what fill_any would. */
static span_filler *filler_for(const struct planes *planes) {
    const bool one_color =
        is_constant(planes, RED) && is_constant(planes, GREEN) && is_constant(planes, BLUE);
    if (planes->atlas) {
        return !one_color ? fill_any : is_stamp(planes) ? fill_stamped : fill_textured;
    }
    if (one_color && is_constant(planes, ALPHA) && planes->value[ALPHA] == 255 * ONE) {
        return fill_opaque;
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

static bool find_planes(const SDL_Vertex *corners, const struct atlas *atlas,
                        struct planes *planes) {
    const SDL_FPoint origin = corners[0].position;
    const vec2s a = xy(corners[1].position.x - origin.x, corners[1].position.y - origin.y);
    const vec2s b = xy(corners[2].position.x - origin.x, corners[2].position.y - origin.y);
    const float area = glms_vec2_cross(a, b);
    if (!(fabsf(area) > 1e-6f && fabsf(origin.x) + fabsf(origin.y) < FARTHEST)) {
        return false;
    }
    const float side = (float)atlas->side;
    float values[3][ATTRIBUTES];
    for (int k = 0; k < 3; k++) {
        const SDL_Vertex *c = &corners[k];
        const float own[] = {c->color.a,
                             c->tex_coord.x * side - 0.5f,
                             c->tex_coord.y * side - 0.5f,
                             c->color.r,
                             c->color.g,
                             c->color.b};
        memcpy(values[k], own, sizeof own);
    }
    planes->atlas = corners[0].tex_coord.x > 0 ? atlas : NULL;
    planes->color = packed(corners[0].color.r, corners[0].color.g, corners[0].color.b);
    for (int i = 0; i < ATTRIBUTES; i++) {
        const float to_a = values[1][i] - values[0][i];
        const float to_b = values[2][i] - values[0][i];
        const bool varies = to_a != 0 || to_b != 0;
        planes->per_x[i] = varies ? fixed_slope((to_a * b.y - to_b * a.y) / area) : 0;
        planes->per_y[i] = varies ? fixed_slope((to_b * a.x - to_a * b.x) / area) : 0;
        planes->value[i] = (Sint64)((double)values[0][i] * (double)ONE +
                                    (double)planes->per_x[i] * (0.5 - origin.x) +
                                    (double)planes->per_y[i] * (0.5 - origin.y));
    }
    return true;
}

/* The first pixel whose centre is at or past `edge`. */
static int first_pixel(float edge, int limit) {
    const float place = SDL_clamp(edge - 0.5f, 0.0f, (float)limit);
    const int below = (int)place;
    return below + ((float)below < place);
}

/* Always from the upper end, so that two triangles agree exactly on the edge they share. */
struct edge {
    SDL_FPoint upper;
    float slope;
};

static struct edge edge_of(SDL_FPoint upper, SDL_FPoint lower) {
    return (struct edge){upper, lower.y > upper.y ? (lower.x - upper.x) / (lower.y - upper.y) : 0};
}

static int edge_pixel(struct edge edge, int y, int width) {
    return first_pixel(edge.upper.x + edge.slope * ((float)y + 0.5f - edge.upper.y), width);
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
    struct planes planes;
    if (!find_planes(corners, atlas, &planes)) {
        return;
    }
    SDL_FPoint top = corners[0].position;
    SDL_FPoint middle = corners[1].position;
    SDL_FPoint bottom = corners[2].position;
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    span_filler *fill = filler_for(&planes);
    const int width = surface->w;
    const struct edge whole = edge_of(top, bottom);
    const struct edge parts[] = {edge_of(top, middle), edge_of(middle, bottom)};
    const int rows[] = {first_pixel(top.y, surface->h), first_pixel(middle.y, surface->h),
                        first_pixel(bottom.y, surface->h)};
    for (int part = 0; part < 2; part++) {
        for (int y = rows[part]; y < rows[part + 1]; y++) {
            const int a = edge_pixel(whole, y, width);
            const int b = edge_pixel(parts[part], y, width);
            if (a != b) {
                Uint32 *row = (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
                fill(&planes, row, y, SDL_min(a, b), SDL_max(a, b));
            }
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
