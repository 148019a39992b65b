/* The sea, the sky and the islands, and what gives them scale and direction. Only an island's
 * outline is the scene's. The rest is scenery, which follows from the outline's shape. */
#include "world.h"

/* ---- Filling an outline that may be concave or cross itself, by the nonzero rule ---- */

/* An outline that zigzags across the near plane gains a corner for every second one. */
enum { MAX_FILL_CORNERS = 3 * MAX_ISLAND_POINTS / 2 + 2, FILL_ROWS = 512, TALLEST_STRIP = 8 };

struct crossing {
    float middle, top, bottom; /* x, at those heights in the strip */
    int winding;
};

/* Too large for a browser's stack. */
static vec2s corners[MAX_FILL_CORNERS];
static struct crossing crossings[MAX_FILL_CORNERS];

/* What is behind the near plane is replaced by its way along that plane. */
static size_t project_outline(const struct lens *lens, const struct island *island) {
    size_t count = 0;
    struct clip_point last = lens_clip(lens, keel_to_ground(island->points[island->count - 1]));
    for (size_t i = 0; i < island->count; i++) {
        const struct clip_point next = lens_clip(lens, keel_to_ground(island->points[i]));
        if ((last.w < NEAR_PLANE) != (next.w < NEAR_PLANE)) {
            const double share = (NEAR_PLANE - last.w) / (next.w - last.w);
            corners[count++] = lens_screen(
                lens, (struct clip_point){last.x + share * (next.x - last.x),
                                          last.y + share * (next.y - last.y), NEAR_PLANE});
        }
        if (next.w >= NEAR_PLANE) {
            corners[count++] = lens_screen(lens, next);
        }
        last = next;
    }
    return count;
}

static int leftmost_first(const void *left, const void *right) {
    const struct crossing *a = left;
    const struct crossing *b = right;
    return (a->middle > b->middle) - (a->middle < b->middle);
}

static float x_at(vec2s a, vec2s b, float y, SDL_FRect view) {
    const double share = SDL_clamp(((double)y - a.y) / ((double)b.y - a.y), 0, 1);
    return (float)SDL_clamp(a.x + share * ((double)b.x - a.x), view.x - view.w,
                            view.x + 2 * view.w);
}

static void fill_strip(const struct pen *pen, size_t count, float top, float bottom,
                       SDL_Color color) {
    const SDL_FRect view = pen->lens.viewport;
    const float middle = (top + bottom) / 2;
    size_t found = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const vec2s a = corners[before];
        const vec2s b = corners[i];
        if ((a.y < middle) != (b.y < middle)) {
            crossings[found++] = (struct crossing){x_at(a, b, middle, view), x_at(a, b, top, view),
                                                   x_at(a, b, bottom, view), a.y < middle ? 1 : -1};
        }
    }
    SDL_qsort(crossings, found, sizeof *crossings, leftmost_first);
    const struct crossing *left = crossings;
    int winding = 0;
    for (size_t i = 0; i < found; i++) {
        const struct crossing *right = &crossings[i];
        winding += right->winding;
        /* A gap too thin to see would only cost triangles. */
        if (winding == 0 && (i + 1 == found || right[1].middle - right->middle > 1)) {
            canvas_fill(pen->canvas,
                        (vec2s[]){xy(left->top, top), xy(right->top, top),
                                  xy(right->bottom, bottom), xy(left->bottom, bottom)},
                        (SDL_Color[]){color, color, color, color}, 4);
            left = right + 1;
        }
    }
}

/* The screen is cut into level strips, at each corner of the outline. Within a strip the edges are
 * sorted from left to right, and each span that they wind round is one quadrilateral. Its edge is
 * right to about a point, and is not smooth. */
