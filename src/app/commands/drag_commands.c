/* What the pointer does to the scene while it is dragged over the water. */
#include "handlers.h"
#include "picking.h"

/* In points. */
static const float JITTER = 6;
static const float CLOSING_REACH = 18;
static const float LIGHTING_REACH = 80;
static const float OVERSHOOT_REACH = 26;
static const float WATERLINE_SNAP = 4;
static const float TRAIL_STEP = 3;
static const float SHORE_TOLERANCE = 0.7f;

/* A share of the stroke's size: how far past its start a ring may be drawn. */
static const float LONGEST_OVERSHOOT = 0.45f;

static float metres_at(const struct lens *lens, vec3s place, float points) {
    return points / fmaxf(lens_zoom_at(lens, place), 1e-9f);
}

static void extend_trail(struct pointer_trail *trail, const struct lens *lens, vec2s at,
                         float height) {
    if (trail->count == MAX_TRAIL_POINTS) {
        trail->count /= 2;
        for (size_t i = 1; i < trail->count; i++) {
            trail->points[i] = trail->points[2 * i];
        }
    }
    if ((trail->count == 0 || glms_vec2_distance(at, trail->last) >= TRAIL_STEP) &&
        pick_point(lens, at, height, &trail->points[trail->count])) {
        trail->count++;
        trail->last = at;
    }
}

/* ---- A route being drawn ---- */

static bool draws_order(const struct drag *drag) {
    return drag->grab.drawing == DRAW_ORDER || drag->grab.drawing == DRAW_QUEUED;
}

/* Found anew each time, since an engage order may be given meanwhile. */
static struct route_id drawn_route(const struct app *app) {
    const struct sketch *sketch = &app->drag.sketch;
    return scene_route_at(app_scene(app), sketch->unit,
                          draws_order(&app->drag) ? sketch->began_at : 0);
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
static vec3s end_of_routes(const struct scene *scene, const struct moment *moment, int ship) {
    const struct course last = course_in_force(scene, scene_route_at(scene, ship, moment->tick));
    return last.point_count == 0 || last.closed || moment->units[ship].motion.arrived
               ? moment_pose(moment, ship).position
               : last.points[last.point_count - 1];
}

static bool begin_route(struct app *app, double jitter, struct problem *problem) {
    const struct moment *moment = workspace_moment(&app->workspace);
    const enum drawing drawing = app->drag.grab.drawing;
    const int unit = app->drag.sketch.unit;
    const int ship = app->workspace.ship;
    struct scene *scene = edited_scene(app);
    if (drawing == DRAW_VOYAGE) {
        edit_begin_voyage(scene, unit, moment->tick, jitter);
        return true;
    }
    if (drawing != DRAW_TARGET_ROUTE) {
        return edit_begin_order(scene, unit, moment, jitter, drawing == DRAW_QUEUED, problem);
    }
    if (engages_another(&scene->units[ship], unit)) {
        return edit_begin_target_route(scene, unit, moment, jitter, problem);
    }
    /* Orders that engage it say nothing more, once it is engaged from the start. */
    edit_drop_orders(&scene->units[ship], ORDER_ENGAGE, 0);
    return edit_begin_target_route(scene, unit, moment, jitter, problem) &&
           edit_engage(scene, ship, unit, 0, problem);
}

static bool begin_sketch(struct app *app, const struct lens *lens, struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    struct sketch *sketch = &app->drag.sketch;
    const struct grab grab = app->drag.grab;
    const bool from_water = grab.thing.kind == THING_NONE;
    const int unit =
        from_water ? workspace_subjects(workspace, workspace->ship).ids[0] : (int)grab.thing.index;
    *sketch = (struct sketch){unit, workspace_tick(workspace), .start = lens->camera.focus,
                              .center = grab.at};
    if (from_water) {
        lens_pick(lens, grab.at, 0, &sketch->start);
        sketch->start.y = 0;
    } else {
        sketch->start = workspace_position(workspace, grab.thing);
        lens_project(lens, sketch->start, &sketch->center);
        sketch->clearance = glms_vec2_distance(sketch->center, grab.at) + SHORTEST_STROKE / 2;
        sketch->joint = end_of_routes(app_scene(app), workspace_moment(workspace), unit);
        sketch->joint_reach = metres_at(lens, sketch->joint, LIGHTING_REACH);
    }
    const double jitter = metres_at(lens, sketch->start, JITTER);
    if (!begin_route(app, two_figures(jitter, jitter), problem)) {
        return false;
    }
    playback_hold(workspace->playback, true);
    if (!draws_order(&app->drag) || sketch->began_at == 0) {
        playback_restart(workspace->playback);
    }
    const struct thing ship = {
        THING_SHIP, (size_t)(grab.drawing == DRAW_TARGET_ROUTE ? workspace->ship : unit)};
    const bool stays_selected = draws_order(&app->drag) && same_thing(ship, workspace->selected);
    const struct unit_set group = workspace->group;
    workspace_select(workspace, ship);
    workspace->group = set_has(&group, unit) ? group : workspace->group;
    workspace->unit = unit;
    workspace->selected = stays_selected ? ship : (struct thing){THING_NONE};

    /* An example may have hidden what a stroke needs, to show something else. */
    if (workspace->document.origin.example > 0) {
        sketch->shown =
            (OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES)) & ~app->viewer.overlays;
        app->viewer.overlays |= sketch->shown;
        workspace->document.origin.example = 0;
    }
    return true;
}

