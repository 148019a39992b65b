#include "driver.h"

#define land(id, at) send_finger(SDL_FINGERDOWN, id, at)
#define slide(id, at) send_finger(SDL_FINGERMOTION, id, at)
#define lift(id, at) send_finger(SDL_FINGERUP, id, at)

/* A ship that lies at the start of a route due north. */
static void open_on_phone(const char *mode) {
    use_device(390, 844);
    open_text(phrase("{\"mode\": \"%s\", \"points\": [[0, 0], [0, 50], [0, 100]]}", mode).text);
}

static vec3s water_under(vec2s at) {
    const struct lens lens = viewer_lens(&app->viewer);
    vec3s point;
    require(lens_pick(&lens, at, 0, &point), "that is the sky");
    return point;
}

static size_t undo_steps(void) {
    return app->workspace.document.history.current;
}

TEST(a_finger_draws_a_route_as_one_step) {
    open_on_phone("stroke");
    const size_t steps = undo_steps();
    swipe(xy(40, 300), xy(340, 200));
    assert_seen_at(SHIP.points[0], xy(40, 300));
    assert_seen_at(SHIP.points[SHIP.point_count - 1], xy(340, 200));
    assert_int_equal(undo_steps(), steps + 1);
    assert_int_equal(SCENE.target_count, 0);
    assert_false(app->viewer.has_pointer);
}

TEST(a_tap_that_rolls_places_a_target_or_engages_it_where_it_is) {
    open_on_phone("stroke");
    swipe(xy(60, 400), xy(66, 406));
    tap(xy(330, 400));
    assert_int_equal(SHIP_NOW.side, KEEL_RIGHT);
    swipe(xy(60, 400), xy(66, 406));
    assert_int_equal(SCENE.target_count, 2);
    assert_int_equal(SHIP_NOW.side, KEEL_LEFT);
    assert_seen_at(TARGET(0).course.points[0], xy(60, 400));
}

TEST(two_fingers_keep_hold_of_the_water_and_edit_nothing) {
    open_on_phone("stroke");
    const uint64_t before = fingerprint();
    const size_t steps = undo_steps();
    /* One on the ship. They end three times as far apart, on a parallel line. */
    const vec2s ship = on_screen(SHIP_NOW.motion.pose.position);
    const vec2s from[] = {ship, xy(ship.x + 60, ship.y - 80)};
    const vec2s to[] = {xy(80, 500), xy(260, 260)};
    const vec3s held[] = {water_under(from[0]), water_under(from[1])};
    swipe_with(2, from, to);
    assert_seen_at(held[0], to[0]);
    assert_seen_at(held[1], to[1]);
    assert_int_equal(fingerprint(), before);
    assert_int_equal(undo_steps(), steps);
    assert_int_equal(app->drag.kind, DRAG_NONE);
}

TEST(a_late_second_finger_takes_back_the_stroke_and_the_last_finger_only_pans) {
    open_on_phone("stroke");
    const uint64_t before = fingerprint();
    land(1, xy(60, 300));
    slide(1, xy(60, 330));
    assert_int_equal(app->drag.kind, DRAG_SKETCH);
    land(2, xy(300, 300));
    lift(1, xy(60, 330));
    const vec3s held = water_under(xy(300, 300));
    slide(2, xy(200, 500));
    lift(2, xy(200, 500));
    assert_seen_at(held, xy(200, 500));
    assert_int_equal(fingerprint(), before);
}

TEST(a_palm_does_not_spoil_a_long_stroke) {
    open_on_phone("stroke");
    land(1, xy(40, 200));
    slide(1, xy(140, 200));
    land(2, xy(350, 600));
    slide(2, xy(300, 650));
    lift(2, xy(300, 650));
    slide(1, xy(340, 200));
    lift(1, xy(340, 200));
    assert_int_equal(SHIP.point_count, 3);
    assert_seen_at(SHIP.points[2], xy(340, 200));
}

