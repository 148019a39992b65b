/* The ships and the targets that have hulls, with their wakes. */
#include "layers.h"
#include "ship_model.h"

static const float WAKE_HULLS = 2.2f;

/* In points. A wake is too faint to need its corners any closer. */
static const float WAKE_SPACING = 8;

/* A unit that starts a new lap, or flips, has left its old wake elsewhere. */
static bool follows_on(keel_motion newer, keel_motion older) {
    const double most = 2 * fmax(newer.speed, older.speed) * WAKE_SECONDS / (WAKE_POSES - 1);
    return glms_vec3_distance(newer.pose.position, older.pose.position) <= most + 0.01 &&
           glms_vec3_dot(newer.pose.heading, older.pose.heading) > 0;
}

/* It spreads with the distance sailed since, and fades with that or with time. */
static void draw_wake_edge(const struct draw_context *context, const struct wake *wake, float way) {
    const float hull = context->hull * (is_ship(context->scene, wake->unit) ? 1 : TARGET_HULL);
    const float reach = WAKE_HULLS * hull;
    struct world_trail line = pen_trail(context->pen, 2, COLOR_FOAM);
    const float least = WAKE_SPACING / lens_zoom_at(context->lens, wake->at[0].pose.position);
    float astern = 0;
    float drawn = -INFINITY;
    for (int i = 0; i < WAKE_POSES && astern < reach; i++) {
        keel_pose pose = wake->at[i].pose;
        if (i > 0) {
            const vec3s newer = wake->at[i - 1].pose.position;
            if (!follows_on(wake->at[i - 1], wake->at[i])) {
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
        const bool is_selected = same_thing(world->selected, unit_thing(context->scene, unit));
        if (hull > 0 && (is_selected || (unit == world->ship && context->scene->ship_count > 1))) {
            const vec3s place = moment_pose(context->moment, unit).position;
            pen_circle(context->pen, place, 0.62f * hull, is_selected ? 2.4f : 1.4f,
                       is_selected ? COLOR_TEXT : faded(COLOR_ROUTE, 0.8f));
        }
    }
}

struct hull_in_view {
    int unit;
    double depth;
};

static int farthest_first(const void *left, const void *right) {
    const struct hull_in_view *a = left;
    const struct hull_in_view *b = right;
    return a->depth != b->depth ? (a->depth < b->depth) - (a->depth > b->depth) : b->unit - a->unit;
}

size_t hulls_back_to_front(const struct world *world, const struct lens *lens,
                           int units[MAX_UNITS]) {
    const struct scene *scene = &world->planned->scene;
    struct hull_in_view hulls[MAX_UNITS];
    size_t count = 0;
    for (size_t i = 0; i < scene_unit_count(scene); i++) {
        const int unit = scene->ids[i];
        if (!scene->units[unit].is_marker) {
            hulls[count++] = (struct hull_in_view){
                unit, lens_clip(lens, moment_pose(world->moment, unit).position).w};
        }
    }
    SDL_qsort(hulls, count, sizeof *hulls, farthest_first);
    for (size_t i = 0; i < count; i++) {
        units[i] = hulls[i].unit;
    }
    return count;
}

void draw_ships(const struct draw_context *context) {
    int units[MAX_UNITS];
    const size_t count = hulls_back_to_front(context->world, context->lens, units);
    for (size_t i = 0; i < count; i++) {
        const int unit = units[i];
        const vec3s place = moment_pose(context->moment, unit).position;
        model_draw_unit(context, unit);
        if (unit == context->world->ship && context->scene->ship_count > 1) {
            label_traveller(context, place,
                            fminf(0.4f * context->hull * lens_zoom_at(context->lens, place), 90),
                            RANK_MINOR, COLOR_ROUTE,
                            phrase("ship %d", scene_number(context->scene, unit)));
        }
    }
}
