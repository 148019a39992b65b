/* Loads, plans, sails and draws whatever libFuzzer offers, and stops at any broken promise. */
#include "camera_control.h"
#include "fields.h"
#include "files.h"
#include "moments.h"
#include "playback.h"
#include "scene.h"
#include "scene_file.h"
#include "trace.h"
#include "world.h"

#include <stdlib.h>
#include <string.h>

#include "hold.h"

static bool read_back(file_writer *writer, const void *subject, struct scene_reading *reading) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    HOLD(stream);
    writer(stream, subject);
    fclose(stream);
    const bool read = scene_parse(text, size, reading);
    free(text);
    return read;
}

static void check_saving(const struct scene *scene) {
    struct scene_reading reading = {0};
    HOLD(read_back(scene_write, scene, &reading) && !reading.is_foreign);
    HOLD(scene_fingerprint(&reading.scene) == scene_fingerprint(scene));
    scene_free(&reading.scene);
}

static void check_pose(keel_pose pose) {
    HOLD(isfinite(pose.position.x) && isfinite(pose.position.y) && isfinite(pose.position.z));
    HOLD(fabsf(glms_vec3_norm(pose.heading) - 1) < 1e-4f);
}

static void check_route(const struct plan *plan) {
    const keel_plan *keel = plan->keel;
    HOLD(isfinite(plan->length) && plan->length >= 0 && isfinite(keel->deviation.distance));
    HOLD(isfinite(plan->tightest.curvature));
    for (int i = 0; i <= 32; i++) {
        check_pose(plan_pose(plan, plan->length * i / 32));
    }
    if (plan->length > 0) {
        const vec3s end =
            plan->closed ? plan_pose(plan, 0).position : keel->waypoints[keel->waypoint_count - 1];
        HOLD(glms_vec3_eqv(plan_pose(plan, plan->length).position, end));
    }
}

static void check_moment(const struct planned_scene *planned, const struct moment *moment) {
    double curvature = NAN;
    const struct planned_unit *ship = planned->units[scene_ship(&planned->scene, 0)];
    HOLD(keel_passage_curvature(planned_unit_at(ship, moment->tick)->passage, moment->seconds,
                                &curvature) == KEEL_OK &&
         isfinite(curvature));
    for (size_t i = 0; i < moment->wake_count; i++) {
        const keel_motion *motion = &moment->wakes[i].at[0];
        check_pose(motion->pose);
        HOLD(isfinite(motion->speed) && motion->speed >= 0 && motion->distance >= 0);
        const struct route *route = planned_route(planned, moment->wakes[i].unit, moment->tick);
        HOLD(!route->passage || motion->distance <= route->plan->length);
    }
    for (size_t i = 0; i < moment->shell_count; i++) {
        const struct shell *shell = &moment->shells[i];
        HOLD(shell->share >= 0 && shell->share <= 1 && isfinite(shell->miss));
        HOLD(glms_vec3_isvalid(shell->position));
    }
}

static void check_playing(struct playback *playback) {
    const struct moment *moment = playback_moment(playback);
    for (int frame = 0; frame < 13; frame++) {
        check_moment(playback_planned_scene(playback), moment);
        playback_advance(playback, tick_seconds(10));
    }
    const struct scene *scene = &playback_planned_scene(playback)->scene;
    const uint64_t played = moment_digest(moment, scene);
    playback_restart(playback);
    playback_seek(playback, 130);
    HOLD(moment_digest(moment, scene) == played);
    HOLD(playback_timeline(playback)->length > 0);
}

/* A trace is JSON, and opens unless its curves have left the world or hold too many points. */
static void check_trace(const struct planned_scene *planned) {
    struct scene_reading reading = {0};
    struct trace trace = {planned, .sample_ticks = 10};
    HOLD(!trace_until_arrival(&trace, &reading.problem) || trace.last_tick >= 0);
    trace.last_tick = 20;
    if (read_back(trace_write, &trace, &reading)) {
        HOLD(reading.is_foreign);
    } else {
        HOLD(strstr(reading.problem.text, "±1e6") || strstr(reading.problem.text, "up to 100000"));
    }
    scene_free(&reading.scene);
}

static void check_drawing(struct world world, enum view view) {
    static struct canvas canvas;
    static struct labels labels;
    const SDL_FRect viewport = {0, 0, 320, 200};
    struct problem problem;
    struct camera_control camera_control = camera_control_default();
    camera_control.view = view;
    camera_control_frame(&camera_control, viewport, world.planned);
    camera_control_arrive(&camera_control, world.planned, world.moment);
    HOLD(canvas_begin(&canvas, 1, &problem));
    labels_begin(&labels, viewport);
    world_draw(&world,
               &(struct pen){&canvas, lens_make(camera_control_camera(&camera_control), viewport)},
               &labels);
    for (size_t i = 0; i < canvas.count; i++) {
        const SDL_FPoint at = canvas.vertices[i].position;
        HOLD(fabsf(at.x) < 12000 && fabsf(at.y) < 12000);
    }
}

/* Two bytes make a number of any sign and magnitude. */
static double number_from(const uint8_t *bytes) {
    return ldexp((int8_t)bytes[0], bytes[1] < 128 ? bytes[1] % 13 : bytes[1] * 2 - 420);
}

