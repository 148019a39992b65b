/* Ships, mounts and islands, by mouse and by finger. */
#include "driver.h"
#include "evidence.h"
#include "world.h"

static const char ONE_SHIP[] =
    "{\"points\":[[0,0],[200,0]],\"targets\":[[60,-40],[60,40]],\"range\":50}";

static vec2s ship_on_screen(size_t number) {
    app_settle(app);
    return on_screen(moment_pose(&MOMENT, scene_ship(&SCENE, number)).position);
}

static vec2s grip_on_screen(size_t mount, enum arc_grip grip) {
    app_settle(app);
    const struct world world = app_world(app);
    const struct lens lens = viewer_lens(&app->viewer);
    return on_screen(arc_grip_place(&world, &lens, mount * GRIPS_PER_ARC + grip));
}

TEST(the_first_screen_has_no_control_for_a_squadron) {
    static const char *const LABELS[] = {"Add a ship", "Draw an island", "Stop now",
                                         "Broadsides", "Clearance",      "Gap"};
    open_example(1);
    pass_time(2);
    click_at(xy(300, 600), LEFT);
    for (size_t i = 0; i < LENGTH_OF(LABELS); i++) {
        assert_null(find_widget(LABELS[i]));
    }
}

TEST(a_click_engages_the_line_and_a_drag_takes_a_ship_out_of_it) {
    open_text(ONE_SHIP);
    press_key(SDLK_a, 0);
    press_key(SDLK_a, 0);
    seek(1200);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 2)).position, 40, 0, 1e-3);
    click_at(ship_on_screen(1), LEFT);
    click_at(on_screen(ground(60, 40)), LEFT);
    type_into("Range", "77");
    assert_true(engaged() == 0 && MOMENT.units[scene_ship(&SCENE, 1)].engaged == TARGET_ID(1) &&
                MOMENT.units[scene_ship(&SCENE, 2)].engaged == TARGET_ID(1));
    assert_true(SCENE.units[scene_ship(&SCENE, 1)].range == 77 && GUNS.range == 50);
    drag(ship_on_screen(1), on_screen(ground(150, 50)), LEFT);
    seek(6000);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 1)).position, 150, 50, 0.3);
    assert_ground(SHIP_NOW.motion.pose.position, 200, 0, 0);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 2)).position, 170, 0, 0.01);
}

TEST(a_line_keeps_its_orders_when_its_leader_is_removed) {
    open_text("{\"ships\":[{\"points\":[[0,50],[200,50]],\"orders\":[{\"at\":4,\"points\":[[90,90]]"
              "}]},{\"follows\":1}]}");
    click_at(ship_on_screen(1), RIGHT);
    seek(6000);
    assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 2)).position, 90, 90, 1e-3);
}

TEST(the_first_ship_can_go_but_the_only_one_stays) {
    open_text("{\"points\":[[0,0],[200,0]],\"ships\":[{\"points\":[[0,90],[200,90]]}]}");
    seek(600);
    for (int clicks = 0; clicks < 2; clicks++) {
        click_at(ship_on_screen(0), RIGHT);
        seek(600);
        assert_int_equal(SCENE.ship_count, 1);
        assert_ground(moment_pose(&MOMENT, scene_ship(&SCENE, 0)).position, 50, 90, 1e-3);
    }
}

TEST(a_click_on_a_target_goes_back_to_the_ships_guns) {
    open_text(ONE_SHIP);
    unfold_panel();
    click_widget("Target 0's guns");
    click_widget("+ Turret");
    click_at(on_screen(ground(60, 40)), LEFT);
    type_into("Range", "77");
    assert_true(GUNS.range == 77 && engaged() == 1);
}

TEST(a_second_click_on_add_a_ship_gives_no_order) {
    open_text(ONE_SHIP);
    unfold_panel();
    const vec2s at = rect_center(box_of("Add a ship"));

    click_at(at, LEFT);
    const uint64_t with_two = fingerprint();
    click_at(at, LEFT);
    assert_true(SCENE.ship_count > 1);
    assert_true(SCENE.ship_count == 3 || fingerprint() == with_two);
}

