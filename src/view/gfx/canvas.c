#include "canvas.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* More than any frame without a crowd needs, so that a steady frame never grows the list. */
enum { FIRST_CAPACITY = 1 << 18, MAX_CORNERS = 48 };

/* In square points. */
static const float AREA_WORTH_A_BATCH = 1500;

bool canvas_begin(struct canvas *canvas, float scale, struct problem *problem) {
    canvas->count = canvas->batch_count = 0;
    canvas->background = COLOR_WATER;
    if (canvas->atlas && canvas->scale == scale) {
        return true;
    }
    struct atlas *atlas = atlas_create(scale, canvas->atlas ? canvas->atlas->revision : 0, problem);
    if (atlas) {
        atlas_destroy(canvas->atlas);
        canvas->atlas = atlas;
        canvas->scale = scale;
    }
    return atlas != NULL;
}

void canvas_free(struct canvas *canvas) {
    free(canvas->vertices);
    atlas_destroy(canvas->atlas);
    *canvas = (struct canvas){0};
}

SDL_Vertex *canvas_take(struct canvas *canvas, size_t count, enum paint paint) {
    if (canvas->count + count > canvas->capacity) {
        const size_t capacity = SDL_max(2 * (canvas->count + count), FIRST_CAPACITY);
        SDL_Vertex *vertices = realloc(canvas->vertices, capacity * sizeof *vertices);
        if (!vertices) {
            return NULL;
        }
        canvas->vertices = vertices;
        canvas->capacity = capacity;
    }
    const size_t batches = canvas->batch_count;
    paint = batches + 1 >= MAX_BATCHES ? PAINT_FILTERED : paint;
    if (batches == 0 || canvas->batches[batches - 1].paint != paint) {
        canvas->batches[canvas->batch_count++] = (struct batch){paint, canvas->count};
    }
    canvas->count += count;
    return canvas->vertices + canvas->count - count;
}

static SDL_Vertex vertex_at(const struct canvas *canvas, vec2s point, SDL_Color color) {
    return (SDL_Vertex){{point.x * canvas->scale, point.y * canvas->scale}, color, {0, 0}};
}

/* What a small shape is drawn with: the present batch's paint, if that will do. */
static enum paint paint_at_least(const struct canvas *canvas, enum paint needed) {
    return canvas->batch_count > 0 ? SDL_max(canvas->batches[canvas->batch_count - 1].paint, needed)
                                   : needed;
}

static void add_triangle(struct canvas *canvas, enum paint paint, SDL_Vertex a, SDL_Vertex b,
                         SDL_Vertex c) {
    SDL_Vertex *out = canvas_take(canvas, 3, paint);
    if (out) {
        out[0] = a;
        out[1] = b;
        out[2] = c;
    }
}

static void add_quad(struct canvas *canvas, SDL_Vertex a, SDL_Vertex b, SDL_Vertex c,
                     SDL_Vertex d) {
    add_triangle(canvas, PAINT_FILTERED, a, b, c);
    add_triangle(canvas, PAINT_FILTERED, a, c, d);
}

static void add_sprite(struct canvas *canvas, enum paint paint, SDL_FRect pixels, SDL_Rect source,
                       SDL_Color color) {
    const float texel = 1 / (float)canvas->atlas->side;
    if (pixels.w <= 0 || pixels.h <= 0) {
        return;
    }
    SDL_Vertex corners[4];
    for (int i = 0; i < 4; i++) {
        const int right = i == 1 || i == 2;
        const int down = i >= 2;
        corners[i] =
            (SDL_Vertex){{pixels.x + pixels.w * (float)right, pixels.y + pixels.h * (float)down},
                         color,
                         {(float)(source.x + source.w * right) * texel,
                          (float)(source.y + source.h * down) * texel}};
    }
    add_triangle(canvas, paint, corners[0], corners[1], corners[2]);
    add_triangle(canvas, paint, corners[0], corners[2], corners[3]);
}

void canvas_stamp(struct canvas *canvas, SDL_FRect pixels, SDL_Rect source, SDL_Color color) {
    add_sprite(canvas, paint_at_least(canvas, PAINT_STAMPED), pixels, source, color);
}

/* Doubled; positive for corners that run clockwise on the screen. */
static float area_of(const vec2s *corners, int count) {
    float area = 0;
    for (int i = 2; i < count; i++) {
        area += glms_vec2_cross(glms_vec2_sub(corners[i - 1], corners[0]),
                                glms_vec2_sub(corners[i], corners[0]));
    }
    return area;
}

