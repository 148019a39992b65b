/* Routes, and how the ship and its crowd sail them. */
#include "crowd.h"
#include "evidence.h"
#include "play.h"

TEST(repeated_points_give_no_nan) {
    sail("[[5,5],[5,5],[5,5]]", 1);
    assert_near(FIRST_PLAN.length, 0, 0);
    assert_ground(SHIP_NOW.motion.pose.position, 5, 5, 0);
    assert_ground(SHIP_NOW.motion.pose.heading, 0, 1, 0);
    sail("[[0,0],[0,0],[100,0]]", 0);
    assert_near(FIRST_PLAN.length, 100, 1e-4);
    sail("{'mode':'waypoints','points':[[0,0],[0,0],[100,0],[100,0]]}", 0);
    assert_int_equal(FIRST_PLAN.keel->waypoint_count, 2);
    assert_int_equal(FIRST_PLAN.keel->picks[1].index, 2);
}

TEST(no_route_leaves_the_ship_at_the_origin) {
    sail("{'at_end':'pingpong'}", 2);
    assert_ground(SHIP_NOW.motion.pose.position, 0, 0, 0);
    assert_ground(SHIP_NOW.motion.pose.heading, 0, 1, 0);
}

TEST(speed_is_even_over_uneven_spans) {
    sail("{'points':[[0,0],[30,10],[300,0]],'tangent_size':10,'speed':100}", 0);
    assert_near(FIRST_PLAN.length / 100, 3.02, 0.005);
    for (int tick = 1; tick < 360; tick++) {
        const vec3s before = SHIP_NOW.motion.pose.position;
        play_to(tick, 1);
        assert_near(ground_gap(SHIP_NOW.motion.pose.position, before), 100.0 / 120, 0.005);
    }
}

TEST(stop_ends_exactly_on_the_last_waypoint) {
    sail("{'points':[[0,0],[100,100],[200,0]],'tangent_size':50}", 40);
    assert_ground(SHIP_NOW.motion.pose.position, 200, 0, 0);
    assert_ground(SHIP_NOW.motion.pose.heading, 0.4472, -0.8944, 1e-4);
}

TEST(loop_starts_again_and_pingpong_swaps_sides) {
    sail("{'points':[[0,0],[100,0]],'at_end':'loop','targets':[[50,9]]}", 13);
    assert_ground(SHIP_NOW.motion.pose.position, 30, 0, 1e-3);
    assert_int_equal(moment_side(now, scene_ship(&scene, 0), scene_target(&scene, 0)), KEEL_LEFT);
    sail("{'points':[[0,0],[100,0]],'at_end':'pingpong','targets':[[50,9]]}", 13);
    assert_ground(SHIP_NOW.motion.pose.position, 70, 0, 1e-3);
    assert_ground(SHIP_NOW.motion.pose.heading, -1, 0, 1e-6);
    assert_int_equal(moment_side(now, scene_ship(&scene, 0), scene_target(&scene, 0)), KEEL_RIGHT);
    playback_seek(playback, ticks_in(21.5));
    assert_ground(SHIP_NOW.motion.pose.position, 15, 0, 1e-3);
    assert_int_equal(moment_side(now, scene_ship(&scene, 0), scene_target(&scene, 0)), KEEL_LEFT);
}

TEST(every_sailing_setting_reaches_the_ship_and_a_target) {
    sail("{'points':[[0,0],[900,0]],'speed':20,'acceleration':2,'start_speed':4,'head_start':1,"
         "'targets':[{'points':[[0,50],[0,950]],'speed':6,'head_start':10}]}",
         2);
    assert_ground(SHIP_NOW.motion.pose.position, 4 * 3 + 2 * 3 * 3 / 2.0, 0, 0.01);
    assert_near(SHIP_NOW.motion.speed, 4 + 2 * 3, 1e-9);
    assert_ground(TARGET_NOW(0).motion.pose.position, 0, 50 + 6 * 12, 0.01);
    assert_int_equal(now->wake_count, 2);
    assert_ground(now->wakes[1].at[WAKE_POSES - 1].pose.position, 0, 50 + 6 * 9, 0.01);
}

TEST(every_route_setting_reaches_the_plan) {
    sail("{'points':[[0,0],[100,0]],'start_heading':-90}", 0);
    assert_ground(SHIP_NOW.motion.pose.heading, -1, 0, 1e-5);
    sail("{'mode':'waypoints','closed':true,'points':[[60,0],[-30,52],[-30,-52]]}", 0);
    assert_int_equal(plan_curve_count(&FIRST_PLAN), 3);
    assert_ground(SHIP_NOW.motion.pose.heading, 0, 1, 1e-5);
    sail("{'points':[[0,0],[50,0],[100,0],[99,0.2]],'jitter':2}", 20);
    assert_ground(SHIP_NOW.motion.pose.heading, 1, 0, 0.01);
    sail("{'mode':'curves','points':[[0,0],[1,2],[3,4],[5,6]]}", 0);
    assert_ground(plan_handle(&FIRST_PLAN, 1), 3, 4, 0);
}

