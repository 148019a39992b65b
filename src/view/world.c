#include "world.h"

/* ---- What the layers share ---- */

/* The view holds one pass of the route, or if that winds about, its share of the whole area. */
float waypoints_in_view(const struct plan *plan, const struct lens *lens) {
    const float across = lens->camera.span * hypotf(lens->viewport.w / lens->viewport.h, 1);
    const double share = fmax(across / plan->length, pow(across / plan->size, 2));
    return (float)((double)plan->keel->waypoint_count * fmin(share, 1));
}

bool marker_place(const struct lens *lens, vec3s point, vec2s *at) {
    return lens_project(lens, point, at) &&
           rect_holds(rect_inset(lens->viewport, -2 * WAYPOINT_RADIUS, -2 * WAYPOINT_RADIUS), *at);
}

bool has_room_beside(const vec2s *markers, size_t count, vec2s at) {
    for (size_t i = 0; i < count; i++) {
        if (glms_vec2_distance(markers[i], at) < 1.7f * WAYPOINT_RADIUS) {
            return false;
        }
    }
    return true;
}

struct phrase unit_phrase(const struct scene *scene, int unit) {
    return phrase("%s %d", is_ship(scene, unit) ? "ship" : "target", scene_number(scene, unit));
}

float unit_drawn_length(const struct scene *scene, int unit, float ship_length) {
    return ship_length * (is_ship(scene, unit)                 ? 1
                          : unit_is_point(&scene->units[unit]) ? 0
                                                               : TARGET_HULL);
}

vec3s starboard_of(vec3s heading) {
    const float level = hypotf(heading.x, heading.z);
    return level > 1e-20f ? (vec3s){{heading.z / level, 0, -heading.x / level}} : GLMS_XUP;
}

float out_of_sight(const struct lens *lens, vec3s point) {
    const vec3s offset = glms_vec3_sub(point, lens->camera.focus);
    return hypotf(offset.x, offset.z) +
           lens->camera.span *
               (1 + lens->viewport.w / lens->viewport.h + 60 * lens->camera.perspective);
}

void label_point(const struct draw_context *context, vec3s anchor, float clearance,
                 enum label_rank rank, SDL_Color color, struct phrase text) {
    vec2s at;
    if (lens_project(context->lens, anchor, &at)) {
        labels_add(context->labels, (struct label){text, at, clearance, color, rank});
    }
}

void label_traveller(const struct draw_context *context, vec3s anchor, float clearance,
                     enum label_rank rank, SDL_Color color, struct phrase text) {
    vec2s at;
    if (lens_project(context->lens, anchor, &at)) {
        labels_add(context->labels,
                   (struct label){text, at, clearance, color, rank, .travels = true});
    }
}

void label_end(const struct draw_context *context, vec3s from, vec3s end, enum label_rank rank,
               SDL_Color color, struct phrase text) {
    vec2s at;
    vec2s near;
    if (lens_project(context->lens, end, &at) &&
        lens_project(context->lens, glms_vec3_lerp(end, from, 0.05f), &near)) {
        labels_add(context->labels, (struct label){text, at, WAYPOINT_RADIUS + 2, color, rank,
                                                   glms_vec2_sub(at, near)});
    }
}

void label_line(const struct draw_context *context, vec3s from, vec3s to, enum label_rank rank,
                SDL_Color color, struct phrase text) {
    vec2s ends[2];
    if (pen_visible_part(context->pen, from, to, ends)) {
        const vec2s along = glms_vec2_sub(ends[0], ends[1]);
        const vec2s rightward = along.y > 0 ? xy(along.y, -along.x) : xy(-along.y, along.x);
        labels_add(context->labels, (struct label){text, glms_vec2_lerp(ends[0], ends[1], 0.5f), 5,
                                                   color, rank, rightward});
    }
}

void keep_labels_off_line(const struct draw_context *context, vec3s from, vec3s to) {
    vec2s ends[2];
    if (pen_visible_part(context->pen, from, to, ends)) {
        labels_avoid_line(context->labels, ends[0], ends[1]);
    }
}

void draw_rule(const struct draw_context *context, vec3s from, vec3s to, float width,
               SDL_Color color) {
    draw_polyline(context, (vec3s[]){from, to}, 2, width, color);
}

void draw_polyline(const struct draw_context *context, const vec3s *points, size_t count,
                   float width, SDL_Color color) {
    pen_polyline(context->pen, points, count, width, color);
    for (size_t i = 1; i < count; i++) {
        keep_labels_off_line(context, points[i - 1], points[i]);
    }
}

void draw_dashes(const struct draw_context *context, vec3s from, vec3s to, float width,
                 SDL_Color color) {
    pen_dashes(context->pen, from, to, width, color);
    keep_labels_off_line(context, from, to);
}

void draw_halo(const struct draw_context *context, struct thing thing, vec2s at, float radius) {
    if (same_thing(thing, context->world->hovered)) {
        canvas_disc(context->canvas, at, radius + 7, faded(COLOR_TEXT, 0.16f));
    }
    labels_avoid(context->labels, rect_around(at, radius + 1));
}

/* ---- The whole ---- */

/* Beside the overlays: that the gunner, the selected ship or the unit being tuned has not sunk. */
enum {
    GUNNER_AFLOAT = 1 << OVERLAY_COUNT,
    SHIP_AFLOAT = 2 << OVERLAY_COUNT,
    UNIT_AFLOAT = 4 << OVERLAY_COUNT
};

#define DRAW_LAYER(draw, needs)                                                                    \
    if ((holds & (needs)) == (needs)) {                                                            \
        draw(&context);                                                                            \
    }

float ship_drawn_length(const struct scene *scene, const struct camera *camera) {
    const float least = camera->hull_share * camera->span;
    const float alone =
        glm_clamp((float)HULL_LENGTH, least, least * (1.8f - 0.7f * camera->perspective));
    double gap = HUGE_VAL;
    for (size_t i = 1; i < scene->ship_count; i++) {
        gap = fmin(gap, scene->units[scene_ship(scene, i)].gap);
    }
    return glm_clamp(0.66f * (float)gap, 0.45f * alone, alone);
}

void world_draw(const struct world *world, const struct pen *pen, struct labels *labels) {
    const struct route *route = world_route(world);
    const struct draw_context context = {
        .world = world,
        .scene = &world->planned->scene,
        .moment = world->moment,
        .replay = world->log ? world->log->replay : NULL,
        .gunner = &world->moment->units[world->gunner],
        .route = route,
        .course = &route->plan->course,
        .plan = route->plan,
        .pen = pen,
        .lens = &pen->lens,
        .canvas = pen->canvas,
        .labels = labels,
        .hull = ship_drawn_length(&world->planned->scene, &pen->lens.camera)};
    const struct unit_moment *units = world->moment->units;
    const unsigned holds = world->overlays | (units[world->gunner].is_sunk ? 0 : GUNNER_AFLOAT) |
                           (units[world->ship].is_sunk ? 0 : SHIP_AFLOAT) |
                           (units[world->unit].is_sunk ? 0 : UNIT_AFLOAT);
    if (context.replay) {
        draw_log(&context);
    } else {
        SCENE_LAYERS(DRAW_LAYER)
    }
    labels_draw(labels, pen->canvas);
}