static vec2s normal_of(vec2s from, vec2s to) {
    const float length = glms_vec2_distance(from, to);
    return length > 1e-6f ? xy((to.y - from.y) / length, (from.x - to.x) / length) : xy(0, 0);
}

/* Reaches one unit from both edges, but no more than two along itself. */
static vec2s mitre_of(vec2s a, vec2s b) {
    return glms_vec2_scale(glms_vec2_add(a, b), 1 / SDL_max(1 + glms_vec2_dot(a, b), 0.5f));
}

/* The triangles go down both sides from the top corner. Those of a fan would each be about as high
 * as the polygon, and picture.c pays by the row. */
void canvas_fill(struct canvas *canvas, const vec2s *corners, const SDL_Color *colors, int count) {
    enum paint paint = PAINT_OPAQUE;
    int top = 0;
    for (int i = 0; i < count; i++) {
        paint = colors[i].a < 255 ? PAINT_BLENDED : paint;
        top = corners[i].y < corners[top].y ? i : top;
    }
    if (fabsf(area_of(corners, count)) < 2 * AREA_WORTH_A_BATCH) {
        paint = paint_at_least(canvas, paint);
    }
    for (int before = top + count, after = top + 1; after + 1 < before;) {
        const int a = before % count;
        const int b = after % count;
        const bool goes_on = corners[(after + 1) % count].y <= corners[(before - 1) % count].y;
        const int c = (goes_on ? ++after : --before) % count;
        add_triangle(canvas, paint, vertex_at(canvas, corners[a], colors[a]),
                     vertex_at(canvas, corners[b], colors[b]),
                     vertex_at(canvas, corners[c], colors[c]));
    }
}

void canvas_polygon(struct canvas *canvas, const vec2s *corners, int count, SDL_Color color) {
    const float area = area_of(corners, count);
    /* The fringe lies wholly outside, so that faces which meet show no seam. */
    const float fringe = (area > 0 ? 0.9f : -0.9f) / canvas->scale;
    SDL_Vertex inner[2] = {0};
    SDL_Vertex outer[2] = {0};
    for (int i = 0; i <= count && count > 2 && area != 0; i++) {
        const vec2s corner = corners[i % count];
        const vec2s outward = mitre_of(normal_of(corners[(i + count - 1) % count], corner),
                                       normal_of(corner, corners[(i + 1) % count]));
        inner[1] = vertex_at(canvas, corner, color);
        outer[1] = vertex_at(canvas, xy_step(corner, outward, fringe), faded(color, 0));
        if (i > 0) {
            add_quad(canvas, inner[0], inner[1], outer[1], outer[0]);
        }
        if (i > 1 && i < count) {
            add_triangle(canvas, PAINT_FILTERED, vertex_at(canvas, corners[0], color), inner[0],
                         inner[1]);
        }
        inner[0] = inner[1];
        outer[0] = outer[1];
    }
}

void canvas_gradient(struct canvas *canvas, SDL_FRect rect, SDL_Color top, SDL_Color bottom) {
    const vec2s corners[] = {xy(rect.x, rect.y), xy(rect.x + rect.w, rect.y),
                             xy(rect.x + rect.w, rect.y + rect.h), xy(rect.x, rect.y + rect.h)};
    canvas_fill(canvas, corners, (SDL_Color[]){top, top, bottom, bottom}, 4);
}

void canvas_rect(struct canvas *canvas, SDL_FRect rect, SDL_Color color) {
    canvas_gradient(canvas, rect, color, color);
}

/* Enough for the polygon to stay within a fifth of a pixel of the circle. */
static int segments_for(const struct canvas *canvas, float radius, float sweep) {
    const float needed = fabsf(sweep) * sqrtf(fmaxf(radius * canvas->scale, 0) / 1.6f);
    return (int)SDL_clamp(ceilf(needed), 2, MAX_CORNERS);
}

void canvas_rounded(struct canvas *canvas, SDL_FRect rect, float radius, SDL_Color color) {
    const float scale = canvas->scale;
    const vec2s low = xy(roundf(rect.x * scale), roundf(rect.y * scale));
    const vec2s size = xy(roundf(rect.w * scale), roundf(rect.h * scale));
    const float corner =
        floorf(fminf(fminf(roundf(radius * scale), LARGEST_DISC), fminf(size.x, size.y) / 2));
    const int texels = (int)SDL_max(corner, 0);
    const SDL_Rect disc = canvas->atlas->discs[texels];
    const SDL_Rect solid = {0};
    canvas_stamp(canvas, (SDL_FRect){low.x + corner, low.y, size.x - 2 * corner, size.y}, solid,
                 color);
    for (int right = 0; right < 2 && texels > 0; right++) {
        const float x = low.x + (size.x - corner) * (float)right;
        for (int down = 0; down < 2; down++) {
            canvas_stamp(
                canvas, (SDL_FRect){x, low.y + (size.y - corner) * (float)down, corner, corner},
                (SDL_Rect){disc.x + 1 + texels * right, disc.y + 1 + texels * down, texels, texels},
                color);
        }
        canvas_stamp(canvas, (SDL_FRect){x, low.y + corner, corner, size.y - 2 * corner}, solid,
                     color);
    }
}

