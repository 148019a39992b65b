#include "picking.h"

/* In points. */
static const float GRASP = 14;
enum { STRETCHES_PER_CURVE = 24 };

struct thing pick_thing(const struct app *app, vec2s at) {
    const struct lens lens = app_lens(app);
    size_t index = 0;
    if (lens_nearest(&lens, app->scene.targets, app->scene.target_count, at, GRASP, &index)) {
        return (struct thing){THING_TARGET, index};
    }
    /* A stroke's ship begins and ends on a waypoint, and a drag from it must still draw. */
    const vec3s ship = app->voyage.ship.position;
    const float ship_reach = ship_drawn_length(&lens.camera) * lens_zoom_at(&lens, ship) / 4;
    if (app->scene.mode == MODE_STROKE && lens_nearest(&lens, &ship, 1, at, ship_reach, &index)) {
        return (struct thing){THING_NONE};
    }
    return lens_nearest(&lens, app->plan.waypoints, app->plan.waypoint_count, at, GRASP, &index)
               ? (struct thing){THING_WAYPOINT, index}
               : (struct thing){THING_NONE};
}

float tidy_metres(double metres, float zoom) {
    const double steps = pow(10, ceil(log10(8 * fmax(zoom, 1e-9))));
    return (float)(round(metres * steps) / steps);
}

bool pick_point(const struct app *app, vec2s at, float height, vec3s *point) {
    const struct lens lens = app_lens(app);
    if (!lens_pick(&lens, at, height, point)) {
        return false;
    }
    const float zoom = lens_zoom_at(&lens, *point);
    point->x = tidy_metres(point->x, zoom);
    point->z = tidy_metres(point->z, zoom);
    return true;
}

static vec3s along_stretch(const struct plan *plan, size_t first, float share) {
    vec3s point = glms_vec3_lerp(plan->waypoints[first], plan->waypoints[first + 1], share);
    if (plan->mode != MODE_BEZIER) {
        keel_bezier_point(plan->cubics[first].control, 4, share, &point);
    }
    return point;
}

static vec3s flat(vec2s point) {
    return (vec3s){{point.x, 0, point.y}};
}

struct insertion pick_insertion(const struct app *app, vec2s at) {
    const struct plan *plan = &app->plan;
    const struct lens lens = app_lens(app);
    struct insertion insertion = {plan->waypoint_count, 0};
    double nearest = GRASP;
    for (size_t i = 0; i + 1 < plan->waypoint_count; i++) {
        for (int k = 0; k < STRETCHES_PER_CURVE; k++) {
            const vec3s from = along_stretch(plan, i, (float)k / STRETCHES_PER_CURVE);
            const vec3s to = along_stretch(plan, i, (float)(k + 1) / STRETCHES_PER_CURVE);
            vec2s ends[2];
            if (!lens_project(&lens, from, &ends[0]) || !lens_project(&lens, to, &ends[1])) {
                continue;
            }
            const double distance =
                keel_nearest_on_segment(flat(at), flat(ends[0]), flat(ends[1])).distance;
            if (distance < nearest) {
                nearest = distance;
                insertion =
                    (struct insertion){i + 1, tidy_metres(from.y, lens_zoom_at(&lens, from))};
            }
        }
    }
    return insertion;
}