TEST(three_fingers_orbit_as_the_mouse_does) {
    open_on_phone("stroke");
    tap_widget("View: Top");
    pass_time(1);
    const struct camera_control before = app->viewer.camera_control;
    hold_modifiers(KMOD_LSHIFT);
    drag(xy(60, 300), xy(120, 330), RIGHT);
    hold_modifiers(0);
    const vec2s expected = app->viewer.camera_control.tilted_orbit;
    assert_true(glms_vec2_distance(expected, before.tilted_orbit) > 0.1);
    app->viewer.camera_control = before;
    swipe_with(3, (vec2s[]){xy(60, 300), xy(120, 300), xy(180, 300)},
               (vec2s[]){xy(120, 330), xy(180, 330), xy(240, 330)});
    assert_near(glms_vec2_distance(app->viewer.camera_control.tilted_orbit, expected), 0, 1e-4);
}

TEST(a_swipe_across_a_slider_scrolls_and_one_along_it_slides) {
    open_on_phone("stroke");
    tap_widget("Settings");
    const uint64_t before = fingerprint();
    const SDL_FRect slider = box_of("Turn radius");
    const vec2s from = along(slider, 0.5f);
    swipe(from, xy(from.x + 10, from.y - 90));
    assert_near(box_of("Turn radius").y, slider.y - 90, 1);
    assert_int_equal(fingerprint(), before);

    const SDL_FRect speed = box_of("Speed");
    const size_t steps = undo_steps();
    swipe(along(speed, 0.5f), along(speed, 1.1f));
    assert_near(SHIP.speed, 500, 0);
    assert_int_equal(undo_steps(), steps + 1);
    assert_near(box_of("Speed").y, speed.y, 0);
}

TEST(a_button_acts_on_the_lift_and_forgives_a_near_miss) {
    open_on_phone("stroke");
    const SDL_FRect view = box_of("View: Top");
    swipe(rect_center(view), xy(view.x, view.y - 60));
    assert_int_equal(app->viewer.camera_control.view, VIEW_TOP);
    const vec2s beside = xy(view.x + view.w + 7, rect_center(view).y);
    land(1, beside);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TOP);
    lift(1, beside);
    assert_int_equal(app->viewer.camera_control.view, VIEW_TILTED);
}

TEST(a_finger_scrubs_the_timeline_whatever_else_lands) {
    open_on_phone("stroke");
    tap_widget("View: Top");
    pass_time(1);
    SDL_FRect track = {0};
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        track = app->ui.widgets.at[i].kind == WIDGET_TRACK ? app->ui.widgets.at[i].box : track;
    }
    land(1, along(track, 0.4f));
    land(2, xy(200, 300));
    lift(1, along(track, 0.5f));
    /* Halfway through 100 m at 10 m/s. */
    assert_near(MOMENT.seconds, 5, 0.05);
}

TEST(buttons_stand_in_for_shift_and_the_right_button) {
    open_on_phone("waypoints");
    tap(xy(60, 300));
    tap_widget("Draw its route");
    swipe(xy(60, 300), xy(60, 560));
    assert_true(unit_moves(&TARGET(0)));
    tap(on_screen(TARGET_NOW(0).motion.pose.position));
    tap_widget("Remove");
    assert_int_equal(SCENE.target_count, 0);

    tap_widget("Add a point");
    tap(xy(330, 200));
    assert_int_equal(SHIP.point_count, 4);
    assert_seen_at(SHIP.points[3], xy(330, 200));
    tap(xy(60, 300));
    assert_int_equal(SHIP.point_count, 4);
    assert_int_equal(SCENE.target_count, 1);

    move_to(xy(100, 100));
    assert_null(find_widget("Remove"));
}

TEST(a_trackpads_fingers_are_not_on_the_water) {
    for (Uint32 type = SDL_FINGERDOWN; type <= SDL_FINGERUP; type++) {
        send_event((SDL_Event){.tfinger = {.type = type, .x = 0.2f, .y = 0.3f}});
    }
    assert_int_equal(SCENE.target_count, 0);
}