void canvas_square(struct canvas *canvas, vec2s center, float reach, SDL_Color color) {
    vec2s corners[4];
    for (int i = 0; i < 4; i++) {
        corners[i] = xy_step(center, xy(i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1),
                             reach - 0.45f / canvas->scale);
    }
    canvas_polygon(canvas, corners, 4, color);
}

void canvas_disc(struct canvas *canvas, vec2s center, float radius, SDL_Color color) {
    const float pixels = radius * canvas->scale;
    if (pixels < LARGEST_DISC) {
        const float nearest = fmaxf(roundf(pixels), 1);
        add_sprite(canvas, PAINT_FILTERED,
                   rect_around(glms_vec2_scale(center, canvas->scale), pixels + pixels / nearest),
                   canvas->atlas->discs[(int)nearest], color);
        return;
    }
    const int count = segments_for(canvas, radius, 2 * GLM_PIf);
    vec2s corners[MAX_CORNERS];
    for (int i = 0; i < count; i++) {
        corners[i] = xy_around(center, radius - 0.35f / canvas->scale,
                               2 * GLM_PIf * (float)i / (float)count);
    }
    canvas_polygon(canvas, corners, count, color);
}

/* A cut across the line. Joins it to the one before if `joined`. */
static void add_rib(struct trail *trail, vec2s at, vec2s across, bool joined) {
    struct canvas *canvas = trail->canvas;
    const SDL_Rect sprite = canvas->atlas->line;
    const float texel = 1 / (float)canvas->atlas->side;
    const float pixels = trail->width * canvas->scale;
    const float profile = SDL_clamp(pixels, 1, WIDEST_LINE);
    const float reach = (SDL_max(pixels, 1) + 1) / 2 / canvas->scale;
    SDL_Vertex rib[2];
    for (int i = 0; i < 2; i++) {
        const float way = i == 0 ? -1 : 1;
        rib[i] = vertex_at(canvas, xy_step(at, across, way * reach), faded(trail->color, pixels));
        rib[i].tex_coord = (SDL_FPoint){
            ((float)sprite.x + ((float)sprite.w + way * (profile + 1) * LINE_DETAIL) / 2) * texel,
            ((float)sprite.y + 0.5f + (profile - 1) * LINE_DETAIL) * texel};
    }
    if (joined) {
        add_quad(canvas, trail->rib[0], trail->rib[1], rib[1], rib[0]);
    }
    trail->rib[0] = rib[0];
    trail->rib[1] = rib[1];
}

void trail_to(struct trail *trail, vec2s point) {
    if (trail->points > 0) {
        if (glms_vec2_distance2(trail->last, point) < 0.01f) {
            return;
        }
        const vec2s normal = normal_of(trail->last, point);
        if (trail->points > 1 && glms_vec2_dot(normal, trail->last_normal) > -0.3f) {
            add_rib(trail, trail->last, mitre_of(trail->last_normal, normal), true);
        } else {
            /* The start, or a turn too sharp to mitre. */
            add_rib(trail, trail->last, trail->last_normal, trail->points > 1);
            add_rib(trail, trail->last, normal, false);
        }
        trail->last_normal = normal;
    }
    trail->last = point;
    trail->points++;
}

void trail_end(struct trail *trail) {
    if (trail->points > 1) {
        add_rib(trail, trail->last, trail->last_normal, true);
    }
    trail->points = 0;
}

void canvas_line(struct canvas *canvas, vec2s from, vec2s to, float width, SDL_Color color) {
    struct trail trail = {canvas, width, color};
    trail_to(&trail, from);
    trail_to(&trail, to);
    trail_end(&trail);
}

/* A triangle whose middle line runs through pixel centres covers each of them, however thin it
 * gets. That is half the work of a quad. */