static void island_fill(const struct pen *pen, const struct island *island, SDL_Color color) {
    const SDL_FRect view = pen->lens.viewport;
    const size_t count = project_outline(&pen->lens, island);
    const float row_height = fmaxf(view.h / FILL_ROWS, 2);
    const int rows = (int)ceilf(view.h / row_height);
    bool has_corner[FILL_ROWS + 2] = {false};
    int first = rows;
    int last = 0;
    for (size_t i = 0; i < count; i++) {
        const int row =
            (int)roundf(glm_clamp((corners[i].y - view.y) / row_height, 0, (float)rows));
        has_corner[row] = true;
        first = SDL_min(first, row);
        last = SDL_max(last, row);
    }
    for (int row = first + 1, top = first; row <= last; row++) {
        if (has_corner[row] || row - top == TALLEST_STRIP) {
            fill_strip(pen, count, view.y + (float)top * row_height,
                       view.y + (float)row * row_height, color);
            top = row;
        }
    }
}

/* ---- Scenery ---- */

enum { SPOT_ROWS = 7, MAX_SPOTS = SPOT_ROWS * SPOT_ROWS, MAX_HILLS = 4, MAX_TREES = 9, FACETS = 7 };

#define COLOR_SHALLOWS HEX(0x14475A)
#define COLOR_GRASS HEX(0x47663F)

/* In points. Below this across, an island has no scenery. */
static const float SMALLEST_SCENIC = 36;
/* Radii, in points. A smaller tree is a dot, and a smaller cone has hard edges, which are cheap. */
static const float SMALLEST_FACETED = 3.5f;
static const float SMALLEST_SMOOTH = 24;

struct spot {
    vec3s place;
    float room; /* to the shore, or to a hill */
    float chance;
};

struct cone {
    vec3s foot;
    float radius, height, turn;
    bool is_tree;
};

/* From 0 to 1. */
static float noise(int64_t column, int64_t row, uint64_t salt) {
    uint64_t bits =
        ((uint64_t)column * 0x9e3779b1U + (uint64_t)row * 0x85ebca77U + salt) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 29) * 0xd6e8feb86659fd93U;
    return (float)(bits >> 44) / (1 << 20);
}

/* Each hill takes the roomiest spot that is left, and trees take what remains. */
static size_t plant(const keel_land *land, const struct island *island, const vec3s box[2],
                    struct cone *cones) {
    const vec3s size = glms_vec3_sub(box[1], box[0]);
    const int64_t seed = (int64_t)island->count;
    struct spot spots[MAX_SPOTS];
    for (unsigned i = 0; i < MAX_SPOTS; i++) {
        const unsigned row = i / SPOT_ROWS;
        const vec3s place = {
            {box[0].x + size.x * ((float)(i % SPOT_ROWS) + noise(i, seed, 0)) / SPOT_ROWS, 0,
             box[0].z + size.z * ((float)row + noise(i, seed, 1)) / SPOT_ROWS}};
        spots[i] = (struct spot){place, (float)keel_land_depth(land, place), noise(i, seed, 2)};
    }
    size_t count = 0;
    for (size_t k = 0; k < MAX_HILLS + MAX_TREES; k++) {
        const struct spot *best = spots;
        for (size_t i = 1; i < MAX_SPOTS; i++) {
            best = spots[i].room > best->room ? &spots[i] : best;
        }
        const bool is_tree = k >= MAX_HILLS;
        const float radius = is_tree ? 0.075f * cones[0].radius + 0.6f : 0.8f * best->room;
        if (best->room <= (is_tree ? 1.6f * radius : 0)) {
            break;
        }
        const struct cone cone = {best->place, radius,
                                  radius * (is_tree ? 2.4f : 0.34f + 0.14f * best->chance),
                                  7 * best->chance, is_tree};
        cones[count++] = cone;
        for (size_t i = 0; i < MAX_SPOTS; i++) {
            const float gap = glms_vec3_distance(spots[i].place, cone.foot) - radius;
            spots[i].room = fminf(spots[i].room, is_tree ? gap : 1.6f * gap);
        }
    }
    return count;
}

