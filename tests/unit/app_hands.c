/* Strokes as hands draw them: with hooks and pauses, round in rings, and from a ship under way. */
#include "driver.h"

static const char ENEMY[] = "{\"points\":[[0,0],[100,60],[200,0]],\"speed\":20,\"acceleration\":4,"
                            "\"turn_radius\":8,\"shell_speed\":20,\"targets\":[[150,-40],"
                            "{\"points\":[[0,-30],[200,-30]],\"speed\":6}]}";

#define DRAW(...)                                                                                  \
    draw((const vec2s[]){__VA_ARGS__}, sizeof((const vec2s[]){__VA_ARGS__}) / sizeof(vec2s))

static void draw(const vec2s *places, size_t count) {
    press_at(places[0], LEFT);
    move_through(places + 1, count - 1);
    release(LEFT);
}

static keel_pose pose_at(double share) {
    return plan_pose(workspace_plan(&app->workspace),
                     share * workspace_plan(&app->workspace)->length);
}

/* On new water, goes round a circle from its east point, and leaves the button down. */
static void circle(float turns) {
    press_key(SDLK_n, KMOD_LCTRL);
    pass_time(1);
    press_at(xy(650, 350), LEFT);
    for (int step = 1; (float)step <= 100 * turns; step++) {
        move_to(xy_around(xy(500, 350), 150, (float)step * GLM_PIf / 50));
    }
    pass_time(0);
}

TEST(hooks_and_a_pause_do_not_turn_the_ship_round) {
    DRAW(xy(203, 401), xy(200, 400), xy(450, 400), xy(447, 402), xy(451, 398), xy(448, 400),
         xy(700, 400), xy(697, 401));
    const struct lens lens = viewer_lens(&app->viewer);
    assert_near(SHIP.jitter * lens_zoom_at(&lens, ground(0, 0)), 6, 0.4);
    for (int i = 0; i <= 100; i++) {
        assert_true(pose_at(i / 100.0).heading.x > cos(5 * GLM_PI / 180));
    }
    click_at(xy(450, 200), LEFT);
    for (int i = 0; i < 30; i++) {
        pass_time(0.5);
        assert_int_equal(SHIP_NOW.side, KEEL_LEFT);
    }
}

TEST(a_ring_lights_its_start_and_closes_there) {
    circle(0.7f);
    assert_near(app_world(app).ring_light, 0, 0);
    release(LEFT);
    circle(0.95f);
    assert_true(app_world(app).ring_light > 0 && app_world(app).ring_light < 1);
    release(LEFT);
    assert_false(SHIP.closed);
    /* 38 and 75 points past its start. */
    for (int past = 4; past <= 8; past += 4) {
        circle(1 + 0.01f * (float)past);
        release(LEFT);
        assert_true(SHIP.closed);
    }
    circle(1.5f);
    release(LEFT);
    assert_false(SHIP.closed);
    circle(0.99f);
    assert_near(app_world(app).ring_light, 1, 0);
    release(LEFT);
    assert_true(SHIP.closed);
    assert_int_equal(PLAN.join_count, 3);
    assert_near(glms_vec3_distance(pose_at(0).position, pose_at(1).position), 0, 0);
    assert_near(glms_vec3_distance(pose_at(0).heading, pose_at(1).heading), 0, 1e-3);
    DRAW(xy(100, 600), xy(400, 620));
    assert_false(SHIP.closed);
}

TEST(a_way_out_and_back_is_no_ring_and_a_figure_of_eight_is) {
    DRAW(xy(200, 200), xy(500, 200), xy(500, 400), xy(503, 203), xy(202, 204));
    assert_false(SHIP.closed);
    DRAW(xy(400, 550), xy(600, 450), xy(600, 650), xy(200, 450), xy(200, 650), xy(398, 551));
    assert_true(SHIP.closed);
}

