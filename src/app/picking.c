#include "picking.h"

#include "ship_model.h"
#include "world.h"

/* In points: from a marker's centre, for a mouse and for a finger. */
static const float GRASP = 14;
static const float FINGER_GRASP = 22.5f;
static const float HANDLE_RADIUS = 7;
enum { STRETCHES_PER_CURVE = 24 };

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

/* `gap` is in points, outside the thing as it is drawn. */
struct candidate {
    struct thing thing;
    float gap;
};

struct picker {
    const struct world *world;
    const struct lens *lens;
    vec2s at;
    float grasp;
    struct candidate layer; /* the nearest of those that are drawn together */
    struct candidate best;
};

static void consider(struct picker *picker, struct thing thing, float gap, float slack) {
    if (gap <= slack && gap < picker->layer.gap) {
        picker->layer = (struct candidate){thing, gap};
    }
}

static void consider_marker(struct picker *picker, struct thing thing, vec3s position,
                            float radius) {
    vec2s seen;
    if (lens_project(picker->lens, position, &seen)) {
        const float slack = picker->grasp == GRASP ? GRASP - TARGET_RADIUS : picker->grasp - radius;
        consider(picker, thing, glms_vec2_distance(seen, picker->at) - radius, slack);
    }
}

/* Layers come from the top down, so one that is hit is never given up for a later one. */
static void end_layer(struct picker *picker) {
    if (picker->best.gap > 0 && picker->layer.gap < picker->best.gap) {
        picker->best = picker->layer;
    }
    picker->layer.gap = INFINITY;
}

static void consider_waypoint(struct picker *picker, size_t index) {
    const struct plan *plan = world_route(picker->world)->plan;
    if (index < plan->keel->waypoint_count && (index > 0 || !plan->is_order)) {
        consider_marker(picker, (struct thing){THING_WAYPOINT, index}, plan->keel->waypoints[index],
                        WAYPOINT_RADIUS + 1);
    }
}

static void consider_handles(struct picker *picker, bool even_hidden) {
    const struct plan *plan = world_route(picker->world)->plan;
    for (size_t i = 0; i < 2 * plan->keel->join_count; i++) {
        if (even_hidden || world_shows_handle(picker->world, picker->lens, i)) {
            consider_marker(picker, (struct thing){THING_HANDLE, i}, plan_handle(plan, i),
                            HANDLE_RADIUS);
        }
    }
}

static void consider_hulls(struct picker *picker) {
    const struct world *world = picker->world;
    const struct scene *scene = &world->planned->scene;
    const float length = ship_drawn_length(scene, &picker->lens->camera);
    int units[MAX_UNITS];
    for (size_t i = hulls_back_to_front(world, picker->lens, units); i-- > 0;) {
        const keel_pose pose = moment_pose(world->moment, units[i]);
        const float hull = unit_drawn_length(scene, units[i], length);
        consider(picker, unit_thing(scene, units[i]),
                 model_gap(picker->lens, picker->at, pose, hull, !is_ship(scene, units[i])),
                 picker->grasp - GRASP);
        consider_marker(picker, unit_thing(scene, units[i]), pose.position, 0);
        end_layer(picker);
    }
}

static void consider_waypoints_over_ships(struct picker *picker) {
    const struct world *world = picker->world;
    /* A stroke's ship ends on a waypoint, and a drag from it must still be an order. */
    if (world_route(world)->plan->mode != KEEL_MODE_STROKE) {
        consider_waypoint(
            picker, waypoint_under_resting_hull(
                        world, ship_drawn_length(&world->planned->scene, &picker->lens->camera)));
    }
    if (world->selected.kind == THING_WAYPOINT) {
        consider_waypoint(picker, world->selected.index);
    }
    end_layer(picker);
}

