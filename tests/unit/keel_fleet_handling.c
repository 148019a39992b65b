/* Orders in combination: that each ship keeps to its own limits, and what is then reported. */
#include "fleets.h"

static keel_unit unit_heading_north(keel_fleet *fleet, vec3s place, keel_course course) {
    return unit_sailing(fleet, place, ground(place.x, place.z + 5000), course);
}

static void order_follow(keel_fleet *fleet, keel_unit ship, keel_unit leader) {
    assert_ok(keel_fleet_order(fleet, ship, keel_order_follow(leader, 30)));
}

struct strain {
    double speed, ahead, sideways; /* the most, and the most acceleration */
};

/* From its motions alone. Sideways, that is the speed times the rate of turn. */
static struct strain strain_on(const keel_fleet *fleet, keel_unit ship, double seconds) {
    struct strain most = {0};
    const double step = 0.1;
    keel_motion was = motion_then(fleet, ship, keel_fleet_time(fleet));
    for (int i = 1; i * step < seconds; i++) {
        const keel_motion now = motion_then(fleet, ship, keel_fleet_time(fleet) + i * step);
        const double turn = apart(now.pose.heading, was.pose.heading);
        most.speed = fmax(most.speed, apart(now.pose.position, was.pose.position) / step);
        most.ahead = fmax(most.ahead, fabs(now.speed - was.speed) / step);
        most.sideways = fmax(most.sideways, (now.speed + was.speed) / 2 * turn / step);
        was = now;
    }
    return most;
}

static size_t hazards_until(const keel_fleet *fleet, const keel_unit *units, size_t count,
                            double until, keel_hazard *first) {
    size_t found = 0;
    assert_ok(keel_fleet_hazards(fleet, units, count, until, first, 1, &found));
    return found;
}

/* The second is behind one that has turns of its own. A third of them change speed at once. */
TEST(a_ship_slows_for_the_turns_of_its_way_to_a_station) {
    uint64_t seed = 3;
    for (int round = 0; round < 60; round++) {
        keel_course course = course_at(10, round % 3 > 0, 15);
        course.turn_acceleration = 1;
        keel_fleet *fleet = new_fleet(NULL);
        keel_unit ships[3] = {unit_heading_north(fleet, ground(0, 0), course)};
        const vec3s corner = random_point(&seed, 300, 0);
        order_move(fleet, ships[0], corner);
        assert_ok(
            keel_fleet_queue(fleet, ships[0], keel_order_route((vec3s[]){ground(0, 3000)}, 1)));
        assert_ok(keel_fleet_step(fleet, 12));
        for (size_t i = 1; i < 3; i++) {
            ships[i] = unit_at_rest(fleet, random_point(&seed, 300, 0), course);
            order_follow(fleet, ships[i], ships[i - 1]);
        }
        for (size_t i = 1; i < 3; i++) {
            const struct strain strain = strain_on(fleet, ships[i], 100);
            assert_true(strain.speed <= 12.51);
            assert_true(round % 3 == 0 || (strain.ahead <= 1.001 && strain.sideways <= 1.03));
        }
        assert_near(apart(place_then(fleet, ships[2], 999), ground(0, 3000)), 60, 0.05);
        keel_fleet_destroy(fleet);
    }
}

/* It waits while its station is astern, which then passes it faster than it can speed up. */
TEST(a_sluggish_ship_that_waits_for_its_station_still_takes_it) {
    uint64_t seed = 5;
    for (int round = 0; round < 60; round++) {
        keel_fleet *fleet = new_fleet(NULL);
        const keel_unit leader = unit_heading_north(fleet, ground(0, 0), course_at(10, 2, 15));
        keel_unit ships[2];
        for (size_t i = 0; i < 2; i++) {
            ships[i] =
                unit_at_rest(fleet, random_point(&seed, 200, 0), course_at(10, i ? 1 : 6, 15));
            order_follow(fleet, ships[i], leader);
        }
        assert_near(place_then(fleet, ships[1], 400).z, 3975 - 60, 0.05);
        keel_fleet_destroy(fleet);
    }
}

