/* The sea, the sky, and what gives them scale and direction. */
#include "layers.h"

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

static float noise(int64_t column, int64_t row, uint64_t salt) {
    uint64_t bits =
        ((uint64_t)column * 0x9e3779b1U + (uint64_t)row * 0x85ebca77U + salt) * 0x9e3779b97f4a7c15U;
    bits = (bits ^ bits >> 29) * 0xd6e8feb86659fd93U;
    return (float)(bits >> 44) / (1 << 20);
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
