#include "driver.h"
#include "examples.h"

static uint64_t routes_planned(void) {
    return playback_planned_scene(app->workspace.playback)->routes_planned;
}

static SDL_FRect track(void) {
    frame_lay_out(app);
    const struct widget *widget = widgets_hit(&app->ui.widgets, xy(400, 698));
    require(widget && widget->kind == WIDGET_TRACK, "the timeline has moved");
    return widget->box;
}

TEST(every_setting_has_a_control_with_a_tip) {
    open_text("{\"ships\":[{\"follows\":0,\"mounts\":[{\"bearing\":0}]}],\"islands\":[[[50,0],[60,"
              "0],[55,9]]]}");
    unfold_panel();
    click_widget("Ship 0");
    click_widget("0  Bow");
    frame_lay_out(app);
    for (int field = 0; field < FIELD_COUNT; field++) {
        bool found = false;
        for (size_t i = 0; i < app->ui.widgets.count; i++) {
            const struct widget *widget = &app->ui.widgets.at[i];
            found |= widget->command.action == DO_SET && widget->command.DO_SET.control == field;
            require(widget->command.action == DO_NOTHING || widget->tip,
                    "\"%s\" (action %d) has no tip", widget->label.text, widget->command.action);
        }
        require(found, "%s has no control", FIELDS[field].name);
    }
    unsigned overlays = 0;
    for (size_t i = 0; i < app->ui.widgets.count; i++) {
        const struct command command = app->ui.widgets.at[i].command;
        overlays |= command.action == DO_TOGGLE_OVERLAY ? 1U << command.DO_TOGGLE_OVERLAY : 0;
    }
    assert_int_equal(overlays, ALL_OVERLAYS);
}

TEST(rare_controls_are_folded_away_unless_the_scene_uses_them) {
    press_key(SDLK_1, 0);
    assert_null(find_widget("Acceleration"));
    click_widget("3  SAIL");
    assert_non_null(find_widget("Acceleration"));
    assert_null(find_widget("Tolerance"));
    open_text("{\"tolerance\":2}");
    assert_null(find_widget("Acceleration"));
    assert_non_null(find_widget("Tolerance"));
}

TEST(a_dimmed_control_has_no_effect) {
    static const char *const SCENES[] = {"\"tangents\":\"fit\"",   "\"tangents\":\"chain\"",
                                         "\"mode\":\"waypoints\"", "\"mode\":\"bezier\"",
                                         "\"mode\":\"curves\"",    "\"closed\":true"};
    int dimmed = 0;
    for (size_t i = 0; i < LENGTH_OF(SCENES); i++) {
        open_text(phrase("{%s,\"points\":[[0,0],[100,100],[200,0],[210,-3]]}", SCENES[i]).text);
        unfold_panel();
        seek(1200);
        for (size_t k = 0; k < app->ui.widgets.count; k++) {
            const struct widget widget = app->ui.widgets.at[k];
            if (widget.dim && widget.command.action == DO_SET) {
                const keel_pose before = SHIP_NOW.motion.pose;
                click_at(along(widget.box, 0.6f), LEFT);
                seek(1200);
                require(glms_vec3_eqv(before.position, SHIP_NOW.motion.pose.position),
                        "%s matters with %s", widget.label.text, SCENES[i]);
                dimmed++;
                frame_lay_out(app);
            }
        }
    }
    assert_true(dimmed > 20);
}

TEST(a_slider_replans_live_and_is_one_step_of_undo) {
    press_key(SDLK_2, 0);
    const SDL_FRect box = box_of("Most waypoints");
    press_at(along(box, 0.2f), LEFT);
    move_to(along(box, 0.5f));
    pass_time(0);
    /* Half way from 2 to 256 by ratio. */
    assert_int_equal(PLAN.waypoint_count, 23);
    move_to(xy(5000, 0));
    release(LEFT);
    assert_int_equal(SHIP.max_waypoints, 256);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(PLAN.waypoint_count, 3);
}

TEST(a_burst_of_motion_on_a_slider_waits_for_the_frame) {
    press_key(SDLK_2, 0);
    const SDL_FRect box = box_of("Most waypoints");
    press_at(along(box, 0), LEFT);
    const uint64_t before = routes_planned();
    for (int i = 1; i <= 50; i++) {
        move_to(along(box, (float)i / 100));
    }
    pass_time(0);
    assert_int_equal(routes_planned(), before + 1);
    assert_int_equal(PLAN.waypoint_count, 23);
}

