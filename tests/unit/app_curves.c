/* Editing a route's cubics by their handles and waypoints. */
#include "driver.h"

enum { SAMPLES = 60 };

static const char CURVES[] = "{\"mode\":\"curves\",\"points\":[[0,0],[0,30],[60,60],[100,60],"
                             "[120,60],[200,30],[200,0]],\"head_start\":3}";
static const char RING[] = "{\"mode\":\"waypoints\",\"closed\":true,\"head_start\":14,"
                           "\"points\":[[60,0],[-30,52],[-30,-52]]}";

struct shape {
    vec3s at[SAMPLES + 1];
};

static struct shape shape_now(void) {
    const struct plan *plan = workspace_plan(&app->workspace);
    struct shape shape;
    for (int i = 0; i <= SAMPLES; i++) {
        shape.at[i] = plan_pose(plan, plan->length * i / SAMPLES).position;
    }
    return shape;
}

static double moved_since(struct shape before) {
    const struct shape now = shape_now();
    double widest = 0;
    for (int i = 0; i <= SAMPLES; i++) {
        widest = fmax(widest, glms_vec3_distance(now.at[i], before.at[i]));
    }
    return widest;
}

static void drag_between(vec3s from, vec3s to) {
    drag(on_screen(from), on_screen(to), LEFT);
}

TEST(a_handle_of_the_first_example_can_be_held) {
    press_key(SDLK_1, 0);
    pass_time(1);
    const uint64_t before = fingerprint();
    const vec3s end = PLAN.waypoints[2];
    const vec2s handle = on_screen(PLAN.joins[1].control[1]);
    drag(handle, xy(handle.x, handle.y - 40), LEFT);
    assert_int_equal(SHIP.mode, KEEL_MODE_CURVES);
    assert_int_equal(SHIP.point_count, 7);
    assert_seen_at(SHIP.points[4], xy(handle.x, handle.y - 40));
    assert_true(glms_vec3_eqv(SHIP.points[6], end));
    press_key(SDLK_z, KMOD_LCTRL);
    assert_int_equal(fingerprint(), before);
}

TEST(a_handle_turns_its_twin_unless_ctrl_is_held) {
    open_text(CURVES);
    /* From the waypoint at (100, 60) that is (3, 4) fifths, and the twin is 40 long. */
    drag_between(ground(120, 60), ground(118, 84));
    assert_ground(SHIP.points[2], 100 - 24, 60 - 32, 0.5);
    const vec3s twin = SHIP.points[2];
    hold_modifiers(KMOD_LCTRL);
    drag_between(ground(118, 84), ground(130, 40));
    assert_ground(SHIP.points[4], 130, 40, 0.4);
    assert_true(glms_vec3_eqv(SHIP.points[2], twin));
}

TEST(a_waypoint_takes_its_handles_along) {
    open_text(CURVES);
    drag_between(ground(100, 60), ground(110, 40));
    assert_ground(SHIP.points[2], 70, 40, 0.3);
    assert_ground(SHIP.points[4], 130, 40, 0.3);
}

TEST(ctrl_draws_a_hidden_handle_out_of_its_waypoint_and_a_right_click_puts_it_back) {
    open_text("{\"mode\":\"waypoints\",\"points\":[[0,0],[100,60],[200,0]]}");
    hold_modifiers(KMOD_LCTRL);
    drag_between(ground(200, 0), ground(200, 40));
    hold_modifiers(0);
    assert_ground(SHIP.points[5], 200, 40, 0.3);
    assert_ground(SHIP.points[6], 200, 0, 0);
    click_at(on_screen(ground(200, 40)), RIGHT);
    assert_ground(SHIP.points[5], 200, 0, 0);
}

TEST(a_nudge_keeps_the_fit) {
    press_key(SDLK_2, 0);
    press_key(SDLK_f, 0);
    pass_time(1);
    const struct shape fitted = shape_now();
    const vec2s end = on_screen(PLAN.waypoints[2]);
    drag(end, xy(end.x + 8, end.y), LEFT);
    const struct lens lens = viewer_lens(&app->viewer);
    assert_near(moved_since(fitted) * lens_zoom_at(&lens, fitted.at[0]), 8, 3);
}

