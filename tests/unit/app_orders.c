/* Orders and what is selected, through the real input path. */
#include "driver.h"

#include <jansson.h>

static const char TWO_SIDES[] =
    "{\"points\":[[0,0],[200,0]],\"targets\":[[60,-40],[60,40]],\"reload\":3.5}";

static void set_view(enum view view) {
    while (app->viewer.camera_control.view != view) {
        press_key(SDLK_v, 0);
    }
    pass_time(5);
}

static void order_by(vec2s way) {
    app_settle(app);
    const vec2s ship = on_screen(SHIP_NOW.motion.pose.position);
    drag(ship, glms_vec2_add(ship, way), LEFT);
    press_key(SDLK_SPACE, 0);
}

TEST(a_restart_keeps_no_salvo_at_a_target_that_has_gone) {
    open_text(TWO_SIDES);
    press_key(SDLK_r, 0);
    click_at(on_screen(ground(60, 40)), LEFT);
    click_at(on_screen(ground(60, -40)), RIGHT);
    seek(200);
    press_key(SDLK_r, 0);
    assert_int_equal(MOMENT.shell_count, 1);
    assert_int_equal(MOMENT.shells[0].salvo.side, KEEL_LEFT);
}

TEST(the_exported_trace_has_the_salvos_that_were_seen) {
    open_text(TWO_SIDES);
    seek(192);
    order_by(xy(300, 10));
    seek(420);
    assert_int_equal(MOMENT.shells[0].salvo.tick, 420);
    press_key(SDLK_e, KMOD_LCTRL);
    json_t *trace = json_load_file("opened-trace.json", 0, NULL);
    assert_near(json_number_value(
                    json_object_get(json_array_get(json_object_get(trace, "shots"), 1), "time")),
                3.5, 0);
    assert_near(json_number_value(
                    json_object_get(json_array_get(json_object_get(trace, "routes"), 0), "at")),
                1.6, 0);
    json_decref(trace);
}

TEST(a_first_target_is_fired_at_from_its_click_and_not_before) {
    open_text("[[0,0],[200,0]]");
    seek(300);
    click_at(on_screen(ground(30, 30)), LEFT);
    assert_int_equal(salvos_fired(), 1);
    assert_int_equal(GUNS.engaged, NO_UNIT);
    seek(299);
    assert_int_equal(salvos_fired(), 0);
}

TEST(a_mark_is_selected_and_deleted_and_clear_orders_keeps_the_present_target) {
    open_text(TWO_SIDES);
    seek(240);
    press_key(SDLK_t, 0);
    seek(600);
    press_key(SDLK_s, 0);
    seek(700);
    assert_ground(SHIP_NOW.motion.pose.position, 50, 0, 1e-3);
    assert_true(order_mark(1) && !order_mark(2));
    click_at(rect_center(order_mark(1)->box), LEFT);
    assert_true(order_mark(1)->on);
    press_key(SDLK_DELETE, 0);
    seek(720);
    assert_ground(SHIP_NOW.motion.pose.position, 60, 0, 1e-3);
    click_widget("3  SAIL");
    click_widget("Clear orders");
    assert_null(order_mark(0));
    assert_int_equal(GUNS.engaged, TARGET_ID(1));
}

TEST(a_click_on_a_mark_goes_to_its_tick_and_a_right_click_removes_it) {
    open_text("{\"points\":[[0,0],[200,0]],\"orders\":[{\"at\":7,\"points\":[[90,90]]}]}");
    click_at(glms_vec2_add(rect_center(order_mark(0)->box), xy(-4, 0)), LEFT);
    assert_int_equal(MOMENT.tick, 840);
    click_at(rect_center(order_mark(0)->box), RIGHT);
    assert_int_equal(GUNS.order_count, 0);
}

TEST(a_targets_new_route_keeps_the_ships_plan_of_fire_and_s_stops_the_target) {
    open_text("{\"points\":[[0,0],[200,0]],\"targets\":[[60,-40],[60,40]],"
              "\"orders\":[{\"at\":2,\"engage\":1},{\"at\":4,\"engage\":0}]}");
    hold_modifiers(KMOD_SHIFT);
    drag(on_screen(ground(60, 40)), on_screen(ground(150, 40)), LEFT);
    hold_modifiers(0);
    assert_true(unit_moves(&TARGET(1)) && GUNS.order_count == 2);
    seek(600);
    press_key(SDLK_s, 0);
    assert_true(GUNS.order_count == 2 && TARGET(1).order_count == 1);
}