TEST(a_ship_with_a_turning_radius_comes_about_by_a_turn) {
    sail("{'mode':'waypoints','points':[[0,0],[60,0],[60,9]],'turn_radius':15,'at_end':'pingpong'}",
         0);
    assert_near(1 / fabs(FIRST_PLAN.tightest.curvature), 15, 0.2);
    assert_string_equal(planned->warning.text, "");
    for (int tick = 1; tick < 4000; tick++) {
        const vec3s before = SHIP_NOW.motion.pose.heading;
        play_to(tick, 1);
        assert_near(ground_gap(SHIP_NOW.motion.pose.heading, before), 0, 1.05 * 10 / 120 / 15);
    }
}

TEST(a_raised_radius_is_named_in_a_warning) {
    sail("{'targets':[[0,0],{'points':[[9e5,0],[900100,50],[9e5,90]],'turn_radius':1e-4}]}", 0);
    assert_contains(planned->warning.text, "targets[1].turn_radius: 0.0001 is too small");
    sail("{}", 0);
    assert_string_equal(planned->warning.text, "");
}

TEST(only_turns_past_a_right_angle_are_flagged) {
    sail("{'mode':'waypoints','tangent_size':0,'points':[[0,0],[100,0],[150,60],[150,0]]}", 0);
    const struct turns *turns = &FIRST_PLAN.turns;
    assert_int_equal(turns->count, 1);
    assert_near(turns->at[0].distance, 100 + hypot(50, 60), 0.01);
    assert_near(turns->at[0].degrees, 90 + atan2(60, 50) * 180 / M_PI, 0.1);
}

TEST(the_other_metric_picks_among_the_points_that_jitter_kept) {
    sail("{'points':[[1,0.5],[0,0],[50,5],[150,0],[100,0]],'jitter':3}", 0);
    assert_int_equal(FIRST_PLAN.keel->picks[1].index, 3);
    assert_int_equal(FIRST_PLAN.other_metric_count, 3);
    assert_int_equal(FIRST_PLAN.other_metric_picks[1].index, 2);
}

TEST(a_fit_is_offered_only_when_asked_for_and_the_chain_strays) {
    const char *bend =
        "[[0,0],[15,30],[35,40],[55,30],[70,0],[85,-30],[105,-40],[125,-30],[140,0]]";
    sail(bend, 0);
    assert_null(FIRST_PLAN.fitted);
    playback_offer_fit(playback, true);
    take();
    assert_non_null(FIRST_PLAN.fitted);
    sail("[[0,0],[50,1],[100,0]]", 0);
    assert_null(FIRST_PLAN.fitted);
    playback_offer_fit(playback, false);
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
    assert_ground(even_parameter_pose(&FIRST_PLAN, 0.25).position, 15.625, 0, 1e-4);
}

static struct crowd_chunk crowd_at(double seconds, size_t first) {
    static struct moment moment;
    moment.units[scene_ship(&scene, 0)] = SHIP_NOW;
    moment.units[scene_target(&scene, 0)] = TARGET_NOW(0);
    moment.seconds = seconds;
    struct crowd_chunk chunk;
    crowd_place(&chunk, planned, &moment, first);
    return chunk;
}

TEST(followers_differ_repeat_and_know_their_side) {
    sail("{'points':[[0,0],[1000,0]],'crowd':300,'targets':[[500,0]]}", 0);
    const struct crowd_chunk first = crowd_at(4, 0);
    const struct crowd_chunk again = crowd_at(4, 0);
    const struct crowd_chunk later = crowd_at(5, 0);
    assert_memory_equal(first.poses, again.poses, sizeof first.poses);
    double slowest = HUGE_VAL;
    double fastest = 0;
    double widest = 0;
    for (size_t i = 0; i < first.count; i++) {
        const vec3s position = first.poses[i].position;
        const double pace = fmod(later.poses[i].position.x - position.x + 1000, 1000);
        slowest = fmin(slowest, pace);
        fastest = fmax(fastest, pace);
        widest = fmax(widest, fabsf(position.z));
        assert_int_equal(first.sides[i], (position.z < 0) - (position.z > 0));
    }
    assert_near(slowest, 6, 0.3);
    assert_near(fastest, 14, 0.3);
    assert_near(widest, 67, 8);
    assert_int_equal(first.count + crowd_at(0, first.count).count, 300);
}

