/* Orders to ships and lines, by mouse, key and finger, judged by where the ships then go. */
#include "driver.h"

/* At time t, ship n is at x = 10 t - 30 n. */
static const char LINE[] =
    "{'points':[[0,0],[600,0]],'ships':[{'follows':0},{'follows':1},{'follows':2}]}";
static const char LONE[] = "{'points':[[0,0],[200,0]],'targets':[[100,80]]}";

static vec3s ship_at(size_t number, double seconds) {
    seek(llround(seconds * TICKS_PER_SECOND));
    return moment_pose(&MOMENT, scene_ship(&SCENE, number)).position;
}

static vec2s ship_seen(size_t number, double seconds) {
    return on_screen(ship_at(number, seconds));
}

TEST(a_follower_that_is_dragged_or_sent_away_leaves_alone_and_rejoins_last) {
    for (int by_button = 0; by_button < 2; by_button++) {
        open_text(LINE);
        if (by_button) {
            click_at(ship_seen(1, 12), LEFT);
            click_widget("On its own");
        } else {
            drag(ship_seen(1, 12), on_screen(ground(150, -60)), LEFT);
        }
        assert_ground(ship_at(1, 12), 90, 0, 1e-3);
        assert_ground(ship_at(3, 12), 30, 0, 1e-3);
        assert_true(ship_at(1, 35).z < -40);
        assert_ground(ship_at(3, 35), 290, 0, 0.01);
        seek(2400);
        click_widget("Rejoin ship 0");
        assert_ground(ship_at(1, 120), 510, 0, 0.01);
    }
}

TEST(ships_that_join_a_line_get_places_of_their_own) {
    open_text("{'points':[[0,0],[600,0]],'ships':[{'points':[[0,60]]},{'follows':0,'orders':[{'at':"
              "4,'points':[[50,-90]]}]}]}");
    press_key(SDLK_a, 0);
    click_at(ship_seen(1, 6), LEFT);
    press_key(SDLK_j, KMOD_LSHIFT);
    click_at(ship_seen(0, 6), LEFT);
    assert_ground(ship_at(3, 100), 570, 0, 0.01);
    assert_ground(ship_at(1, 100), 540, 0, 0.01);
}

TEST(a_ship_that_was_added_handles_as_its_leader_does) {
    open_text(LONE);
    press_key(SDLK_a, 0);
    type_into("Turn radius", "25");
    drag(ship_seen(1, 10), on_screen(ground(0, -20)), LEFT);
    seek(1320);
    /* 10 m on a circle of 25 turns it by 0.4 radians. */
    assert_true(moment_pose(&MOMENT, scene_ship(&SCENE, 1)).heading.x >= cos(0.41));
}

TEST(a_line_closes_over_a_sunk_ship_and_sails_on_without_its_leader) {
    open_text(LINE);
    click_at(ship_seen(2, 10), LEFT);
    press_key(SDLK_x, 0);
    assert_contains(MESSAGE, "Ship 2 sinks.");
    assert_ground(ship_at(3, 30), 240, 0, 0.01);
    click_at(ship_seen(0, 30), LEFT);
    press_key(SDLK_x, 0);
    assert_int_equal(app->workspace.ship, scene_ship(&SCENE, 1));
    assert_ground(ship_at(1, 100), 600, 0, 0.01);
    assert_ground(ship_at(3, 100), 570, 0, 0.01);
}

TEST(sinking_a_ship_names_the_orders_that_can_no_longer_be_obeyed) {
    open_text("{'points':[[0,0],[200,0]],'orders':[{'at':9,'stop':true}],'ships':[{'points':[[0,50]"
              "],'orders':[{'at':8,'follow':0}]}]}");
    seek(600);
    press_key(SDLK_x, 0);
    assert_string_equal(MESSAGE, "Ship 0 sinks. Removed 2 orders.");
    assert_true(app_settle(app));
}