TEST(a_ship_that_joins_one_at_rest_takes_a_way_that_is_long_enough_to_stop_in) {
    keel_fleet *fleet = new_fleet(NULL);
    const keel_course course = course_at(10, 0.5, 15);
    const keel_unit ship = unit_heading_north(fleet, ground(0, 0), course);
    const keel_unit leader = unit_at_rest(fleet, ground(0, 280), course);
    assert_ok(keel_fleet_step(fleet, 30));
    order_follow(fleet, ship, leader);
    assert_true(strain_on(fleet, ship, 100).ahead <= 0.501);
    assert_near(apart(place_then(fleet, ship, 999), ground(0, 250)), 0, 0.01);
    keel_fleet_destroy(fleet);
}

/* The ship ahead may have to wait for its own station, which is no reason to brake hard. */
TEST(a_ship_at_speed_joins_others_within_its_acceleration) {
    uint64_t seed = 8;
    for (int round = 0; round < 150; round++) {
        keel_fleet *fleet = new_fleet(NULL);
        keel_unit ships[4];
        for (size_t i = 0; i < 4; i++) {
            const vec3s place = random_point(&seed, 200, 0);
            ships[i] =
                (i == 0 ? unit_heading_north : unit_at_rest)(fleet, place, course_at(10, 0.5, 25));
        }
        assert_ok(keel_fleet_step(fleet, 20));
        const vec3s stroke[] = {random_point(&seed, 200, 0), ground(3000, 0)};
        assert_ok(keel_fleet_order_many(fleet, ships, 4, keel_order_route(stroke, 2)));
        for (size_t i = 1; i < 4; i++) {
            assert_true(strain_on(fleet, ships[i], 20).ahead <= 0.501);
        }
        keel_fleet_destroy(fleet);
    }
}

TEST(those_astern_of_a_gap_close_it_within_their_own_limits) {
    keel_course course = course_at(10, 2, 20);
    course.turn_acceleration = 2;
    for (int round = 0; round < 12; round++) {
        keel_fleet *fleet = new_fleet(NULL);
        keel_unit ships[4] = {unit_heading_north(fleet, ground(0, 0), course)};
        for (size_t i = 1; i < 4; i++) {
            keel_course own = course;
            own.sailing.acceleration = i == 3 && round == 0 ? 0.25 : 2;
            ships[i] = unit_placed(fleet, keel_order_follow(ships[i - 1], 30), own);
        }
        assert_ok(keel_fleet_step(fleet, 10));
        if (round > 0) {
            order_move(fleet, ships[0], ground(2000, 0));
            assert_ok(keel_fleet_step(fleet, 3 + round));
        }
        assert_ok(keel_fleet_remove(fleet, ships[1]));
        const struct strain strain = strain_on(fleet, ships[3], 60);
        assert_true(round == 0 ? strain.ahead <= 0.2501 : strain.sideways <= 2.06);
        assert_near(apart(place_then(fleet, ships[3], 100), place_then(fleet, ships[0], 100)), 60,
                    0.05);
        keel_fleet_destroy(fleet);
    }
}

/* With no radius, the hairpin is taken at a crawl. Between one ship's turn and the next's, 30 m
 * from rest to rest at 2 m/s² would take 2 √15 s. A longer line than is listed holds the crawl. */
