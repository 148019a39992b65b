#include "allocations.h"
#include "driver.h"
#include "examples.h"
#include "frame.h"

static vec2s along(SDL_FRect box, float share) {
    return xy(box.x + box.w * share, rect_center(box).y);
}

static void type_into(const char *label, const char *text) {
    click_at(along(box_of(label), 1.2f), SDL_BUTTON_LEFT);
    type_text(text);
    press_key(SDLK_RETURN, 0);
}

static SDL_FRect track(void) {
    frame_lay_out(app);
    const struct widget *widget = widgets_hit(&app->widgets, xy(400, 698));
    require(widget && widget->kind == WIDGET_TRACK, "the timeline has moved");
    return widget->box;
}

TEST(every_setting_has_a_control_with_a_tip) {
    for (int field = 0; field < FIELD_COUNT; field++) {
        bool found = false;
        for (size_t i = 0; i < app->widgets.count; i++) {
            const struct widget *widget = &app->widgets.at[i];
            found |= widget->command.action == DO_SET && widget->command.which == field;
            assert_true(widget->command.action == DO_NOTHING || widget->tip);
        }
        require(found, "%s has no control", FIELDS[field].name);
    }
}

TEST(a_slider_replans_live_and_is_one_step_of_undo) {
    press_key(SDLK_2, 0);
    const SDL_FRect box = box_of("Most waypoints");
    press_at(along(box, 0.2f), SDL_BUTTON_LEFT);
    move_to(along(box, 0.5f));
    pass_time(0);
    /* Half way from 2 to 256 by ratio. */
    assert_int_equal(app->plan.waypoint_count, 23);
    move_to(xy(5000, 0));
    release(SDL_BUTTON_LEFT);
    assert_int_equal(app->scene.max_waypoints, 256);
    click_widget("Undo");
    assert_int_equal(app->plan.waypoint_count, 3);
}

TEST(a_burst_of_motion_on_a_slider_waits_for_the_frame) {
    press_key(SDLK_2, 0);
    const SDL_FRect box = box_of("Most waypoints");
    press_at(along(box, 0), SDL_BUTTON_LEFT);
    const size_t before = allocations_made();
    for (int i = 1; i <= 50; i++) {
        move_to(along(box, (float)i / 100));
    }
    /* Every plan allocates. */
    assert_int_equal(allocations_made(), before);
    pass_time(0);
    assert_int_equal(app->plan.waypoint_count, 23);
}

TEST(numbers_can_be_typed_and_reset) {
    type_into("Speed", "12.25");
    assert_near(app->scene.speed, 12.25, 0);
    type_into("Arc", "400");
    assert_near(app->scene.arc, 160, 0);
    assert_contains(app->message.line.text, "up to 180");
    type_into("Tangent size", "0");
    assert_near(app->scene.tangent_size, 0, 0);
    type_into("Tangent size", "auto");
    assert_near(app->scene.tangent_size, SETTING_NULL, 0);
    click_at(along(box_of("Speed"), 0.9f), SDL_BUTTON_RIGHT);
    assert_near(app->scene.speed, 10, 0);
}

TEST(typing_does_not_run_the_keys_commands) {
    click_at(along(box_of("Range"), 1.2f), SDL_BUTTON_LEFT);
    press_key(SDLK_7, 0);
    type_text("7é");
    press_key(SDLK_BACKSPACE, 0);
    press_key(SDLK_RETURN, 0);
    assert_near(app->scene.range, 7, 0);
    assert_int_equal(app->scene.point_count, 0);
}

TEST(the_panel_raises_the_selection) {
    click_at(xy(300, 300), SDL_BUTTON_LEFT);
    type_into("Height of target 1", "-7.5");
    assert_near(app->scene.targets[0].y, -7.5, 0);
}

TEST(a_bad_miss_offers_fit) {
    press_key(SDLK_1, 0);
    assert_null(find_widget("Fit the handles"));
    press_key(SDLK_2, 0);
    const double chained = app->plan.deviation.distance;
    click_widget("Fit the handles");
    assert_true(app->plan.deviation.distance < chained / 4);
    assert_null(find_widget("More waypoints"));
}

TEST(modes_go_round_and_pass_over_one_that_cannot_take_the_points) {
    press_key(SDLK_1, 0);
    press_key(SDLK_m, 0);
    assert_int_equal(app->scene.point_count, 3);
    press_key(SDLK_m, 0);
    assert_int_equal(app->scene.mode, MODE_BEZIER);
    press_key(SDLK_1, 0);
    type_into("Most waypoints", "70");
    click_widget("Waypoints");
    press_key(SDLK_m, 0);
    assert_int_equal(app->scene.mode, MODE_STROKE);
    assert_contains(app->message.line.text, "not 70");
}

