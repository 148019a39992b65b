#include "drags.h"
#include "edits.h"
#include "fields.h"
#include "picking.h"
#include "widgets.h"

/* ---- A route being drawn ---- */

/* In points. */
static const float JITTER = 6;
static const float CLOSING_REACH = 18;
static const float LIGHTING_REACH = 80;
static const float OVERSHOOT_REACH = 26;

/* A share of the stroke's size: how far past its start a ring may be drawn. */
static const float LONGEST_OVERSHOOT = 0.45f;

static double jitter_at(const struct lens *lens, vec3s point) {
    const double metres = JITTER / fmax(lens_zoom_at(lens, point), 1e-9);
    return two_figures(metres, metres);
}

/* Such orders are a plan of fire, which a target's new route must not wipe out. */
static bool engages_another(const struct unit *ship, int target) {
    size_t changes = 0;
    for (size_t i = 0; i < ship->order_count; i++) {
        changes += ship->orders[i].kind == ORDER_ENGAGE && ship->orders[i].engaged != target;
    }
    return changes > 0;
}

/* Where the routes that a ship has been given so far come to an end. */
static vec3s end_of_routes(const struct workspace *workspace, int ship) {
    const struct scene *scene = &workspace->document.scene;
    const struct moment *moment = playback_moment(workspace->playback);
    const struct course last = course_in_force(scene, scene_route_at(scene, ship, moment->tick));
    return last.point_count == 0 || last.closed || moment->units[ship].motion.arrived
               ? moment_pose(moment, ship).position
               : last.points[last.point_count - 1];
}

static bool begin_route(const struct sketch *sketch, struct workspace *workspace, double jitter,
                        struct problem *problem) {
    const struct moment *moment = playback_moment(workspace->playback);
    struct scene *scene = document_edit(&workspace->document);
    switch (sketch->kind) {
    case DRAW_VOYAGE:
        edit_begin_voyage(scene, sketch->unit, moment->tick, jitter);
        return true;
    case DRAW_ORDER:
    case DRAW_QUEUED:
        return edit_begin_order(scene, sketch->unit, moment, jitter, sketch->kind == DRAW_QUEUED,
                                problem);
    case DRAW_TARGET_ROUTE:
        break;
    }
    if (engages_another(&scene->units[workspace->ship], sketch->unit)) {
        return edit_begin_target_route(scene, sketch->unit, moment, jitter, problem);
    }
    /* Orders that engage it say nothing more, once it is engaged from the start. */
    edit_drop_orders(&scene->units[workspace->ship], ORDER_ENGAGE, 0);
    return edit_begin_target_route(scene, sketch->unit, moment, jitter, problem) &&
           edit_engage(scene, workspace->ship, sketch->unit, 0, problem);
}

bool sketch_begin(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                  struct drawing drawing, struct problem *problem) {
    const int64_t tick = workspace_tick(workspace);
    const bool is_order = drawing.kind == DRAW_ORDER || drawing.kind == DRAW_QUEUED;
    const bool from_water = drawing.from.kind == THING_NONE;
    const int unit = from_water ? workspace_subjects(workspace, workspace->ship).ids[0]
                                : (int)drawing.from.index;
    vec3s start = lens->camera.focus;
    *sketch = (struct sketch){drawing.kind,           unit,
                              is_order ? tick : 0,    tick,
                              .may_close = !is_order, .center = drawing.at};
    if (from_water) {
        lens_pick(lens, drawing.at, 0, &start);
    } else {
        start = workspace_position(workspace, drawing.from);
        lens_project(lens, start, &sketch->center);
        sketch->height = start.y;
        sketch->clearance = glms_vec2_distance(sketch->center, drawing.at) + SHORTEST_STROKE / 2;
    }
    if (drawing.kind == DRAW_QUEUED && !from_water) {
        sketch->joint = end_of_routes(workspace, unit);
        sketch->nearest_to_joint = glms_vec3_distance(sketch->joint, start);
        sketch->joint_reach = fmaxf(sketch->nearest_to_joint / 2,
                                    LIGHTING_REACH / fmaxf(lens_zoom_at(lens, start), 1e-9f));
    }
    if (!begin_route(sketch, workspace, jitter_at(lens, start), problem)) {
        return false;
    }
    playback_hold(workspace->playback, true);
    if (sketch->tick == 0) {
        playback_restart(workspace->playback);
    }
    const struct thing ship = {
        THING_SHIP, (size_t)(drawing.kind == DRAW_TARGET_ROUTE ? workspace->ship : unit)};
    const bool stays_selected = is_order && same_thing(ship, workspace->selected);
    const struct unit_set group = workspace->group;
    workspace_select(workspace, ship);
    workspace->group = set_has(&group, unit) ? group : workspace->group;
    workspace->unit = unit;
    workspace->selected = stays_selected ? ship : (struct thing){THING_NONE};
    return true;
}

