#include "picking.h"

/* In points. */
static const float GRASP = 14;
static const float HANDLE_GRASP = 10;
enum { STRETCHES_PER_CURVE = 24 };

/* Shares of a hull's drawn length. */
static const float HALF_BEAM = 0.17f;
static const float AMIDSHIPS = 0.1f;
static const float STEM_TO_STERN = 0.36f;

static vec3s flat(vec2s point) {
    return (vec3s){{point.x, 0, point.y}};
}

/* From `at` to the line between two points as it is seen; HUGE_VAL if it is not. */
static double seen_distance(const struct lens *lens, vec2s at, vec3s from, vec3s to, float *share) {
    vec2s ends[2];
    if (!lens_project(lens, from, &ends[0]) || !lens_project(lens, to, &ends[1])) {
        return HUGE_VAL;
    }
    const keel_nearest nearest = keel_nearest_on_segment(flat(at), flat(ends[0]), flat(ends[1]));
    *share = glms_vec3_distance(nearest.foot, flat(ends[0])) /
             fmaxf(glms_vec2_distance(ends[0], ends[1]), 1e-6f);
    return nearest.distance;
}

static bool is_on_hull(const struct lens *lens, vec2s at, keel_pose pose, float hull, float reach) {
    float share = 0;
    return seen_distance(lens, at, xyz_step(pose.position, pose.heading, -reach * hull),
                         xyz_step(pose.position, pose.heading, reach * hull),
                         &share) < HALF_BEAM * hull * lens_zoom_at(lens, pose.position);
}

/* Keeps the nearer of what it has and `candidate`, if that is seen within `*reach`. */
static void consider(const struct lens *lens, vec2s at, vec3s position, struct thing candidate,
                     float *reach, struct thing *best) {
    vec2s seen;
    if (lens_project(lens, position, &seen) && glms_vec2_distance(seen, at) < *reach) {
        *reach = glms_vec2_distance(seen, at);
        *best = candidate;
    }
}

static struct thing pick_target(const struct world *world, const struct lens *lens, vec2s at) {
    struct thing best = {THING_NONE};
    float reach = GRASP;
    for (size_t i = 0; i < world->planned->scene.target_count; i++) {
        consider(lens, at, world->moment->targets[i].pose.position, (struct thing){THING_TARGET, i},
                 &reach, &best);
    }
    return best;
}

static struct thing pick_handle(const struct world *world, const struct lens *lens, vec2s at,
                                bool even_hidden, float *reach) {
    const struct plan *plan = planned_plan(world->planned, world->unit);
    struct thing best = {THING_NONE};
    for (size_t i = 0; i < 2 * plan->keel->join_count; i++) {
        if (even_hidden || world_shows_handle(world, lens, i)) {
            consider(lens, at, plan_handle(plan, i), (struct thing){THING_HANDLE, i}, reach, &best);
        }
    }
    return best;
}

static struct thing pick_marker(const struct world *world, const struct lens *lens, vec2s at,
                                bool handles_first) {
    const keel_plan *keel = planned_plan(world->planned, world->unit)->keel;
    float reach = HANDLE_GRASP;
    struct thing best = pick_handle(world, lens, at, handles_first, &reach);
    if (handles_first && best.kind != THING_NONE) {
        return best;
    }
    reach = best.kind == THING_NONE ? GRASP : reach;
    for (size_t i = 0; i < keel->waypoint_count; i++) {
        consider(lens, at, keel->waypoints[i], (struct thing){THING_WAYPOINT, i}, &reach, &best);
    }
    return best;
}

static struct thing pick_hull(const struct world *world, const struct lens *lens, vec2s at) {
    const float hull = ship_drawn_length(&lens->camera);
    const struct scene *scene = &world->planned->scene;
    for (size_t i = 0; i < scene->target_count; i++) {
        if (scene->targets[i].moves &&
            is_on_hull(lens, at, world->moment->targets[i].pose, hull * 0.8f, STEM_TO_STERN)) {
            return (struct thing){THING_TARGET, i};
        }
    }
    const bool on_ship = is_on_hull(lens, at, world->moment->ship.pose, hull, STEM_TO_STERN);
    return (struct thing){on_ship ? THING_SHIP : THING_NONE};
}

struct thing pick_thing(const struct world *world, const struct lens *lens, vec2s at,
                        bool handles_first) {
    if (world->planned->replay) {
        return (struct thing){THING_NONE};
    }
    struct thing thing = pick_target(world, lens, at);
    /* A stroke's ship begins and ends on a waypoint, and a drag from it must still be an order. */
    if (thing.kind == THING_NONE && !handles_first &&
        world->planned->scene.ship.mode == KEEL_MODE_STROKE &&
        is_on_hull(lens, at, world->moment->ship.pose, ship_drawn_length(&lens->camera),
                   AMIDSHIPS)) {
        thing.kind = THING_SHIP;
    }
    thing = thing.kind == THING_NONE ? pick_marker(world, lens, at, handles_first) : thing;
    return thing.kind == THING_NONE ? pick_hull(world, lens, at) : thing;
}

size_t pick_row(const struct replay *replay, const struct lens *lens, vec2s at) {
    struct thing best = {THING_NONE, replay->row_count};
    float reach = 2 * GRASP;
    for (size_t i = 0; i < replay->row_count; i++) {
        consider(lens, at, replay->rows[i].unit.position, (struct thing){THING_SHIP, i}, &reach,
                 &best);
    }
    return best.index;
}

float tidy_metres(double metres, float zoom) {
    const double steps = pow(10, ceil(log10(8 * fmax(zoom, 1e-9))));
    return (float)(round(metres * steps) / steps);
}

bool pick_point(const struct lens *lens, vec2s at, float height, vec3s *point) {
    if (!lens_pick(lens, at, height, point)) {
        return false;
    }
    const float zoom = lens_zoom_at(lens, *point);
    point->x = tidy_metres(point->x, zoom);
    point->z = tidy_metres(point->z, zoom);
    return true;
}

static vec3s along_stretch(const struct plan *plan, size_t first, float share) {
    const keel_plan *keel = plan->keel;
    vec3s point = {0};
    if (plan->mode == KEEL_MODE_BEZIER) {
        return glms_vec3_lerp(keel->waypoints[first], keel->waypoints[first + 1], share);
    }
    keel_bezier_point(keel->joins[first].control, 4, share, &point);
    return point;
}

bool pick_insertion(const struct plan *plan, const struct lens *lens, vec2s at,
                    struct insertion *insertion) {
    const keel_plan *keel = plan->keel;
    const size_t stretches =
        plan->mode == KEEL_MODE_BEZIER ? SDL_max(keel->waypoint_count, 1) - 1 : keel->join_count;
    *insertion = (struct insertion){keel->waypoint_count};
    float height = 0;
    double nearest = GRASP;
    for (size_t i = 0; i < stretches; i++) {
        for (int k = 0; k < STRETCHES_PER_CURVE; k++) {
            const vec3s from = along_stretch(plan, i, (float)k / STRETCHES_PER_CURVE);
            const vec3s to = along_stretch(plan, i, (float)(k + 1) / STRETCHES_PER_CURVE);
            float share = 0;
            const double distance = seen_distance(lens, at, from, to, &share);
            if (distance < nearest) {
                nearest = distance;
                *insertion =
                    (struct insertion){i + 1, true, ((float)k + share) / STRETCHES_PER_CURVE};
                height = tidy_metres(from.y, lens_zoom_at(lens, from));
            }
        }
    }
    return pick_point(lens, at, height, &insertion->point);
}
