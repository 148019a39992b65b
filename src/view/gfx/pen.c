#include "pen.h"

#include <cglm/clipspace/ortho_lh_no.h>
#include <cglm/clipspace/persp_lh_no.h>
#include <cglm/clipspace/view_lh_no.h>

/* ---- The lens ---- */

/* In half spans; it makes the field of view about 44°. */
static const float EYE_DISTANCE = 2.5f;

static const float FARTHEST_PICK = 60;
static const float SCREEN_MARGIN = 400;

struct lens lens_make(struct camera camera, SDL_FRect viewport) {
    struct lens lens = {.camera = camera, .viewport = viewport};
    /* Exactly 0 when looking straight down, so that height moves nothing in the top view. */
    const float level = camera.pitch >= GLM_PI_2f ? 0 : cosf(camera.pitch);
    const float down = sinf(camera.pitch);
    const vec2s bearing = xy(sinf(camera.yaw), cosf(camera.yaw));
    lens.right = (vec3s){{bearing.y, 0, -bearing.x}};
    lens.up = (vec3s){{bearing.x * down, level, bearing.y * down}};
    lens.forward = (vec3s){{bearing.x * level, -down, bearing.y * level}};

    /* The left-handed calls, since cglm's default would mirror port and starboard. */
    const float aspect = viewport.w / viewport.h;
    mat4s view;
    mat4s flat;
    mat4s deep;
    glm_look_lh_no(glms_vec3_scale(lens.forward, -EYE_DISTANCE).raw, lens.forward.raw, lens.up.raw,
                   view.raw);
    glm_ortho_lh_no(-aspect, aspect, -1, 1, 0, 1000, flat.raw);
    glm_perspective_lh_no(2 * atanf(1 / EYE_DISTANCE), aspect, 0.1f, 1000, deep.raw);
    for (int column = 0; column < 4; column++) {
        flat.col[column] = glms_vec4_lerp(
            flat.col[column], glms_vec4_divs(deep.col[column], EYE_DISTANCE), camera.perspective);
    }
    lens.matrix = glms_mat4_mul(flat, view);
    return lens;
}

struct clip_point lens_clip(const struct lens *lens, vec3s point) {
    const vec4s *columns = lens->matrix.col;
    const double unit = 2.0 / lens->camera.span;
    struct clip_point clip = {columns[3].x, columns[3].y, columns[3].w};
    for (int axis = 0; axis < 3; axis++) {
        const double offset = ((double)point.raw[axis] - lens->camera.focus.raw[axis]) * unit;
        clip.x += columns[axis].x * offset;
        clip.y += columns[axis].y * offset;
        clip.w += columns[axis].w * offset;
    }
    return clip;
}

vec2s lens_screen(const struct lens *lens, struct clip_point point) {
    const SDL_FRect view = lens->viewport;
    return xy((float)(view.x + (1 + point.x / point.w) * view.w / 2),
              (float)(view.y + (1 - point.y / point.w) * view.h / 2));
}

bool lens_project(const struct lens *lens, vec3s point, vec2s *screen) {
    const struct clip_point clip = lens_clip(lens, point);
    *screen = lens_screen(lens, clip);
    return clip.w >= NEAR_PLANE &&
           rect_holds(rect_inset(lens->viewport, -SCREEN_MARGIN, -SCREEN_MARGIN), *screen);
}

bool lens_nearest(const struct lens *lens, const vec3s *points, size_t count, vec2s screen,
                  float reach, size_t *index) {
    float nearest = reach;
    for (size_t i = 0; i < count; i++) {
        vec2s seen;
        if (lens_project(lens, points[i], &seen) && glms_vec2_distance(seen, screen) < nearest) {
            nearest = glms_vec2_distance(seen, screen);
            *index = i;
        }
    }
    return nearest < reach;
}

float lens_zoom_at(const struct lens *lens, vec3s point) {
    return (float)(lens->viewport.h / lens->camera.span /
                   fmax(lens_clip(lens, point).w, NEAR_PLANE));
}

bool lens_pick(const struct lens *lens, vec2s screen, float height, vec3s *point) {
    const struct camera *camera = &lens->camera;
    const vec2s from_center =
        glms_vec2_divs(glms_vec2_sub(screen, rect_center(lens->viewport)), lens->viewport.h / 2);
    /* The ray crosses the plane through the focus at `origin`, and spreads with the perspective. */
    const vec3s origin = glms_vec3_sub(glms_vec3_scale(lens->right, from_center.x),
                                       glms_vec3_scale(lens->up, from_center.y));
    const float spread = camera->perspective / EYE_DISTANCE;
    const vec3s direction = glms_vec3_add(lens->forward, glms_vec3_scale(origin, spread));
    const float depth = ((height - camera->focus.y) * 2 / camera->span - origin.y) / direction.y;
    if (!isfinite(depth) || 1 + depth * spread < NEAR_PLANE || depth * spread > FARTHEST_PICK) {
        return false;
    }
    const vec3s offset = glms_vec3_add(origin, glms_vec3_scale(direction, depth));
    *point = glms_vec3_add(camera->focus, glms_vec3_scale(offset, camera->span / 2));
    point->y = height;
    return true;
}