/* Found anew each time, since an engage order may be given meanwhile. */
static struct route_id route_of(const struct sketch *sketch, const struct scene *scene) {
    return scene_route_at(scene, sketch->unit, sketch->tick);
}

/* Whether the stroke has been well away from its start, and has come round to it. */
static bool is_ring(const struct course *course, const struct lens *lens) {
    const float far = 3 * CLOSING_REACH / fmaxf(lens_zoom_at(lens, course->points[0]), 1e-9f);
    size_t i = 0;
    while (i < course->point_count &&
           glms_vec3_distance(course->points[i], course->points[0]) < far) {
        i++;
    }
    return i < course->point_count && stroke_goes_round(course);
}

/* A hand that closes a ring often runs on, along the way that it first went. */
static bool retraces_start(const struct course *course, const struct lens *lens, vec2s at) {
    const vec3s *points = course->points;
    float size = 0;
    for (size_t i = 1; i < course->point_count; i++) {
        size = fmaxf(size, glms_vec3_distance(points[0], points[i]));
    }
    size_t count = 1;
    while (count < course->point_count &&
           glms_vec3_distance(points[0], points[count]) < LONGEST_OVERSHOOT * size) {
        count++;
    }
    size_t nearest = 0;
    return lens_nearest(lens, points, count, at, OVERSHOOT_REACH, &nearest);
}

static float ring_light(const struct sketch *sketch, const struct course *course,
                        const struct lens *lens, vec2s at) {
    vec2s start;
    if (course->point_count < 3 || !lens_project(lens, course->points[0], &start)) {
        return 0;
    }
    const float gap = glms_vec2_distance(start, at);
    if (sketch->ring_light == 1 && retraces_start(course, lens, at)) {
        return 1;
    }
    if (gap >= LIGHTING_REACH || !is_ring(course, lens)) {
        return 0;
    }
    /* A step short of full until it closes, so that the closing is seen. */
    return gap <= CLOSING_REACH ? 1
                                : 0.8f * (LIGHTING_REACH - gap) / (LIGHTING_REACH - CLOSING_REACH);
}

bool sketch_extend(struct sketch *sketch, struct workspace *workspace, const struct lens *lens,
                   vec2s at, struct problem *problem) {
    vec3s point;
    if (glms_vec2_distance(at, sketch->center) < sketch->clearance ||
        !pick_point(lens, at, sketch->height, &point)) {
        return true;
    }
    sketch->clearance = 0;
    struct scene *scene = document_edit(&workspace->document);
    const float from_joint = glms_vec3_distance(point, sketch->joint);
    if (from_joint < sketch->nearest_to_joint || sketch->nearest_to_joint > sketch->joint_reach) {
        sketch->nearest_to_joint = fminf(sketch->nearest_to_joint, from_joint);
        struct course *move = scene_course(scene, route_of(sketch, scene));
        move->points[1] = move->points[0];
        move->point_count = 2;
    }
    if (!edit_extend_stroke(scene, route_of(sketch, scene), point, problem)) {
        return false;
    }
    struct course *course = scene_course(scene, route_of(sketch, scene));
    sketch->ring_light = sketch->may_close ? ring_light(sketch, course, lens, at) : 0;
    course->closed = sketch->ring_light == 1;
    return true;
}