TEST(every_mode_keeps_its_shape_as_curves) {
    for (int example = 1; example <= 10; example++) {
        open_example(example);
        press_key(SDLK_f, 0);
        const struct shape before = shape_now();
        click_widget("Curves");
        assert_int_equal(SHIP.mode, KEEL_MODE_CURVES);
        assert_near(moved_since(before), 0, 4e-4 * workspace_plan(&app->workspace)->length);
    }
}

TEST(a_plain_move_keeps_its_shape_as_curves) {
    open_text("{'points':[[0,0],[0,90]],'turn_radius':20,'orders':[{'at':1,'points':[[300,0]]}]}");
    seek(240);
    const struct shape before = shape_now();
    click_widget("Curves");
    assert_int_equal(GUNS.orders[0].course.mode, KEEL_MODE_CURVES);
    assert_near(moved_since(before), 0, 0.1);
}

TEST(shift_click_splits_a_curve_where_it_is_clicked_and_keeps_its_shape) {
    open_text(CURVES);
    const struct shape before = shape_now();
    hold_modifiers(KMOD_LSHIFT);
    click_at(on_screen(before.at[47]), LEFT);
    assert_int_equal(SHIP.point_count, 10);
    assert_near(moved_since(before), 0, 5e-3);
    assert_near(glms_vec3_distance(SHIP.points[6], before.at[47]), 0, 0.4);

    click_at(on_screen(ground(160, -30)), LEFT);
    assert_ground(SHIP.points[12], 160, -30, 0.3);
    /* It arrived heading south, and leaves so, by a third of the 50 m that are left. */
    assert_ground(SHIP.points[10], 200, -50.0 / 3, 0.2);

    hold_modifiers(0);
    click_at(on_screen(ground(100, 60)), RIGHT);
    assert_int_equal(SHIP.point_count, 10);
    assert_ground(SHIP.points[1], 0, 30, 0);
    assert_near(glms_vec3_distance(SHIP.points[3], before.at[47]), 0, 0.4);
}

static void assert_seamless(void) {
    const struct plan *plan = workspace_plan(&app->workspace);
    const keel_pose start = plan_pose(plan, 0);
    const keel_pose end = plan_pose(plan, plan->length);
    assert_true(glms_vec3_eqv(start.position, end.position));
    assert_near(glms_vec3_distance(start.heading, end.heading), 0, 1e-3);
}

TEST(a_ring_stays_seamless_as_its_first_waypoint_is_edited) {
    open_text(RING);
    drag_between(PLAN.joins[0].control[1], ground(40, 30));
    assert_int_equal(SHIP.point_count, 10);
    assert_true(SHIP.points[8].x > 70);
    assert_seamless();
    drag_between(ground(60, 0), ground(70, -10));
    assert_int_equal(PLAN.join_count, 3);
    assert_seamless();
    click_at(on_screen(ground(70, -10)), RIGHT);
    assert_int_equal(PLAN.join_count, 2);
    assert_ground(SHIP.points[0], -30, 52, 0);
    assert_seamless();
}

TEST(a_ring_cannot_become_one_bezier) {
    open_text(RING);
    click_widget("Bézier");
    assert_int_equal(SHIP.mode, KEEL_MODE_WAYPOINTS);
    assert_contains(MESSAGE, "can't be closed");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(a_handle_of_the_first_example_can_be_held),
        APP_TEST(a_handle_turns_its_twin_unless_ctrl_is_held),
        APP_TEST(a_waypoint_takes_its_handles_along),
        APP_TEST(ctrl_draws_a_hidden_handle_out_of_its_waypoint_and_a_right_click_puts_it_back),
        APP_TEST(a_nudge_keeps_the_fit),
        APP_TEST(every_mode_keeps_its_shape_as_curves),
        APP_TEST(a_plain_move_keeps_its_shape_as_curves),
        APP_TEST(shift_click_splits_a_curve_where_it_is_clicked_and_keeps_its_shape),
        APP_TEST(a_ring_stays_seamless_as_its_first_waypoint_is_edited),
        APP_TEST(a_ring_cannot_become_one_bezier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