static void add_sliver(struct canvas *canvas, vec2s from, vec2s to, SDL_Color from_color,
                       SDL_Color to_color) {
    const vec2s start = glms_vec2_scale(from, canvas->scale);
    const vec2s way = glms_vec2_scale(glms_vec2_sub(to, from), canvas->scale);
    const float steps = fmaxf(fmaxf(fabsf(way.x), fabsf(way.y)), 1);
    const vec2s step = xy(roundf(way.x / steps), roundf(way.y / steps));
    /* A diagonal is named by x + y or x - y, which must not change as its start slides along it. */
    const float x = floorf(start.x) + 0.5f;
    const float y = floorf(start.y + (x - start.x) * step.x * step.y) + 0.5f;
    const vec2s base = xy_step(xy(x, y), step, -0.5f);
    const vec2s across = step.x == 0 ? xy(0.5f, 0) : xy(0, 0.5f);
    const vec2s tip = xy_step(base, step, roundf(steps));
    add_triangle(canvas, PAINT_BLENDED,
                 (SDL_Vertex){{base.x - across.x, base.y - across.y}, from_color},
                 (SDL_Vertex){{base.x + across.x, base.y + across.y}, from_color},
                 (SDL_Vertex){{tip.x, tip.y}, to_color});
}

void canvas_hairline(struct canvas *canvas, vec2s from, vec2s to, SDL_Color from_color,
                     SDL_Color to_color) {
    if (roundf(canvas->scale) <= 1) {
        add_sliver(canvas, from, to, from_color, to_color);
        return;
    }
    const float half = roundf(canvas->scale) / canvas->scale / 2;
    const vec2s across = fabsf(to.x - from.x) < 1 ? xy(half, 0) : xy(0, half);
    canvas_fill(canvas,
                (vec2s[]){glms_vec2_sub(from, across), glms_vec2_sub(to, across),
                          glms_vec2_add(to, across), glms_vec2_add(from, across)},
                (SDL_Color[]){from_color, to_color, to_color, from_color}, 4);
}

void canvas_arc(struct canvas *canvas, vec2s center, float radius, float from, float sweep,
                float width, SDL_Color color) {
    const int count = segments_for(canvas, radius, sweep);
    struct trail trail = {canvas, width, color};
    for (int i = 0; i <= count; i++) {
        const vec2s outward = xy_around(xy(0, 0), 1, from + sweep * (float)i / (float)count);
        add_rib(&trail, xy_step(center, outward, radius), outward, i > 0);
    }
}

void canvas_ring(struct canvas *canvas, vec2s center, float radius, float width, SDL_Color color) {
    canvas_arc(canvas, center, radius, 0, 2 * GLM_PIf, width, color);
}

void canvas_arrowhead(struct canvas *canvas, vec2s tip, vec2s from, float size, SDL_Color color) {
    const vec2s across = normal_of(from, tip);
    const vec2s base = xy_step(tip, xy(across.y, -across.x), size);
    canvas_polygon(
        canvas,
        (vec2s[]){tip, xy_step(base, across, size * 0.42f), xy_step(base, across, -size * 0.42f)},
        3, color);
}

void canvas_glow(struct canvas *canvas, vec2s center, float radius, SDL_Color color) {
    add_sprite(canvas, PAINT_FILTERED,
               rect_around(glms_vec2_scale(center, canvas->scale), radius * canvas->scale),
               canvas->atlas->glow, color);
}

void canvas_diamond(struct canvas *canvas, vec2s center, float reach, SDL_Color color) {
    canvas_polygon(canvas,
                   (vec2s[]){xy(center.x, center.y - reach), xy(center.x + reach, center.y),
                             xy(center.x, center.y + reach), xy(center.x - reach, center.y)},
                   4, color);
}

void canvas_alert(struct canvas *canvas, vec2s center, float radius, bool is_cross) {
    static const vec2s STROKES[2][2][2] = {
        {{{{0, -0.66f}}, {{0, 0.16f}}}, {{{0, 0.36f}}, {{0, 0.66f}}}},
        {{{{-0.42f, -0.42f}}, {{0.42f, 0.42f}}}, {{{0.42f, -0.42f}}, {{-0.42f, 0.42f}}}}};
    canvas_disc(canvas, center, radius + 1.5f, COLOR_SHADOW);
    canvas_disc(canvas, center, radius, COLOR_FAULT);
    for (int i = 0; i < 2; i++) {
        canvas_line(canvas, xy_step(center, STROKES[is_cross][i][0], radius),
                    xy_step(center, STROKES[is_cross][i][1], radius), 0.27f * radius, COLOR_SHADOW);
    }
}

/* ---- Text ---- */

struct phrase phrase(const char *format, ...) {
    struct phrase result;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result.text, sizeof result.text, format, arguments);
    va_end(arguments);
    return result;
}

