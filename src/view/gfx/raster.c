#include "raster.h"

enum { RED, GREEN, BLUE, ALPHA, U, V, ATTRIBUTES };

/* Each attribute as a plane over the triangle. */
struct planes {
    SDL_FPoint origin;
    float value[ATTRIBUTES], per_x[ATTRIBUTES], per_y[ATTRIBUTES];
    bool textured, uniform;
};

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

static int to_byte(float value) {
    return (int)SDL_clamp(value + 0.5f, 0.0f, 255.0f);
}

static Uint32 weight_of(float alpha) {
    const int byte = to_byte(alpha);
    return (Uint32)(byte + (byte >> 7));
}

static float sample(const struct atlas *atlas, float u, float v) {
    const float side = (float)atlas->side;
    const float x = SDL_clamp(u * side - 0.5f, 0.0f, side - 2);
    const float y = SDL_clamp(v * side - 0.5f, 0.0f, side - 2);
    const Uint8 *top = atlas->coverage + (ptrdiff_t)y * atlas->side + (ptrdiff_t)x;
    const Uint8 *bottom = top + atlas->side;
    const float across = x - (float)(int)x;
    return glm_lerp(glm_lerp(top[0], top[1], across), glm_lerp(bottom[0], bottom[1], across),
                    y - (float)(int)y) /
           255;
}

static void fill_span(const struct planes *planes, const struct atlas *atlas, Uint32 *row, int y,
                      int begin, int end) {
    float at[ATTRIBUTES];
    for (int i = 0; i < ATTRIBUTES; i++) {
        at[i] = planes->value[i] + planes->per_x[i] * ((float)begin + 0.5f - planes->origin.x) +
                planes->per_y[i] * ((float)y + 0.5f - planes->origin.y);
    }
    if (planes->uniform) {
        const Uint32 color = packed(to_byte(at[RED]), to_byte(at[GREEN]), to_byte(at[BLUE]));
        const Uint32 weight = weight_of(at[ALPHA]);
        for (int x = begin; x < end; x++) {
            row[x] = blend(row[x], color, weight);
        }
        return;
    }
    for (int x = begin; x < end; x++) {
        const float coverage = planes->textured ? sample(atlas, at[U], at[V]) : 1;
        row[x] = blend(row[x], packed(to_byte(at[RED]), to_byte(at[GREEN]), to_byte(at[BLUE])),
                       weight_of(at[ALPHA] * coverage));
        for (int i = 0; i < ATTRIBUTES; i++) {
            at[i] += planes->per_x[i];
        }
    }
}

static bool find_planes(const SDL_Vertex *corners, struct planes *planes) {
    float values[3][ATTRIBUTES];
    for (int k = 0; k < 3; k++) {
        const SDL_Vertex *c = &corners[k];
        const float own[] = {c->color.r, c->color.g,     c->color.b,
                             c->color.a, c->tex_coord.x, c->tex_coord.y};
        SDL_memcpy(values[k], own, sizeof own);
    }
    const SDL_FPoint origin = corners[0].position;
    const vec2s a = xy(corners[1].position.x - origin.x, corners[1].position.y - origin.y);
    const vec2s b = xy(corners[2].position.x - origin.x, corners[2].position.y - origin.y);
    const float area = glms_vec2_cross(a, b);
    if (!(fabsf(area) > 1e-6f)) {
        return false;
    }
    planes->origin = origin;
    planes->textured = values[0][U] > 0;
    planes->uniform = !planes->textured;
    for (int i = 0; i < ATTRIBUTES; i++) {
        const float to_a = values[1][i] - values[0][i];
        const float to_b = values[2][i] - values[0][i];
        planes->value[i] = values[0][i];
        planes->per_x[i] = (to_a * b.y - to_b * a.y) / area;
        planes->per_y[i] = (to_b * a.x - to_a * b.x) / area;
        planes->uniform &= to_a == 0 && to_b == 0;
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
static float edge_x(SDL_FPoint upper, SDL_FPoint lower, float y) {
    return upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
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
    if (!find_planes(corners, &planes)) {
        return;
    }
    SDL_FPoint top = corners[0].position;
    SDL_FPoint middle = corners[1].position;
    SDL_FPoint bottom = corners[2].position;
    order_by_y(&top, &middle);
    order_by_y(&middle, &bottom);
    order_by_y(&top, &middle);
    for (int y = first_pixel(top.y, surface->h); y < first_pixel(bottom.y, surface->h); y++) {
        const float center = (float)y + 0.5f;
        const int a = first_pixel(edge_x(top, bottom, center), surface->w);
        const int b = first_pixel(center < middle.y ? edge_x(top, middle, center)
                                                    : edge_x(middle, bottom, center),
                                  surface->w);
        if (a != b) {
            Uint32 *row = (Uint32 *)surface->pixels + (ptrdiff_t)y * (surface->pitch / 4);
            fill_span(&planes, atlas, row, y, SDL_min(a, b), SDL_max(a, b));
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