static void draw_cone(const struct draw_context *context, const struct cone *cone) {
    const int facets = cone->is_tree ? 5 : FACETS;
    const SDL_Color dark = cone->is_tree ? HEX(0x1C3A28) : HEX(0x354F36);
    const SDL_Color light = cone->is_tree ? HEX(0x3B6B42) : HEX(0x7E9459);
    const vec3s peak = xyz_step(cone->foot, GLMS_YUP, cone->height);
    const float size = cone->radius * lens_zoom_at(context->lens, cone->foot);
    if (cone->is_tree && size < SMALLEST_FACETED) {
        pen_dot(context->pen, glms_vec3_lerp(cone->foot, peak, 0.3f), size,
                color_mix(dark, light, 0.3f));
        return;
    }
    vec3s rim[FACETS + 1];
    for (int i = 0; i <= facets; i++) {
        const float angle = cone->turn + 2 * GLM_PIf * (float)(i % facets) / (float)facets;
        const float reach = cone->radius * (0.9f + 0.1f * sinf(5 * angle));
        rim[i] = xyz_step(cone->foot, (vec3s){{cosf(angle), 0, sinf(angle)}}, reach);
    }
    /* The faces that look away first. The light comes from the north-west. */
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < facets; i++) {
            const vec3s out = glms_vec3_normalize(
                glms_vec3_sub(glms_vec3_center(rim[i], rim[i + 1]), cone->foot));
            if ((glms_vec3_dot(out, context->lens->forward) > 0) == (pass == 0)) {
                (size < SMALLEST_SMOOTH ? pen_fill : pen_polygon)(
                    context->pen, (vec3s[]){peak, rim[i], rim[i + 1]}, 3,
                    color_mix(dark, light, 0.5f + 0.35f * (out.z - out.x)));
            }
        }
    }
}

static void draw_scenery(const struct draw_context *context, const struct island *island,
                         const vec3s box[2]) {
    struct cone cones[MAX_HILLS + MAX_TREES];
    for (size_t count = plant(context->world->planned->land, island, box, cones); count > 0;
         count--) {
        struct cone *farthest = cones;
        for (size_t i = 1; i < count; i++) {
            const bool is_farther = lens_clip(context->lens, cones[i].foot).w >=
                                    lens_clip(context->lens, farthest->foot).w;
            farthest = is_farther ? &cones[i] : farthest;
        }
        draw_cone(context, farthest);
        *farthest = cones[count - 1];
    }
}

static void draw_shore(const struct draw_context *context, const struct island *island, float width,
                       SDL_Color color) {
    struct world_trail line = pen_trail(context->pen, width, color);
    vec3s before = keel_to_ground(island->points[island->count - 1]);
    vec3s way = {0};
    for (size_t i = 0; i < island->count + 2; i++) {
        const vec3s corner = keel_to_ground(island->points[i % island->count]);
        const vec3s next_way = glms_vec3_sub(corner, before);
        /* The line breaks at a sharp cape, and would leave a notch there. */
        if (glms_vec3_dot(way, next_way) < 0) {
            pen_dot(context->pen, before, width / 2, color);
        }
        pen_trail_to(&line, corner);
        before = corner;
        way = next_way;
    }
    pen_trail_end(&line);
}

static void draw_island(const struct draw_context *context, size_t index) {
    const struct island *island = &context->scene->islands[index];
    const struct thing thing = {THING_ISLAND, index};
    vec3s box[2] = {island->points[0], island->points[0]};
    for (size_t i = 1; i < island->count; i++) {
        box[0] = glms_vec3_minv(box[0], island->points[i]);
        box[1] = glms_vec3_maxv(box[1], island->points[i]);
    }
    const vec3s size = glms_vec3_sub(box[1], box[0]);
    const float across =
        fmaxf(size.x, size.z) * lens_zoom_at(context->lens, glms_vec3_center(box[0], box[1]));
    const float beach = glm_clamp(across / 30, 2.5f, 5);
    draw_shore(context, island, 3.6f * beach, COLOR_SHALLOWS);
    island_fill(context->pen, island, COLOR_GRASS);
    if (same_thing(thing, context->world->selected)) {
        draw_shore(context, island, beach + 5, COLOR_TEXT);
    }
    draw_shore(
        context, island, beach,
        color_mix(COLOR_SAND, COLOR_GRASS, same_thing(thing, context->world->hovered) ? 0 : 0.25f));
    if (across > SMALLEST_SCENIC) {
        draw_scenery(context, island, box);
    }
}

