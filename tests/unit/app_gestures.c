#include "driver.h"

static const char STROKE[] = "{\"points\":[[0,0],[40,50],[100,100],[160,50],[200,0]]}";
static const char CHAIN[] = "{\"mode\":\"waypoints\",\"points\":[[0,0],[100,100],[200,0]]}";

TEST(a_stroke_uses_every_motion_and_plans_as_it_grows) {
    press_at(xy(100, 500), LEFT);
    for (int i = 1; i <= 400; i++) {
        move_to(xy(100 + (float)i, 300 + fabsf((float)i - 200)));
    }
    pass_time(0.5);
    assert_int_equal(SHIP.point_count, 401);
    assert_int_equal(PLAN.waypoint_count, 3);
    assert_seen_at(PLAN.waypoints[1], xy(300, 300));
    assert_int_equal(MOMENT.tick, 0);
    release(LEFT);
    pass_time(0.5);
    assert_int_equal(MOMENT.tick, 60);
}

TEST(screen_y_does_not_flip_the_side) {
    drag(xy(400, 300), xy(700, 300), LEFT);
    click_at(xy(400, 200), LEFT);
    assert_int_equal(SHIP_NOW.side, KEEL_LEFT);
    assert_int_equal(MOMENT.shells[0].salvo.side, KEEL_LEFT);
    pass_time(0.1);
    click_at(xy(400, 400), LEFT);
    assert_int_equal(MOMENT.shells[0].salvo.side, KEEL_RIGHT);
    assert_int_equal(salvos_fired(), 2);
}

TEST(a_click_that_slips_is_still_a_click) {
    open_text(STROKE);
    drag(xy(100, 100), xy(105, 100), LEFT);
    drag(xy(100, 150), xy(100, 165), LEFT);
    assert_int_equal(SHIP.point_count, 5);
    assert_int_equal(SCENE.target_count, 2);
    assert_seen_at(TARGET(1).course.points[0], xy(100, 150));
    drag(xy(100, 100), xy(106, 100), LEFT);
    assert_int_equal(engaged(), 0);
    drag(xy(100, 150), xy(107, 150), RIGHT);
    assert_int_equal(SCENE.target_count, 1);
    drag(xy(100, 200), xy(117, 200), LEFT);
    assert_seen_at(SHIP.points[0], xy(100, 200));
}

TEST(the_button_does_not_stick) {
    for (int loses_focus = 0; loses_focus < 2; loses_focus++) {
        press_at(xy(300, 300), LEFT);
        move_to(xy(100, 280));
        move_to(xy(-50, 200));
        if (loses_focus) {
            window_event(SDL_WINDOWEVENT_FOCUS_LOST);
            assert_int_equal(input.gesture.kind, GESTURE_NONE);
        }
        forget_buttons();
        move_to(xy(200, 100));
        move_to(xy(250, 150));
        assert_int_equal(input.gesture.kind, GESTURE_NONE);
        assert_int_equal(SHIP.point_count, 3);
    }
}

TEST(motion_ignores_the_frame_rate) {
    static const int RATES[] = {30, 60, 144};
    for (size_t i = 0; i < LENGTH_OF(RATES); i++) {
        open_text("{\"points\":[[0,0],[300,0]],\"speed\":100}");
        press_key(SDLK_SPACE, 0);
        for (int frame = 0; frame < 2 * RATES[i]; frame++) {
            frame_advance(app, 1.0 / RATES[i]);
        }
        assert_near(SHIP_NOW.motion.pose.position.x, 200, 0.003);
    }
}

TEST(a_click_on_a_target_fires_only_if_loaded) {
    open_text("{\"points\":[[0,0],[100,0]],\"targets\":[[10,30],[0,40]],\"engaged\":null}");
    click_at(on_screen(ground(0, 40)), LEFT);
    assert_int_equal(salvos_fired(), 1);
    assert_int_equal(MOMENT.shells[0].salvo.target, TARGET_ID(1));
    click_at(on_screen(ground(10, 30)), LEFT);
    assert_int_equal(engaged(), 0);
    assert_int_equal(salvos_fired(), 1);
    press_key(SDLK_ESCAPE, 0);
    assert_int_equal(engaged(), -1);
}

