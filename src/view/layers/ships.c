/* The ship and the targets that move, with their wakes. */
#include "layers.h"
#include "ship_model.h"

static const float WAKE_HULLS = 2.2f;

/* A unit that starts a new lap, or flips, has left its old wake elsewhere. */
static bool follows_on(keel_motion newer, keel_motion older) {
    const double most = 2 * fmax(newer.speed, older.speed) * WAKE_SECONDS / (WAKE_POSES - 1);
    return glms_vec3_distance(newer.pose.position, older.pose.position) <= most + 0.01 &&
           glms_vec3_dot(newer.pose.heading, older.pose.heading) > 0;
}

/* It spreads with the distance sailed since, and fades with that or with time. */
static void draw_wake_edge(const struct draw_context *context, const struct wake *wake, float way) {
    const float hull = context->hull * (wake->unit == UNIT_SHIP ? 1 : TARGET_HULL);
    const float reach = WAKE_HULLS * hull;
    struct world_trail line = pen_trail(context->pen, 2, COLOR_FOAM);
    float run = 0;
    for (int i = 0; i < WAKE_POSES && run < reach; i++) {
        keel_pose pose = wake->at[i].pose;
        if (i > 0) {
            const vec3s newer = wake->at[i - 1].pose.position;
            if (!follows_on(wake->at[i - 1], wake->at[i])) {
                break;
            }
            const float step = glms_vec3_distance(newer, pose.position);
            pose.position = glms_vec3_lerp(newer, pose.position, fminf((reach - run) / step, 1));
            run = fminf(run + step, reach);
        }
        const float spread = 0.1f * hull + 0.13f * run;
        const float age = fmaxf((float)i / (WAKE_POSES - 1), run / reach);
        pen_trail_to(&line, xyz_step(pose.position, starboard_of(pose.heading), way * spread));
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
    const keel_pose ship = context->moment->ship.pose;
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
    const keel_pose ship = context->moment->ship.pose;
    if (context->world->hovered.kind != THING_SHIP) {
        return;
    }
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

/* From 1 just after a salvo to 0 when the guns have run out again. */
static float recoil_of(const struct moment *moment, keel_side side) {
    for (size_t i = 0; i < moment->shell_count; i++) {
        if (moment->shells[i].salvo.side == side) {
            const float age = (float)moment->shells[i].age;
            return fminf(age / 0.05f, fmaxf(1 - age / 0.45f, 0));
        }
    }
    return 0;
}

static void draw_moving_targets(const struct draw_context *context, bool beyond_the_ship) {
    const struct moment *moment = context->moment;
    const double ship_depth = lens_clip(context->lens, moment->ship.pose.position).w;
    for (size_t i = 0; i < context->scene->target_count; i++) {
        const keel_pose pose = moment->targets[i].pose;
        if (context->scene->targets[i].moves &&
            (lens_clip(context->lens, pose.position).w >= ship_depth) == beyond_the_ship) {
            model_draw_target(context, pose, side_color(moment->sides[i]));
        }
    }
}

void draw_ships(const struct draw_context *context) {
    const struct moment *moment = context->moment;
    const float recoil[2] = {recoil_of(moment, KEEL_LEFT), recoil_of(moment, KEEL_RIGHT)};
    draw_moving_targets(context, true);
    model_draw_ship(context, moment->ship.pose, engaged_side(moment), recoil);
    draw_moving_targets(context, false);
}