bool sketch_has_length(const struct sketch *sketch, const struct workspace *workspace) {
    const struct scene *scene = &workspace->document.scene;
    const struct course course = course_in_force(scene, route_of(sketch, scene));
    return course.point_count > 2 ||
           (course.point_count == 2 && !glms_vec3_eqv(course.points[0], course.points[1]));
}

bool sketch_finish(const struct sketch *sketch, struct workspace *workspace,
                   struct problem *problem) {
    struct unit_set ships = workspace_subjects(workspace, sketch->unit);
    if (sketch->kind != DRAW_ORDER || ships.count == 1) {
        return true;
    }
    struct scene *scene = document_edit(&workspace->document);
    if (!edit_form_line(scene, playback_planned_scene(workspace->playback)->land,
                        playback_moment(workspace->playback), route_of(sketch, scene), &ships,
                        problem)) {
        return false;
    }
    workspace_group(workspace, ships);
    return true;
}

/* ---- A target, island, waypoint or handle being moved or raised ---- */

/* In points. */
static const float WATERLINE_SNAP = 4;

static size_t routes_before(const struct workspace *workspace) {
    const struct route_id route = workspace_route(workspace)->id;
    size_t count = 0;
    for (int i = 0; i <= route.order; i++) {
        count += workspace->document.scene.units[route.unit].orders[i].kind == ORDER_ROUTE;
    }
    return count;
}

bool drag_move_begin(struct drag_move *drag_move, struct workspace *workspace,
                     const struct lens *lens, struct thing thing, vec2s pressed_at,
                     struct problem *problem) {
    vec3s start = workspace_position(workspace, thing);
    if (thing.kind == THING_ISLAND) {
        pick_point(lens, pressed_at, 0, &start);
    }
    vec2s seen = pressed_at;
    lens_project(lens, start, &seen);
    *drag_move = (struct drag_move){thing,
                                    .routes_before = routes_before(workspace),
                                    .start = start,
                                    .place = start,
                                    .pressed_at = pressed_at,
                                    .offset = glms_vec2_sub(seen, pressed_at)};
    workspace_select(workspace, thing);
    return thing.kind == THING_TARGET || thing.kind == THING_ISLAND ||
           edit_take_hold(document_edit(&workspace->document), workspace_route(workspace), thing,
                          &drag_move->grip, problem);
}

static struct route_id route_after(const struct scene *scene, int unit, size_t routes) {
    struct route_id route = {unit, FIRST_ROUTE};
    while (routes > 0) {
        routes -= scene->units[unit].orders[++route.order].kind == ORDER_ROUTE;
    }
    return route;
}

void drag_move_put(struct drag_move *drag_move, struct workspace *workspace, vec3s place,
                   bool alone) {
    struct scene *scene = document_edit(&workspace->document);
    if (drag_move->thing.kind == THING_TARGET) {
        edit_move_target(scene, (int)drag_move->thing.index, drag_move->place, place);
    } else if (drag_move->thing.kind == THING_ISLAND) {
        edit_move_island(scene, drag_move->thing.index, drag_move->place, place);
    } else {
        drag_move->grip.route =
            route_after(scene, drag_move->grip.route.unit, drag_move->routes_before);
        edit_move_held(scene, drag_move->grip, place, alone);
    }
    drag_move->place = place;
}

void drag_move_to(struct drag_move *drag_move, struct workspace *workspace, const struct lens *lens,
                  vec2s at, bool alone) {
    vec3s place;
    if (pick_point(lens, glms_vec2_add(at, drag_move->offset), drag_move->start.y, &place)) {
        drag_move_put(drag_move, workspace, place, alone);
    }
}

void drag_move_lift(struct drag_move *drag_move, struct workspace *workspace,
                    const struct lens *lens, vec2s at, bool alone) {
    vec3s place = drag_move->start;
    const float zoom = lens_zoom_at(lens, place);
    const float height = place.y + lens_rise(lens, place, drag_move->pressed_at.y - at.y);
    place.y = fabsf(height) * zoom < WATERLINE_SNAP ? 0 : tidy_metres(height, zoom);
    drag_move_put(drag_move, workspace, place, alone);
}