static void assert_nothing_jumped(const struct moment *before) {
    assert_true(glms_vec3_eqv(SHIP_NOW.motion.pose.position,
                              before->units[scene_ship(&SCENE, 0)].motion.pose.position));
    assert_near(glms_vec3_distance(SHIP_NOW.motion.pose.heading,
                                   before->units[scene_ship(&SCENE, 0)].motion.pose.heading),
                0, 2e-3);
    assert_near(SHIP_NOW.motion.speed, before->units[scene_ship(&SCENE, 0)].motion.speed, 1e-9);
    assert_near(glms_vec3_distance(TARGET_NOW(1).motion.pose.position,
                                   before->units[scene_target(&SCENE, 1)].motion.pose.position),
                0, 1e-4);
    assert_true(before->shell_count > 0 && MOMENT.shell_count >= before->shell_count);
    const struct shell *oldest = &MOMENT.shells[MOMENT.shell_count - 1];
    assert_near(
        glms_vec3_distance(oldest->position, before->shells[before->shell_count - 1].position), 0,
        1e-3);
}

TEST(three_orders_in_a_row_start_from_the_ship_and_nothing_jumps) {
    static const vec2s WAYS[] = {{{60, 200}}, {{-200, -40}}, {{150, -150}}};
    static struct moment before;
    open_text(ENEMY);
    press_key(SDLK_SPACE, 0);
    for (size_t i = 0; i < LENGTH_OF(WAYS); i++) {
        pass_time(2.6);
        before = MOMENT;
        /* Off its centre, as a hand would. */
        const vec2s ship = glms_vec2_add(
            on_screen(before.units[scene_ship(&SCENE, 0)].motion.pose.position), xy(5, -4));
        press_at(ship, LEFT);
        pass_time(0.5);
        move_through(&(vec2s){{ship.x + WAYS[i].x, ship.y + WAYS[i].y}}, 1);
        pass_time(0.5);
        assert_nothing_jumped(&before);
        release(LEFT);
        assert_nothing_jumped(&before);
        assert_int_equal(MOMENT.tick, 312 * (i + 1));
        assert_int_equal(GUNS.order_count, i + 1);
    }
    pass_time(4);
    before = MOMENT;
    press_key(SDLK_s, KMOD_LCTRL);
    drop_file("opened.json");
    seek(before.tick);
    assert_true(glms_vec3_eqv(SHIP_NOW.motion.pose.position,
                              before.units[scene_ship(&SCENE, 0)].motion.pose.position));
    assert_true(glms_vec3_eqv(TARGET_NOW(1).motion.pose.position,
                              before.units[scene_target(&SCENE, 1)].motion.pose.position));
}

TEST(an_order_never_closes_and_the_next_voyage_forgets_it) {
    open_text(ENEMY);
    seek(600);
    const vec2s ship = on_screen(SHIP_NOW.motion.pose.position);
    DRAW(ship, xy(ship.x + 150, ship.y), xy(ship.x + 150, ship.y + 150), xy(ship.x, ship.y + 150),
         ship);
    assert_false(GUNS.orders[0].course.closed);
    assert_near(SHIP_NOW.motion.speed, 20, 1e-9);
    DRAW(xy(30, 640), xy(300, 650));
    assert_int_equal(GUNS.order_count, 0);
    assert_ground(TARGET_NOW(1).motion.pose.position, 0, -30, 0);
    assert_near(SHIP_NOW.motion.speed, 0, 0);
}

TEST(escape_takes_an_order_back_to_the_tick) {
    static struct moment before;
    open_text(ENEMY);
    seek(400);
    before = MOMENT;
    const uint64_t scene = fingerprint();
    press_at(on_screen(SHIP_NOW.motion.pose.position), LEFT);
    move_through(&(vec2s){{500, 600}}, 1);
    pass_time(1);
    press_key(SDLK_ESCAPE, 0);
    release(LEFT);
    assert_int_equal(fingerprint(), scene);
    assert_int_equal(MOMENT.tick, 400);
    assert_nothing_jumped(&before);
}