/* A follower's pace depends on its number alone, so a straight route shows it. */
static void measure_paces(double paces[CROWD_CHUNK]) {
    sail("{'points':[[0,0],[1000,0]],'crowd':256}", 0);
    const struct crowd_chunk first = crowd_at(0, 0);
    const struct crowd_chunk later = crowd_at(1, 0);
    for (size_t i = 0; i < CROWD_CHUNK; i++) {
        paces[i] = fmod(later.poses[i].position.x - first.poses[i].position.x + 1000, 1000) / 10;
    }
}

/* On an open route, a follower may only leave at the end and come on again at the start. */
static void check_followers(const double paces[CROWD_CHUNK], double most_turn) {
    scene.crowd = CROWD_CHUNK;
    take();
    playback_restart(playback);
    const double step = SHIP.course.speed / TICKS_PER_SECOND;
    const vec3s start = plan_pose(&FIRST_PLAN, 0).position;
    const vec3s end = plan_pose(&FIRST_PLAN, FIRST_PLAN.length).position;
    const double lane = 0.075 * FIRST_PLAN.size + 2 * step;
    struct crowd_chunk before = crowd_at(0, 0);
    for (int tick = 1; tick < 300; tick++) {
        const struct crowd_chunk after = crowd_at(tick_seconds(tick), 0);
        for (size_t i = 0; i < CROWD_CHUNK; i++) {
            const keel_pose a = before.poses[i];
            const keel_pose b = after.poses[i];
            if (!SHIP.course.closed && ground_gap(a.position, end) < lane &&
                ground_gap(b.position, start) < lane) {
                continue;
            }
            const double dx = b.position.x - a.position.x;
            const double dz = b.position.z - a.position.z;
            assert_near(hypot(dx, dz), 0, 3 * paces[i] * step);
            assert_true(fmax(dx * a.heading.x + dz * a.heading.z,
                             dx * b.heading.x + dz * b.heading.z) >= 0);
            assert_near(ground_gap(a.heading, b.heading), 0, most_turn);
        }
        before = after;
    }
}

TEST(followers_keep_going_forward_through_any_turn) {
    double paces[CROWD_CHUNK];
    measure_paces(paces);
    read_scene("[[0,0],[75,0],[150,0],[60,0]]");
    check_followers(paces, 2.1);
    read_scene("{'mode':'waypoints','closed':true,'tangent_size':0,"
               "'points':[[0,0],[90,0],[0,70]]}");
    check_followers(paces, 2.1);
    uint64_t seed = 3;
    for (int round = 0; round < 20; round++) {
        random_course(&seed, &SHIP.course);
        check_followers(paces, 2.1);
    }
}

TEST(followers_cross_the_seam_of_a_ring_with_no_jump_or_kink) {
    double paces[CROWD_CHUNK];
    measure_paces(paces);
    read_scene("{'mode':'waypoints','closed':true,'speed':30,"
               "'points':[[60,0],[-30,52],[-30,-52]]}");
    check_followers(paces, 0.03);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(repeated_points_give_no_nan),
        cmocka_unit_test(no_route_leaves_the_ship_at_the_origin),
        cmocka_unit_test(speed_is_even_over_uneven_spans),
        cmocka_unit_test(stop_ends_exactly_on_the_last_waypoint),
        cmocka_unit_test(loop_starts_again_and_pingpong_swaps_sides),
        cmocka_unit_test(every_sailing_setting_reaches_the_ship_and_a_target),
        cmocka_unit_test(every_route_setting_reaches_the_plan),
        cmocka_unit_test(a_ship_with_a_turning_radius_comes_about_by_a_turn),
        cmocka_unit_test(a_raised_radius_is_named_in_a_warning),
        cmocka_unit_test(only_turns_past_a_right_angle_are_flagged),
        cmocka_unit_test(the_other_metric_picks_among_the_points_that_jitter_kept),
        cmocka_unit_test(a_fit_is_offered_only_when_asked_for_and_the_chain_strays),
        cmocka_unit_test(the_tutorial_formula_is_backwards_where_signs_differ),
        cmocka_unit_test(the_ghost_steps_the_parameter_evenly),
        cmocka_unit_test(followers_differ_repeat_and_know_their_side),
        cmocka_unit_test(followers_keep_going_forward_through_any_turn),
        cmocka_unit_test(followers_cross_the_seam_of_a_ring_with_no_jump_or_kink),
    };
    return cmocka_run_group_tests(tests, create, destroy);
}
