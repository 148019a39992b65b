#include "check.h"
#include "compare.h"
#include "crowd.h"
#include "samples.h"
#include "scene_file.h"
#include "voyage.h"

static struct scene scene;
static struct plan plan;
static struct voyage voyage;

static void sail(const char *json, double seconds) {
    struct scene_reading reading = {0};
    require(scene_parse(json, strlen(json), &reading), "%s", reading.problem.text);
    scene_free(&scene);
    scene = reading.scene;
    assert_true(plan_build(&plan, &scene, &reading.problem));
    voyage_seek(&voyage, &scene, &plan, llround(seconds * TICKS_PER_SECOND));
}

TEST(repeated_points_give_no_nan) {
    sail("[[5,5],[5,5],[5,5]]", 1);
    assert_near(plan.length, 0, 0);
    assert_ground(voyage.ship.position, 5, 5, 0);
    assert_ground(voyage.ship.heading, 0, 1, 0);
    sail("[[0,0],[0,0],[100,0]]", 0);
    assert_near(plan.length, 100, 1e-4);
    sail("{\"mode\":\"waypoints\",\"points\":[[0,0],[0,0],[100,0],[100,0]]}", 0);
    assert_int_equal(plan.waypoint_count, 2);
    assert_int_equal(plan.picks[1].index, 2);
}

TEST(no_route_leaves_the_ship_at_the_origin) {
    sail("{\"at_end\":\"pingpong\"}", 2);
    assert_ground(voyage.ship.position, 0, 0, 0);
    assert_ground(voyage.ship.heading, 0, 1, 0);
}

TEST(speed_is_even_over_uneven_spans) {
    sail("{\"points\":[[0,0],[30,10],[300,0]],\"tangent_size\":10,\"speed\":100}", 0);
    assert_near(keel_route_curve_start(plan.route, 1) / 100, 0.318, 0.0005);
    assert_near(plan.length / 100, 3.02, 0.005);
    for (int tick = 1; tick < 360; tick++) {
        const vec3s before = voyage.ship.position;
        voyage_step(&voyage, &scene, &plan);
        assert_near(hypotf(voyage.ship.position.x - before.x, voyage.ship.position.z - before.z),
                    100.0 / 120, 0.005);
    }
}

TEST(stop_ends_exactly_on_the_last_waypoint) {
    sail("{\"points\":[[0,0],[100,100],[200,0]],\"tangent_size\":50}", 40);
    assert_ground(voyage.ship.position, 200, 0, 0);
    assert_ground(voyage.ship.heading, 0.4472, -0.8944, 1e-4);
}

TEST(loop_starts_again_and_pingpong_swaps_sides) {
    sail("{\"points\":[[0,0],[100,0]],\"at_end\":\"loop\",\"targets\":[[50,9]]}", 13);
    assert_ground(voyage.ship.position, 30, 0, 1e-3);
    assert_int_equal(voyage.aim.side, KEEL_LEFT);
    sail("{\"points\":[[0,0],[100,0]],\"at_end\":\"pingpong\",\"targets\":[[50,9]]}", 13);
    assert_ground(voyage.ship.position, 70, 0, 1e-3);
    assert_ground(voyage.ship.heading, -1, 0, 1e-6);
    assert_int_equal(voyage.aim.side, KEEL_RIGHT);
    voyage_seek(&voyage, &scene, &plan, llround(21.5 * TICKS_PER_SECOND));
    assert_ground(voyage.ship.position, 15, 0, 1e-3);
    assert_int_equal(voyage.aim.side, KEEL_LEFT);
}

TEST(a_battery_says_why_it_holds_fire) {
    sail("{\"points\":[[0,0],[9,0]],\"targets\":[[100,1]]}", 0);
    assert_int_equal(voyage_battery(&voyage, &scene, KEEL_LEFT), BATTERY_OUT_OF_ARC);
    assert_int_equal(voyage_battery(&voyage, &scene, KEEL_RIGHT), BATTERY_OTHER_SIDE);
    assert_int_equal(voyage.salvo_count, 0);
    sail("{\"points\":[[0,0],[9,0]],\"targets\":[[0,-151]]}", 0);
    assert_int_equal(voyage_battery(&voyage, &scene, KEEL_RIGHT), BATTERY_OUT_OF_RANGE);
    sail("{\"points\":[[0,0],[9,0]],\"targets\":[[0,900,-150]]}", 0);
    assert_int_equal(voyage_battery(&voyage, &scene, KEEL_RIGHT), BATTERY_RELOADING);
    sail("{\"points\":[[0,0],[9,0]],\"targets\":[[0,-15]],\"engaged\":null}", 3);
    assert_int_equal(voyage_battery(&voyage, &scene, KEEL_RIGHT), BATTERY_NO_TARGET);
    assert_int_equal(voyage.salvo_count, 0);
}