TEST(shift_drag_sets_a_target_sailing_and_the_panel_tunes_it) {
    open_text("{\"points\":[[0,0],[200,0]],\"targets\":[[50,40]]}");
    const vec2s target = on_screen(ground(50, 40));
    hold_modifiers(KMOD_LSHIFT);
    DRAW(xy(target.x + 3, target.y), xy(target.x + 400, target.y));
    hold_modifiers(0);
    assert_true(unit_moves(&TARGET(0)));
    assert_int_equal(SHIP.point_count, 2);
    type_into("Speed", "4");
    press_key(SDLK_f, 0);
    pass_time(5);
    assert_ground(TARGET_NOW(0).motion.pose.position, 70, 40, 0.05);
    assert_int_equal(TARGET(0).course.tangents, KEEL_TANGENTS_FIT);
    assert_near(SHIP.speed, 10, 0);

    click_at(on_screen(SHIP_NOW.motion.pose.position), LEFT);
    type_into("Speed", "12");
    assert_near(SHIP.speed, 12, 0);
    assert_near(TARGET(0).course.speed, 4, 0);

    click_widget("Target 0");
    click_widget("Anchor");
    assert_false(unit_moves(&TARGET(0)));
    assert_ground(TARGET(0).course.points[0], 70, 40, 0.05);
}

TEST(a_moving_target_is_dragged_with_its_route) {
    open_text(ENEMY);
    seek(600);
    drag(on_screen(ground(30, -30)), on_screen(ground(40, -10)), LEFT);
    assert_ground(TARGET(1).course.points[1], 210, -10, 0.4);
    assert_ground(TARGET_NOW(1).motion.pose.position, 40, -10, 0.4);
    click_at(on_screen(ground(150, -40)), RIGHT);
    assert_int_equal(app->workspace.unit, TARGET_ID(0));
}

TEST(no_more_than_sixteen_targets_move) {
    for (int i = 0; i <= MAX_MOVING_TARGETS; i++) {
        const vec2s at = xy(60 + 50 * (float)i, 620);
        hold_modifiers(0);
        click_at(at, LEFT);
        hold_modifiers(KMOD_LSHIFT);
        drag(at, xy(at.x, 520), LEFT);
    }
    assert_int_equal(SCENE.target_count, MAX_MOVING_TARGETS + 1);
    assert_int_equal(scene_moving_count(&SCENE), MAX_MOVING_TARGETS);
    assert_contains(MESSAGE, "16");
}

TEST(a_short_right_drag_from_a_waypoint_pans) {
    open_text("{\"mode\": \"waypoints\", \"points\": [[0, 0], [50, 30], [100, 0]]}");
    const vec3s waypoint = SHIP.points[1];
    const vec2s from = on_screen(waypoint);
    drag(from, xy(from.x + 13, from.y), RIGHT);
    assert_int_equal(SHIP.point_count, 3);
    assert_seen_at(waypoint, xy(from.x + 13, from.y));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(hooks_and_a_pause_do_not_turn_the_ship_round),
        APP_TEST(a_ring_lights_its_start_and_closes_there),
        APP_TEST(a_way_out_and_back_is_no_ring_and_a_figure_of_eight_is),
        APP_TEST(three_orders_in_a_row_start_from_the_ship_and_nothing_jumps),
        APP_TEST(an_order_never_closes_and_the_next_voyage_forgets_it),
        APP_TEST(escape_takes_an_order_back_to_the_tick),
        APP_TEST(shift_drag_sets_a_target_sailing_and_the_panel_tunes_it),
        APP_TEST(a_moving_target_is_dragged_with_its_route),
        APP_TEST(no_more_than_sixteen_targets_move),
        APP_TEST(a_short_right_drag_from_a_waypoint_pans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