TEST(a_ship_waits_goes_on_and_changes_speed) {
    open_text(LONE);
    seek(240);
    press_key(SDLK_w, 0);
    assert_ground(ship_at(0, 5), 20, 0, 1e-3);
    press_key(SDLK_w, 0);
    assert_ground(ship_at(0, 7), 40, 0, 1e-3);
    press_key(SDLK_MINUS, 0);
    assert_ground(ship_at(0, 9), 56, 0, 1e-3);
    unfold_panel();
    type_into("Speed from now", "0");
    drag(ship_seen(0, 12), on_screen(ground(56, -50)), LEFT);
    assert_ground(ship_at(0, 60), 56, -50, 0.3);
}

TEST(the_speed_slider_gives_one_order_however_long_it_is_held) {
    open_text(LONE);
    unfold_panel();
    press_key(SDLK_SPACE, 0);
    const SDL_FRect slider = box_of("Speed from now");
    press_at(along(slider, 0.2f), LEFT);
    for (int i = 3; i < 8; i++) {
        pass_time(0.1);
        move_to(along(slider, 0.1f * (float)i));
    }
    release(LEFT);
    assert_int_equal(GUNS.order_count, 1);
}

TEST(a_plain_move_by_right_click_key_and_finger) {
    for (int way = 0; way < 3; way++) {
        if (way == 2) {
            use_device(390, 844);
        }
        open_text(LONE);
        const vec2s ship = ship_seen(0, 5);
        const vec2s goal = on_screen(ground(150, 40));
        if (way == 0) {
            click_at(ship, LEFT);
            click_at(goal, RIGHT);
        } else if (way == 1) {
            press_key(SDLK_g, 0);
            click_at(goal, LEFT);
        } else {
            tap(ship);
            tap_widget("Go to");
            tap(goal);
        }
        assert_true(SCENE.target_count == 1 && GUNS.orders[0].course.point_count == 2);
        assert_ground(ship_at(0, 60), 150, 40, 1);
        click_at(on_screen(ground(30, 50)), LEFT);
        assert_int_equal(SCENE.target_count, 2);
    }
}

TEST(queued_routes_come_after_the_present_one) {
    open_text(LONE);
    hold_modifiers(KMOD_LSHIFT);
    drag(ship_seen(0, 2), on_screen(ground(60, 60)), LEFT);
    hold_modifiers(0);
    use_device(820, 1180);
    pass_time(1);
    tap(ship_seen(0, 2));
    tap_widget("Queue");
    tap(on_screen(ground(20, 70)));
    assert_true(GUNS.order_count == 2 && GUNS.orders[0].queue && GUNS.orders[1].queue);
    assert_int_equal(GUNS.orders[0].course.point_count, 2);
    assert_ground(ship_at(0, 20), 200, 0, 0.01);
    assert_ground(ship_at(0, 200), 20, 70, 1);
}

TEST(a_queued_stroke_from_the_ship_keeps_its_shape_unless_it_goes_by_the_joint) {
    const vec3s ways[2][2] = {{ground(20, 70), ground(100, 70)}, {ground(200, 0), ground(150, 70)}};
    for (int by_joint = 0; by_joint < 2; by_joint++) {
        open_text(LONE);
        hold_modifiers(KMOD_LSHIFT);
        vec2s at = ship_seen(0, 2);
        press_at(at, LEFT);
        for (int leg = 0; leg < 2; leg++) {
            for (int left = 10; left > 0; left--) {
                at = glms_vec2_lerp(at, on_screen(ways[by_joint][leg]), 1.0f / (float)left);
                move_to(at);
            }
        }
        release(LEFT);
        hold_modifiers(0);
        double westmost = HUGE_VAL;
        for (int seconds = 20; seconds < 60; seconds++) {
            westmost = fmin(westmost, ship_at(0, seconds).x);
        }
        assert_true(by_joint ? westmost > 145 : westmost < 30);
        assert_ground(ship_at(0, 99), ways[by_joint][1].x, 70, 1);
    }
}

