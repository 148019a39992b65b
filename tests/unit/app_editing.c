/* No click, key or near miss loses work without a word and a way back. */
#include "commands.h"
#include "driver.h"
#include "examples.h"

static const char ORDERED[] =
    "{'points':[[0,0],[200,0]],'targets':[[60,-40],[60,40]],'orders':["
    "{'at':3,'engage':1},{'at':6,'points':[[150,60]]},{'at':9,'engage':0}]}";

static void assert_undone_by_the_notice(const char *words, uint64_t before) {
    assert_contains(MESSAGE, words);
    assert_int_not_equal(fingerprint(), before);
    click_widget("Undo");
    assert_int_equal(fingerprint(), before);
}

TEST(presets_add_and_leave_tuned_mounts_alone) {
    open_text(ORDERED);
    unfold_panel();
    click_widget("+ Chaser");
    click_widget("2  Bow");
    type_into("Its range", "61");
    click_widget("+ Turret");
    click_widget("+ Broadsides");
    assert_true(GUNS.mount_count == 4 && GUNS.mounts[2].range == 61 && GUNS.mounts[3].arc == 300);
    assert_true(GUNS.mounts[0].broadside && GUNS.mounts[1].broadside);
    const uint64_t armed = fingerprint();
    click_widget("No guns");
    assert_undone_by_the_notice("Removed 4 mounts.", armed);
}

TEST(a_click_on_the_engaged_target_and_esc_on_a_notice_change_nothing) {
    open_text(ORDERED);
    const uint64_t before = fingerprint();
    seek(120);
    click_at(on_screen(ground(60, -40)), LEFT);
    assert_int_equal(fingerprint(), before);
    press_key(SDLK_y, KMOD_LCTRL);
    assert_contains(MESSAGE, "Nothing to redo");
    press_key(SDLK_ESCAPE, 0);
    assert_true(!MESSAGE[0] && fingerprint() == before);
    press_key(SDLK_ESCAPE, 0);
    assert_undone_by_the_notice("Removed 2 orders.", before);
}

TEST(the_island_tool_outlasts_a_refusal_which_looks_like_one) {
    open_text(ORDERED);
    press_key(SDLK_i, 0);
    drag(xy(200, 500), xy(300, 500), LEFT);
    assert_true(app->ui.notices.message.is_refusal);
    press_at(xy(200, 500), LEFT);
    move_through((vec2s[]){xy(300, 500), xy(300, 600), xy(200, 600)}, 3);
    release(LEFT);
    assert_true(SCENE.island_count == 1 && GUNS.order_count == 3 && app->ui.use == USE_PLAIN);
}

TEST(a_drag_that_misses_the_ship_says_what_went) {
    open_text(ORDERED);
    const uint64_t before = fingerprint();
    seek(480);
    const vec2s near = glms_vec2_add(on_screen(SHIP_NOW.motion.pose.position), xy(0, 40));
    drag(near, xy(500, 600), LEFT);
    assert_undone_by_the_notice("Removed ship 0's old route and 3 orders.", before);
}

TEST(the_first_drawing_over_an_example_needs_no_notice) {
    struct scene_reading opening = {0};
    assert_true(example_read(1, &opening));
    opening_adopt(app, &opening.scene, origin_of_reading(&opening, NULL, true),
                  (struct view_settings){DEFAULT_OVERLAYS, VIEW_TOP});
    drag(xy(200, 600), xy(500, 600), LEFT);
    assert_string_equal(MESSAGE, "");
    open_example(1);
    drag(xy(200, 600), xy(500, 600), LEFT);
    assert_string_equal(MESSAGE, "");
}

TEST(a_finger_that_misses_the_target_still_draws_its_route) {
    use_device(820, 1180);
    open_text(ORDERED);
    const vec2s target = on_screen(ground(60, -40));
    tap(target);
    tap_widget("Draw its route");
    swipe(glms_vec2_add(target, xy(0, 26)), glms_vec2_add(target, xy(150, 90)));
    assert_true(unit_moves(&TARGET(0)) && GUNS.order_count == 3 && SHIP.point_count == 2);
}

