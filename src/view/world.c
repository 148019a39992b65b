#include "world.h"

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