TEST(a_line_slows_while_each_ship_is_in_a_turn_and_no_longer) {
    keel_course course = course_at(10, 2, 0);
    course.turn_acceleration = 2;
    course.plan.mode = KEEL_MODE_BEZIER;
    const vec3s points[] = {ground(0, 0), ground(0, 600), ground(30, 0)};
    double alone = 0;
    for (size_t followers = 0; followers <= 40; followers = followers ? 20 * followers : 2) {
        keel_fleet *fleet = new_fleet(NULL);
        const keel_unit leader = unit_placed(fleet, keel_order_route(points, 3), course);
        keel_unit last = leader;
        for (size_t i = 0; i < followers; i++) {
            last = unit_placed(fleet, keel_order_follow(last, i < 2 ? 30 : 1), course);
        }
        assert_true(strain_on(fleet, last, 200).sideways <= 2.06);
        alone = followers == 0 ? arrival_of(fleet, leader) : alone;
        assert_true(followers != 2 || arrival_of(fleet, leader) < alone + 2 * (2 * sqrt(15) - 3));
        keel_fleet_destroy(fleet);
    }
}

/* A head start is only the same voyage, later on. */
TEST(a_line_slows_for_its_last_ship_within_a_head_start_too) {
    keel_course course = course_at(10, 1, 20);
    course.turn_acceleration = 1;
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    const vec3s points[] = {ground(0, 0), ground(0, 120), ground(70, 120), ground(70, -250)};
    vec3s lasts[2];
    for (int ahead = 0; ahead < 2; ahead++) {
        keel_fleet *fleet = new_fleet(NULL);
        course.sailing.head_start = 40 * ahead;
        keel_unit last = unit_placed(fleet, keel_order_route(points, 4), course);
        for (int i = 0; i < 2; i++) {
            last = unit_placed(fleet, keel_order_follow(last, 30), course);
        }
        lasts[ahead] = place_then(fleet, last, 45 - 40 * ahead);
        keel_fleet_destroy(fleet);
    }
    assert_near(apart(lasts[0], lasts[1]), 0, 0.01);
}

/* A speed order times the whole track afresh, and a queued route only its end. */
TEST(a_queue_is_timed_as_if_it_were_given_at_once) {
    uint64_t seed = 9;
    for (int round = 0; round < 8; round++) {
        keel_course course = course_at(10, round % 2, 15);
        course.turn_acceleration = round & 2;
        keel_fleet *fleet = new_fleet(NULL);
        keel_fleet *afresh = NULL;
        const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 200), course);
        if (round & 4) {
            unit_placed(fleet, keel_order_follow(ship, 30), course);
        }
        for (int i = 0; i < 6; i++) {
            const vec3s goal = random_point(&seed, 200, 0);
            assert_ok(keel_fleet_step(fleet, 2));
            assert_ok(keel_fleet_queue(fleet, ship, keel_order_route(&goal, 1)));
        }
        assert_ok(keel_fleet_copy(fleet, &afresh));
        assert_ok(keel_fleet_order(afresh, ship, keel_order_speed(10)));
        for (int time = 12; time < 300; time++) {
            assert_near(apart(place_then(fleet, ship, time), place_then(afresh, ship, time)), 0,
                        0.3);
        }
        keel_fleet_destroy(fleet);
        keel_fleet_destroy(afresh);
    }
}

TEST(a_leader_that_stops_as_it_is_given_a_route_is_on_that_route) {
    keel_fleet *fleet = new_fleet(NULL);
    const keel_unit ship = unit_heading_north(fleet, ground(0, 0), course_at(10, 0, 0));
    unit_placed(fleet, keel_order_follow(ship, 30), course_at(10, 0, 0));
    assert_ok(keel_fleet_step(fleet, 7));
    order_move(fleet, ship, ground(90, 200));
    assert_ok(keel_fleet_order(fleet, ship, keel_order_stop()));
    keel_helm helm;
    assert_ok(keel_passage_helm(state_of(fleet, ship).passage, 8, &helm));
    assert_int_equal(helm.route, 2);
    assert_near(motion_then(fleet, ship, 8).distance, 0, 0);
    assert_near(apart(place_then(fleet, ship, 8), ground(0, 70)), 0, 0.01);
    keel_fleet_destroy(fleet);
}

