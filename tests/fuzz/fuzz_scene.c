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

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    struct scene_reading reading = {0};
    if (!scene_parse((const char *)bytes, size, &reading)) {
        HOLD(reading.problem.text[0]);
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