TEST(salvos_come_one_reload_apart) {
    sail("{\"points\":[[0,0],[9,0]],\"targets\":[[5,20]],\"reload\":0.7}", 7);
    assert_int_equal(voyage.salvo_count, 11);
    for (uint64_t age = 0; age <= 10; age++) {
        assert_int_equal(voyage_salvo(&voyage, age)->tick, (10 - age) * 84);
    }
}

TEST(each_side_reloads_on_its_own) {
    sail("{\"points\":[[0,0],[10,0]],\"targets\":[[5,20]],\"reload\":60,\"at_end\":\"pingpong\"}",
         9);
    assert_int_equal(voyage.salvo_count, 2);
    assert_int_equal(voyage_salvo(&voyage, 0)->side, KEEL_RIGHT);
    assert_int_equal(voyage_salvo(&voyage, 0)->tick, 121);
}

TEST(only_turns_past_a_right_angle_are_flagged) {
    sail("{\"mode\":\"waypoints\",\"tangent_size\":0,\"points\":[[0,0],[100,0],[150,60],[150,0]]}",
         0);
    assert_int_equal(plan.turns.count, 1);
    assert_near(plan.turns.at[0].distance, 100 + hypot(50, 60), 0.01);
    assert_near(plan.turns.at[0].degrees, 90 + atan2(60, 50) * 180 / M_PI, 0.1);
}

TEST(the_tutorial_formula_is_backwards_where_signs_differ) {
    uint64_t seed = 4;
    for (int i = 0; i < 1000; i++) {
        const keel_pose ship = {random_point(&seed, 100, 0), random_point(&seed, 1, 0)};
        const vec3s target = random_point(&seed, 100, 0);
        const bool agrees =
            tutorial_side(ship, target) == keel_side_of(ship.position, ship.heading, target);
        assert_int_equal(agrees, (ship.position.x > 0) == (ship.heading.z > 0));
    }
}

TEST(the_ghost_steps_the_parameter_evenly) {
    sail("[[0,0],[100,0]]", 0);
    /* With both handles of no length, x = 100 (3t² - 2t³). */
    assert_ground(even_parameter_pose(&plan, 0.25).position, 15.625, 0, 1e-4);
}

TEST(followers_differ_repeat_and_know_their_side) {
    sail("{\"points\":[[0,0],[1000,0]],\"crowd\":300,\"targets\":[[500,0]]}", 0);
    struct crowd_chunk now;
    struct crowd_chunk again;
    struct crowd_chunk later;
    crowd_place(&now, &scene, &plan, 500, 0);
    crowd_place(&again, &scene, &plan, 500, 0);
    crowd_place(&later, &scene, &plan, 620, 0);
    assert_memory_equal(now.poses, again.poses, sizeof now.poses);
    double slowest = HUGE_VAL;
    double fastest = 0;
    for (size_t i = 0; i < now.count; i++) {
        const double pace = fmod(later.poses[i].position.x - now.poses[i].position.x + 1000, 1000);
        slowest = fmin(slowest, pace);
        fastest = fmax(fastest, pace);
        const float z = now.poses[i].position.z;
        assert_int_equal(now.sides[i], (z < 0) - (z > 0));
    }
    assert_near(slowest, 6, 0.3);
    assert_near(fastest, 14, 0.3);
    crowd_place(&later, &scene, &plan, 0, now.count);
    assert_int_equal(now.count + later.count, 300);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_points_give_no_nan),
        cmocka_unit_test(no_route_leaves_the_ship_at_the_origin),
        cmocka_unit_test(speed_is_even_over_uneven_spans),
        cmocka_unit_test(stop_ends_exactly_on_the_last_waypoint),
        cmocka_unit_test(loop_starts_again_and_pingpong_swaps_sides),
        cmocka_unit_test(a_battery_says_why_it_holds_fire),
        cmocka_unit_test(salvos_come_one_reload_apart),
        cmocka_unit_test(each_side_reloads_on_its_own),
        cmocka_unit_test(only_turns_past_a_right_angle_are_flagged),
        cmocka_unit_test(the_tutorial_formula_is_backwards_where_signs_differ),
        cmocka_unit_test(the_ghost_steps_the_parameter_evenly),
        cmocka_unit_test(followers_differ_repeat_and_know_their_side),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
