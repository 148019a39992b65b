#include "allocations.h"
#include "held.h"
#include "ships.h"

TEST(an_order_keeps_position_heading_and_speed_and_changes_nothing_before) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 20; trial++) {
        const keel_course course = course_at(10, 2, 15);
        keel_ship *ship = ship_sailing(ground(0, 0), ground(0, 200), course);
        const double time = random_between(&seed, 1, 4.9);
        const vec3s goal = random_point(&seed, 150, 0);
        assert_ok(keel_ship_order(ship, time, &goal, 1, course));
        const keel_motion then = motion_at(ship, time);
        assert_ground(place_at(ship, time / 2), 0, time * time / 4, 3e-3);
        assert_ground(then.pose.position, 0, time * time, 3e-3);
        assert_ground(then.pose.heading, 0, 1, 2e-3);
        assert_near(then.speed, 2 * time, 1e-9);
        assert_near(then.distance, 0, 0);
        const keel_motion last = motion_at(ship, keel_ship_arrival(ship));
        assert_true(last.arrived);
        assert_ground(last.pose.position, goal.x, goal.z, 0);
        keel_ship_destroy(ship);
    }
}

TEST(a_stop_brakes_along_the_route) {
    keel_ship *ship = ship_sailing(ground(0, 0), ground(200, 0), course_at(10, 0, 0));
    assert_ok(keel_ship_stop(ship, 3, 2));
    assert_ground(place_at(ship, 5), 30 + 10 * 2 - 2 * 2, 0, 3e-3);
    assert_near(motion_at(ship, 5).speed, 6, 1e-9);
    assert_true(!motion_at(ship, 7.9).arrived && motion_at(ship, 8).arrived);
    assert_ground(place_at(ship, 100), 55, 0, 3e-3);
    assert_near(keel_ship_arrival(ship), 8, 1e-9);
    keel_ship_destroy(ship);
}

TEST(a_stop_is_at_once_with_no_acceleration_and_never_passes_the_end) {
    keel_ship *sudden = ship_sailing(ground(0, 0), ground(50, 0), course_at(10, 0, 0));
    keel_ship *late = ship_sailing(ground(0, 0), ground(50, 0), course_at(10, 0, 0));
    assert_ok(keel_ship_stop(sudden, 2, 0));
    assert_ok(keel_ship_stop(late, 4, 1));
    assert_true(motion_at(sudden, 2).arrived);
    assert_ground(place_at(sudden, 9), 20, 0, 1e-3);
    /* 10 m are left, so it brakes at 5 m/s². */
    assert_ground(place_at(late, 5), 47.5, 0, 1e-3);
    assert_ground(place_at(late, 9), 50, 0, 1e-3);
    keel_ship_destroy(sudden);
    keel_ship_destroy(late);
}

TEST(an_order_to_stay_put_keeps_the_heading_and_a_patrol_comes_back_to_it) {
    keel_course course = course_at(10, 0, 0);
    keel_ship *ship = ship_sailing(ground(0, 0), ground(50, 0), course);
    assert_ok(keel_ship_order(ship, 6, (vec3s[]){ground(50, 0)}, 1, course));
    assert_ground(motion_at(ship, 7).pose.heading, 1, 0, 1e-6);
    course.plan.closed = true;
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    assert_ok(keel_ship_order(ship, 8, (vec3s[]){ground(90, 60), ground(10, 70)}, 2, course));
    const keel_motion back = motion_at(ship, keel_ship_arrival(ship));
    assert_ground(motion_at(ship, 8).pose.heading, 1, 0, 2e-3);
    assert_ground(back.pose.position, 50, 0, 0);
    assert_ground(back.pose.heading, 1, 0, 2e-3);
    keel_ship_destroy(ship);
}

TEST(a_ship_with_nowhere_to_go_faces_as_its_course_says) {
    keel_course course = course_at(10, 0, 0);
    course.plan.has_start_heading = true;
    course.plan.start_heading = 90;
    for (int is_headed = 0; is_headed < 2; is_headed++) {
        keel_ship *ship = NULL;
        course.plan.has_start_heading = is_headed;
        assert_ok(keel_ship_create((vec3s[]){ground(5, 5)}, 1, course, NULL, &ship));
        assert_ground(motion_at(ship, 1).pose.heading, is_headed, !is_headed, 1e-6);
        keel_ship_destroy(ship);
    }
}

enum { STEPS = 3000 };
static const double STEP = 0.02;

