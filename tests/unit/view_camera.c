#include "view_stage.h"

static bool in_view(vec3s point, SDL_FRect viewport) {
    const struct lens lens = lens_make(camera_control_camera(&stage.camera_control), viewport);
    vec2s at;
    return lens_project(&lens, point, &at) && rect_holds(viewport, at);
}

TEST(framing_holds_a_targets_whole_route) {
    stage_open("{'points':[[0,0],[50,0]],'targets':[{'points':[[10,10],[400,-300]]}]}", 0);
    assert_true(in_view(ground(400, -300), STAGE_VIEWPORT));
    assert_true(in_view(ground(0, 0), STAGE_VIEWPORT));
}

/* A lap out and back, so that the target passes abeam, ahead and astern. */
static void chase_a_lap(vec3s target, SDL_FRect viewport) {
    stage_open(
        phrase(
            "{'points':[[-70,0],[0,50],[70,0]],'at_end':'pingpong','targets':[[%.0f,%.0f,%.0f]]}",
            target.x, target.y, target.z)
            .text,
        0);
    camera_control_frame(&stage.camera_control, viewport, stage.world.planned);
    stage_view(VIEW_CHASE);
    for (int frame = 0; frame < 38 * 20; frame++) {
        playback_advance(stage.playback, 1.0 / 20);
        camera_control_advance(&stage.camera_control, stage.world.planned, stage.world.moment,
                               1.0 / 20);
        require(in_view(target, viewport) &&
                    in_view(stage.world.moment->units[scene_ship(&stage.world.planned->scene, 0)]
                                .motion.pose.position,
                            viewport),
                "at %g s, with a target at (%.0f, %.0f, %.0f) and a width of %g",
                stage.world.moment->seconds, target.x, target.y, target.z, viewport.w);
    }
}

TEST(the_chase_view_keeps_the_ship_and_its_target_on_screen) {
    uint64_t seed = 7;
    for (int i = 0; i < 30; i++) {
        const vec3s target = random_point(&seed, i % 5 ? 100 : 5000, i % 3 ? 0 : 30);
        chase_a_lap(target, i % 2 ? STAGE_VIEWPORT : (SDL_FRect){0, 0, 390, 600});
    }
}

TEST(with_its_target_ahead_the_chase_camera_stays_astern) {
    stage_open("{'points':[[0,0],[100,0]],'targets':[[150,10]]}", 0);
    stage_view(VIEW_CHASE);
    assert_near(camera_control_camera(&stage.camera_control).yaw, GLM_PI_2, 1e-3);
}

TEST(the_sky_has_no_hard_band) {
    stage_open("[[0,0],[100,0]]", 0);
    stage_view(VIEW_CHASE);
    stage_paint();
    const struct lens lens = stage_lens();
    const float horizon = lens_horizon(&lens);
    assert_true(horizon > 10);
    assert_true(color_gap(pixel_at(xy(9, horizon)), COLOR_WATER) > 60);
    for (int y = 1; y < (int)horizon + 50; y++) {
        assert_in_range(color_gap(pixel_at(xy(9, (float)y)), pixel_at(xy(9, (float)y - 1))), 0, 6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(framing_holds_a_targets_whole_route),
        cmocka_unit_test(the_chase_view_keeps_the_ship_and_its_target_on_screen),
        cmocka_unit_test(with_its_target_ahead_the_chase_camera_stays_astern),
        cmocka_unit_test(the_sky_has_no_hard_band),
    };
    return cmocka_run_group_tests(tests, NULL, stage_close);
}