/* Returns how many bytes it has used. */
static size_t settings_from_bytes(const uint8_t *bytes, size_t size, struct scene *scene,
                                  int unit) {
    struct problem problem;
    size_t at = 0;
    for (enum field field = 0; field < FIELD_COUNT && at + 2 <= size; field++) {
        if (FIELDS[field].scope & unit_scopes(scene, unit)) {
            const double value =
                FIELDS[field].kind == KIND_REAL ? number_from(bytes + at) : bytes[at];
            if (field_check(field, value, &problem)) {
                field_set(scene, unit, field, value);
            }
            at += 2;
        }
    }
    return at;
}

static struct order *add_order(struct unit *unit, double at, enum order_kind kind,
                               const struct course *route) {
    struct order *order = unit_insert_order(unit, unit->order_count);
    HOLD(order && (!route || course_copy(&order->course, route)));
    order->at = at;
    order->kind = kind;
    for (enum field field = 0; route && FIELDS[field].scope & SCOPES_OF_COURSE; field++) {
        if (order_field_kind(field) == ORDER_FIELD_REFUSED) {
            course_set_field(&order->course, field, field_default(field));
        }
    }
    return order;
}

/* To either ship. A route is queued, and `number` is the speed or the gap. */
static void add_any_order(struct scene *scene, size_t choice, double at, double number) {
    struct unit *unit = &scene->units[scene_ship(scene, choice % 2)];
    const enum order_kind kind = (enum order_kind)(choice / 2 % (ORDER_SINK + 1));
    const struct course *route = &scene->units[scene_target(scene, 0)].course;
    struct order *order = add_order(unit, at, kind, kind == ORDER_ROUTE ? route : NULL);
    order->queue = kind == ORDER_ROUTE;
    if (kind == ORDER_SPEED) {
        order->speed = fabs(number);
    } else if (kind == ORDER_FOLLOW) {
        order->leader = scene_ship(scene, 1 - choice % 2);
        order->gap = fmod(fabs(number), 1e4) + 1;
    }
}

/* Most changes to a text spoil its JSON, so other bytes are read as a scene directly, where every
 * change reaches the geometry. An armed target sails the ship's points backwards, by its own
 * settings. The ship is ordered along them too, with one in line, round an island of its first
 * three. */
static bool scene_from_bytes(const uint8_t *bytes, size_t size, struct scene *scene) {
    struct problem problem;
    scene_start(scene);
    struct unit *ship = &scene->units[scene_ship(scene, 0)];
    struct unit *enemy = &scene->units[scene_add_unit(scene, false)];
    struct unit *follower = &scene->units[scene_add_unit(scene, true)];
    HOLD(course_reserve(&ship->course, size) && course_reserve(&enemy->course, size) &&
         unit_reserve_mounts(enemy));
    size_t at = settings_from_bytes(bytes, size, scene, scene_ship(scene, 0));
    at += settings_from_bytes(bytes + at, size - at, scene, scene_target(scene, 0));
    vec3s *points = ship->course.points;
    for (; at + 6 <= size; at += 6) {
        vec3s *point = &points[ship->course.point_count++];
        for (size_t axis = 0; axis < 3; axis++) {
            point->raw[axis] = (float)fmod(number_from(bytes + at + 2 * axis), WORLD_LIMIT);
        }
    }
    for (size_t i = ship->course.point_count; i > 0; i--) {
        enemy->course.points[enemy->course.point_count++] = points[i - 1];
    }
    if (ship->course.point_count >= 3) {
        HOLD(scene_size_island(scene, 0, 3));
        memcpy(scene->islands[0].points, points, 3 * sizeof *points);
        struct mount *mount = &enemy->mounts[enemy->mount_count++];
        *mount = mount_default(points[1].x);
        mount->arc = 200;
        mount->right = points[2].x;
        mount->forward = points[2].z;
        add_order(ship, 0.3, ORDER_ROUTE, &enemy->course);
        add_any_order(scene, size, 0.6, points[1].z);
        add_any_order(scene, size / 12 + bytes[size - 1], 0.9, points[0].z);
    }
    follower->follows = scene_ship(scene, 0);
    ship->engaged = follower->engaged = scene_target(scene, 0);
    enemy->engaged = scene_ship(scene, size % 2);
    return scene_check(scene, &problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static struct playback *playback;
    struct scene_reading reading = {0};
    const bool is_text = size == 0 || bytes[0] > KEEL_MODE_CURVES;
    if (!(is_text ? scene_parse((const char *)bytes, size, &reading)
                  : scene_from_bytes(bytes, size, &reading.scene))) {
        HOLD(!is_text || reading.problem.text[0]);
        scene_free(&reading.scene);
        return 0;
    }
    struct scene *scene = &reading.scene;
    check_saving(scene);
    scene->crowd %= 300;
    playback = playback ? playback : playback_create();
    HOLD(playback && playback_take(playback, scene, &reading.problem));
    playback_restart(playback);
    const struct planned_scene *planned = playback_planned_scene(playback);
    for (int id = 0; id < MAX_UNITS; id++) {
        for (size_t i = 0; planned->units[id] && i < planned->units[id]->route_count; i++) {
            check_route(planned->units[id]->routes[i].plan);
        }
    }
    check_playing(playback);
    check_trace(planned);
    check_drawing((struct world){planned, playback_moment(playback), ALL_OVERLAYS,
                                 .mount = NO_MOUNT, .selected = {THING_SHIP}},
                  (enum view)(size % VIEW_COUNT));
    scene_free(scene);
    return 0;
}
