/* Loads, plans, sails and draws whatever libFuzzer offers, and stops at any broken promise. */
#include "camera_control.h"
#include "files.h"
#include "playback.h"
#include "scene_check.h"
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
    HOLD(isfinite(moment->curvature));
    for (size_t i = 0; i < moment->wake_count; i++) {
        const keel_motion *motion = &moment->wakes[i].at[0];
        check_pose(motion->pose);
        HOLD(isfinite(motion->speed) && motion->speed >= 0 && motion->distance >= 0);
        HOLD(motion->distance <= planned_plan(planned, moment->wakes[i].unit)->length);
    }
    for (size_t i = 0; i < moment->shell_count; i++) {
        const struct shell *shell = &moment->shells[i];
        HOLD(shell->share >= 0 && shell->share <= 1 && isfinite(shell->salvo.miss));
        HOLD(glms_vec3_isvalid(shell->position));
    }
}

static void check_playing(struct playback *playback) {
    const struct moment *moment = playback_moment(playback);
    for (int frame = 0; frame < 13; frame++) {
        check_moment(playback_planned_scene(playback), moment);
        playback_advance(playback, tick_seconds(10));
    }
    const size_t shell_count = moment->shell_count;
    const double loaded[] = {moment->loaded[0], moment->loaded[1]};
    playback_seek(playback, 0);
    playback_seek(playback, 130);
    HOLD(moment->shell_count == shell_count);
    HOLD(moment->loaded[0] == loaded[0] && moment->loaded[1] == loaded[1]);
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
        if (unit == UNIT_SHIP || FIELDS[field].scope != SCOPE_SCENE) {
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

/* Most changes to a text spoil its JSON, so other bytes are read as a scene directly, where every
 * change reaches the geometry. A target sails the ship's points backwards, by its own settings. */
static bool scene_from_bytes(const uint8_t *bytes, size_t size, struct scene *scene) {
    struct problem problem;
    struct course *ship = &scene->ship;
    struct course *enemy = &scene->targets[1].course;
    scene_start(scene);
    scene->target_count = 2;
    scene->targets[1].moves = true;
    HOLD(course_reserve(ship, size) && course_reserve(enemy, size));
    size_t at = settings_from_bytes(bytes, size, scene, UNIT_SHIP);
    at += settings_from_bytes(bytes + at, size - at, scene, 1);
    for (; at + 6 <= size; at += 6) {
        vec3s *point = &ship->points[ship->point_count++];
        for (size_t axis = 0; axis < 3; axis++) {
            point->raw[axis] = (float)fmod(number_from(bytes + at + 2 * axis), WORLD_LIMIT);
        }
        scene->targets[0].position = ship->points[ship->point_count / 2];
    }
    for (size_t i = ship->point_count; i > 0; i--) {
        enemy->points[enemy->point_count++] = ship->points[i - 1];
    }
    scene->engaged = scene->engaged != 0;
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
    HOLD(playback && playback_take(playback, scene, RESUME_AFRESH, &reading.problem));
    const struct planned_scene *planned = playback_planned_scene(playback);
    for (int unit = UNIT_SHIP; unit < (int)scene->target_count; unit++) {
        if (planned_plan(planned, unit)) {
            check_route(planned_plan(planned, unit));
        }
    }
    check_playing(playback);
    check_trace(planned);
    check_drawing((struct world){planned, playback_moment(playback), ALL_OVERLAYS, UNIT_SHIP},
                  (enum view)(size % VIEW_COUNT));
    scene_free(scene);
    return 0;
}