TEST(a_change_of_speed_leaves_the_ship_where_it_is) {
    open_text("[[0,0],[100,0]]");
    app_seek(app, 360);
    type_into("Speed", "20");
    assert_near(app->voyage.ship.position.x, 30, 1e-3);
    assert_int_equal(app->voyage.tick, 180);
    type_into("Speed", "0.001 m/s");
    assert_near(app->voyage.ship.position.x, 30, 1e-3);
    assert_int_equal(app->voyage.tick, 30000 * TICKS_PER_SECOND);
}

TEST(the_timeline_scrubs_steps_and_marks_salvos) {
    open_text("{\"points\":[[0,0],[100,0]],\"targets\":[[50,-90]],\"reload\":4}");
    drag(along(track(), 0.1f), along(track(), 0.5f), SDL_BUTTON_LEFT);
    assert_near(app->voyage.tick, 600, 2);
    assert_int_equal(app->voyage.salvo_count, 2);
    const int64_t tick = app->voyage.tick;
    press_key(SDLK_PERIOD, 0);
    press_key(SDLK_COMMA, 0);
    press_key(SDLK_COMMA, 0);
    assert_int_equal(app->voyage.tick, tick - 1);
    for (int bin = 0; bin < TIMELINE_BINS; bin++) {
        assert_false(app->timeline.fired[battery_index(KEEL_LEFT)][bin]);
        assert_int_equal(app->timeline.fired[battery_index(KEEL_RIGHT)][bin],
                         bin == 0 || bin == 409 || bin == 818);
    }
    press_key(SDLK_r, 0);
    assert_int_equal(app->voyage.tick, 0);
}

TEST(every_control_can_be_reached_at_800_by_500) {
    const SDL_Point size = {800, 500};
    app_resize(app, screen_make(size, size, 1));
    click_widget("Top");
    assert_int_equal(app->director.view, VIEW_TILTED);
    assert_true(box_of("Compare").y > 500);
    move_to(xy(700, 300));
    turn_wheel(-10);
    assert_true(box_of("Compare").y + box_of("Compare").h < 500);
    click_widget("Compare");
    assert_true(app->overlays & OVERLAY(COMPARE));
    drag(xy(795, 400), xy(795, 0), SDL_BUTTON_LEFT);
    click_widget("Waypoints");
    assert_int_equal(app->scene.mode, MODE_WAYPOINTS);
}

TEST(no_control_cuts_its_text_short) {
    for (int example = 0; example < EXAMPLE_COUNT; example++) {
        press_key(SDLK_1 + example, 0);
        for (int second = 0; second < 20; second++) {
            pass_time(1);
            for (size_t i = 0; i < app->widgets.count; i++) {
                const struct widget *w = &app->widgets.at[i];
                const float label =
                    text_width(app->canvas.atlas,
                               w->kind == WIDGET_HEADING ? TEXT_SMALL : TEXT_BODY, w->label.text);
                const float value = text_width(app->canvas.atlas, TEXT_BODY, w->value.text);
                const float needed = w->kind == WIDGET_VALUE ? value + 10 : label + value + 8;
                require(needed <= w->box.w || label + value == 0, "\"%s %s\" is cut", w->label.text,
                        w->value.text);
            }
        }
    }
}

TEST(a_paused_window_comes_to_rest) {
    press_key(SDLK_1, 0);
    pass_time(1);
    assert_near(app_still_seconds(app), 0, 0);
    press_key(SDLK_SPACE, 0);
    press_key(SDLK_f, 0);
    click_widget("Chase");
    for (int frame = 0; frame < 10; frame++) {
        pass_time(1);
    }
    assert_true(app_still_seconds(app) == HUGE_VAL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(every_setting_has_a_control_with_a_tip),
        APP_TEST(a_slider_replans_live_and_is_one_step_of_undo),
        APP_TEST(a_burst_of_motion_on_a_slider_waits_for_the_frame),
        APP_TEST(numbers_can_be_typed_and_reset),
        APP_TEST(typing_does_not_run_the_keys_commands),
        APP_TEST(the_panel_raises_the_selection),
        APP_TEST(a_bad_miss_offers_fit),
        APP_TEST(modes_go_round_and_pass_over_one_that_cannot_take_the_points),
        APP_TEST(a_change_of_speed_leaves_the_ship_where_it_is),
        APP_TEST(the_timeline_scrubs_steps_and_marks_salvos),
        APP_TEST(every_control_can_be_reached_at_800_by_500),
        APP_TEST(no_control_cuts_its_text_short),
        APP_TEST(a_paused_window_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