/* ---- An edge or the range of a mount's arc ---- */

struct arc_drag arc_drag_begin(const struct workspace *workspace, struct thing thing) {
    const struct unit_moment *unit =
        &playback_moment(workspace->playback)->units[workspace->gunner];
    const size_t mount = thing.index / GRIPS_PER_ARC;
    const vec3s heading = unit->motion.pose.heading;
    return (struct arc_drag){
        mount, (enum arc_grip)(thing.index % GRIPS_PER_ARC),
        playback_planned_scene(workspace->playback)->units[workspace->gunner]->mounts[mount],
        unit->mounts[mount].shot.from, glm_deg(atan2f(heading.x, heading.z))};
}

bool arc_drag_to(const struct arc_drag *drag, struct workspace *workspace, const struct lens *lens,
                 vec2s at, struct problem *problem) {
    const keel_mount *gun = &drag->gun;
    const int unit = workspace->gunner;
    const struct route_id route = {unit, FIRST_ROUTE};
    vec3s point;
    if (!lens_pick(lens, at, 0, &point)) {
        return true;
    }
    struct scene *scene = document_edit(&workspace->document);
    const bool is_listed = scene->units[unit].mounts;
    const vec3s way = glms_vec3_sub(point, drag->from);
    if (drag->grip == GRIP_RANGE) {
        const double range = fmax(hypotf(way.x, way.z), 1e-3);
        const double tidy = two_figures(range, range / 10);
        return !is_listed ? edit_set_field(scene, route, FIELD_RANGE, tidy, problem)
                          : edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_RANGE, tidy,
                                                 problem);
    }
    /* Measured from where that edge was, so that it can go half a circle either way. */
    const double outward = drag->grip == GRIP_RIGHT_EDGE ? 1 : -1;
    const double edge = drag->yaw + fmod(gun->bearing, 360) + outward * gun->arc / 2;
    const double wider = round(outward * remainder(glm_deg(atan2f(way.x, way.z)) - edge, 360));
    if (gun->is_broadside) {
        const double both_ways = SDL_clamp(gun->arc + 2 * wider, 1, 180);
        return is_listed ? edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_ARC,
                                                both_ways, problem)
                         : edit_set_field(scene, route, FIELD_ARC, both_ways, problem);
    }
    const double arc = SDL_clamp(gun->arc + wider, 1, 360);
    const double bearing = remainder(gun->bearing + outward * (arc - gun->arc) / 2, 360);
    return edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_ARC, arc, problem) &&
           edit_set_mount_field(scene, unit, drag->mount, FIELD_MOUNT_BEARING, bearing, problem);
}

/* ---- An island's shore, which joins the scene only when it is finished ---- */

/* In points: between those that are taken, and how closely the outline keeps to them. */
static const float SHORE_STEP = 3;
static const float SHORE_TOLERANCE = 0.7f;

void shore_extend(struct shore *shore, const struct lens *lens, vec2s at) {
    if (shore->count == MAX_SHORE_POINTS) {
        shore->count /= 2;
        for (size_t i = 1; i < shore->count; i++) {
            shore->points[i] = shore->points[2 * i];
        }
    }
    if ((shore->count == 0 || glms_vec2_distance(at, shore->last) >= SHORE_STEP) &&
        pick_point(lens, at, 0, &shore->points[shore->count])) {
        shore->count++;
        shore->last = at;
    }
}

bool shore_finish(const struct shore *shore, struct workspace *workspace, const struct lens *lens,
                  struct problem *problem) {
    struct scene *scene = document_edit(&workspace->document);
    const double tolerance = SHORE_TOLERANCE / fmax(lens_zoom_at(lens, shore->points[0]), 1e-9);
    if (!edit_add_island(scene, shore->points, shore->count, tolerance, problem)) {
        return false;
    }
    workspace->selected = (struct thing){THING_ISLAND, scene->island_count - 1};
    return true;
}
