/* The ships and the targets. */
#include "evidence.h"
#include "ship_model.h"
#include "world.h"

/* ---- Hulls, with their wakes ---- */

static const float WAKE_HULLS = 2.2f;

/* In points. A wake is too faint to need its corners any closer. */
static const float WAKE_SPACING = 8;

/* It spreads with the distance sailed since, and fades with that or with time. */
static void draw_wake_edge(const struct draw_context *context, const struct wake *wake, float way) {
    const float hull = unit_drawn_length(context->scene, wake->unit, context->hull);
    const float reach = WAKE_HULLS * hull;
    struct world_trail line = pen_trail(context->pen, 2, COLOR_FOAM);
    const float least = WAKE_SPACING / lens_zoom_at(context->lens, wake->at[0].pose.position);
    float astern = 0;
    float drawn = -INFINITY;
    for (int i = 0; i < WAKE_POSES && astern < reach; i++) {
        keel_pose pose = wake->at[i].pose;
        if (i > 0) {
            const vec3s newer = wake->at[i - 1].pose.position;
            if (!wake_goes_on(wake, i)) {
                break;
            }
            const float step = glms_vec3_distance(newer, pose.position);
            pose.position = glms_vec3_lerp(newer, pose.position, fminf((reach - astern) / step, 1));
            astern = fminf(astern + step, reach);
        }
        const float spread = 0.1f * hull + 0.13f * astern;
        const float age = fmaxf((float)i / (WAKE_POSES - 1), astern / reach);
        if (astern >= drawn + least || astern >= reach || i + 1 == WAKE_POSES) {
            pen_trail_to(&line, xyz_step(pose.position, starboard_of(pose.heading), way * spread));
            drawn = astern;
        }
        line.trail.color = faded(COLOR_FOAM, 0.4f * (1 - age));
    }
    pen_trail_end(&line);
}

void draw_wakes(const struct draw_context *context) {
    for (size_t i = 0; i < context->moment->wake_count; i++) {
        draw_wake_edge(context, &context->moment->wakes[i], -1);
        draw_wake_edge(context, &context->moment->wakes[i], 1);
    }
}

void draw_heading(const struct draw_context *context) {
    const keel_pose ship = moment_pose(context->moment, context->world->ship);
    const vec3s tip = xyz_step(ship.position, ship.heading, 1.25f * context->hull);
    vec2s from;
    vec2s to;
    if (lens_project(context->lens, ship.position, &from) &&
        lens_project(context->lens, tip, &to)) {
        canvas_line(context->canvas, from, glms_vec2_lerp(from, to, 0.95f), 1.6f, COLOR_TEXT);
        canvas_arrowhead(context->canvas, to, from, 9, COLOR_TEXT);
        label_traveller(context, tip, 8, RANK_MINOR, COLOR_TEXT, phrase("h"));
    }
}

/* A ring round the hovered ship, and chevrons the way that an order would set off. */
void draw_order_hint(const struct draw_context *context) {
    if (context->world->hovered.kind != THING_SHIP) {
        return;
    }
    const keel_pose ship = moment_pose(context->moment, (int)context->world->hovered.index);
    const float hull = context->hull;
    const float points = hull * lens_zoom_at(context->lens, ship.position);
    const vec3s across = starboard_of(ship.heading);
    pen_glow(context->pen, ship.position, 0.9f * points, faded(COLOR_ROUTE, 0.3f));
    pen_circle(context->pen, ship.position, 0.7f * hull, 1.6f, faded(COLOR_TEXT, 0.7f));
    for (int i = 0; i < 3; i++) {
        const vec3s tip = xyz_step(ship.position, ship.heading, (0.92f + 0.15f * (float)i) * hull);
        const vec3s back = xyz_step(tip, ship.heading, -0.1f * hull);
        pen_polyline(context->pen,
                     (vec3s[]){xyz_step(back, across, -0.12f * hull), tip,
                               xyz_step(back, across, 0.12f * hull)},
                     3, 2.4f, faded(COLOR_TEXT, 1 - 0.3f * (float)i));
    }

    label_traveller(context, ship.position, fminf(0.7f * points, 120), RANK_URGENT, COLOR_TEXT,
                    phrase("Drag to give an order"));
}

/* With one ship and nothing selected, there is nothing to tell apart. */
void draw_selected_hull(const struct draw_context *context) {
    const struct world *world = context->world;
    for (size_t i = 0; i < scene_unit_count(context->scene); i++) {
        const int unit = context->scene->ids[i];
        const float hull = unit_drawn_length(context->scene, unit, context->hull);
        const bool is_selected = same_thing(world->selected, unit_thing(context->scene, unit)) ||
                                 set_has(&world->group, unit);
        if (hull > 0 && !context->moment->units[unit].is_sunk &&
            (is_selected || (unit == world->ship && context->scene->ship_count > 1))) {
            const vec3s place = moment_pose(context->moment, unit).position;
            pen_circle(context->pen, place, 0.62f * hull, is_selected ? 2.4f : 1.4f,
                       is_selected ? COLOR_TEXT : faded(COLOR_ROUTE, 0.8f));
        }
    }
}