TEST(an_arcs_edge_and_range_follow_the_pointer) {
    open_text(ONE_SHIP);
    seek(1200);
    click_at(ship_on_screen(0), LEFT);
    /* The ship heads east, so its left beam is north. */
    drag(grip_on_screen(0, GRIP_RIGHT_EDGE), on_screen(ground(130, 30)), LEFT);
    assert_near(GUNS.arc, 90, 2);
    assert_null(GUNS.mounts);
    click_widget("4  FIRE");
    click_widget("+ Chaser");
    click_widget("2  Bow");
    drag(grip_on_screen(2, GRIP_LEFT_EDGE), on_screen(ground(135, 30)), LEFT);
    assert_near(GUNS.mounts[2].arc, 60, 1);
    assert_near(GUNS.mounts[2].bearing, -15, 0.5);
    drag(grip_on_screen(2, GRIP_RANGE), on_screen(ground(175, 0)), LEFT);
    assert_near(GUNS.mounts[2].range, 70, 1);
}

/* The ship is at 100, 0 and heads east. A new mount stands 5 m forward of that. */
TEST(an_added_mount_is_dragged_anywhere_along_its_lines_and_is_removed) {
    open_text(ONE_SHIP);
    unfold_panel();
    seek(1200);
    click_widget("Add a mount");
    assert_true(GUNS.mount_count == 3 && find_widget("2  Bow")->on);
    type_into("Its arc", "90");
    drag(on_screen(ground(105 + 34, 34)), on_screen(ground(105, 30)), LEFT);
    assert_near(GUNS.mounts[2].arc, 135, 1);
    assert_near(GUNS.mounts[2].bearing, -22.5, 0.5);
    drag(on_screen(ground(105 + 40, -30)), on_screen(ground(105 + 56, -42)), LEFT);
    assert_near(GUNS.mounts[2].range, 70, 1);
    assert_true(SHIP.point_count == 2 && GUNS.range == 50);
    click_widget("Remove mount 2");
    assert_int_equal(GUNS.mount_count, 2);
}

TEST(the_window_numbers_ships_targets_and_mounts_as_the_file_does) {
    open_text("{\"points\":[[0,0],[200,0]],\"targets\":[[60,-40],[60,40]],\"ships\":["
              "{\"follows\":0,\"engaged\":1,\"mounts\":[{\"bearing\":0}]}]}");
    unfold_panel();
    seek(1200);
    click_at(ship_on_screen(1), LEFT);
    assert_true(find_widget("Ship 1")->on && find_widget("Follow ship 0")->on &&
                find_widget("Target 1  ›")->on && find_widget("0  Bow"));
    press_key(SDLK_a, 0);
    assert_contains(MESSAGE, "Ship 2 follows");
}

TEST(a_target_is_armed_from_the_panel_and_its_hits_are_counted_apart) {
    open_text(ONE_SHIP);
    unfold_panel();
    click_widget("Target 0's guns");
    click_widget("+ Broadsides");
    click_widget("+ Turret");
    seek(600);
    assert_true(GUNS.mounts == NULL && TARGET(0).mount_count == 3);
    assert_contains(find_widget("Enemy hits")->value.text, "10 of 10");
}

static void draw_square(vec2s centre, bool by_finger) {
    const vec2s corners[] = {xy(centre.x + 40, centre.y - 40), xy(centre.x + 40, centre.y + 40),
                             xy(centre.x - 40, centre.y + 40)};
    const vec2s start = xy(centre.x - 40, centre.y - 40);
    if (!by_finger) {
        press_at(start, LEFT);
        move_through(corners, LENGTH_OF(corners));
        release(LEFT);
        return;
    }
    send_finger(SDL_FINGERDOWN, 1, start);
    for (size_t i = 0; i < LENGTH_OF(corners); i++) {
        send_finger(SDL_FINGERMOTION, 1, corners[i]);
    }
    send_finger(SDL_FINGERUP, 1, corners[2]);
}