TEST(selected_ships_form_a_line_on_one_stroke) {
    for (int by_finger = 0; by_finger < 2; by_finger++) {
        if (by_finger) {
            use_device(820, 1180);
        }
        open_text(
            "{'points':[[0,0]],'start_heading':90,'targets':[[400,90]],'ships':[{'points':[[100,20]"
            "],"
            "'start_heading':90},{'points':[[50,-20]],'start_heading':90},{'points':[[0,90]]}]}");
        const vec2s from = on_screen(ground(150, 0));
        const vec2s to = on_screen(ground(400, 0));
        if (by_finger) {
            tap(ship_seen(0, 1));
            tap_widget("Select");
            tap(ship_seen(1, 1));
            tap(ship_seen(2, 1));
            swipe(from, to);
        } else {
            hold_modifiers(KMOD_LSHIFT);
            click_at(ship_seen(1, 1), LEFT);
            click_at(ship_seen(2, 1), LEFT);
            hold_modifiers(0);
            drag(from, to, LEFT);
        }
        assert_ground(ship_at(1, 200), 400, 0, 1);
        assert_near(glms_vec3_distance(ship_at(1, 200), ship_at(2, 200)), 30, 0.1);
        assert_near(glms_vec3_distance(ship_at(1, 200), ship_at(0, 200)), 60, 0.1);
        assert_ground(ship_at(3, 200), 0, 90, 0);
    }
}

TEST(the_panel_tunes_a_whole_line_at_once) {
    open_text(LINE);
    unfold_panel();
    click_at(ship_seen(2, 12), LEFT);
    type_into("Acceleration", "9");
    click_widget("Whole line");
    type_into("Range", "70");
    type_into("Gap", "45");
    type_into("Acceleration", "2");
    for (size_t i = 0; i < 4; i++) {
        const int ship = scene_ship(&SCENE, i);
        assert_true(SCENE.units[ship].range == 70 &&
                    field_get(&SCENE, ship, FIELD_ACCELERATION) == 2);
    }
    assert_ground(ship_at(3, 200), 600 - 135, 0, 0.01);
}

TEST(removing_a_follower_leaves_every_other_track_as_it_was) {
    enum { TIMES = 12 };
    for (int leaver = 1; leaver <= 3; leaver++) {
        struct problem text;
        static const char LEAVES[] = ",'orders':[{'at':15,'points':[[200,90]]}]";
        problem_set(
            &text,
            "{'points':[[0,0],[600,0]],'ships':[{'follows':0%s},{'follows':1%s},{'follows':2%s}]}",
            leaver == 1 ? LEAVES : "", leaver == 2 ? LEAVES : "", leaver == 3 ? LEAVES : "");
        open_text(text.text);
        vec3s before[2][TIMES];
        for (size_t i = 0; i < 2 * LENGTH_OF(before[0]); i++) {
            before[i % 2][i / 2] = ship_at(2 + i % 2, 2.5 * (double)i);
        }
        click_at(ship_seen(1, 12), RIGHT);
        assert_contains(MESSAGE, "Removed ship 1");
        for (size_t i = 0; i < 2 * LENGTH_OF(before[0]); i++) {
            assert_near(
                glms_vec3_distance(ship_at(1 + i % 2, 2.5 * (double)i), before[i % 2][i / 2]), 0,
                0.01);
        }
    }
}

TEST(removing_a_leader_moves_its_line_up_one_place_even_where_the_next_ship_leaves) {
    open_text(
        "{'points':[[0,0],[600,0]],'ships':[{'follows':0,'orders':[{'at':15,'points':[[200,90]]}]},"
        "{'follows':1},{'follows':2}]}");
    click_at(ship_seen(0, 12), RIGHT);
    assert_ground(ship_at(2, 12), 60, 0, 0.01);
    assert_ground(ship_at(0, 90), 200, 90, 0.01);
    for (int seconds = 16; seconds < 60; seconds += 4) {
        assert_near(ship_at(2, seconds).z, 0, 0.01);
    }
    assert_ground(ship_at(1, 90), 600, 0, 0.01);
    assert_ground(ship_at(2, 90), 570, 0, 0.01);
}

