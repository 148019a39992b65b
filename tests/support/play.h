/* Scenes from text, seeded random ones, and a playback to play them. */
#ifndef TESTS_PLAY_H
#define TESTS_PLAY_H

#include "check.h"
#include "edits.h"
#include "moments.h"
#include "playback.h"
#include "scene.h"
#include "scene_file.h"

/* What a test plays. */
static struct scene scene;
static struct playback *playback;
static const struct planned_scene *planned;
static const struct moment *now;

#define SHIP (scene.units[scene_ship(&scene, 0)])
#define TARGET(number) (scene.units[scene_target(&scene, (number))])
#define SHIP_NOW (now->units[scene_ship(&scene, 0)])
#define TARGET_NOW(number) (now->units[scene_target(&scene, (number))])
#define FIRST_PLAN (*planned_first_plan(planned))

/* For cmocka_run_group_tests. */
static inline int create(__attribute__((unused)) void **state) {
    playback = playback_create();
    assert_non_null(playback);
    planned = playback_planned_scene(playback);
    now = playback_moment(playback);
    return 0;
}

static inline int destroy(__attribute__((unused)) void **state) {
    playback_destroy(playback);
    scene_free(&scene);
    return 0;
}

/* The caller frees it. */
static inline char *with_double_quotes(const char *quoted) {
    char *json = strdup(quoted);
    assert_non_null(json);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    return json;
}

/* Single quotes stand for double ones. */
static inline void read_scene(const char *quoted) {
    char *json = with_double_quotes(quoted);
    struct scene_reading reading = {0};
    require(scene_parse(json, strlen(json), &reading), "%s: %s", json, reading.problem.text);
    free(json);
    scene_free(&scene);
    scene = reading.scene;
}

static inline void take(void) {
    struct problem problem;
    require(scene_check(&scene, &problem) && playback_take(playback, &scene, &problem), "%s",
            problem.text);
}

static inline int64_t ticks_in(double seconds) {
    return llround(seconds * TICKS_PER_SECOND);
}

static inline void sail(const char *quoted, double seconds) {
    read_scene(quoted);
    playback_pause(playback, false);
    take();
    playback_restart(playback);
    playback_seek(playback, ticks_in(seconds));
}

/* As the window does, in frames of up to `frame_ticks`. */
static inline void play_to(int64_t tick, int64_t frame_ticks) {
    while (now->tick < tick) {
        const int64_t left = tick - now->tick;
        playback_advance(playback, tick_seconds(left < frame_ticks ? left : frame_ticks));
    }
}

static inline double ground_gap(vec3s a, vec3s b) {
    return hypot((double)a.x - b.x, (double)a.z - b.z);
}

static inline void random_course(uint64_t *seed, struct course *course) {
    course_free(course);
    assert_true(course_reserve(course, 4));
    while (course->point_count < 4) {
        course->points[course->point_count++] = random_point(seed, 70, 0);
    }
    course->mode = KEEL_MODE_WAYPOINTS;
    course->closed = random_below(seed, 3) == 0;
    course->at_end = (int)random_below(seed, 3);
    course->speed = random_between(seed, 4, 25);
    course->acceleration = random_below(seed, 2) ? random_between(seed, 1, 6) : SETTING_NULL;
    course->turn_radius = random_below(seed, 4) == 0 ? 12 : 0;
}

/* At the present tick, as a click on a target does. */
static inline void engage(int target) {
    struct problem problem;
    assert_true(edit_engage(&scene, scene_ship(&scene, 0), target, now->tick, &problem));
    take();
}

/* Two ships in line, an armed target that moves and a fixed one, with shells that overlap. */
static inline void random_battle(uint64_t *seed) {
    read_scene("{'ships':[{'follows':0,'mounts':[{'bearing':20,'arc':300,'offset':[1,4]}]}],"
               "'targets':[{'points':[[0,0]],'mounts':[{'bearing':0,'arc':360}],'shell_speed':40},"
               "[0,0]],'islands':[[[0,0],[20,0],[10,15]]]}");
    random_course(seed, &SHIP.course);
    random_course(seed, &TARGET(0).course);
    TARGET(1).course.points[0] = random_point(seed, 70, 0);
    SHIP.engaged = scene_target(&scene, (random_below(seed, 4) == 0));
    SHIP.lead = (int)random_below(seed, LEAD_COUNT);
    SHIP.reload = random_between(seed, 0.1, 2);
    SHIP.shell_speed = random_between(seed, 30, 90);
    take();
    playback_restart(playback);
}

#endif