/* Each goes down in rings of foam. */
void draw_wrecks(const struct draw_context *context) {
    for (size_t i = 0; i < scene_unit_count(context->scene); i++) {
        const int unit = context->scene->ids[i];
        const float sunk = sinking_share(context->world->planned, context->moment, unit);
        const vec3s place = moment_pose(context->moment, unit).position;
        if (!context->moment->units[unit].is_sunk || sunk == 1) {
            continue;
        }
        for (int ring = 1; ring <= 3; ring++) {
            pen_circle(context->pen, place,
                       context->hull * (0.1f + 0.25f * (float)ring * sqrtf(sunk)), 1.6f,
                       faded(COLOR_FOAM, 0.6f * (1 - sunk)));
        }
        if (!unit_is_point(&context->scene->units[unit])) {
            model_draw_unit(context, unit);
        }
        label_traveller(context, place, 16, RANK_MAIN, COLOR_FOAM,
                        phrase("%s sinks", unit_phrase(context->scene, unit).text));
    }
}

size_t hulls_back_to_front(const struct world *world, const struct lens *lens,
                           int units[MAX_UNITS]) {
    const struct scene *scene = &world->planned->scene;
    double depths[MAX_UNITS]; /* by id */
    size_t count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int unit = scene->ids[i];
        if (unit_is_point(&scene->units[unit]) || world->moment->units[unit].is_sunk) {
            continue;
        }
        depths[unit] = lens_clip(lens, moment_pose(world->moment, unit).position).w;
        size_t place = count++;
        for (; place > 0 && depths[units[place - 1]] <= depths[unit]; place--) {
            units[place] = units[place - 1];
        }
        units[place] = unit;
    }
    return count;
}

/* On a tag at the stern, which is bright for a selected ship. */
static void draw_number(const struct draw_context *context, int unit) {
    const keel_pose pose = moment_pose(context->moment, unit);
    const bool is_selected = unit == context->world->ship || set_has(&context->world->group, unit);
    vec2s at;
    if (marker_place(context->lens, xyz_step(pose.position, pose.heading, -0.6f * context->hull),
                     &at)) {
        const SDL_FRect tag = rect_inset(rect_around(at, 9), 0, 1.5f);
        canvas_rounded(context->canvas, tag, 4, is_selected ? COLOR_TEXT : COLOR_CHOSEN);
        text_draw(context->canvas, tag, ALIGN_CENTER, TEXT_SMALL,
                  is_selected ? COLOR_WATER : COLOR_TEXT,
                  phrase("%d", scene_number(context->scene, unit)).text);
        labels_add_mark(context->labels, at, 9, unit_thing(context->scene, unit));
    }
}

void draw_ships(const struct draw_context *context) {
    int units[MAX_UNITS];
    const size_t count = hulls_back_to_front(context->world, context->lens, units);
    for (size_t i = 0; i < count; i++) {
        model_draw_unit(context, units[i]);
    }
    for (size_t i = 0; i < count && context->scene->ship_count > 1; i++) {
        if (is_ship(context->scene, units[i])) {
            draw_number(context, units[i]);
        }
    }
}

/* ---- Targets' markers and labels, and the reticle on the engaged one ---- */

/* Shape tells the side too: a diamond on the left, a circle on the right, a square on the line. */
static void draw_target_shape(struct canvas *canvas, vec2s at, keel_side side, float radius,
                              SDL_Color color) {
    if (side == KEEL_LEFT) {
        canvas_diamond(canvas, at, radius * 1.18f, color);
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
    const keel_side side = side_of_unit(context->world, unit);
    const vec3s position = moment_pose(context->moment, unit).position;
    const struct thing thing = unit_thing(context->scene, unit);
    const float hull = unit_drawn_length(context->scene, unit, context->hull);
    const float radius =
        glm_clamp(0.48f * hull * lens_zoom_at(context->lens, position), TARGET_RADIUS, 120);
    draw_halo(context, thing, at, radius + (hull > 0 ? 0.0f : 1));
    if (hull == 0) {
        draw_marker(context->canvas, at, side, same_thing(thing, context->world->selected));
    }
    struct label label = {phrase("%s", side_word(side)), at, radius + 3, side_text_color(side)};
    label.rank = RANK_MINOR;
    label.travels = hull > 0;
    label.names = thing;
    if (unit == selected_ship(context)->engaged) {
        draw_reticle(context, at, radius + 8);
        label.phrase = engagement_text(context);
        label.clearance = radius + 10;
        label.rank = RANK_URGENT;
    }
    if (!selected_ship(context)->is_sunk) {
        labels_add(context->labels, label);
    }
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
        if (!moment->units[unit].is_sunk &&
            lens_project(context->lens, moment_pose(moment, unit).position, &at)) {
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