TEST(a_lift_that_never_came_blocks_nothing) {
    open_on_phone("stroke");
    land(7, xy(40, 200));
    tap(xy(60, 300));
    assert_int_equal(SCENE.target_count, 1);
    land(1, xy(40, 200));
    window_event(SDL_WINDOWEVENT_FOCUS_LOST);
    tap(xy(330, 300));
    assert_int_equal(SCENE.target_count, 2);
    land(1, xy(40, 200));
    drag(xy(40, 500), xy(340, 500), LEFT);
    assert_seen_at(SHIP.points[SHIP.point_count - 1], xy(340, 500));
}

TEST(random_fingers_leave_a_sound_scene_and_no_gesture) {
    enum { FINGERS = 4 };
    uint64_t seed = 12;
    struct problem problem;
    open_on_phone("stroke");
    for (int round = 0; round < 300; round++) {
        vec2s at[FINGERS] = {0};
        for (int i = 0; i < 20; i++) {
            const size_t id = random_below(&seed, 1 + (size_t)round % FINGERS);
            const Uint32 type = SDL_FINGERDOWN + (Uint32)random_below(&seed, 3);
            if (type != SDL_FINGERUP) {
                at[id] =
                    xy((float)random_between(&seed, 0, 390), (float)random_between(&seed, 0, 790));
            }
            send_finger(type, (SDL_FingerID)id, at[id]);
        }
        for (int id = 0; id < FINGERS; id++) {
            lift(id, at[id]);
        }
        pass_time(0.1);
        require(scene_check(&SCENE, &problem), "%s", problem.text);
        assert_true(isfinite(glms_vec3_norm(app->viewer.camera_control.focus) +
                             app->viewer.camera_control.span));
        assert_int_equal(input.gesture.kind, GESTURE_NONE);
        assert_int_equal(app->drag.kind, DRAG_NONE);
    }
    assert_true(undo_steps() > 100);
}

TEST(a_cancelled_touch_changes_nothing) {
    for (int cause = 0; cause < 3; cause++) {
        open_on_phone("stroke");
        const uint64_t before = fingerprint();
        land(1, xy(60, 300));
        slide(1, xy(86, 300));
        assert_int_not_equal(fingerprint(), before);
        if (cause == 0) {
            input_cancel_fingers(&input, app);
        } else if (cause == 1) {
            use_device(844, 390);
        } else {
            window_event(SDL_WINDOWEVENT_FOCUS_LOST);
        }
        slide(1, xy(200, 200));
        lift(1, xy(200, 200));
        assert_int_equal(fingerprint(), before);
    }
}

TEST(a_pinch_with_a_finger_on_remove_is_a_pinch) {
    open_on_phone("stroke");
    tap(xy(60, 300));
    const vec2s button = rect_center(box_of("Remove"));
    assert_false(rect_holds(app->viewer.layout.water, button));
    const vec2s from[] = {button, xy(button.x, button.y - 100)};
    const float span = app->viewer.camera_control.span;
    swipe_with(2, from, (vec2s[]){button, xy(button.x, button.y - 200)});
    assert_int_equal(SCENE.target_count, 1);
    assert_near(app->viewer.camera_control.span, span / 2, 1e-3 * span);
}

TEST(draw_its_route_is_armed_only_for_its_target) {
    open_on_phone("stroke");
    tap(xy(60, 300));
    tap_widget("Draw its route");
    tap_widget("Remove");
    tap(xy(330, 300));
    assert_int_equal(SCENE.target_count, 1);
    tap_widget("Draw its route");
    tap(xy(60, 300));
    assert_int_equal(SCENE.target_count, 1);
    assert_string_equal(MESSAGE, "");
    assert_non_null(find_widget("Draw its route"));
}