TEST(a_line_that_repeats_goes_on_doing_so_without_its_leader_and_the_next_ship) {
    static const char *const ROUTES[] = {
        "'points':[[0,0],[100,100],[0,200],[-100,100]],'closed':true,'at_end':'loop'",
        "'points':[[0,0],[100,100],[0,200]],'at_end':'pingpong'"};
    for (size_t i = 0; i < LENGTH_OF(ROUTES); i++) {
        open_text(in_words("{'mode':'waypoints',%s,'ships':[{'follows':0,'orders':[{'at':15,'"
                           "points':[[300,90]]}]},{'follows':1}]}",
                           ROUTES[i])
                      .text);
        vec3s track[700];
        for (size_t k = 0; k < LENGTH_OF(track); k++) {
            track[k] = ship_at(0, (double)k / 10);
        }
        click_at(ship_seen(0, 12), RIGHT);
        double south = HUGE_VAL, north = -HUGE_VAL;
        for (int seconds = 200; seconds < 270; seconds++) {
            const vec3s place = ship_at(1, seconds);
            float off = INFINITY;
            for (size_t k = 0; k < LENGTH_OF(track); k++) {
                off = fminf(off, glms_vec3_distance(place, track[k]));
            }
            assert_near(off, 0, 2);
            south = fmin(south, place.z);
            north = fmax(north, place.z);
        }
        assert_true(south < 10 && north > 190);
    }
}

TEST(a_point_that_sinks_has_no_hull_and_is_as_it_was_without_the_order) {
    open_text(LONE);
    seek(600);
    click_at(on_screen(ground(100, 80)), LEFT);
    press_key(SDLK_x, 0);
    seek(0);
    assert_near(unit_drawn_length(&SCENE, scene_target(&SCENE, 0), 10), 0, 0);
    click_at(on_screen(ground(100, 80)), LEFT);
    assert_int_equal(SCENE.target_count, 1);
    unfold_panel();
    click_widget("Clear orders");
    assert_true(SCENE.units[scene_target(&SCENE, 0)].is_marker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_line_that_repeats_goes_on_doing_so_without_its_leader_and_the_next_ship),
        APP_TEST(a_point_that_sinks_has_no_hull_and_is_as_it_was_without_the_order),
        APP_TEST(a_follower_that_is_dragged_or_sent_away_leaves_alone_and_rejoins_last),
        APP_TEST(ships_that_join_a_line_get_places_of_their_own),
        APP_TEST(a_ship_that_was_added_handles_as_its_leader_does),
        APP_TEST(a_line_closes_over_a_sunk_ship_and_sails_on_without_its_leader),
        APP_TEST(sinking_a_ship_names_the_orders_that_can_no_longer_be_obeyed),
        APP_TEST(a_ship_waits_goes_on_and_changes_speed),
        APP_TEST(the_speed_slider_gives_one_order_however_long_it_is_held),
        APP_TEST(a_plain_move_by_right_click_key_and_finger),
        APP_TEST(queued_routes_come_after_the_present_one),
        APP_TEST(selected_ships_form_a_line_on_one_stroke),
        APP_TEST(the_panel_tunes_a_whole_line_at_once),
        APP_TEST(removing_a_follower_leaves_every_other_track_as_it_was),
        APP_TEST(removing_a_leader_moves_its_line_up_one_place_even_where_the_next_ship_leaves),
        APP_TEST(a_queued_stroke_from_the_ship_keeps_its_shape_unless_it_goes_by_the_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