TEST(an_island_is_drawn_moved_and_removed_by_mouse) {
    open_text(ONE_SHIP);
    const vec2s centre = on_screen(ground(140, 0));
    press_key(SDLK_i, 0);
    draw_square(centre, false);
    assert_true(app_settle(app) && SCENE.island_count == 1 && SCENE.islands[0].count == 4);
    assert_int_equal(workspace_plan(&app->workspace)->aground_count, 1);
    drag(centre, xy(centre.x, centre.y + 120), LEFT);
    assert_seen_at(SCENE.islands[0].points[0], xy(centre.x - 40, centre.y + 80));
    assert_true(app_settle(app) && workspace_plan(&app->workspace)->aground_count == 0);
    click_at(xy(centre.x, centre.y + 120), LEFT);
    click_at(xy(centre.x, centre.y + 120), LEFT);
    assert_int_equal(SCENE.target_count, 3);
    click_at(xy(centre.x + 30, centre.y + 150), RIGHT);
    assert_true(SCENE.island_count == 0 && SHIP.point_count == 2);
}

TEST(a_finger_adds_a_ship_stops_it_and_draws_and_removes_an_island_at_every_size) {
    static const SDL_Point SIZES[] = {{390, 844}, {844, 390}, {820, 1180}};
    for (size_t i = 0; i < LENGTH_OF(SIZES); i++) {
        use_device(SIZES[i].x, SIZES[i].y);
        open_text(ONE_SHIP);
        seek(600);
        tap(ship_on_screen(0));
        tap_widget("Add a ship");
        tap_widget("Stop now");
        tap_widget("Island");
        const vec2s centre = on_screen(ground(150, -15));
        draw_square(centre, true);
        assert_true(SCENE.ship_count == 2 && GUNS.order_count == 1 && SCENE.island_count == 1);
        swipe(centre, xy(centre.x - 30, centre.y));
        assert_seen_at(SCENE.islands[0].points[0], xy(centre.x - 70, centre.y - 40));
        tap_widget("Remove");
        assert_int_equal(SCENE.island_count, 0);
    }
}

/* The reference tries every tenth of a degree. */
TEST(the_blind_degrees_are_those_that_no_arc_holds) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 200; trial++) {
        keel_mount mounts[KEEL_MAX_MOUNTS];
        const size_t count = random_below(&seed, KEEL_MAX_MOUNTS + 1);
        for (size_t i = 0; i < count; i++) {
            mounts[i] = keel_mount_default(15 * (double)random_below(&seed, 60) - 450);
            mounts[i].arc = 30 * (double)(1 + random_below(&seed, trial % 2 ? 3 : 12));
        }
        double blind = 0;
        for (int tenth = 0; tenth < 3600; tenth++) {
            bool is_covered = false;
            for (size_t i = 0; i < count; i++) {
                is_covered |= fabs(remainder((tenth + 0.5) / 10 - mounts[i].bearing, 360)) <
                              mounts[i].arc / 2;
            }
            blind += is_covered ? 0 : 0.1;
        }
        assert_near(blind_degrees(mounts, count), blind, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        APP_TEST(the_first_screen_has_no_control_for_a_squadron),
        APP_TEST(a_click_engages_the_line_and_a_drag_takes_a_ship_out_of_it),
        APP_TEST(a_line_keeps_its_orders_when_its_leader_is_removed),
        APP_TEST(the_first_ship_can_go_but_the_only_one_stays),
        APP_TEST(a_click_on_a_target_goes_back_to_the_ships_guns),
        APP_TEST(a_second_click_on_add_a_ship_gives_no_order),
        APP_TEST(an_arcs_edge_and_range_follow_the_pointer),
        APP_TEST(an_added_mount_is_dragged_anywhere_along_its_lines_and_is_removed),
        APP_TEST(the_window_numbers_ships_targets_and_mounts_as_the_file_does),
        APP_TEST(a_target_is_armed_from_the_panel_and_its_hits_are_counted_apart),
        APP_TEST(an_island_is_drawn_moved_and_removed_by_mouse),
        APP_TEST(a_finger_adds_a_ship_stops_it_and_draws_and_removes_an_island_at_every_size),
        APP_TEST(the_blind_degrees_are_those_that_no_arc_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
