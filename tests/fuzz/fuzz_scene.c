/* Loads, plans, sails and draws whatever libFuzzer offers, and stops at any broken promise. */
#include "director.h"
#include "scene_file.h"
#include "trace.h"
#include "world.h"

#include <stdlib.h>

#define HOLD(condition)                                                                            \
    ((condition) ? (void)0 : (fprintf(stderr, "broken: %s\n", #condition), abort()))

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void check_saving(const struct scene *scene) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    HOLD(stream);
    scene_write(stream, scene);
    fclose(stream);
    struct scene_reading reading = {0};
    HOLD(scene_parse(text, size, &reading));
    HOLD(scene_fingerprint(&reading.scene) == scene_fingerprint(scene));
    scene_free(&reading.scene);
    free(text);
}

static void check_pose(keel_pose pose) {
    HOLD(isfinite(pose.position.x) && isfinite(pose.position.y) && isfinite(pose.position.z));
    HOLD(fabsf(glms_vec3_norm(pose.heading) - 1) < 1e-4f);
}

static void check_route(const struct plan *plan) {
    HOLD(isfinite(plan->length) && plan->length >= 0 && isfinite(plan->deviation.distance));
    for (int i = 0; i <= 32; i++) {
        check_pose(plan_pose(plan, plan->length * i / 32));
    }
    if (plan->length > 0) {
        HOLD(glms_vec3_eqv(plan_pose(plan, plan->length).position,
                           plan->waypoints[plan->waypoint_count - 1]));
    }
}

static void check_drawing(struct world world, enum view view) {
    static struct canvas canvas;
    static struct labels labels;
    const SDL_FRect viewport = {0, 0, 320, 200};
    struct problem problem;
    struct director director = director_default();
    director.view = view;
    director_frame(&director, viewport, world.scene, world.plan);
    director_arrive(&director, world.scene, world.plan, world.voyage);
    HOLD(canvas_begin(&canvas, 1, &problem));
    labels_begin(&labels, viewport);
    world_draw(&world, &(struct pen){&canvas, lens_make(director_camera(&director), viewport)},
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

/* Most changes to a text spoil its JSON, so other bytes are read as a scene directly, where every
 * change reaches the geometry. */
static bool scene_from_bytes(const uint8_t *bytes, size_t size, struct scene *scene) {
    struct problem problem;
    *scene = scene_default();
    HOLD(scene_reserve(scene, size));
    scene->target_count = 1;
    size_t at = 0;
    for (enum field field = 0; field < FIELD_COUNT && at + 2 <= size; field++, at += 2) {
        const double value = FIELDS[field].kind == KIND_REAL ? number_from(bytes + at) : bytes[at];
        if (field_check(field, value, &problem)) {
            field_set(scene, field, value);
        }
    }
    for (; at + 6 <= size; at += 6) {
        vec3s *point = &scene->points[scene->point_count++];
        for (size_t axis = 0; axis < 3; axis++) {
            point->raw[axis] = (float)fmod(number_from(bytes + at + 2 * axis), WORLD_LIMIT);
        }
        scene->targets[0] = scene->points[scene->point_count / 2];
    }
    scene->engaged = 0;
    return scene_check(scene, &problem);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct scene_reading reading = {0};
    const bool is_text = size == 0 || bytes[0] >= MODE_COUNT;
    if (!(is_text ? scene_parse((const char *)bytes, size, &reading)
                  : scene_from_bytes(bytes, size, &reading.scene))) {
        HOLD(!is_text || reading.problem.text[0]);
        scene_free(&reading.scene);
        return 0;
    }
    struct scene *scene = &reading.scene;
    struct plan plan = {0};
    struct voyage voyage;
    check_saving(scene);
    HOLD(plan_build(&plan, scene, &reading.problem));
    check_route(&plan);
    for (voyage_seek(&voyage, scene, &plan, 0); voyage.tick < 130;
         voyage_step(&voyage, scene, &plan)) {
        check_pose(voyage.ship);
        HOLD(voyage.distance >= 0 && voyage.distance <= plan.length);
    }
    struct trace trace = {scene, &plan};
    HOLD(!trace_until_arrival(&trace, &reading.problem) || trace.last_tick >= 0);
    scene->crowd %= 300;
    check_drawing((struct world){scene, &plan, &voyage, ALL_OVERLAYS},
                  (enum view)(size % VIEW_COUNT));
    plan_free(&plan);
    scene_free(scene);
    return 0;
}