void draw_islands(const struct draw_context *context) {
    const struct world *world = context->world;
    for (size_t i = 0; i < context->scene->island_count; i++) {
        draw_island(context, i);
    }
    if (world->shore_count > 1) {
        pen_polyline(context->pen, world->shore, world->shore_count, 3, COLOR_SAND);
        pen_dashes(context->pen, world->shore[world->shore_count - 1], world->shore[0], 1.5f,
                   COLOR_SAND);
    }
}

/* ---- Sea and sky ---- */

enum { MAX_GRID_LINES = 80, RIPPLE_REACH = 7, HAZE_STRIPS = 6 };

/* A power of ten, with its lines no closer than is restful. */
static float grid_step(const struct lens *lens) {
    const float least = lens->camera.span / lens->viewport.h * (14 + 12 * lens->camera.perspective);
    return powf(10, ceilf(log10f(least)));
}

static void draw_grid_line(const struct pen *pen, vec3s middle, vec3s end, SDL_Color color) {
    const struct lens *lens = &pen->lens;
    /* Any fainter would not change a pixel enough to see. */
    if (color.a < 4) {
        return;
    }
    if (lens->camera.perspective > 0) {
        pen_fading_line(pen, middle, end, 1, color);
        return;
    }
    const vec2s from = lens_screen(lens, lens_clip(lens, middle));
    if (rect_holds(lens->viewport, from)) {
        canvas_hairline(pen->canvas, from, lens_screen(lens, lens_clip(lens, end)), color,
                        faded(color, 0));
    }
}

/* The grid is a disc about the focus that fades towards its rim, which hides where it ends. */
static void draw_grid_lines(const struct pen *pen, int axis, float step, float radius) {
    const struct lens *lens = &pen->lens;
    const vec3s center = keel_to_ground(lens->camera.focus);
    const float spacing = step * lens->viewport.h / lens->camera.span;
    const float minor =
        glm_clamp((spacing - 12) / 50, 0, 1) * (0.11f + 0.05f * lens->camera.perspective);
    const int64_t nearest = llroundf(center.raw[axis] / step);
    const int reach = (int)fminf(radius / step, MAX_GRID_LINES);
    for (int64_t line = nearest - reach; line <= nearest + reach; line++) {
        vec3s middle = center;
        middle.raw[axis] = (float)line * step;
        /* In perspective the fine lines end sooner, before they crowd together. */
        const float rim = line % 10 == 0 ? radius : radius * (1 - 0.5f * lens->camera.perspective);
        const float off = (middle.raw[axis] - center.raw[axis]) / rim;
        const float half = sqrtf(fmaxf(1 - off * off, 0));
        const float opacity = line == 0 ? 0.26f : line % 10 == 0 ? 0.15f : minor;
        for (int way = -1; way <= 1; way += 2) {
            vec3s end = middle;
            end.raw[2 - axis] += (float)way * half * rim;
            draw_grid_line(pen, middle, end, faded(COLOR_GRID, opacity * (1 - fabsf(off))));
        }
    }
}

/* Crests fixed to the world, which swell and fade with simulated time. */
static void draw_ripples(const struct draw_context *context) {
    const struct camera *camera = &context->lens->camera;
    const float cell = exp2f(ceilf(log2f(camera->span / 7)));
    const float seconds = (float)(context->moment->tick % 3600) / TICKS_PER_SECOND;
    const int64_t first_column = llroundf(camera->focus.x / cell) - RIPPLE_REACH;
    const int64_t first_row = llroundf(camera->focus.z / cell) - RIPPLE_REACH;
    for (int i = 0; i < 4 * RIPPLE_REACH * RIPPLE_REACH; i++) {
        const int64_t column = first_column + i % (2 * RIPPLE_REACH);
        const int64_t row = first_row + i / (2 * RIPPLE_REACH);
        const float swell = sinf((seconds / 6 + noise(column, row, 1)) * 2 * GLM_PIf);
        const vec3s crest = {{((float)column + noise(column, row, 2)) * cell, 0,
                              ((float)row + noise(column, row, 3)) * cell}};
        const float size = camera->span * 0.009f * (1 + swell / 2);
        const vec3s points[] = {xyz_step(crest, GLMS_XUP, -size),
                                xyz_step(crest, GLMS_ZUP, 0.3f * size),
                                xyz_step(crest, GLMS_XUP, size)};
        if (swell > 0.2f) {
            pen_polyline(context->pen, points, COUNT_OF(points), 1,
                         faded(COLOR_GRID, 0.25f * (swell - 0.2f)));
        }
    }
}