/* Less readily than a marker, since these lines cross a lot of water. */
static void consider_chosen_arc(struct picker *picker) {
    const struct world *world = picker->world;
    vec3s place;
    if (!lens_pick(picker->lens, picker->at, 0, &place)) {
        return;
    }
    for (size_t i = 0; i < arc_grip_count(world); i++) {
        vec3s point;
        vec2s seen;
        if ((int)(i / GRIPS_PER_ARC) == chosen_arc(world) &&
            arc_nearest_point(world, i, place, &point) &&
            lens_project(picker->lens, point, &seen)) {
            consider(picker, (struct thing){THING_ARC_GRIP, i},
                     glms_vec2_distance(seen, picker->at), 0.4f * picker->grasp);
        }
    }
}

/* keel says whether a place is on land, but not on which island. */
static bool winds_round(const struct island *island, vec3s place) {
    int winding = 0;
    for (size_t i = 0, before = island->count - 1; i < island->count; before = i++) {
        const vec3s a = glms_vec3_sub(island->points[before], place);
        const vec3s b = glms_vec3_sub(island->points[i], place);
        if ((a.z < 0) != (b.z < 0) && (a.x * b.z > a.z * b.x) == (a.z < 0)) {
            winding += a.z < 0 ? 1 : -1;
        }
    }
    return winding != 0;
}

static struct thing pick_island(const struct world *world, const struct lens *lens, vec2s at) {
    const struct scene *scene = &world->planned->scene;
    vec3s place;
    for (size_t i = scene->island_count; i-- > 0 && lens_pick(lens, at, 0, &place);) {
        if (winds_round(&scene->islands[i], place)) {
            return (struct thing){THING_ISLAND, i};
        }
    }
    return (struct thing){THING_NONE};
}

struct thing pick_thing(const struct world *world, const struct lens *lens, vec2s at,
                        bool handles_first, bool by_finger) {
    const struct scene *scene = &world->planned->scene;
    struct picker picker = {
        world, lens, at, by_finger ? FINGER_GRASP : GRASP, {.gap = INFINITY}, {.gap = INFINITY}};
    if (world->log) {
        return (struct thing){THING_NONE};
    }
    for (size_t i = 0; i < scene->target_count; i++) {
        const int id = scene_target(scene, i);
        if (unit_is_point(&scene->units[id]) && !world->moment->units[id].is_sunk) {
            consider_marker(&picker, unit_thing(scene, id), moment_pose(world->moment, id).position,
                            TARGET_RADIUS);
        }
    }
    end_layer(&picker);
    if (handles_first) {
        consider_handles(&picker, true);
        end_layer(&picker);
    }
    consider_waypoints_over_ships(&picker);
    consider_hulls(&picker);
    for (size_t i = 0; i < world_route(world)->plan->keel->waypoint_count; i++) {
        consider_waypoint(&picker, i);
    }
    end_layer(&picker);
    consider_handles(&picker, false);
    for (size_t i = 0; i < arc_grip_count(world); i++) {
        consider_marker(&picker, (struct thing){THING_ARC_GRIP, i}, arc_grip_place(world, lens, i),
                        GRIP_RADIUS + 2);
    }
    end_layer(&picker);
    if (picker.best.thing.kind == THING_NONE) {
        consider_chosen_arc(&picker);
        end_layer(&picker);
    }
    return picker.best.thing.kind != THING_NONE ? picker.best.thing : pick_island(world, lens, at);
}

float tidy_metres(double metres, float zoom) {
    /* The coarsest step of 1, 2 or 5 that is within a third of a point, for short links. */
    const double least = 3 * fmax(zoom, 1e-9);
    const double ten = pow(10, floor(log10(least)));
    const double steps = ten * (least <= ten       ? 1
                                : least <= 2 * ten ? 2
                                : least <= 5 * ten ? 5
                                                   : 10);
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

bool pick_insertion(const struct plan *plan, const struct lens *lens, vec2s at, bool by_finger,
                    struct insertion *insertion) {
    const keel_plan *keel = plan->keel;
    const size_t stretches =
        plan->mode == KEEL_MODE_BEZIER ? SDL_max(keel->waypoint_count, 1) - 1 : keel->join_count;
    *insertion = (struct insertion){keel->waypoint_count};
    float height = 0;
    double nearest = by_finger ? FINGER_GRASP : GRASP;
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