TEST(a_line_keeps_its_order_unless_its_last_ship_is_the_nearest) {
    for (int nearest = 1; nearest <= 2; nearest++) {
        keel_fleet *fleet = new_fleet(NULL);
        const keel_course course = course_at(10, 1, 15);
        keel_unit line[3] = {unit_heading_north(fleet, ground(0, 0), course)};
        for (size_t i = 1; i < 3; i++) {
            line[i] = unit_placed(fleet, keel_order_follow(line[i - 1], 30), course);
        }
        keel_unit given[] = {line[1], line[2], line[0]};
        const vec3s goal = ground(300, -30 * nearest);
        assert_ok(keel_fleet_order_many(fleet, given, 3, keel_order_route(&goal, 1)));
        for (size_t i = 0; i < 3; i++) {
            assert_true(given[i] == line[nearest == 1 ? i : 2 - i]);
        }
        keel_fleet_destroy(fleet);
    }
}

/* Both are sailed aslant, so that every position is rounded. */
TEST(a_ship_that_is_just_at_its_limit_is_in_no_hazard) {
    const vec3s shore[] = {ground(1.8, 2.4), ground(-198.2, 152.4), ground(100, 300)};
    keel_land *land = NULL;
    assert_ok(keel_land_create(&(keel_island){shore, 3}, 1, &land));
    for (int is_nearer = 0; is_nearer < 2; is_nearer++) {
        keel_fleet *fleet = new_fleet(land);
        keel_course course = course_at(10, 0, 0);
        course.keep_clear = false;
        course.clearance = 3 + 0.01 * is_nearer;
        keel_unit ships[2] = {unit_sailing(fleet, ground(0, 0), ground(-200, 150), course)};
        course.clearance = 1;
        ships[1] = unit_placed(fleet, keel_order_follow(ships[0], 6 - 0.01 * is_nearer), course);
        keel_hazard first;
        assert_int_equal(hazards_until(fleet, ships, 2, 30, &first), 2 * is_nearer);
        keel_fleet_destroy(fleet);
    }
    keel_land_destroy(land);
}

/* It passes 12 m from a shore from 150 to 180 m, and so is within 20 m for 16 m more each way. */
TEST(a_queued_route_keeps_its_own_clearance) {
    keel_land *land = box_of_land(12, 150, 60, 180);
    for (int is_wide = 0; is_wide < 2; is_wide++) {
        keel_fleet *fleet = new_fleet(land);
        keel_course course = course_at(10, 0, 0);
        course.keep_clear = false;
        course.clearance = is_wide ? 3 : 20;
        const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 100), course);
        course.clearance = is_wide ? 20 : 3;
        assert_ok(keel_fleet_set_course(fleet, ship, course));
        assert_ok(keel_fleet_queue(fleet, ship, keel_order_route((vec3s[]){ground(0, 300)}, 1)));
        keel_hazard hazard = {.from = 13.4, .to = 19.6};
        assert_int_equal(hazards_until(fleet, &ship, 1, 30, &hazard), is_wide);
        assert_near(hazard.from, 13.4, 0.002);
        assert_near(hazard.to, 19.6, 0.002);
        keel_fleet_destroy(fleet);
    }
    keel_land_destroy(land);
}

/* The leader's own route cuts across the island, and its line ends beyond that. */
TEST(ships_that_join_behind_one_another_keep_clear_and_go_no_long_way_round) {
    const vec3s shore[] = {ground(-70, -20), ground(-40, 45), ground(50, 45), ground(30, -45)};
    keel_land *land = NULL;
    assert_ok(keel_land_create(&(keel_island){shore, 4}, 1, &land));
    keel_fleet *fleet = new_fleet(land);
    keel_course course = course_at(20, 4, 20);
    course.keep_clear = false;
    const keel_unit leader = unit_placed(
        fleet, keel_order_route((vec3s[]){ground(-60, 90), ground(-60, -160)}, 2), course);
    keel_unit ships[3];
    for (size_t i = 0; i < 3; i++) {
        ships[i] = unit_at_rest(fleet, ground(-150 - 60.0 * (double)i, 300), course);
        order_follow(fleet, ships[i], i ? ships[i - 1] : leader);
    }
    keel_hazard first;
    assert_int_equal(hazards_until(fleet, ships, 3, 200, &first), 0);
    for (int time = 0; time < 200; time++) {
        assert_true(place_then(fleet, ships[2], time).z < 300 + 2 * 20 + 1);
    }
    keel_fleet_destroy(fleet);
    keel_land_destroy(land);
}