void draw_sea(const struct draw_context *context) {
    const struct lens *lens = context->lens;
    const float step = grid_step(lens);
    const float diagonal = hypotf(lens->viewport.w / lens->viewport.h, 1) * lens->camera.span;
    const float radius =
        fminf(diagonal * (0.75f + 0.9f * lens->camera.perspective), step * MAX_GRID_LINES);
    draw_grid_lines(context->pen, 0, step, radius);
    draw_grid_lines(context->pen, 2, step, radius);
    draw_ripples(context);
}

static float haze_at(float from_horizon) {
    return 1 - glm_smooth(powf(from_horizon, 0.7f));
}

/* The haze is thickest at the horizon, and thins by a curve both ways, so that no edge shows. */
void draw_sky(const struct draw_context *context) {
    const SDL_FRect view = context->lens->viewport;
    const float horizon = lens_horizon(context->lens);
    const float sea_strip = view.h * 0.22f / HAZE_STRIPS;
    const float sky_strip = view.h * 0.5f / HAZE_STRIPS;
    const SDL_Color haze = HEX(0x264460);
    const SDL_Color night = HEX(0x0C1A2E);
    for (int i = 0; i < HAZE_STRIPS; i++) {
        const float near = haze_at((float)i / HAZE_STRIPS);
        const float far = haze_at((float)(i + 1) / HAZE_STRIPS);
        const SDL_FRect sea = {view.x, horizon + sea_strip * (float)i, view.w, sea_strip};
        const SDL_FRect sky = {view.x, horizon - sky_strip * (float)(i + 1), view.w, sky_strip};
        if (rects_overlap(sea, view)) {
            canvas_gradient(context->canvas, sea, faded(haze, near), faded(haze, far));
        }
        if (rects_overlap(sky, view)) {
            canvas_gradient(context->canvas, sky, color_mix(night, haze, far),
                            color_mix(night, haze, near));
        }
    }
}

void draw_compass(const struct draw_context *context) {
    static const char *const NAMES[] = {"X", "Y", "Z"};
    /* A replay shows its game's own axes. */
    const struct compass own =
        context->replay ? context->replay->report.frame.compass : compass_of(AXES_UNITY, false);
    const int named[3] = {own.east, own.up, own.north};
    const struct lens *lens = context->lens;
    struct canvas *canvas = context->canvas;
    const vec2s center =
        xy(lens->viewport.x + lens->viewport.w - 50, lens->viewport.y + lens->viewport.h - 62);
    const SDL_Color color = faded(COLOR_MUTED, 0.8f);
    vec2s names[3];
    for (int axis = 0; axis < 3; axis++) {
        const float sign = axis == 2 ? (float)own.north_sign : 1;
        const vec2s direction = xy(sign * lens->right.raw[axis], -sign * lens->up.raw[axis]);
        const float length = glms_vec2_norm(direction);
        const vec2s tip = xy_step(center, direction, 22);
        names[axis] = xy_step(tip, direction, 8 / fmaxf(length, 0.1f));
        bool crowded = length < 0.2f || named[axis] < 0;
        for (int other = 0; other < axis; other++) {
            crowded |= glms_vec2_distance(names[axis], names[other]) < 11;
        }
        if (!crowded) {
            canvas_line(canvas, center, xy_step(center, direction, 19), 1.2f, color);
            canvas_arrowhead(canvas, tip, center, 5, color);
            text_draw(canvas, rect_around(names[axis], 8), ALIGN_CENTER, TEXT_SMALL, color,
                      NAMES[named[axis]]);
        }
    }
    text_draw(canvas, (SDL_FRect){center.x - 48, center.y + 38, 96, 16}, ALIGN_CENTER, TEXT_SMALL,
              color, phrase("grid %g m", grid_step(lens)).text);
    labels_avoid(context->labels, (SDL_FRect){center.x - 40, center.y - 38, 80, 94});
}