/* Whether the stroke has been well away from its start, and has come round to it. */
static bool is_ring(const struct course *course, const struct lens *lens) {
    const float far = metres_at(lens, course->points[0], 3 * CLOSING_REACH);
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

/* A queued route sets off from the joint, and the ship is not there yet. So a stroke from the ship
 * that passes the joint counts only from there, and a straight one only says where to go. */
static void queue_from_ship(struct app *app, const struct lens *lens, vec2s at, vec3s point,
                            struct problem *problem) {
    struct sketch *sketch = &app->drag.sketch;
    struct pointer_trail *trail = &app->drag.trail;
    if (glms_vec3_distance(point, sketch->joint) < sketch->joint_reach) {
        sketch->joint_reach = glms_vec3_distance(point, sketch->joint);
        trail->count = 0;
    }
    extend_trail(trail, lens, at, point.y);
    const keel_simplify_options options = {3, metres_at(lens, point, SHORTEST_STROKE),
                                           KEEL_METRIC_SEGMENT};
    vec3s corners[3];
    size_t count = 0;
    keel_simplify(trail->points, trail->count, options, corners, NULL, &count);

    struct scene *scene = edited_scene(app);
    const struct route_id route = drawn_route(app);
    struct course *course = scene_course(scene, route);
    course->points[1] = course->points[0];
    course->point_count = 2;
    for (size_t i = 0; count > 2 && i < trail->count; i++) {
        edit_extend_stroke(scene, route, trail->points[i], problem);
    }
}

static void extend_sketch(struct app *app, const struct lens *lens, vec2s at,
                          struct problem *problem) {
    struct sketch *sketch = &app->drag.sketch;
    vec3s point;
    if (glms_vec2_distance(at, sketch->center) < sketch->clearance ||
        !pick_point(lens, at, sketch->start.y, &point)) {
        return;
    }
    sketch->clearance = 0;
    if (app->drag.grab.drawing == DRAW_QUEUED && app->drag.grab.thing.kind == THING_SHIP) {
        queue_from_ship(app, lens, at, point, problem);
    }
    struct scene *scene = edited_scene(app);
    if (edit_extend_stroke(scene, drawn_route(app), point, problem) && !draws_order(&app->drag)) {
        struct course *course = scene_course(scene, drawn_route(app));
        sketch->ring_light = ring_light(sketch, course, lens, at);
        course->closed = sketch->ring_light == 1;
    }
}

/* False if it has not become a route at all. Ships that are selected together form a line. */
static bool finish_sketch(struct app *app, struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    const struct course course = course_in_force(app_scene(app), drawn_route(app));
    struct unit_set ships = workspace_subjects(workspace, app->drag.sketch.unit);
    if (course.point_count < 2 ||
        (course.point_count == 2 && glms_vec3_eqv(course.points[0], course.points[1]))) {
        return false;
    }
    if (app->drag.grab.drawing == DRAW_ORDER && ships.count > 1) {
        if (!edit_form_line(edited_scene(app), app_planned(app)->land, workspace_moment(workspace),
                            drawn_route(app), &ships, problem)) {
            return false;
        }
        workspace_group(workspace, ships);
    }
    playback_hold(workspace->playback, false);
    /* Routes are often queued one after another, with the clock stopped. */
    if (app->drag.grab.drawing != DRAW_QUEUED) {
        playback_pause(workspace->playback, false);
    }
    return true;
}

/* ---- A target, island, waypoint or handle being moved or raised ---- */

static bool begin_move(struct app *app, struct move *move, struct grab grab,
                       struct problem *problem) {
    struct workspace *workspace = &app->workspace;
    const struct lens lens = viewer_lens(&app->viewer);
    const struct route *route = workspace_route(workspace);
    vec3s start = workspace_position(workspace, grab.thing);
    if (grab.thing.kind == THING_ISLAND) {
        pick_point(&lens, grab.at, 0, &start);
    }
    vec2s seen = grab.at;
    lens_project(&lens, start, &seen);
    *move = (struct move){grab.thing, .start = start, start, glms_vec2_sub(seen, grab.at)};
    for (int i = 0; i <= route->id.order; i++) {
        move->routes_before += app_scene(app)->units[route->id.unit].orders[i].kind == ORDER_ROUTE;
    }
    workspace_select(workspace, grab.thing);
    return grab.thing.kind == THING_TARGET || grab.thing.kind == THING_ISLAND ||
           edit_take_hold(edited_scene(app), route, grab.thing, &move->grip, problem);
}

static void move_to(struct scene *scene, struct move *move, vec3s place, bool alone) {
    if (move->thing.kind == THING_TARGET) {
        edit_move_target(scene, (int)move->thing.index, move->place, place);
    } else if (move->thing.kind == THING_ISLAND) {
        edit_move_island(scene, move->thing.index, move->place, place);
    } else {
        struct route_id *route = &move->grip.route;
        route->order = FIRST_ROUTE;
        for (size_t left = move->routes_before; left > 0;) {
            left -= scene->units[route->unit].orders[++route->order].kind == ORDER_ROUTE;
        }
        edit_move_held(scene, move->grip, place, alone);
    }
    move->place = place;
}

static vec3s lifted(const struct lens *lens, vec3s place, float points) {
    const float zoom = lens_zoom_at(lens, place);
    const float height = place.y + lens_rise(lens, place, points);
    place.y = fabsf(height) * zoom < WATERLINE_SNAP ? 0 : tidy_metres(height, zoom);
    return place;
}

void set_height(struct app *app, float height, struct problem *problem) {
    const struct workspace *workspace = &app->workspace;
    struct move move;
    if (app_settle(app) && workspace_has(workspace, workspace->selected) &&
        thing_has_height(workspace->selected) &&
        workspace_position(workspace, workspace->selected).y != height &&
        begin_move(app, &move, (struct grab){DRAG_LIFT, workspace->selected}, problem)) {
        move_to(edited_scene(app), &move, (vec3s){{move.start.x, height, move.start.z}}, false);
    }
}

/* ---- An edge or the range of a mount's arc. The clock is held, so its hull lies still ---- */

/* A ship's own two broadsides share the unit's field of that name. */
static void set_of_gun(struct app *app, enum field field, double value, struct problem *problem) {
    const int unit = app->workspace.gunner;
    struct scene *scene = edited_scene(app);
    if (scene->units[unit].mounts) {
        edit_set_mount_field(scene, unit, app->drag.grab.thing.index / GRIPS_PER_ARC, field, value,
                             problem);
    } else {
        edit_set_field(scene, (struct route_id){unit, FIRST_ROUTE},
                       field_named(FIELDS[field].name, SCOPE_GUNS), value, problem);
    }
}

static void drag_arc(struct app *app, vec3s point, struct problem *problem) {
    const struct unit_moment *unit =
        &workspace_moment(&app->workspace)->units[app->workspace.gunner];
    const size_t grip = app->drag.grab.thing.index;
    const keel_mount *gun = &app->drag.gun;
    const vec3s way = glms_vec3_sub(point, unit->mounts[grip / GRIPS_PER_ARC].shot.from);
    if (grip % GRIPS_PER_ARC == GRIP_RANGE) {
        const double range = fmax(hypotf(way.x, way.z), 1e-3);
        set_of_gun(app, FIELD_MOUNT_RANGE, two_figures(range, range / 10), problem);
        return;
    }
    /* Measured from where that edge was, so that it can go half a circle either way. */
    const double outward = grip % GRIPS_PER_ARC == GRIP_RIGHT_EDGE ? 1 : -1;
    const double yaw = glm_deg(atan2f(unit->motion.pose.heading.x, unit->motion.pose.heading.z));
    const double edge = yaw + fmod(gun->bearing, 360) + outward * gun->arc / 2;
    const double wider = round(outward * remainder(glm_deg(atan2f(way.x, way.z)) - edge, 360));
    if (gun->is_broadside) {
        set_of_gun(app, FIELD_MOUNT_ARC, SDL_clamp(gun->arc + 2 * wider, 1, 180), problem);
        return;
    }
    const double arc = SDL_clamp(gun->arc + wider, 1, 360);
    set_of_gun(app, FIELD_MOUNT_ARC, arc, problem);
    set_of_gun(app, FIELD_MOUNT_BEARING,
               remainder(gun->bearing + outward * (arc - gun->arc) / 2, 360), problem);
}

/* ---- From a drag's beginning to its end ---- */

HANDLER_OF(DO_GRAB, struct grab grab) {
    struct workspace *workspace = &app->workspace;
    const struct lens lens = viewer_lens(&app->viewer);
    if (grab.thing.kind != THING_NONE && !workspace_has(workspace, grab.thing)) {
        return;
    }
    app->drag.grab = grab;
    app->drag.trail.count = 0;
    bool has_begun = true;
    if (grab.kind == DRAG_SKETCH) {
        has_begun = begin_sketch(app, &lens, problem);
    } else if (grab.kind == DRAG_SHORE) {
        message_clear(&app->ui.notices.message);
    } else if (grab.kind == DRAG_ARC) {
        workspace_select(workspace, grab.thing);
        app->drag.gun =
            app_planned(app)->units[workspace->gunner]->mounts[grab.thing.index / GRIPS_PER_ARC];
    } else {
        has_begun = begin_move(app, &app->drag.move, grab, problem);
    }
    app->drag.kind = has_begun ? grab.kind : DRAG_NONE;
}

HANDLER_OF(DO_HOLD, enum drag_kind kind) {
    app->drag.kind = kind;
}

HANDLER_OF(DO_DRAG_TO, struct drag_step step) {
    const struct lens lens = viewer_lens(&app->viewer);
    struct drag *drag = &app->drag;
    struct move *move = &drag->move;
    vec3s place;
    if (drag->kind == DRAG_MOVE &&
        pick_point(&lens, glms_vec2_add(step.to, move->offset), move->start.y, &place)) {
        move_to(edited_scene(app), move, place, step.handle_goes_alone);
    } else if (drag->kind == DRAG_LIFT) {
        place = lifted(&lens, move->start, drag->grab.at.y - step.to.y);
        move_to(edited_scene(app), move, place, step.handle_goes_alone);
    } else if (drag->kind == DRAG_SKETCH) {
        extend_sketch(app, &lens, step.to, problem);
    } else if (drag->kind == DRAG_ARC && lens_pick(&lens, step.to, 0, &place)) {
        drag_arc(app, place, problem);
    } else if (drag->kind == DRAG_SHORE) {
        extend_trail(&drag->trail, &lens, step.to, 0);
    }
}

void drag_cancel(struct app *app) {
    struct workspace *workspace = &app->workspace;
    const bool was_sketch = app->drag.kind == DRAG_SKETCH;
    app->drag.kind = DRAG_NONE;
    if (workspace->document.revision != workspace->document.committed) {
        message_clear(&app->ui.notices.message);
        take_edit_back(app);
    }
    if (was_sketch) {
        app->viewer.overlays &= ~app->drag.sketch.shown;
        app_settle(app);
        playback_hold(workspace->playback, false);
        playback_seek(workspace->playback, app->drag.sketch.began_at);
    }
}

static bool finish_shore(struct app *app, struct problem *problem) {
    const struct lens lens = viewer_lens(&app->viewer);
    const struct pointer_trail *shore = &app->drag.trail;
    if (!edit_add_island(edited_scene(app), shore->points, shore->count,
                         metres_at(&lens, shore->points[0], SHORE_TOLERANCE), problem)) {
        return false;
    }
    app->workspace.selected = (struct thing){THING_ISLAND, app_scene(app)->island_count - 1};
    return true;
}

HANDLER(DO_END_DRAG) {
    const enum drag_kind kind = app->drag.kind;
    if ((kind == DRAG_SKETCH && finish_sketch(app, problem)) ||
        (kind == DRAG_SHORE && finish_shore(app, problem))) {
        end_use(app);
    } else if (kind == DRAG_SKETCH) {
        drag_cancel(app);
    }
    app->drag.kind = DRAG_NONE;
}

DRAG_ACTIONS(RUN_PLAIN, RUN_WITH)
