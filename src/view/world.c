#include "world.h"

#include "layers.h"

/* It is drawn when every overlay that it needs is on. */
struct layer {
    void (*draw)(const struct draw_context *context);
    unsigned needs;
};

/* Back to front. */
static const struct layer LAYERS[] = {
    {draw_half_planes, OVERLAY(SIDES)},
    {draw_blind_spots, OVERLAY(BLIND)},
    {draw_arcs, OVERLAY(ARCS)},
    {draw_tutorial_faults, OVERLAY(SIDES) | OVERLAY(COMPARE)},
    {draw_sea},
    {draw_islands},
    {draw_sky},
    {draw_crowd},
    {draw_wakes},
    {draw_other_routes},
    {draw_stroke, OVERLAY(STROKE)},
    {draw_fitted_route},
    {draw_chords, OVERLAY(CHORD)},
    {draw_drop_lines},
    {draw_shortcut_routes, OVERLAY(COMPARE)},
    {draw_curvature, OVERLAY(CURVATURE)},
    {draw_route},
    {draw_aground},
    {draw_ticks, OVERLAY(TICKS)},
    {draw_construction, OVERLAY(CONSTRUCTION)},
    {draw_deviation, OVERLAY(DEVIATION)},
    {draw_side_value, OVERLAY(SIDES)},
    {draw_turns, OVERLAY(TURNS)},
    {draw_tightest_turn, OVERLAY(CURVATURE)},
    {draw_other_metric, OVERLAY(COMPARE)},

    {draw_arc_grips, OVERLAY(ARCS)},
    {draw_left_out, OVERLAY(STROKE)},
    {draw_handles, OVERLAY(HANDLES)},
    {draw_waypoints},
    {draw_even_steps, OVERLAY(COMPARE)},
    {draw_heading, OVERLAY(HEADING)},
    {draw_selected_hull},
    {draw_order_hint},
    {draw_shells},
    {draw_ships},
    {draw_gunfire},
    {draw_waypoints_over_ships},
    {draw_ring_light},
    {draw_targets},
    {draw_aim, OVERLAY(AIM)},
    {draw_leads, OVERLAY(COMPARE)},
    {draw_hovered_distance, OVERLAY(CHORD)},
    {draw_compass},
};

static const struct layer LOG_LAYERS[] = {
    {draw_half_planes, OVERLAY(SIDES)},
    {draw_tutorial_faults, OVERLAY(SIDES) | OVERLAY(COMPARE)},
    {draw_sea},
    {draw_sky},
    {draw_wakes},
    {draw_logged_fleet},
    {draw_logged_target_track},
    {draw_logged_track},
    {draw_wrong_rows},
    {draw_side_value},
    {draw_logged_unit},
    {draw_logged_target},
    {draw_logged_answer},
    {draw_compass},
};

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

bool world_shows_handle(const struct world *world, const struct lens *lens, size_t index) {
    return shown(world, SHOW_HANDLES) && handle_is_drawn(world, lens, index);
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
        .motion = world->moment->units[world->unit].motion,
        .pen = pen,
        .lens = &pen->lens,
        .canvas = pen->canvas,
        .labels = labels,
        .hull = ship_drawn_length(&world->planned->scene, &pen->lens.camera)};
    const struct layer *layers = context.replay ? LOG_LAYERS : LAYERS;
    const size_t count = context.replay ? COUNT_OF(LOG_LAYERS) : COUNT_OF(LAYERS);
    for (size_t i = 0; i < count; i++) {
        if ((world->overlays & layers[i].needs) == layers[i].needs) {
            layers[i].draw(&context);
        }
    }
    labels_draw(labels, pen->canvas);
}
