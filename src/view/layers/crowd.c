/* One textured triangle for each boat. */
#include "crowd.h"
#include "world.h"

/* In a crowd larger than this, most boats lie on top of another. Only the first of each colour
 * in a cell of the screen, about a third of a boat long, is drawn. */
enum { DENSE_CROWD = 20000, CELLS_ACROSS = 576 };

struct cells {
    bool in_use;
    float per_pixel;
    Uint8 colors_seen[CELLS_ACROSS][CELLS_ACROSS];
};

static bool is_covered(struct cells *cells, vec2s from_center, keel_side side) {
    const int column = (int)(from_center.x * cells->per_pixel + CELLS_ACROSS * 0.5f);
    const int row = (int)(from_center.y * cells->per_pixel + CELLS_ACROSS * 0.5f);
    Uint8 *seen = &cells->colors_seen[SDL_clamp(row, 0, CELLS_ACROSS - 1)]
                                     [SDL_clamp(column, 0, CELLS_ACROSS - 1)];
    const int color = 1 << (side + 1);
    const bool covered = *seen & color;
    *seen |= (Uint8)color;
    return covered;
}

/* Straight from the world to pixels, in floats: this loop runs 100,000 times a frame. */
struct projection {
    vec3s focus, to_x, to_y, to_w;
    vec2s center, half;
    float length; /* of a boat at the focus, in pixels */
    SDL_FPoint texture[3];
    SDL_Color colors[3]; /* by side + 1 */
};

static struct projection projection_of(const struct draw_context *context) {
    const struct lens *lens = context->lens;
    const struct canvas *canvas = context->canvas;
    const float wanted = 620 / sqrtf((float)context->scene->crowd);
    struct projection p = {
        .focus = lens->camera.focus,
        .center = glms_vec2_scale(rect_center(lens->viewport), canvas->scale),
        .half = glms_vec2_scale(xy(lens->viewport.w, lens->viewport.h), canvas->scale / 2),
        .length = glm_clamp(wanted, 5, 17) * canvas->scale,
        .colors = {COLOR_STARBOARD, COLOR_IDLE, COLOR_PORT}};
    const float unit = 2 / lens->camera.span;
    for (int axis = 0; axis < 3; axis++) {
        p.to_x.raw[axis] = lens->matrix.col[axis].x * unit * p.half.x;
        p.to_y.raw[axis] = -lens->matrix.col[axis].y * unit * p.half.y;
        p.to_w.raw[axis] = lens->matrix.col[axis].w * unit;
    }
    const SDL_Rect sprite = canvas->atlas->boat;
    const float texel = 1 / (float)canvas->atlas->side;
    const float left = (float)sprite.x * texel;
    const float top = (float)sprite.y * texel;
    const float side = (float)sprite.w * texel;
    p.texture[0] = (SDL_FPoint){left + side / 2, top};
    p.texture[1] = (SDL_FPoint){left, top + side};
    p.texture[2] = (SDL_FPoint){left + side, top + side};
    return p;
}

/* Returns false, having written nothing, for a boat that would not be seen. */
static bool write_boat(const struct projection *p, struct cells *cells, keel_pose pose,
                       keel_side side, SDL_Vertex *out) {
    const vec3s offset = glms_vec3_sub(pose.position, p->focus);
    const float w = 1 + glms_vec3_dot(p->to_w, offset);
    const float nearness = 1 / w;
    const vec2s at =
        xy(glms_vec3_dot(p->to_x, offset) * nearness, glms_vec3_dot(p->to_y, offset) * nearness);
    const float length = p->length * SDL_min(nearness, 3.0f);
    if (!(w > NEAR_PLANE && fabsf(at.x) < p->half.x + length && fabsf(at.y) < p->half.y + length) ||
        (cells->in_use && is_covered(cells, at, side))) {
        return false;
    }
    const float receding = glms_vec3_dot(p->to_w, pose.heading);
    vec2s ahead = xy(glms_vec3_dot(p->to_x, pose.heading) - at.x * receding,
                     glms_vec3_dot(p->to_y, pose.heading) - at.y * receding - 1e-12f);
    ahead = glms_vec2_scale(ahead, length / 2 / sqrtf(glms_vec2_norm2(ahead) + 1e-30f));
    const vec2s middle = glms_vec2_add(p->center, at);
    const vec2s stern = glms_vec2_sub(middle, ahead);
    const vec2s beam = xy(ahead.y * 0.7f, -ahead.x * 0.7f);
    const SDL_Color color = p->colors[side + 1];
    out[0] = (SDL_Vertex){{middle.x + ahead.x, middle.y + ahead.y}, color, p->texture[0]};
    out[1] = (SDL_Vertex){{stern.x + beam.x, stern.y + beam.y}, color, p->texture[1]};
    out[2] = (SDL_Vertex){{stern.x - beam.x, stern.y - beam.y}, color, p->texture[2]};
    return true;
}

void draw_crowd(const struct draw_context *context) {
    const size_t count = (size_t)context->scene->crowd;
    struct canvas *canvas = context->canvas;
    SDL_Vertex *out = count > 0 ? canvas_take(canvas, 3 * count, PAINT_FILTERED) : NULL;
    if (!out) {
        return;
    }
    const struct projection projection = projection_of(context);
    static struct cells cells; /* too large for a browser's stack */
    cells.in_use = count > DENSE_CROWD;
    cells.per_pixel = CELLS_ACROSS * 0.5f / fmaxf(projection.half.x, projection.half.y);
    if (cells.in_use) {
        SDL_zeroa(cells.colors_seen);
    }
    int net_left = 0;
    int off_line = 0;
    struct crowd_chunk chunk;
    for (size_t first = 0; first < count; first += chunk.count) {
        crowd_place(&chunk, context->world->planned, context->moment, first);
        for (size_t i = 0; i < chunk.count; i++) {
            out += write_boat(&projection, &cells, chunk.poses[i], chunk.sides[i], out) ? 3 : 0;
            net_left += chunk.sides[i];
            off_line += chunk.sides[i] != KEEL_ON_LINE;
        }
    }
    canvas->count = (size_t)(out - canvas->vertices);
    if (context->moment->units[scene_ship(context->scene, 0)].engaged != NO_UNIT) {
        labels_add_legend(context->labels, COLOR_MUTED,
                          phrase("The target is left of %d boats, right of %d",
                                 (off_line + net_left) / 2, (off_line - net_left) / 2));
    }
}