struct phrase figure(double value) {
    const double size = fabs(value);
    const char *sign = value < 0 ? "−" : "";
    if (size >= 1e6 || size < 0.1) {
        return phrase("%s%.2g", sign, size);
    }
    return phrase("%s%.*f", sign, size >= 1000 ? 0 : size >= 10 ? 1 : 2, size);
}

/* SDL_ttf decodes only whole strings, which it would have to lay out and render every frame. */
static Uint32 next_codepoint(const char **text) {
    const Uint8 lead = (Uint8) * (*text)++;
    int more = (lead >= 0xc0) + (lead >= 0xe0) + (lead >= 0xf0);
    Uint32 codepoint = more ? lead & (0x3fU >> more) : lead;
    for (; more > 0 && (**text & 0xc0) == 0x80; more--) {
        codepoint = codepoint << 6 | (*(*text)++ & 0x3f);
    }
    return more == 0 && codepoint >= ' ' && (lead & 0xc0) != 0x80 ? codepoint : '?';
}

struct fitted {
    const char *end;
    float width;
};

/* As much of the text before `end` as fits. */
static struct fitted fit(struct atlas *atlas, enum text_style style, const char *text,
                         const char *end, float room) {
    struct fitted fitted = {text, 0};
    while (text < end) {
        const float advance = atlas_glyph(atlas, style, next_codepoint(&text))->advance;
        if (fitted.width + advance / atlas->scale > room) {
            break;
        }
        fitted = (struct fitted){text, fitted.width + advance / atlas->scale};
    }
    return fitted;
}

float text_width(struct atlas *atlas, enum text_style style, const char *text) {
    return fit(atlas, style, text, text + strlen(text), HUGE_VALF).width;
}

static void draw_run(struct canvas *canvas, vec2s left_middle, enum text_style style,
                     SDL_Color color, const char *text, const char *end) {
    float pen = roundf(left_middle.x * canvas->scale);
    const float baseline = roundf((left_middle.y + text_cap_height(style) / 2) * canvas->scale);
    while (text < end) {
        const Uint32 codepoint = next_codepoint(&text);
        const struct glyph *glyph = atlas_glyph(canvas->atlas, style, codepoint);
        SDL_Rect source = glyph->first_phase;
        source.x += (int)((pen - floorf(pen)) * GLYPH_PHASES) * (source.w + 1);
        if (codepoint != ' ') {
            canvas_stamp(canvas,
                         (SDL_FRect){floorf(pen) + (float)glyph->offset.x,
                                     baseline + (float)glyph->offset.y, (float)source.w,
                                     (float)source.h},
                         source, color);
        }
        pen += glyph->advance;
    }
}

void text_draw(struct canvas *canvas, SDL_FRect box, enum align align, enum text_style style,
               SDL_Color color, const char *text) {
    static const char ELLIPSIS[] = "…";
    const char *end = text + strlen(text);
    const struct fitted whole = fit(canvas->atlas, style, text, end, box.w + 0.5f);
    vec2s at = xy(box.x, rect_center(box).y);
    if (whole.end == end) {
        at.x += (box.w - whole.width) * (float)align / 2;
        draw_run(canvas, at, style, color, text, end);
        return;
    }
    const struct fitted part =
        fit(canvas->atlas, style, text, end, box.w - text_width(canvas->atlas, style, ELLIPSIS));
    draw_run(canvas, at, style, color, text, part.end);
    at.x += part.width;
    draw_run(canvas, at, style, color, ELLIPSIS, ELLIPSIS + strlen(ELLIPSIS));
}

vec2s text_wrap(struct atlas *atlas, struct canvas *canvas, vec2s corner, float width,
                SDL_Color color, const char *text) {
    const char *end = text + strlen(text);
    vec2s size = xy(0, 0);
    while (text < end) {
        struct fitted line = fit(atlas, TEXT_BODY, text, end, fmaxf(width, 40));
        const char *space = line.end;
        while (line.end < end && space > text && *space != ' ') {
            space--;
        }
        if (space > text) {
            line = fit(atlas, TEXT_BODY, text, space, HUGE_VALF);
        }
        if (canvas) {
            draw_run(canvas, xy(corner.x, corner.y + size.y + LINE_HEIGHT / 2), TEXT_BODY, color,
                     text, line.end);
        }
        size = xy(fmaxf(size.x, line.width), size.y + LINE_HEIGHT);
        text = line.end == text ? end : line.end + strspn(line.end, " ");
    }
    return size;
}