TEST(a_target_drags_round_a_paused_ship) {
    open_text("{\"points\":[[0,0],[100,0]],\"targets\":[[10,20]]}");
    press_at(on_screen(ground(10, 20)), LEFT);
    move_to(on_screen(ground(10, -10)));
    pass_time(0);
    assert_near(SHIP_NOW.side_value, -10, 0.2);
    press_key(SDLK_ESCAPE, 0);
    release(LEFT);
    assert_ground(TARGET(0).course.points[0], 10, 20, 0);
    assert_int_equal(engaged(), 0);
}

TEST(removing_a_target_keeps_the_engaged_one) {
    open_text("{\"targets\":[[10,20],[-30,0],[40,0]],\"engaged\":2}");
    click_at(on_screen(ground(10, 20)), RIGHT);
    assert_ground(TARGET((size_t)engaged()).course.points[0], 40, 0, 0);
    click_at(on_screen(ground(40, 0)), RIGHT);
    assert_int_equal(SCENE.target_count, 1);
    assert_int_equal(engaged(), -1);
}

TEST(moving_a_waypoint_makes_a_chain_and_undo_brings_the_stroke_back) {
    open_text(STROKE);
    const uint64_t before = fingerprint();
    drag(on_screen(ground(100, 100)), xy(600, 300), LEFT);
    assert_int_equal(SHIP.mode, KEEL_MODE_WAYPOINTS);
    assert_int_equal(SHIP.point_count, 3);
    assert_seen_at(SHIP.points[1], xy(600, 300));
    const uint64_t after = fingerprint();
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(fingerprint(), before);
    press_key(SDLK_z, KMOD_LCTRL | KMOD_LSHIFT);
    assert_int_equal(fingerprint(), after);
}

TEST(escape_takes_a_drawing_back) {
    open_text(CHAIN);
    const uint64_t before = fingerprint();
    seek(500);
    press_at(xy(100, 200), LEFT);
    move_to(xy(200, 250));
    pass_time(0);
    press_key(SDLK_ESCAPE, 0);
    release(LEFT);
    assert_int_equal(fingerprint(), before);
    assert_int_equal(MOMENT.tick, 500);
}

TEST(shift_click_inserts_on_the_route_and_appends_elsewhere) {
    open_text(CHAIN);
    hold_modifiers(KMOD_LSHIFT);
    const vec2s on_route = on_screen(plan_pose(workspace_plan(&app->workspace), 60).position);
    click_at(on_route, LEFT);
    click_at(xy(500, 600), LEFT);
    assert_int_equal(SHIP.point_count, 5);
    assert_seen_at(SHIP.points[1], on_route);
    assert_seen_at(SHIP.points[4], xy(500, 600));
    click_at(on_screen(ground(100, 100)), RIGHT);
    assert_ground(SHIP.points[2], 200, 0, 0);
}

TEST(a_bezier_keeps_two_to_sixty_four_control_points) {
    open_text("{\"mode\":\"bezier\",\"points\":[[0,0],[100,0]]}");
    click_at(on_screen(ground(100, 0)), RIGHT);
    assert_int_equal(SHIP.point_count, 2);
    hold_modifiers(KMOD_LSHIFT);
    for (int i = 0; i < 70; i++) {
        click_at(xy(40 + 13 * (float)i, i % 2 ? 500 : 600), LEFT);
    }
    assert_int_equal(SHIP.point_count, 64);
    assert_contains(MESSAGE, "2 to 64");
}

TEST(alt_drag_changes_only_the_height) {
    open_text("{\"points\":[[0,0],[100,0]],\"targets\":[[50,20]]}");
    press_key(SDLK_v, 0);
    pass_time(1);
    const vec2s at = on_screen(ground(50, 20));
    hold_modifiers(KMOD_LALT);
    drag(at, xy(at.x, at.y - 60), LEFT);
    assert_ground(TARGET(0).course.points[0], 50, 20, 0);
    assert_near(on_screen(TARGET(0).course.points[0]).y, at.y - 60, 0.5);
    assert_near(SHIP_NOW.side_value, 20, 1e-5);
}

TEST(zoom_holds_the_pointer_and_pan_follows_it) {
    open_text(STROKE);
    for (int view = 0; view < 2; view++) {
        const vec2s at = on_screen(ground(160, 50));
        const float before = glms_vec2_distance(on_screen(ground(150, 50)), at);
        move_to(at);
        turn_wheel(2);
        assert_seen_at(ground(160, 50), at);
        assert_true(glms_vec2_distance(on_screen(ground(150, 50)), at) > 1.3f * before);
        drag(at, xy(300, 400), MIDDLE);
        assert_near(glms_vec2_distance(on_screen(ground(160, 50)), xy(300, 400)), 0, 2);
        press_key(SDLK_HOME, 0);
        press_key(SDLK_v, 0);
        pass_time(1);
    }
}