TEST(a_finger_near_a_knob_slides_that_slider_and_one_on_its_name_types) {
    open_on_phone("stroke");
    find_setting("Range");
    const SDL_FRect arc = find_setting("Arc");
    const double range = GUNS.range;
    /* The knob's middle is 28 points down the row, and its radius 7. */
    const vec2s below = xy(arc.x + arc.w * find_widget("Arc")->share, arc.y + 28 + 7 + 4);
    swipe(below, xy(arc.x - 10, below.y));
    assert_near(GUNS.arc, 1, 0);
    assert_near(GUNS.range, range, 0);

    const SDL_FRect speed = find_setting("Speed");
    tap(xy(speed.x + 18, speed.y + 9));
    assert_near(SHIP.speed, 10, 0);
    type_text("12,5");
    press_key(SDLK_RETURN, 0);
    assert_near(SHIP.speed, 12.5, 0);
}

TEST(a_long_press_explains_and_does_nothing_else) {
    open_on_phone("stroke");
    const vec2s places[] = {rect_center(find_setting("Loop")), xy(60, 200)};
    const uint64_t before = fingerprint();
    pass_time(1);
    for (size_t i = 0; i < LENGTH_OF(places); i++) {
        land(1, places[i]);
        pass_time(0.2);
        assert_false(app->viewer.explains);
        assert_near(frame_still_seconds(app), 0.3, 1e-6);
        pass_time(0.4);
        assert_true(app->viewer.explains);
        lift(1, places[i]);
        assert_int_equal(fingerprint(), before);
    }
    /* One slow frame does not make a tap long. */
    land(1, places[0]);
    frame_advance(app, 0.8);
    lift(1, places[0]);
    assert_int_not_equal(fingerprint(), before);
}

TEST(a_double_tap_discards_one_scene_and_all_need_a_yes) {
    for (int i = 0; i < 3; i++) {
        open_example(i + 1);
        click_at(xy(40, 600), LEFT);
    }
    relaunch();
    use_device(390, 844);
    tap_widget("Choose…");
    const struct widget *above = find_widget("Discard") - 1;
    while (above->command.action != DO_DISCARD) {
        above--;
    }
    double_tap(rect_center(above->box));
    assert_int_equal(app->recovery.offer_count, 2);
    double_tap(rect_center(box_of("Discard all 2")));
    tap_widget("No");
    assert_int_equal(app->recovery.offer_count, 2);
    tap_widget("Discard all 2");
    tap_widget("Yes, discard");
    assert_int_equal(app->recovery.offer_count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_finger_draws_a_route_as_one_step),
        APP_TEST(a_tap_that_rolls_places_a_target_or_engages_it_where_it_is),
        APP_TEST(two_fingers_keep_hold_of_the_water_and_edit_nothing),
        APP_TEST(a_late_second_finger_takes_back_the_stroke_and_the_last_finger_only_pans),
        APP_TEST(a_palm_does_not_spoil_a_long_stroke),
        APP_TEST(three_fingers_orbit_as_the_mouse_does),
        APP_TEST(a_swipe_across_a_slider_scrolls_and_one_along_it_slides),
        APP_TEST(a_button_acts_on_the_lift_and_forgives_a_near_miss),
        APP_TEST(a_finger_scrubs_the_timeline_whatever_else_lands),
        APP_TEST(buttons_stand_in_for_shift_and_the_right_button),
        APP_TEST(a_trackpads_fingers_are_not_on_the_water),
        APP_TEST(a_lift_that_never_came_blocks_nothing),
        APP_TEST(random_fingers_leave_a_sound_scene_and_no_gesture),
        APP_TEST(a_cancelled_touch_changes_nothing),
        APP_TEST(a_pinch_with_a_finger_on_remove_is_a_pinch),
        APP_TEST(draw_its_route_is_armed_only_for_its_target),
        APP_TEST(a_finger_near_a_knob_slides_that_slider_and_one_on_its_name_types),
        APP_TEST(a_long_press_explains_and_does_nothing_else),
        APP_TEST(a_double_tap_discards_one_scene_and_all_need_a_yes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