TEST(repeats_of_a_key_cost_one_plan_a_frame) {
    press_key(SDLK_2, 0);
    const uint64_t before = routes_planned();
    for (int i = 0; i < 20; i++) {
        send_event((SDL_Event){
            .key = {.type = SDL_KEYDOWN, .repeat = i > 0, .keysym.sym = SDLK_RIGHTBRACKET}});
    }
    for (int i = 0; i < 5; i++) {
        send_event((SDL_Event){
            .key = {.type = SDL_KEYDOWN, .keysym = {.sym = SDLK_z, .mod = KMOD_LCTRL}}});
    }
    pass_time(0);
    assert_int_equal(routes_planned(), before + 1);
    assert_int_equal(PLAN.waypoint_count, 18);
}

TEST(undoing_a_target_plans_nothing) {
    press_key(SDLK_2, 0);
    const uint64_t before = routes_planned();
    const size_t targets = SCENE.target_count;
    click_at(xy(60, 600), LEFT);
    assert_int_equal(SCENE.target_count, targets + 1);
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(SCENE.target_count, targets);
    assert_int_equal(routes_planned(), before);
}

TEST(numbers_can_be_typed_and_reset) {
    unfold_panel();
    type_into("Speed", "12.25");
    assert_near(SHIP.speed, 12.25, 0);
    type_into("Arc", "400");
    assert_near(GUNS.arc, 160, 0);
    assert_contains(MESSAGE, "up to 180");
    type_into("Tangent size", "0");
    assert_near(SHIP.tangent_size, 0, 0);
    type_into("Tangent size", "auto");
    assert_true(SHIP.tangent_size == SETTING_NULL);
    click_at(along(box_of("Speed"), 0.9f), RIGHT);
    assert_near(SHIP.speed, 10, 0);
}

TEST(typing_does_not_run_the_keys_commands) {
    click_at(along(box_of("Range"), 1.2f), LEFT);
    press_key(SDLK_7, 0);
    type_text("7é");
    press_key(SDLK_BACKSPACE, 0);
    press_key(SDLK_RETURN, 0);
    assert_near(GUNS.range, 7, 0);
    assert_int_equal(SHIP.point_count, 0);
}

TEST(the_panel_raises_the_selection) {
    unfold_panel();
    click_at(xy(300, 300), LEFT);
    type_into("Height of the target", "-7.5");
    assert_near(TARGET(0).course.points[0].y, -7.5, 0);
}

TEST(a_bad_miss_offers_fit) {
    press_key(SDLK_1, 0);
    assert_null(workspace_plan(&app->workspace)->fitted);
    press_key(SDLK_2, 0);
    assert_non_null(workspace_plan(&app->workspace)->fitted);
    const double chained = PLAN.deviation.distance;
    click_widget("Fit");
    assert_true(PLAN.deviation.distance < chained / 4);
    assert_null(workspace_plan(&app->workspace)->fitted);
}

TEST(modes_go_round_and_pass_over_one_that_cannot_take_the_points) {
    press_key(SDLK_1, 0);
    press_key(SDLK_m, 0);
    assert_int_equal(SHIP.point_count, 3);
    press_key(SDLK_m, 0);
    assert_int_equal(SHIP.mode, KEEL_MODE_BEZIER);
    press_key(SDLK_1, 0);
    type_into("Most waypoints", "70");
    click_widget("Waypoints");
    press_key(SDLK_m, 0);
    assert_int_equal(SHIP.mode, KEEL_MODE_CURVES);
    assert_contains(MESSAGE, "not 70");
    press_key(SDLK_m, 0);
    assert_int_equal(SHIP.mode, KEEL_MODE_STROKE);
    assert_int_equal(SHIP.point_count, 70);
}

TEST(a_change_of_speed_leaves_the_ship_where_it_is) {
    open_text("[[0,0],[100,0]]");
    seek(360);
    type_into("Speed", "20");
    assert_near(SHIP_NOW.motion.pose.position.x, 30, 1e-3);
    assert_int_equal(MOMENT.tick, 180);
    type_into("Speed", "0.001 m/s");
    assert_near(SHIP_NOW.motion.pose.position.x, 30, 1e-3);
    assert_int_equal(MOMENT.tick, 30000 * TICKS_PER_SECOND);
}

TEST(the_timeline_scrubs_steps_and_marks_salvos) {
    open_text("{\"points\":[[0,0],[100,0]],\"targets\":[[50,-90]],\"reload\":4}");
    drag(along(track(), 0.1f), along(track(), 0.5f), LEFT);
    assert_near(MOMENT.tick, 600, 2);
    assert_int_equal(salvos_fired(), 2);
    const int64_t tick = MOMENT.tick;
    press_key(SDLK_PERIOD, 0);
    press_key(SDLK_COMMA, 0);
    press_key(SDLK_COMMA, 0);
    assert_int_equal(MOMENT.tick, tick - 1);
    for (int bin = 0; bin < TIMELINE_BINS; bin++) {
        assert_false(playback_timeline(app->workspace.playback)->marked[0][bin]);
        assert_int_equal(playback_timeline(app->workspace.playback)->marked[1][bin],
                         bin == 0 || bin == 480 || bin == 960);
    }
    press_key(SDLK_r, 0);
    assert_int_equal(MOMENT.tick, 0);
}