/* The reference lays a trail of the leader's positions, and measures back along it. */
TEST(a_line_keeps_its_gaps_along_the_track_through_random_orders) {
    static vec3s trail[STEPS];
    static double laid[STEPS];
    uint64_t seed = 2;
    for (int trial = 0; trial < 12; trial++) {
        const keel_course course = course_at(random_between(&seed, 6, 14), trial % 2 * 3, 12);
        const double gaps[] = {random_between(&seed, 5, 40), random_between(&seed, 5, 40)};
        keel_ship *line[3] = {ship_sailing(ground(0, 0), ground(0, 90), course)};
        line[1] = ship_behind(line[0], gaps[0]);
        line[2] = ship_behind(line[1], gaps[1]);
        give_random_orders(&seed, line[0], course, STEPS * STEP);
        for (int i = 0; i < STEPS; i++) {
            trail[i] = place_at(line[0], i * STEP);
            laid[i] = i == 0 ? 0 : laid[i - 1] + apart(trail[i - 1], trail[i]);
        }
        for (int i = 0; i < STEPS; i += 37) {
            for (int ship = 1; ship <= 2; ship++) {
                const double track = laid[i] - gaps[0] - (ship == 2) * gaps[1];
                vec3s expected = ground(0, track);
                for (int k = 1; k <= i && track > 0 && laid[k - 1] < track; k++) {
                    const double share = (track - laid[k - 1]) / (laid[k] - laid[k - 1]);
                    expected = ground(trail[k - 1].x + share * (trail[k].x - trail[k - 1].x),
                                      trail[k - 1].z + share * (trail[k].z - trail[k - 1].z));
                }
                assert_ground(place_at(line[ship], i * STEP), expected.x, expected.z, 0.05);
                assert_near(motion_at(line[ship], i * STEP).speed,
                            motion_at(line[0], i * STEP).speed, 1e-9);
            }
        }
        for (int ship = 2; ship >= 0; ship--) {
            keel_ship_destroy(line[ship]);
        }
    }
}

TEST(a_loops_jump_adds_no_track_and_a_head_start_does) {
    keel_course course = course_at(10, 0, 0);
    course.sailing.at_end = KEEL_END_LOOP;
    course.sailing.head_start = 4;
    keel_ship *leader = ship_sailing(ground(0, 0), ground(100, 0), course);
    keel_ship *follower = ship_behind(leader, 30);
    assert_ground(place_at(follower, 0), 10, 0, 2e-3);
    assert_ground(place_at(leader, 7), 10, 0, 2e-3);
    assert_ground(place_at(follower, 7), 80, 0, 2e-3);
    keel_ship_destroy(follower);
    keel_ship_destroy(leader);
}

TEST(a_ship_that_stops_leads_those_behind_it) {
    const keel_course course = course_at(10, 0, 0);
    keel_ship *first = ship_sailing(ground(0, 0), ground(500, 0), course);
    keel_ship *second = ship_behind(first, 20);
    keel_ship *third = ship_behind(second, 30);
    assert_ok(keel_ship_stop(second, 10, 2));
    for (int time = 11; time < 200; time++) {
        assert_ok(keel_ship_order(first, time, (vec3s[]){ground(110, 9000)}, 1, course));
    }
    assert_ground(place_at(second, 200), 80 + 25, 0, 6e-3);
    assert_ground(place_at(third, 200), 50 + 25, 0, 6e-3);
    assert_ok(keel_ship_order(second, 200, (vec3s[]){ground(400, 0)}, 1, course_at(5, 0, 0)));
    assert_ground(place_at(third, 210), 125, 0, 0.01);
    keel_ship_destroy(third);
    keel_ship_destroy(second);
    keel_ship_destroy(first);
}

TEST(a_stopped_follower_rests_no_nearer_than_its_gap_to_where_its_leader_does) {
    for (int leader_stops = 0; leader_stops < 2; leader_stops++) {
        keel_ship *line[3] = {ship_sailing(ground(0, 0), ground(200, 0), course_at(10, 0, 0))};
        line[1] = ship_behind(line[0], 20);
        line[2] = ship_behind(line[1], 30);
        assert_ok(leader_stops ? keel_ship_stop(line[0], 10, 2) : KEEL_OK);
        assert_ok(keel_ship_stop(line[2], 10, 0.01));
        const double rest = leader_stops ? 100 + 10 * 10 / (2 * 2) : 200;
        assert_ground(place_at(line[1], 999), rest - 20, 0, 3e-3);
        assert_ground(place_at(line[2], 999), rest - 50, 0, 3e-3);
        /* A leader may go first. */
        keel_ship_destroy(line[0]);
        keel_ship_destroy(line[1]);
        assert_ground(place_at(line[2], 5), 0, 0, 3e-3);
        keel_ship_destroy(line[2]);
    }
}