float lens_rise(const struct lens *lens, vec3s point, float upward) {
    const struct clip_point clip = lens_clip(lens, point);
    const double goal = clip.y / fmax(clip.w, NEAR_PLANE) + 2 * upward / lens->viewport.h;
    const double slope = lens->matrix.col[1].y - goal * lens->matrix.col[1].w;
    return (float)(upward / lens_zoom_at(lens, point) / (lens->up.y < 0.3f ? 1 : fmax(slope, 0.2)));
}

float lens_horizon(const struct lens *lens) {
    const float rise =
        -lens->forward.y * EYE_DISTANCE / fmaxf(lens->up.y * lens->camera.perspective, 1e-3f);
    return rect_center(lens->viewport).y - rise * lens->viewport.h / 2;
}

/* ---- The pen ---- */

enum { PLANES = 5, FEWEST_CIRCLE_SEGMENTS = 12 };

/* A little outside the viewport, so that the cut ends of lines are never seen. */
static const double GUARD = 1.03;

static const float DASH = 6;
static const float DASH_PERIOD = 11;

/* Positive inside. */
static double depth_in_plane(struct clip_point p, int plane) {
    const double depths[PLANES] = {p.w - NEAR_PLANE, GUARD * p.w - p.x, GUARD * p.w + p.x,
                                   GUARD * p.w - p.y, GUARD * p.w + p.y};
    return depths[plane];
}

static bool is_in_view(struct clip_point p) {
    return p.w >= NEAR_PLANE && fabs(p.x) <= GUARD * p.w && fabs(p.y) <= GUARD * p.w;
}

static struct clip_point clip_mix(struct clip_point a, struct clip_point b, double t) {
    return (struct clip_point){a.x * (1 - t) + b.x * t, a.y * (1 - t) + b.y * t,
                               a.w * (1 - t) + b.w * t};
}

/* Cutting a vast line loses digits, so the cut is held to the view once more. */
static vec2s clipped_screen(const struct pen *pen, struct clip_point p) {
    const double w = SDL_max(p.w, NEAR_PLANE);
    return lens_screen(&pen->lens, (struct clip_point){SDL_clamp(p.x, -GUARD * w, GUARD * w),
                                                       SDL_clamp(p.y, -GUARD * w, GUARD * w), w});
}

struct segment {
    double enter, leave; /* shares of the whole line */
    vec2s from, to;
};

static bool clip_segment(const struct pen *pen, struct clip_point a, struct clip_point b,
                         struct segment *segment) {
    *segment = (struct segment){0, 1};
    for (int plane = 0; plane < PLANES; plane++) {
        const double from = depth_in_plane(a, plane);
        const double to = depth_in_plane(b, plane);
        if (!(from >= 0 || to >= 0)) {
            return false;
        }
        if (from < 0) {
            segment->enter = fmax(segment->enter, from / (from - to));
        } else if (to < 0) {
            segment->leave = fmin(segment->leave, from / (from - to));
        }
    }
    segment->from = clipped_screen(pen, clip_mix(a, b, segment->enter));
    segment->to = clipped_screen(pen, clip_mix(a, b, segment->leave));
    return segment->enter < segment->leave;
}

static bool clip_line(const struct pen *pen, vec3s from, vec3s to, struct segment *segment) {
    return clip_segment(pen, lens_clip(&pen->lens, from), lens_clip(&pen->lens, to), segment);
}

struct world_trail pen_trail(const struct pen *pen, float width, SDL_Color color) {
    return (struct world_trail){.pen = pen, .trail = {pen->canvas, width, color}};
}

void pen_trail_to(struct world_trail *line, vec3s point) {
    const struct clip_point next = lens_clip(&line->pen->lens, point);
    struct segment segment;
    if (line->trail.points > 0 && is_in_view(next)) {
        trail_to(&line->trail, lens_screen(&line->pen->lens, next));
    } else if (line->started && clip_segment(line->pen, line->last, next, &segment)) {
        if (line->trail.points == 0) {
            trail_to(&line->trail, segment.from);
        }
        trail_to(&line->trail, segment.to);
        if (segment.leave < 1) {
            trail_end(&line->trail);
        }
    }
    line->last = next;
    line->started = true;
}

void pen_trail_end(struct world_trail *line) {
    trail_end(&line->trail);
    line->started = false;
}

void pen_polyline(const struct pen *pen, const vec3s *points, size_t count, float width,
                  SDL_Color color) {
    struct world_trail line = pen_trail(pen, width, color);
    for (size_t i = 0; i < count; i++) {
        pen_trail_to(&line, points[i]);
    }
    pen_trail_end(&line);
}

void pen_line(const struct pen *pen, vec3s from, vec3s to, float width, SDL_Color color) {
    pen_polyline(pen, (vec3s[]){from, to}, 2, width, color);
}