TEST(every_control_can_be_reached_at_800_by_500) {
    const SDL_Point size = {800, 500};
    app_resize(app, screen_make(size, size, 1));
    click_widget("Tilted");
    assert_int_equal(app->viewer.camera_control.view, VIEW_TILTED);
    click_widget("2  CURVE");
    assert_null(find_widget("Compare"));
    move_to(xy(700, 300));
    turn_wheel(-10);
    assert_true(box_of("Compare").y + box_of("Compare").h < 500);
    click_widget("Compare");
    assert_true(app->viewer.overlays & OVERLAY(COMPARE));
    drag(xy(795, 400), xy(795, 0), LEFT);
    click_widget("Waypoints");
    assert_int_equal(SHIP.mode, KEEL_MODE_WAYPOINTS);
}

TEST(a_small_window_has_one_notice_in_the_margin_above_the_route) {
    const SDL_Point size = {800, 500};
    app_resize(app, screen_make(size, size, 1));
    for (int example = 0; example < 9; example++) {
        press_key(SDLK_1 + example, 0);
        if (example % 2) {
            press_key(SDLK_y, KMOD_LCTRL);
        }
        pass_time(2);
        float bottom = 0;
        for (size_t i = 0; i < app->ui.widgets.count; i++) {
            const struct widget *widget = &app->ui.widgets.at[i];
            bottom = widget->paragraph ? fmaxf(bottom, widget->box.y + widget->box.h) : bottom;
        }
        assert_true(bottom > 20);
        for (int i = 0; i <= 100; i++) {
            const struct plan *plan = workspace_plan(&app->workspace);
            assert_true(on_screen(plan_pose(plan, plan->length * i / 100).position).y > bottom);
        }
    }
}

TEST(a_narrow_window_stacks_the_panel_below_the_water) {
    const SDL_Point size = {390, 844};
    app_resize(app, screen_make(size, size, 1));
    click_at(xy(380, 700), LEFT);
    assert_int_equal(SCENE.target_count, 1);
    assert_null(find_widget("Fit"));
    click_widget("Settings");
    click_widget("Fit");
    assert_int_equal(SHIP.tangents, KEEL_TANGENTS_FIT);
    click_widget("View: Top");
    assert_int_equal(app->viewer.camera_control.view, VIEW_TILTED);
    click_widget("Examples");
    click_widget("A turning radius");
    assert_true(SHIP.turn_radius > 0);
}

TEST(no_control_cuts_its_text_short) {
    for (int example = 0; example < EXAMPLE_SCENES; example++) {
        open_example(example + 1);
        unfold_panel();
        press_key(example % 2 ? SDLK_h : SDLK_0, 0);
        for (int second = 0; second < 20; second++) {
            frame_advance(app, 1);
            frame_lay_out(app);
            for (size_t i = 0; i < app->ui.widgets.count; i++) {
                const struct widget *w = &app->ui.widgets.at[i];
                const float label =
                    text_width(app->canvas.atlas,
                               w->kind == WIDGET_HEADING ? TEXT_SMALL : TEXT_BODY, w->label.text);
                const float value = text_width(app->canvas.atlas, TEXT_BODY, w->value.text);
                const float needed = (w->kind == WIDGET_FIELD ? value + 10 : label + value + 8) +
                                     (w->icon ? 18.0f : 0);
                /* A mark's words lie outside it. */
                require(needed <= w->box.w || label + value == 0 || w->kind == WIDGET_MARK,
                        "\"%s %s\" is cut", w->label.text, w->value.text);
            }
        }
    }
}

TEST(a_paused_window_comes_to_rest) {
    press_key(SDLK_1, 0);
    pass_time(1);
    assert_near(frame_still_seconds(app), 0, 0);
    press_key(SDLK_SPACE, 0);
    press_key(SDLK_f, 0);
    click_widget("Chase");
    for (int frame = 0; frame < 10; frame++) {
        pass_time(1);
    }
    assert_true(frame_still_seconds(app) == HUGE_VAL);
}