TEST(an_order_ahead_cannot_move_the_place_from_which_a_follower_has_left) {
    const keel_course course = course_at(10, 0, 0);
    const vec3s goal = ground(0, 80);
    keel_ship *line[3] = {ship_sailing(ground(0, 0), ground(200, 0), course)};
    line[1] = ship_behind(line[0], 20);
    line[2] = ship_behind(line[1], 30);
    assert_ok(keel_ship_order(line[2], 10, &goal, 1, course));
    assert_ok(keel_ship_stop(line[2], 15, 0));
    for (int i = 0; i < 2; i++) {
        assert_int_equal(keel_ship_order(line[i], 9, &goal, 1, course), KEEL_ERROR_ARGUMENT);
        assert_int_equal(keel_ship_stop(line[i], 9, 0), KEEL_ERROR_ARGUMENT);
    }
    assert_ok(keel_ship_stop(line[0], 10, 0));
    for (int i = 0; i < 3; i++) {
        keel_ship_destroy(line[i]);
    }
}

TEST(a_late_follower_is_never_put_on_old_track_that_is_kept_for_another) {
    const keel_course course = course_at(1, 0, 0);
    keel_ship *leader = ship_sailing(ground(0, 0), ground(50, 0), course);
    keel_ship *stopped = ship_behind(leader, 5);
    assert_ok(keel_ship_stop(stopped, 20, 0));
    for (int time = 50; time <= 500; time += 5) {
        assert_ok(keel_ship_order(leader, time, (vec3s[]){ground(900, 0)}, 1, course));
    }
    keel_ship *late = ship_behind(leader, 100);
    assert_ground(place_at(late, 500), 400, 0, 0.1);
    assert_ground(place_at(stopped, 500), 15, 0, 1e-3);
    keel_ship_destroy(late);
    keel_ship_destroy(stopped);
    keel_ship_destroy(leader);
}

TEST(ships_that_join_the_line_late_keep_their_gaps) {
    const keel_course course = course_at(1, 0, 0);
    keel_ship *leader = ship_sailing(ground(0, 0), ground(500, 0), course);
    for (int time = 5; time <= 200; time += 5) {
        assert_ok(keel_ship_order(leader, time, (vec3s[]){ground(500, 0)}, 1, course));
    }
    keel_ship *second = ship_behind(leader, 30);
    keel_ship *third = ship_behind(second, 30);
    for (int time = 200; time < 300; time += 5) {
        assert_ok(keel_ship_order(leader, time, (vec3s[]){ground(500, 0)}, 1, course));
        assert_ground(place_at(second, time), time - 30, 0, 0.05);
        assert_ground(place_at(third, time), time - 60, 0, 0.05);
    }
    keel_ship_destroy(third);
    keel_ship_destroy(second);
    keel_ship_destroy(leader);
}

TEST(followers_that_come_and_go_for_hours_take_no_more_memory) {
    assert_ok(keel_set_allocator(&(keel_allocator){counted_allocate, counted_release}));
    const keel_course course = course_at(5, 0, 0);
    keel_ship *leader = ship_sailing(ground(0, 0), ground(0, 50), course);
    keel_ship *stopped = ship_behind(leader, 10);
    assert_ok(keel_ship_stop(stopped, 6, 0));
    keel_ship *escort = NULL;
    uint64_t seed = 5;
    size_t most[2] = {0};
    for (int i = 1; i < 500; i++) {
        assert_ok(
            keel_ship_order(leader, 8 * i, (vec3s[]){random_point(&seed, 200, 0)}, 1, course));
        keel_ship_step(leader, 8 * i, 8, NULL, NULL, NULL);
        keel_ship *next = ship_behind(leader, 40);
        assert_ok(keel_ship_stop(next, 8 * i, 1));
        keel_ship_destroy(escort);
        escort = next;
        most[i >= 100] = bytes_held > most[i >= 100] ? bytes_held : most[i >= 100];
    }
    assert_true(most[1] < 2 * most[0]);
    assert_ground(place_at(stopped, 4000), 0, 20, 1e-3);
    keel_ship_destroy(leader);
    keel_ship_destroy(stopped);
    keel_ship_destroy(escort);
    assert_int_equal(bytes_held, 0);
    assert_ok(keel_set_allocator(NULL));
}

TEST(a_refused_order_leaves_the_ship_as_it_was) {
    const keel_course course = course_at(10, 0, 0);
    const vec3s goal = ground(0, 80);
    keel_ship *ship = ship_sailing(ground(0, 0), ground(100, 0), course);
    keel_ship *none = ship;
    assert_int_equal(keel_ship_create_follower(ship, 0, &none), KEEL_ERROR_ARGUMENT);
    assert_null(none);
    assert_int_equal(keel_ship_order(ship, -1, &goal, 1, course), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_ship_order(ship, NAN, &goal, 1, course), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_ship_order(ship, 1, &goal, 0, course), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_ship_order(ship, 1, &goal, 1, course_at(0, 0, 0)), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_ship_stop(ship, 1, -1), KEEL_ERROR_ARGUMENT);
    keel_status status = KEEL_ERROR_NO_MEMORY;
    for (size_t successes = 0; status == KEEL_ERROR_NO_MEMORY; successes++) {
        assert_ground(place_at(ship, 20), 100, 0, 0);
        fail_allocation_after(successes);
        status = keel_ship_order(ship, 1, &goal, 1, course);
        stop_failing_allocations();
    }
    assert_ground(place_at(ship, 20), 0, 80, 0);
    assert_int_equal(keel_ship_stop(ship, 0.5, 0), KEEL_ERROR_ARGUMENT);
    keel_ship_destroy(ship);
}