TEST(an_island_that_was_moved_and_clicked_is_deleted) {
    open_text("{'points':[[0,0],[200,0]],'targets':[[9,9]],'islands':[[[80,20],[130,20],[130,60],["
              "80,60]]]}");
    const vec2s there = on_screen(ground(115, 45));
    drag(on_screen(ground(105, 40)), there, LEFT);
    click_at(there, LEFT);
    assert_non_null(find_widget("Remove the island"));
    const uint64_t before = fingerprint();
    press_key(SDLK_DELETE, 0);
    assert_true(SCENE.island_count == 0 && SCENE.target_count == 1 && engaged() == 0);
    assert_undone_by_the_notice("Removed 1 island.", before);
}

TEST(the_chosen_target_is_the_one_that_stops_and_whose_guns_are_tuned) {
    open_text("{'points':[[0,0],[200,0]],'targets':[{'points':[[0,50],[200,50]],'mounts':[{'"
              "bearing':90}]}]}");
    unfold_panel();
    seek(240);
    click_widget("Target 0");
    click_widget("Stop now");
    type_into("Range", "44");
    seek(1200);
    assert_ground(TARGET_NOW(0).motion.pose.position, 20, 50, 1e-3);
    assert_true(GUNS.order_count == 0 && TARGET(0).range == 44 && GUNS.range == 150);
}

TEST(one_diamond_names_and_removes_a_whole_lines_change_of_target) {
    open_text("{'points':[[0,0],[200,0]],'targets':[[60,-40],[60,40]],'ships':[{'follows':0},{'"
              "follows':1}]}");
    seek(600);
    click_at(on_screen(ground(60, 40)), LEFT);
    const uint64_t before = fingerprint();
    frame_lay_out(app);
    const vec2s diamond = rect_center(order_mark(0)->box);
    click_at(diamond, LEFT);
    assert_contains(MESSAGE, "Ships 0, 1, 2: engage target 1, at 5 s");
    click_at(diamond, RIGHT);
    assert_int_equal(scene_order_count(&SCENE), 0);
    assert_undone_by_the_notice("Removed 3 orders.", before);
}

TEST(digits_that_open_examples_over_unsaved_work_offer_one_way_back) {
    open_text(ORDERED);
    press_key(SDLK_a, 0);
    const uint64_t unsaved = fingerprint();
    for (const char *key = "24,6"; *key; key++) {
        press_key(*key, 0);
    }
    assert_undone_by_the_notice("unsaved work", unsaved);
}

TEST(a_click_on_a_targets_label_engages_it) {
    open_text("{'points':[[0,0],[200,0]],'targets':[[60,-40],[60,40]]}");
    pass_time(0);
    for (size_t i = 0; i < app->labels.count; i++) {
        if (same_thing(app->labels.pending[i].names, unit_thing(&SCENE, TARGET_ID(1)))) {
            click_at(rect_center(app->labels.pending[i].box), LEFT);
        }
    }
    assert_true(SCENE.target_count == 2 && engaged() == 1);
}

TEST(a_finger_adds_a_point_on_the_route_from_as_far_as_it_takes_a_marker) {
    use_device(820, 1180);
    open_text("{'mode':'waypoints','points':[[0,0],[200,0]]}");
    tap_widget("Add a point");
    tap(glms_vec2_add(on_screen(ground(100, 0)), xy(0, 18)));
    assert_int_equal(SHIP.point_count, 3);
    assert_ground(SHIP.points[2], 200, 0, 0);
}

TEST(a_pinch_whose_first_finger_slides_changes_nothing) {
    use_device(820, 1180);
    open_example(4);
    const unsigned overlays = app->viewer.overlays;
    const uint64_t before = fingerprint();
    send_finger(SDL_FINGERDOWN, 1, xy(100, 1000));
    send_finger(SDL_FINGERMOTION, 1, xy(130, 1000));
    assert_int_equal(app->drag.kind, DRAG_SKETCH);
    send_finger(SDL_FINGERDOWN, 2, xy(300, 1000));
    assert_true(app->viewer.overlays == overlays && fingerprint() == before);
}

