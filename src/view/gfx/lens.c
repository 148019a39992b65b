#include "lens.h"

#include <cglm/clipspace/ortho_lh_no.h>
#include <cglm/clipspace/persp_lh_no.h>
#include <cglm/clipspace/view_lh_no.h>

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
