/* What a trace says, and what it opens as. */
#include "traces.h"

TEST(a_straight_voyage_has_speeds_and_no_radius) {
    json_t *trace = trace_of("{'points':[[0,0],[100,0]],'acceleration':5,'targets':[[0,60]]}");
    assert_true(json_is_null(json_object_get(trace, "tightest_radius")));
    assert_ground(point(item(trace, "targets", 0)), 0, 60, 0);
    assert_int_equal(json_array_size(json_object_get(trace, "samples")), 13);
    assert_near(number(item(trace, "samples", 1), "speed"), 5, 1e-6);
    assert_near(number(item(trace, "samples", 12), "speed"), 0, 0);
    assert_near(number(item(trace, "samples", 5), "curvature"), 0, 0);
    assert_null(json_object_get(item(trace, "samples", 0), "targets"));
    assert_near(number(item(trace, "shots", 0), "flight"), 0.5, 0);
    json_decref(trace);
}

/* The parabola z = x² / 100, which turns left, with a radius of 50 at its vertex. */
TEST(a_bend_has_its_curvature) {
    json_t *trace = trace_of("{'mode':'bezier','points':[[-50,25],[0,-25],[50,25]]}");
    assert_near(number(trace, "tightest_radius"), 50, 0.1);
    json_t *sample = item(trace, "samples", 3);
    const double slope = point(json_object_get(sample, "position")).x / 50;
    assert_near(number(sample, "curvature"), 0.02 / pow(1 + slope * slope, 1.5), 1e-4);
    json_decref(trace);
}

TEST(a_moving_target_is_in_each_sample_and_shot) {
    json_t *trace = trace_of("{'points':[[0,0],[30,0]],'lead':'none','targets':["
                             "{'points':[[-12,60],[200,60]],'speed':6,'head_start':2},[7,8]]}");
    assert_ground(point(item(trace, "targets", 0)), 0, 60, 1e-3);
    assert_ground(point(item(item(trace, "samples", 2), "targets", 0)), 12, 60, 1e-3);
    assert_ground(point(item(item(trace, "samples", 2), "targets", 1)), 7, 8, 0);
    assert_ground(point(json_object_get(item(trace, "shots", 0), "aim")), 0, 60, 1e-3);
    assert_near(number(item(trace, "shots", 0), "miss"), 6 * 0.5, 1e-3);
    json_decref(trace);
}

TEST(a_target_dead_ahead_has_no_side_in_any_sample) {
    char *text = trace_text("{'points':[[0,0],[90,120]],'targets':[[45,60]],'arc':180}");
    assert_contains(text, "on_line");
    assert_true(!strstr(text, "left") && !strstr(text, "right"));
    free(text);
}

TEST(a_flight_too_long_for_a_float_is_still_json) {
    json_t *trace = trace_of("{'targets':[[60,0]],'shell_speed':1e-50}");
    assert_near(number(item(trace, "shots", 0), "flight") / 6e51, 1, 1e-9);
    json_decref(trace);
}

TEST(a_trace_opens_as_its_curves_and_targets) {
    static const char *const SCENES[] = {
        "{'points':[[0,0],[40,9,55],[100,70],[200,0]],'targets':[[1,2],{'points':[[3,4],[9,9]]}]}",
        "{'mode':'bezier','points':[[0,0],[9,50],[60,-9],[70,70],[90,0]]}",
        "{'mode':'bezier','points':[[0,0],[9,50]]}",
        "{'mode':'waypoints','closed':true,'points':[[60,0],[-30,52],[-30,-52]]}",
        "[[5,6]]",
        "{}"};
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        char *text = trace_text(SCENES[i]);
        const double length = FIRST_PLAN.length;
        const vec3s middle = plan_pose(&FIRST_PLAN, length / 2).position;
        struct scene_reading reading = {0};
        require(scene_parse(text, strlen(text), &reading), "%s", reading.problem.text);
        free(text);
        assert_true(reading.is_foreign);
        assert_string_equal(reading.warning.text, "");
        assert_int_equal(reading.scene.target_count, scene.target_count);
        scene_free(&scene);
        scene = reading.scene;
        take();
        playback_restart(playback);
        assert_near(FIRST_PLAN.length, length, 0);
        assert_ground(plan_pose(&FIRST_PLAN, length / 2).position, middle.x, middle.z, 0);
    }
}

TEST(a_trace_whose_curves_do_not_meet_is_refused) {
    const char *text =
        "{\"samples\":[],\"curves\":[[[0,0],[1,0],[2,0],[3,0]],[[4,0],[5,0],[6,0],[7,0]]]}";
    struct scene_reading reading = {0};
    assert_false(scene_parse(text, strlen(text), &reading));
    assert_contains(reading.problem.text, "curves[1]: must begin where");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_straight_voyage_has_speeds_and_no_radius),
        cmocka_unit_test(a_bend_has_its_curvature),
        cmocka_unit_test(a_moving_target_is_in_each_sample_and_shot),
        cmocka_unit_test(a_target_dead_ahead_has_no_side_in_any_sample),
        cmocka_unit_test(a_flight_too_long_for_a_float_is_still_json),
        cmocka_unit_test(a_trace_opens_as_its_curves_and_targets),
        cmocka_unit_test(a_trace_whose_curves_do_not_meet_is_refused),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