TEST(a_later_order_leaves_the_present_as_it_is) {
    const keel_course course = course_at(10, 1.5, 0);
    keel_ship *ship = NULL;
    assert_ok(keel_ship_create((vec3s[]){ground(0, 0)}, 1, course, NULL, &ship));
    assert_ok(keel_ship_order(ship, 1, (vec3s[]){ground(0, 200)}, 1, course));
    for (int i = 0; i < 100; i++) {
        const vec3s goal = ground(0, 400 + 200 * i);
        assert_ok(keel_ship_order(ship, keel_ship_arrival(ship), &goal, 1, course));
    }
    keel_motion motion = {0};
    keel_ship_step(ship, 5, 1 / 60.0, NULL, &motion, NULL);
    assert_ground(motion.pose.position, 0, 1.5 * 4 * 4 / 2, 3e-3);
    keel_ship_destroy(ship);
}

TEST(an_order_on_every_frame_holds_little_memory) {
    assert_ok(keel_set_allocator(&(keel_allocator){counted_allocate, counted_release}));
    const keel_course course = course_at(10, 2, 20);
    keel_ship *ship = ship_sailing(ground(0, 0), ground(0, 50), course);
    for (int frame = 0; frame < 900; frame++) {
        const vec3s goal = ground(300 * sin(frame / 300.0), 300 * cos(frame / 300.0));
        assert_ok(keel_ship_order(ship, frame / 60.0, &goal, 1, course));
        keel_ship_step(ship, frame / 60.0, 1 / 60.0, NULL, NULL, NULL);
        assert_true(bytes_held < 100000);
    }
    keel_motion motion;
    assert_int_equal(keel_ship_at(ship, 1, &motion), KEEL_ERROR_ARGUMENT);
    keel_ship_destroy(ship);
    assert_int_equal(bytes_held, 0);
    assert_ok(keel_set_allocator(NULL));
}

/* 100 m at 10 m/s and 2 m/s² take 15 s each way. At 27 s, 9 m are left, at 6 m/s. */
TEST(a_stop_on_the_way_back_ends_no_later_than_the_start) {
    keel_course course = course_at(10, 2, 0);
    course.sailing.at_end = KEEL_END_PINGPONG;
    keel_ship *ship = ship_sailing(ground(0, 0), ground(100, 0), course);
    assert_ok(keel_ship_stop(ship, 27, 0.5));
    assert_ground(place_at(ship, 99), 0, 0, 2e-3);
    assert_near(keel_ship_arrival(ship), 30, 1e-6);
    keel_ship_destroy(ship);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_order_keeps_position_heading_and_speed_and_changes_nothing_before),
        cmocka_unit_test(a_stop_brakes_along_the_route),
        cmocka_unit_test(a_stop_is_at_once_with_no_acceleration_and_never_passes_the_end),
        cmocka_unit_test(an_order_to_stay_put_keeps_the_heading_and_a_patrol_comes_back_to_it),
        cmocka_unit_test(a_ship_with_nowhere_to_go_faces_as_its_course_says),
        cmocka_unit_test(a_line_keeps_its_gaps_along_the_track_through_random_orders),
        cmocka_unit_test(a_loops_jump_adds_no_track_and_a_head_start_does),
        cmocka_unit_test(a_ship_that_stops_leads_those_behind_it),
        cmocka_unit_test(a_stopped_follower_rests_no_nearer_than_its_gap_to_where_its_leader_does),
        cmocka_unit_test(an_order_ahead_cannot_move_the_place_from_which_a_follower_has_left),
        cmocka_unit_test(a_late_follower_is_never_put_on_old_track_that_is_kept_for_another),
        cmocka_unit_test(ships_that_join_the_line_late_keep_their_gaps),
        cmocka_unit_test(followers_that_come_and_go_for_hours_take_no_more_memory),
        cmocka_unit_test(a_refused_order_leaves_the_ship_as_it_was),
        cmocka_unit_test(a_later_order_leaves_the_present_as_it_is),
        cmocka_unit_test(an_order_on_every_frame_holds_little_memory),
        cmocka_unit_test(a_stop_on_the_way_back_ends_no_later_than_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