TEST(the_sails_are_the_ship_and_so_is_a_hull_over_a_waypoint) {
    for (enum view view = VIEW_TILTED; view <= VIEW_CHASE; view++) {
        open_text("{\"points\":[[0,0],[0,60],[0,200]],\"mode\":\"waypoints\",\"engaged\":null,"
                  "\"targets\":[{\"points\":[[30,130],[60,130]]}]}");
        seek(720);
        set_view(view);
        const struct lens lens = viewer_lens(&app->viewer);
        const float hull = ship_drawn_length(&SCENE, &lens.camera);
        click_at(on_screen((vec3s){{60, 0.4f * hull, 130}}), LEFT);
        assert_int_equal(SCENE.target_count, 1);
        assert_int_equal(engaged(), 0);
        click_at(on_screen((vec3s){{0, 0.5f * hull, 60}}), LEFT);
        assert_int_equal(app->workspace.selected.kind, THING_SHIP);
        order_by(xy(-200, 0));
        assert_ground(SHIP.points[1], 0, 60, 0);
        assert_int_equal(GUNS.orders[GUNS.order_count - 1].kind, ORDER_ROUTE);
    }
}

TEST(delete_takes_the_target_that_is_marked) {
    open_text(TWO_SIDES);
    click_at(on_screen(ground(60, -40)), LEFT);
    press_key(SDLK_t, 0);
    press_key(SDLK_DELETE, 0);
    assert_ground(TARGET(0).course.points[0], 60, -40, 0);
    press_key(SDLK_z, KMOD_LCTRL);
    press_key(SDLK_DELETE, 0);
    assert_int_equal(SCENE.target_count, 2);
}

TEST(a_finger_takes_a_target_from_22_points_and_a_mouse_does_not) {
    use_device(820, 1180);
    open_text(TWO_SIDES);
    tap(glms_vec2_add(on_screen(ground(60, 40)), xy(0, -21)));
    assert_int_equal(SCENE.target_count, 2);
    assert_int_equal(engaged(), 1);
    click_at(glms_vec2_add(on_screen(ground(60, -40)), xy(0, 21)), LEFT);
    assert_int_equal(SCENE.target_count, 3);
}

TEST(the_chase_view_keeps_its_zoom_through_orders_and_has_no_past) {
    open_text("{\"points\":[[0,0],[200,0]],\"targets\":[{\"points\":[[-40,-50],[-40,50]]}]}");
    set_view(VIEW_CHASE);
    struct camera cameras[2];
    for (int way = 0; way < 2; way++) {
        seek(way ? 1200 : 0);
        pass_time(9);
        seek(620);
        pass_time(9);
        cameras[way] = viewer_lens(&app->viewer).camera;
    }
    assert_near(remainder(cameras[0].yaw - cameras[1].yaw, 2 * GLM_PI), 0, 1e-3);
    for (int i = 1; i <= 3; i++) {
        seek((int64_t)60 * i);
        order_by(xy(60, -40));
        pass_time(9);
        assert_near(viewer_lens(&app->viewer).camera.span, cameras[0].span, 1e-3);
    }
    assert_int_equal(GUNS.order_count, 3);
}

TEST(home_frames_a_ship_that_is_coming_about) {
    open_text("{\"points\":[[0,0],[20,0]],\"turn_radius\":12,\"at_end\":\"pingpong\"}");
    for (int second = 2; second < 22; second++) {
        seek((int64_t)120 * second);
        press_key(SDLK_HOME, 0);
        pass_time(1);
        assert_true(rect_holds(app->viewer.layout.water, on_screen(SHIP_NOW.motion.pose.position)));
    }
}

TEST(a_hint_is_given_where_fit_or_more_waypoints_would_plainly_help) {
    open_example(1);
    assert_true(app_settle(app) && !workspace_plan(&app->workspace)->fitted);
    open_text("[[0,0],[25,0],[50,0],[75,0],[100,0],[112,3],[121,11],[124,23],[121,35],[112,43],["
              "100,46]]");
    const struct plan *hook = workspace_plan(&app->workspace);
    assert_true(!plan_strays(hook) && hook->fitted && !hook->needs_waypoints);
    open_text("[[0,100],[22,31],[95,31],[36,-12],[59,-81],[0,-38],[-59,-81],[-36,-12],[-95,31],[-"
              "22,31]]");
    assert_true(app->labels.hints[HINT_MORE_WAYPOINTS].w > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_restart_keeps_no_salvo_at_a_target_that_has_gone),
        APP_TEST(the_exported_trace_has_the_salvos_that_were_seen),
        APP_TEST(a_first_target_is_fired_at_from_its_click_and_not_before),
        APP_TEST(a_mark_is_selected_and_deleted_and_clear_orders_keeps_the_present_target),
        APP_TEST(a_click_on_a_mark_goes_to_its_tick_and_a_right_click_removes_it),
        APP_TEST(a_targets_new_route_keeps_the_ships_plan_of_fire_and_s_stops_the_target),
        APP_TEST(the_sails_are_the_ship_and_so_is_a_hull_over_a_waypoint),
        APP_TEST(delete_takes_the_target_that_is_marked),
        APP_TEST(a_finger_takes_a_target_from_22_points_and_a_mouse_does_not),
        APP_TEST(the_chase_view_keeps_its_zoom_through_orders_and_has_no_past),
        APP_TEST(home_frames_a_ship_that_is_coming_about),
        APP_TEST(a_hint_is_given_where_fit_or_more_waypoints_would_plainly_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