TEST(a_rudder_goes_with_the_radius_only_once_the_slider_is_let_go) {
    open_text("{'points':[[0,0],[200,0]],'turn_radius':20,'rudder_length':8}");
    const SDL_FRect radius = box_of("Turn radius");
    press_at(along(radius, 0), LEFT);
    move_to(along(radius, 0.5f));
    release(LEFT);
    assert_true(SHIP.turn_radius > 0 && SHIP.rudder_length == 8);
    const uint64_t before = fingerprint();
    type_into("Turn radius", "0");
    assert_true(SHIP.rudder_length == 0);
    assert_undone_by_the_notice("Removed ship 0's rudder length.", before);
}

TEST(r_plays_again_even_when_paused) {
    open_text(ORDERED);
    seek(600);
    press_key(SDLK_r, 0);
    pass_time(0.5);
    assert_int_equal(MOMENT.tick, 60);
}

TEST(add_a_ship_stays_under_the_pointer_and_the_new_ship_is_in_view) {
    open_text("[[0,0],[20,0]]");
    click_widget("3  SAIL");
    const vec2s at = rect_center(box_of("Add a ship"));
    for (size_t ships = 2; ships <= 4; ships++) {
        click_at(at, LEFT);
        pass_time(2);
        assert_int_equal(SCENE.ship_count, ships);
        const vec3s added = moment_pose(&MOMENT, scene_ship(&SCENE, ships - 1)).position;
        assert_true(rect_holds(app->viewer.layout.water, on_screen(added)));
    }
}

TEST(reset_does_not_outlive_its_scene) {
    use_device(820, 1180);
    open_text(ORDERED);
    const SDL_FRect speed = find_setting("Speed");
    swipe(along(speed, 0.3f), along(speed, 0.7f));
    assert_non_null(find_widget("Reset Speed"));
    open_text("{'speed':3}");
    assert_null(find_widget("Reset Speed"));
}

TEST(no_label_on_the_strip_is_cut) {
    use_device(844, 390);
    open_text("{'points':[[0,0],[200,0]],'ships':[{'follows':0}]}");
    seek(1200);
    tap(on_screen(SHIP_NOW.motion.pose.position));
    size_t buttons = 0;
    for (int page = 0; page < 5; page++) {
        frame_lay_out(app);
        for (size_t i = 0; i < app->ui.widgets.count; i++) {
            const struct widget *widget = &app->ui.widgets.at[i];
            if (widget->kind == WIDGET_BUTTON &&
                rect_holds(app->viewer.layout.tools, rect_center(widget->box))) {
                assert_true(widget->box.w >=
                            widgets_button_width(&app->ui.widgets, widget->label.text));
                buttons++;
            }
        }
        tap_widget("›");
    }
    assert_true(buttons >= 15);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(presets_add_and_leave_tuned_mounts_alone),
        APP_TEST(a_click_on_the_engaged_target_and_esc_on_a_notice_change_nothing),
        APP_TEST(the_island_tool_outlasts_a_refusal_which_looks_like_one),
        APP_TEST(a_drag_that_misses_the_ship_says_what_went),
        APP_TEST(the_first_drawing_over_an_example_needs_no_notice),
        APP_TEST(a_finger_that_misses_the_target_still_draws_its_route),
        APP_TEST(an_island_that_was_moved_and_clicked_is_deleted),
        APP_TEST(the_chosen_target_is_the_one_that_stops_and_whose_guns_are_tuned),
        APP_TEST(one_diamond_names_and_removes_a_whole_lines_change_of_target),
        APP_TEST(digits_that_open_examples_over_unsaved_work_offer_one_way_back),
        APP_TEST(a_click_on_a_targets_label_engages_it),
        APP_TEST(a_finger_adds_a_point_on_the_route_from_as_far_as_it_takes_a_marker),
        APP_TEST(a_pinch_whose_first_finger_slides_changes_nothing),
        APP_TEST(a_rudder_goes_with_the_radius_only_once_the_slider_is_let_go),
        APP_TEST(r_plays_again_even_when_paused),
        APP_TEST(add_a_ship_stays_under_the_pointer_and_the_new_ship_is_in_view),
        APP_TEST(reset_does_not_outlive_its_scene),
        APP_TEST(no_label_on_the_strip_is_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