TEST(so_does_one_whose_ship_has_arrived_with_nothing_to_fire_at) {
    open_text("[[0,0],[100,0]]");
    press_key(SDLK_SPACE, 0);
    pass_time(9);
    assert_near(frame_still_seconds(app), 0, 0);
    pass_time(9);
    assert_true(frame_still_seconds(app) == HUGE_VAL);
    click_at(on_screen(ground(100, 20)), LEFT);
    pass_time(9);
    assert_near(frame_still_seconds(app), 0, 0);
}

TEST(tab_goes_from_number_to_number) {
    press_key(SDLK_1, 0);
    click_at(along(box_of("Arc"), 1.2f), LEFT);
    type_text("120");
    press_key(SDLK_TAB, 0);
    press_key(SDLK_3, 0);
    type_text("300");
    press_key(SDLK_TAB, KMOD_LSHIFT);
    assert_near(GUNS.arc, 120, 0);
    assert_near(GUNS.range, 300, 0);

    /* A refused number keeps its box. */
    type_text("999");
    press_key(SDLK_TAB, 0);
    type_text("99");
    press_key(SDLK_RETURN, 0);
    assert_near(GUNS.arc, 99, 0);
    assert_near(GUNS.range, 300, 0);
}

TEST(tab_scrolls_to_its_box) {
    press_key(SDLK_1, 0);
    unfold_panel();
    app_resize(app, screen_make((SDL_Point){900, 400}, (SDL_Point){900, 400}, 1));
    click_at(along(box_of("Most waypoints"), 1.2f), LEFT);
    press_key(SDLK_TAB, KMOD_LSHIFT);
    const SDL_FRect last = box_of("Shell speed");
    assert_true(last.y + last.h <= 400 - PANEL_FOOT_HEIGHT);
}

TEST(a_refusal_names_the_control_and_goes_with_a_good_value) {
    unfold_panel();
    type_into("Most waypoints", "1");
    assert_string_equal(MESSAGE, "Most waypoints must be a whole number from 2 to 256, not 1");
    type_into("Most waypoints", "4");
    assert_string_equal(MESSAGE, "");
    type_into("Acceleration", "-1");
    assert_contains(MESSAGE, "Acceleration must be a number above 0, or \"instant\" to");
}

TEST(a_comma_is_a_decimal_point_unless_it_may_part_thousands) {
    type_into("Range", "0,125 m");
    assert_near(GUNS.range, 0.125, 0);
    type_into("Range", "1,500");
    assert_contains(MESSAGE, "Type 1500 or 1.500");
    assert_near(GUNS.range, 0.125, 0);
}

TEST(what_is_unfolded_and_the_hits_stay_in_sight) {
    press_key(SDLK_1, 0);
    click_widget("3  SAIL");
    click_widget("4  FIRE");
    assert_true(box_of("Hold fire").y + box_of("Hold fire").h <= box_of("Hits").y);
    for (int notches = -10; notches <= 10; notches += 20) {
        turn_wheel((float)notches);
        assert_true(box_of("Hits").y + box_of("Hits").h <= 720);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(every_setting_has_a_control_with_a_tip),
        APP_TEST(rare_controls_are_folded_away_unless_the_scene_uses_them),
        APP_TEST(a_dimmed_control_has_no_effect),
        APP_TEST(a_slider_replans_live_and_is_one_step_of_undo),
        APP_TEST(a_burst_of_motion_on_a_slider_waits_for_the_frame),
        APP_TEST(repeats_of_a_key_cost_one_plan_a_frame),
        APP_TEST(undoing_a_target_plans_nothing),
        APP_TEST(numbers_can_be_typed_and_reset),
        APP_TEST(typing_does_not_run_the_keys_commands),
        APP_TEST(the_panel_raises_the_selection),
        APP_TEST(a_bad_miss_offers_fit),
        APP_TEST(modes_go_round_and_pass_over_one_that_cannot_take_the_points),
        APP_TEST(a_change_of_speed_leaves_the_ship_where_it_is),
        APP_TEST(the_timeline_scrubs_steps_and_marks_salvos),
        APP_TEST(every_control_can_be_reached_at_800_by_500),
        APP_TEST(a_small_window_has_one_notice_in_the_margin_above_the_route),
        APP_TEST(a_narrow_window_stacks_the_panel_below_the_water),
        APP_TEST(no_control_cuts_its_text_short),
        APP_TEST(a_paused_window_comes_to_rest),
        APP_TEST(so_does_one_whose_ship_has_arrived_with_nothing_to_fire_at),
        APP_TEST(tab_goes_from_number_to_number),
        APP_TEST(tab_scrolls_to_its_box),
        APP_TEST(a_refusal_names_the_control_and_goes_with_a_good_value),
        APP_TEST(a_comma_is_a_decimal_point_unless_it_may_part_thousands),
        APP_TEST(what_is_unfolded_and_the_hits_stay_in_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