void pen_dashes(const struct pen *pen, vec3s from, vec3s to, float width, SDL_Color color) {
    struct segment segment;
    if (!clip_line(pen, from, to, &segment)) {
        return;
    }
    const float length = glms_vec2_distance(segment.from, segment.to);
    for (int i = 0; (float)i * DASH_PERIOD < length; i++) {
        const float start = (float)i * DASH_PERIOD;
        canvas_line(pen->canvas, glms_vec2_lerp(segment.from, segment.to, start / length),
                    glms_vec2_lerp(segment.from, segment.to, fminf((start + DASH) / length, 1)),
                    width, color);
    }
}

void pen_fading_line(const struct pen *pen, vec3s solid_end, vec3s clear_end, float width,
                     SDL_Color color) {
    struct segment segment;
    if (clip_line(pen, solid_end, clear_end, &segment)) {
        struct trail trail = {pen->canvas, width, faded(color, 1 - (float)segment.enter)};
        trail_to(&trail, segment.from);
        trail_to(&trail, segment.to);
        trail.color = faded(color, 1 - (float)segment.leave);
        trail_end(&trail);
    }
}

bool pen_visible_part(const struct pen *pen, vec3s from, vec3s to, vec2s ends[2]) {
    struct segment segment;
    if (!clip_line(pen, from, to, &segment)) {
        return false;
    }
    ends[0] = segment.from;
    ends[1] = segment.to;
    return true;
}

/* Enough to stay within a third of a point of the circle. */
int pen_circle_segments(const struct pen *pen, vec3s center, float radius) {
    const float needed = 4 * sqrtf(radius * lens_zoom_at(&pen->lens, center));
    return (int)fminf(fmaxf(needed, FEWEST_CIRCLE_SEGMENTS), MAX_CIRCLE_SEGMENTS);
}

void pen_circle(const struct pen *pen, vec3s center, float radius, float width, SDL_Color color) {
    const int count = pen_circle_segments(pen, center, radius);
    struct world_trail line = pen_trail(pen, width, color);
    for (int i = 0; i <= count; i++) {
        const float angle = 2 * GLM_PIf * (float)i / (float)count;
        pen_trail_to(&line, xyz_step(center, (vec3s){{cosf(angle), 0, sinf(angle)}}, radius));
    }
    pen_trail_end(&line);
}

void pen_dot(const struct pen *pen, vec3s center, float radius, SDL_Color color) {
    vec2s at;
    if (lens_project(&pen->lens, center, &at)) {
        canvas_disc(pen->canvas, at, radius, color);
    }
}

void pen_glow(const struct pen *pen, vec3s center, float radius, SDL_Color color) {
    vec2s at;
    if (lens_project(&pen->lens, center, &at)) {
        canvas_glow(pen->canvas, at, fminf(radius, 200), color);
    }
}

struct clip_polygon {
    struct clip_point corners[MAX_PEN_CORNERS + PLANES];
    int count;
};

static void add_corner(struct clip_polygon *polygon, struct clip_point corner) {
    if (polygon->count < (int)COUNT_OF(polygon->corners)) {
        polygon->corners[polygon->count++] = corner;
    }
}

static void cut_polygon(const struct clip_polygon *whole, int plane, struct clip_polygon *kept) {
    kept->count = 0;
    for (int i = 0; i < whole->count; i++) {
        const int next = (i + 1) % whole->count;
        const double from = depth_in_plane(whole->corners[i], plane);
        const double to = depth_in_plane(whole->corners[next], plane);
        if (from >= 0) {
            add_corner(kept, whole->corners[i]);
        }
        if ((from > 0 && to < 0) || (from < 0 && to > 0)) {
            add_corner(kept, clip_mix(whole->corners[i], whole->corners[next], from / (from - to)));
        }
    }
}

void pen_clip(const struct pen *pen, const vec3s *corners, int count,
              struct screen_polygon *polygon) {
    struct clip_polygon turns[2];
    bool is_whole = true;
    turns[0].count = 0;
    for (int i = 0; i < count; i++) {
        const struct clip_point corner = lens_clip(&pen->lens, corners[i]);
        add_corner(&turns[0], corner);
        is_whole &= is_in_view(corner);
    }
    const int cuts = is_whole ? 0 : PLANES;
    for (int plane = 0; plane < cuts; plane++) {
        cut_polygon(&turns[plane % 2], plane, &turns[(plane + 1) % 2]);
    }
    const struct clip_polygon *kept = &turns[cuts % 2];
    polygon->count = kept->count;
    for (int i = 0; i < kept->count; i++) {
        polygon->corners[i] = clipped_screen(pen, kept->corners[i]);
    }
}

void pen_fill(const struct pen *pen, const vec3s *corners, int count, SDL_Color color) {
    struct screen_polygon polygon;
    SDL_Color colors[COUNT_OF(polygon.corners)];
    pen_clip(pen, corners, count, &polygon);
    for (int i = 0; i < polygon.count; i++) {
        colors[i] = color;
    }
    canvas_fill(pen->canvas, polygon.corners, colors, polygon.count);
}

void pen_polygon(const struct pen *pen, const vec3s *corners, int count, SDL_Color color) {
    struct screen_polygon polygon;
    pen_clip(pen, corners, count, &polygon);
    canvas_polygon(pen->canvas, polygon.corners, polygon.count, color);
}
