/* Targets' markers and labels, and the reticle on the engaged one. ships.c draws their hulls.
 */
#include "evidence.h"
#include "layers.h"

/* Shape tells the side too: a diamond on the left, a circle on the right, a square on the line. */
static void draw_target_shape(struct canvas *canvas, vec2s at, keel_side side, float radius,
                              SDL_Color color) {
    if (side == KEEL_LEFT) {
        const float reach = radius * 1.18f;
        canvas_polygon(canvas,
                       (vec2s[]){xy(at.x, at.y - reach), xy(at.x + reach, at.y),
                                 xy(at.x, at.y + reach), xy(at.x - reach, at.y)},
                       4, color);
    } else if (side == KEEL_RIGHT) {
        canvas_disc(canvas, at, radius, color);
    } else {
        canvas_square(canvas, at, radius * 0.9f, color);
    }
}

/* Solid when it is selected, as a waypoint is. */
static void draw_marker(struct canvas *canvas, vec2s at, keel_side side, bool is_selected) {
    draw_target_shape(canvas, at, side, TARGET_RADIUS, side_color(side));
    draw_target_shape(canvas, at, side, TARGET_RADIUS - 2.6f,
                      is_selected ? side_color(side) : COLOR_WATER);
    draw_target_shape(canvas, at, side, 4.2f, is_selected ? COLOR_TEXT : side_color(side));
}

static const struct unit_moment *selected_ship(const struct draw_context *context) {
    return &context->moment->units[context->world->ship];
}

static struct phrase engagement_text(const struct draw_context *context) {
    const struct unit_moment *ship = selected_ship(context);
    return phrase("%s · %s", side_word(ship->side),
                  ship->mount_count == 0 ? "no guns"
                                         : mount_state_text(context->moment, foremost_mount(ship)));
}

/* It fills as the guns reload. */
static void draw_reticle(const struct draw_context *context, vec2s at, float radius) {
    const struct unit_moment *ship = selected_ship(context);
    const struct mount_moment *mount = ship->mount_count > 0 ? foremost_mount(ship) : NULL;
    const float loaded = mount && mount_bears(mount) ? (float)mount->loaded : 0;
    for (int quarter = 0; quarter < 4; quarter++) {
        const float from = GLM_PI_2f * ((float)quarter - 0.85f);
        const float filled = glm_clamp(loaded * 4 - (float)quarter, 0, 1);
        canvas_arc(context->canvas, at, radius, from, GLM_PI_2f * 0.7f, 1.6f,
                   faded(COLOR_TEXT, 0.3f));
        if (filled > 0) {
            canvas_arc(context->canvas, at, radius, from, GLM_PI_2f * 0.7f * filled, 1.8f,
                       faded(COLOR_TEXT, 0.85f));
        }
    }
    labels_avoid(context->labels, rect_around(at, radius + 1));
}

/* An arrow at the edge of the view, towards an engaged target that is outside it. */
static void draw_way_to_target(const struct draw_context *context, vec3s target,
                               struct phrase text) {
    const struct lens *lens = context->lens;
    const struct clip_point clip = lens_clip(lens, target);
    const double beyond = fmax(fabs(clip.x), fabs(clip.y));
    if (beyond <= clip.w || beyond == 0) {
        return;
    }
    const SDL_FRect edge = rect_inset(lens->viewport, 8, 8);
    const vec2s center = rect_center(edge);
    const vec2s tip = xy(center.x + (float)(clip.x / beyond) * edge.w / 2,
                         center.y - (float)(clip.y / beyond) * edge.h / 2);
    const keel_side side = selected_ship(context)->side;
    canvas_arrowhead(context->canvas, tip, center, 15, side_color(side));
    labels_add(context->labels, (struct label){text, tip, 18, side_text_color(side), RANK_URGENT});
}

static void draw_target(const struct draw_context *context, int unit, vec2s at) {
    const keel_side side = moment_side(context->moment, context->world->ship, unit);
    const vec3s position = moment_pose(context->moment, unit).position;
    const struct thing thing = unit_thing(context->scene, unit);
    const float hull = unit_drawn_length(context->scene, unit, context->hull);
    const float radius =
        glm_clamp(0.48f * hull * lens_zoom_at(context->lens, position), TARGET_RADIUS, 120);
    draw_halo(context, thing, at, radius + (hull > 0 ? 0.0f : 1));
    if (hull == 0) {
        draw_marker(context->canvas, at, side, same_thing(thing, context->world->selected));
    }
    struct label label = {phrase("%s", side_word(side)),
                          at,
                          radius + 3,
                          side_text_color(side),
                          RANK_MINOR,
                          .travels = hull > 0,
                          .names = thing};
    if (unit == selected_ship(context)->engaged) {
        draw_reticle(context, at, radius + 8);
        label.phrase = engagement_text(context);
        label.clearance = radius + 10;
        label.rank = RANK_URGENT;
    }
    labels_add(context->labels, label);
}

void draw_targets(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    const int engaged = selected_ship(context)->engaged;
    if (engaged != NO_UNIT) {
        draw_way_to_target(context, moment_pose(moment, engaged).position,
                           engagement_text(context));
    }
    for (size_t i = 0; i < context->scene->target_count; i++) {
        const int unit = scene_target(context->scene, i);
        vec2s at;
        if (lens_project(context->lens, moment_pose(moment, unit).position, &at)) {
            draw_target(context, unit, at);
        }
    }
}

void draw_logged_target(const struct draw_context *context) {
    if (!has_target(context)) {
        return;
    }
    const keel_side side = context->gunner->side;
    const vec3s position = target_place(context);
    const bool is_judged = context->replay->rows[context->world->log->row].truth != KEEL_SIDE_ERROR;
    const struct phrase text = phrase("keel says %s", is_judged ? side_word(side) : "nothing");
    vec2s at;
    draw_way_to_target(context, position, text);
    if (lens_project(context->lens, position, &at)) {
        draw_marker(context->canvas, at, side, false);
        labels_avoid(context->labels, rect_around(at, TARGET_RADIUS + 2));
        label_traveller(context, position, TARGET_RADIUS + 4, RANK_URGENT, side_text_color(side),
                        text);
    }
}
