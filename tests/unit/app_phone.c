/* What someone with a phone or a tablet sees. */
#include "driver.h"
#include "examples.h"
#include "problem.h"

static const SDL_Point DEVICES[] = {{390, 844}, {844, 390}, {820, 1180}};

static void assert_names_no_key(const char *text) {
    static const char *const WORDS[] = {"Key",  "Press ", "Ctrl",         "Shift",
                                        "Alt+", "lick",   " changes the", "{"};
    for (size_t i = 0; i < LENGTH_OF(WORDS); i++) {
        require(!strstr(text, WORDS[i]), "a finger is told: %s", text);
    }
}

static void assert_made_for_a_finger(void) {
    frame_lay_out(app);
    const struct widgets *widgets = &app->ui.widgets;
    for (const struct widget *a = widgets->at; a < widgets->at + widgets->count; a++) {
        if (a->tip) {
            const struct problem tip = ui_tip(a, true);
            assert_names_no_key(tip.text);
        }
        if (a->command.action && a->kind != WIDGET_SCROLLBAR && a->kind != WIDGET_MARK) {
            require(a->box.w >= 40 && a->box.h >= 36, "\"%s\" is %g by %g", a->label.text, a->box.w,
                    a->box.h);
        }
    }
}

TEST(one_text_serves_both_tools) {
    const struct problem keys = worded("{Click|Tap} it.{ Or T.|} {x}", false);
    const struct problem finger = worded("{Click|Tap} it.{ Or T.|} {x}", true);
    assert_string_equal(keys.text, "Click it. Or T. {x}");
    assert_string_equal(finger.text, "Tap it. {x}");
    drop_file("{a|b}.json");
    frame_lay_out(app);
    assert_contains(app->ui.notices.shown.text, "{a|b}.json");
}

TEST(every_control_is_large_enough_and_names_no_key) {
    static const char *const SHEETS[] = {"File", "Examples", "Help"};
    for (size_t i = 0; i < LENGTH_OF(DEVICES); i++) {
        use_device(DEVICES[i].x, DEVICES[i].y);
        for (size_t sheet = 0; sheet < LENGTH_OF(SHEETS); sheet++) {
            tap_widget(SHEETS[sheet]);
            assert_made_for_a_finger();
            press_key(SDLK_ESCAPE, 0);
        }
        press_key(SDLK_e, KMOD_LCTRL | KMOD_LSHIFT);
        assert_made_for_a_finger();
        press_key(SDLK_ESCAPE, 0);
    }
    use_device(820, 4000);
    for (int number = 1; number <= EXAMPLE_COUNT; number++) {
        tap_example(number);
        app->ui.panel.unfolded = ~0U;
        assert_made_for_a_finger();
        assert_names_no_key(app->ui.notices.caption.text);
    }
}

TEST(the_mouse_gets_its_compact_sizes_back) {
    use_device(1280, 720);
    assert_near(box_of("Loop").h, 41, 0);
    move_to(xy(100, 100));
    assert_near(box_of("Loop").h, 22, 0);
}

/* On the water, and clear of the caption and the legend. */
static void assert_waypoints_in_the_clear(void) {
    pass_time(0);
    pass_time(1);
    const struct widget *caption = &app->ui.widgets.at[0];
    for (size_t i = 0; i < PLAN.waypoint_count; i++) {
        const vec2s at = on_screen(PLAN.waypoints[i]);
        assert_true(rect_holds(app->viewer.layout.water, at));
        assert_true(!caption->paragraph || at.y > caption->box.y + caption->box.h + 8);
        assert_true(at.y < app->viewer.layout.water.h - app->labels.legend_height - 8);
    }
}

TEST(no_example_is_covered_or_lost_when_the_room_changes) {
    for (int number = 1; number <= EXAMPLE_SCENES; number++) {
        use_device(390, 844);
        tap_example(number);
        assert_waypoints_in_the_clear();
        tap_widget("Settings");
        assert_waypoints_in_the_clear();
        tap_widget("Hide");
        use_device(844, 390);
        assert_waypoints_in_the_clear();
    }
}

TEST(what_was_in_view_stays_and_turning_back_restores_it) {
    use_device(390, 844);
    open_text("[[0, 0], [0, 100]]");
    swipe(xy(20, 80), xy(370, 690));
    const vec2s first = on_screen(PLAN.waypoints[0]);
    use_device(844, 390);
    pass_time(1);
    for (size_t i = 0; i < PLAN.waypoint_count; i++) {
        assert_true(rect_holds(app->viewer.layout.water, on_screen(PLAN.waypoints[i])));
    }
    use_device(390, 844);
    pass_time(1);
    assert_seen_at(PLAN.waypoints[0], first);
}

TEST(a_caption_can_be_closed_until_the_next_example) {
    use_device(844, 390);
    tap_example(3);
    pass_time(1);
    const float span = app->viewer.camera_control.span;
    tap(rect_center(app->ui.widgets.at[1].box));
    pass_time(1);
    assert_null(app->ui.widgets.at[0].paragraph);
    assert_true(app->viewer.camera_control.span < span);
    tap_example(4);
    pass_time(1);
    assert_contains(app->ui.widgets.at[0].paragraph, "A backtrack");
}

TEST(a_legend_too_wide_for_a_phone_wraps) {
    use_device(390, 844);
    tap_example(5);
    pass_time(1);
    assert_int_equal(app->labels.legend_count, 1);
    assert_true(app->labels.legend_height > 2 * LINE_HEIGHT);
}

TEST(a_tap_on_a_hint_takes_it) {
    use_device(390, 844);
    tap_example(2);
    pass_time(1);
    const size_t targets = SCENE.target_count;
    tap(rect_center(app->labels.hints[HINT_FIT]));
    assert_true(find_setting("Fit").h > 0 && find_widget("Fit")->on);
    assert_int_equal(SCENE.target_count, targets);
}

TEST(a_finger_resets_the_slider_that_it_last_set) {
    use_device(390, 844);
    open_text("{\"points\":[[0,0],[200,0]],\"speed\":7}");
    const SDL_FRect slider = find_setting("Speed");
    assert_null(find_widget("Reset Speed"));
    swipe(along(slider, 0.3f), along(slider, 0.9f));
    assert_true(SHIP.speed > 100);
    tap_widget("Reset Speed");
    assert_true(SHIP.speed == 10 && !find_widget("Reset Speed"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(one_text_serves_both_tools),
        APP_TEST(every_control_is_large_enough_and_names_no_key),
        APP_TEST(the_mouse_gets_its_compact_sizes_back),
        APP_TEST(no_example_is_covered_or_lost_when_the_room_changes),
        APP_TEST(what_was_in_view_stays_and_turning_back_restores_it),
        APP_TEST(a_caption_can_be_closed_until_the_next_example),
        APP_TEST(a_legend_too_wide_for_a_phone_wraps),
        APP_TEST(a_tap_on_a_hint_takes_it),
        APP_TEST(a_finger_resets_the_slider_that_it_last_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