TEST(drawing_and_clicking_work_in_every_view_and_not_in_the_sky) {
    open_text(STROKE);
    for (int view = 0; view < VIEW_COUNT; view++) {
        click_at(xy(200, 600), LEFT);
        assert_seen_at(TARGET((size_t)engaged()).course.points[0], xy(200, 600));
        drag(xy(200, 600), xy(150, 500), LEFT);
        assert_seen_at(TARGET((size_t)engaged()).course.points[0], xy(150, 500));
        drag(xy(800, 620), xy(700, 400), LEFT);
        assert_seen_at(PLAN.waypoints[0], xy(800, 620));
        press_key(SDLK_v, 0);
        pass_time(2);
    }
    click_widget("Chase");
    pass_time(2);
    const uint64_t before = fingerprint();
    click_at(xy(800, 5), LEFT);
    drag(xy(700, 5), xy(900, 15), LEFT);
    assert_int_equal(fingerprint(), before);
}

TEST(undo_goes_more_than_a_hundred_steps_back) {
    enum { STEPS = 250 };
    uint64_t states[STEPS];
    for (int i = 0; i < STEPS; i++) {
        press_key(SDLK_RIGHTBRACKET, 0);
        states[i] = fingerprint();
    }
    for (int i = 1; i <= UNDO_DEPTH + 5; i++) {
        press_key(SDLK_z, KMOD_RCTRL);
        assert_int_equal(fingerprint(), states[STEPS - 1 - SDL_min(i, UNDO_DEPTH)]);
    }
    press_key(SDLK_y, KMOD_LCTRL);
    assert_int_equal(fingerprint(), states[STEPS - UNDO_DEPTH]);
    press_key(SDLK_f, 0);
    assert_false(history_can_step(&app->workspace.document.history, 1));
}

TEST(a_cyrillic_letter_goes_by_its_place_and_a_german_one_does_not) {
    static const SDL_Keycode LETTERS[] = {0x44a /* ъ */, 0xfc /* ü */};
    open_text("[[0,0],[50,50],[100,0]]");
    for (size_t i = 0; i < LENGTH_OF(LETTERS); i++) {
        send_event(
            (SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_RIGHTBRACKET, LETTERS[i]}}});
        assert_int_equal(SHIP.max_waypoints, 4);
    }
}

TEST(brackets_work_on_a_layout_that_needs_alt_gr) {
    press_key(SDLK_9, KMOD_RALT);
    type_text("]");
    assert_int_equal(SHIP.max_waypoints, 4);
    send_event((SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RIGHTBRACKET}});
    type_text("]");
    assert_int_equal(SHIP.max_waypoints, 5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_stroke_uses_every_motion_and_plans_as_it_grows),
        APP_TEST(screen_y_does_not_flip_the_side),
        APP_TEST(a_click_that_slips_is_still_a_click),
        APP_TEST(the_button_does_not_stick),
        APP_TEST(motion_ignores_the_frame_rate),
        APP_TEST(a_click_on_a_target_fires_only_if_loaded),
        APP_TEST(a_target_drags_round_a_paused_ship),
        APP_TEST(removing_a_target_keeps_the_engaged_one),
        APP_TEST(moving_a_waypoint_makes_a_chain_and_undo_brings_the_stroke_back),
        APP_TEST(escape_takes_a_drawing_back),
        APP_TEST(shift_click_inserts_on_the_route_and_appends_elsewhere),
        APP_TEST(a_bezier_keeps_two_to_sixty_four_control_points),
        APP_TEST(alt_drag_changes_only_the_height),
        APP_TEST(zoom_holds_the_pointer_and_pan_follows_it),
        APP_TEST(drawing_and_clicking_work_in_every_view_and_not_in_the_sky),
        APP_TEST(undo_goes_more_than_a_hundred_steps_back),
        APP_TEST(a_cyrillic_letter_goes_by_its_place_and_a_german_one_does_not),
        APP_TEST(brackets_work_on_a_layout_that_needs_alt_gr),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