/* Its headings turn by less than they are rounded. That must not become millions of limits. */
TEST(a_very_long_gentle_turn_has_few_changes_of_speed) {
    keel_fleet *fleet = new_fleet(NULL);
    keel_course course = course_at(2500, 2, 0);
    course.turn_acceleration = 3;
    const vec3s points[] = {ground(0, 0), ground(250000, 280000), ground(800000, 0)};
    unit_placed(fleet, keel_order_route(points, 3), course);
    assert_true(keel_fleet_save(fleet, NULL, 0) < 20000);
    keel_fleet_destroy(fleet);
}

TEST(on_open_water_a_ship_sets_out_to_the_left_to_come_about) {
    uint64_t seed = 2;
    keel_course course = course_at(10, 0, 12);
    course.sailing.at_end = KEEL_END_PINGPONG;
    for (int round = 0; round < 60; round++) {
        keel_fleet *fleet = new_fleet(NULL);
        const keel_unit ship =
            unit_sailing(fleet, ground(0, 0), random_point(&seed, 300, 0), course);
        double curvature = 0;
        assert_ok(keel_passage_curvature(state_of(fleet, ship).passage,
                                         arrival_of(fleet, ship) + 0.5, &curvature));
        assert_near(curvature, 1 / 12.0, 1e-3);
        keel_fleet_destroy(fleet);
    }
}

/* From its headings, the most that its curvature changes by the metre. */
static double quickest_rudder(const keel_fleet *fleet, keel_unit ship, double from, double to) {
    const double step = 0.1;
    double most = 0;
    double before = NAN;
    double way_before = 0;
    for (int i = 0; from + i * step < to; i++) {
        const keel_pose a = motion_then(fleet, ship, from + i * step).pose;
        const keel_pose b = motion_then(fleet, ship, from + (i + 1) * step).pose;
        const double way = apart(a.position, b.position);
        const double curvature =
            way > 0.9 ? (a.heading.x * b.heading.z - a.heading.z * b.heading.x) / way : NAN;
        most = fmax(most, fabs(curvature - before) * 2 / (way_before + way));
        before = curvature;
        way_before = way;
    }
    return most;
}

/* A long line turns wider than its radius, to keep clear of itself. */
TEST(a_turn_that_is_made_wider_begins_with_the_rudder_where_it_is) {
    uint64_t seed = 4;
    keel_course course = course_at(10, 0, 12);
    course.rudder_length = 6;
    for (int round = 0; round < 60; round++) {
        keel_fleet *fleet = new_fleet(NULL);
        keel_unit line[5] = {unit_heading_north(fleet, ground(0, 0), course)};
        for (size_t i = 1; i < LENGTH_OF(line); i++) {
            line[i] = round % 3 == 2
                          ? unit_heading_north(fleet, random_point(&seed, 60, 0), course)
                          : unit_placed(fleet, keel_order_follow(line[i - 1], 15), course);
            if (round % 3 == 2) {
                order_follow(fleet, line[i], line[i - 1]);
            }
        }
        order_move(fleet, line[0], ground(200, -100));
        assert_ok(keel_fleet_step(fleet, random_between(&seed, 1, 2.5)));
        double before[LENGTH_OF(line)];
        for (size_t i = 0; i < LENGTH_OF(line); i++) {
            assert_ok(keel_passage_curvature(state_of(fleet, line[i]).passage,
                                             keel_fleet_time(fleet), &before[i]));
        }
        const vec3s goal = random_point(&seed, round % 3 == 1 ? 40 : 150, 0);
        keel_order order = keel_order_route(&goal, 1);
        order.has_course = true;
        order.course = course;
        order.course.sailing.at_end = round % 3 == 1 ? KEEL_END_PINGPONG : KEEL_END_STOP;
        assert_ok(keel_fleet_order(fleet, line[0], order));
        const double now = keel_fleet_time(fleet);
        for (size_t i = 0; i < LENGTH_OF(line); i++) {
            double after = 0;
            assert_ok(keel_passage_curvature(state_of(fleet, line[i]).passage, now + 1e-3, &after));
            assert_near(after, before[i], 0.02 / 12);
            assert_near(quickest_rudder(fleet, line[i], now, now + 40), 0, 1.1 / (12 * 6));
        }
        keel_fleet_destroy(fleet);
    }
}

TEST(followers_steer_into_a_ring_within_their_rudders_and_take_no_loop) {
    uint64_t seed = 5;
    for (int round = 0; round < 20; round++) {
        keel_course course = course_at(10, 0, 20);
        course.rudder_length = random_between(&seed, 4, 16);
        course.plan.mode = KEEL_MODE_WAYPOINTS;
        course.plan.closed = true;
        course.sailing.at_end = KEEL_END_LOOP;
        const double size = random_between(&seed, 30, 90);
        const double east = round % 2 ? size : -size;
        const vec3s ring[] = {ground(0, 0), ground(east, size), ground(2 * east, 0),
                              ground(east, -size)};
        keel_fleet *fleet = new_fleet(NULL);
        keel_unit ship = unit_placed(fleet, keel_order_route(ring, 4), course);
        for (int i = 1; i <= 3; i++) {
            ship = unit_placed(fleet, keel_order_follow(ship, 30), course);
            assert_near(quickest_rudder(fleet, ship, 0, 12), 0, 1.1 / (20 * course.rudder_length));
            assert_true(apart(place_then(fleet, ship, 0), ring[0]) > 0.9 * 30 * i);
        }
        keel_fleet_destroy(fleet);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_slows_for_the_turns_of_its_way_to_a_station),
        cmocka_unit_test(a_sluggish_ship_that_waits_for_its_station_still_takes_it),
        cmocka_unit_test(a_ship_that_joins_one_at_rest_takes_a_way_that_is_long_enough_to_stop_in),
        cmocka_unit_test(those_astern_of_a_gap_close_it_within_their_own_limits),
        cmocka_unit_test(a_line_slows_for_its_last_ship_within_a_head_start_too),
        cmocka_unit_test(a_queue_is_timed_as_if_it_were_given_at_once),
        cmocka_unit_test(a_leader_that_stops_as_it_is_given_a_route_is_on_that_route),
        cmocka_unit_test(a_line_keeps_its_order_unless_its_last_ship_is_the_nearest),
        cmocka_unit_test(a_ship_that_is_just_at_its_limit_is_in_no_hazard),
        cmocka_unit_test(a_queued_route_keeps_its_own_clearance),
        cmocka_unit_test(followers_steer_into_a_ring_within_their_rudders_and_take_no_loop),
        cmocka_unit_test(a_turn_that_is_made_wider_begins_with_the_rudder_where_it_is),
        cmocka_unit_test(ships_that_join_behind_one_another_keep_clear_and_go_no_long_way_round),
        cmocka_unit_test(a_very_long_gentle_turn_has_few_changes_of_speed),
        cmocka_unit_test(a_line_slows_while_each_ship_is_in_a_turn_and_no_longer),
        cmocka_unit_test(on_open_water_a_ship_sets_out_to_the_left_to_come_about),
        cmocka_unit_test(a_ship_at_speed_joins_others_within_its_acceleration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
