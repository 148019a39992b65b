/* Lines that re-form, and what must hold of any fleet under any orders. */
#include "fleets.h"

enum { SHIPS = 6 };

struct squadron {
    keel_land *land;
    keel_fleet *fleet;
    keel_unit ships[SHIPS];
    size_t count;
};

static struct squadron line_of(size_t count, keel_course course, double length, keel_land *land) {
    struct squadron line = {land, new_fleet(land), .count = count};
    line.ships[0] = unit_sailing(line.fleet, ground(0, 0), ground(0, length), course);
    for (size_t i = 1; i < count; i++) {
        line.ships[i] = unit_placed(line.fleet, keel_order_follow(line.ships[i - 1], 30), course);
    }
    return line;
}

static void disband(struct squadron *line) {
    keel_fleet_destroy(line->fleet);
    keel_land_destroy(line->land);
}

static double north_then(const struct squadron *line, size_t ship, double time) {
    return place_then(line->fleet, line->ships[ship], time).z;
}

/* The nearest that any two come, sampled. */
static double closest_approach(const struct squadron *line, double seconds) {
    double least = HUGE_VAL;
    for (int i = 0; i < seconds * 20; i++) {
        const double time = keel_fleet_time(line->fleet) + i / 20.0;
        for (size_t a = 0; a < line->count; a++) {
            for (size_t b = 0; b < a; b++) {
                least = fmin(least, apart(place_then(line->fleet, line->ships[a], time),
                                          place_then(line->fleet, line->ships[b], time)));
            }
        }
    }
    return least;
}

/* It gains 2.5 m/s in 2.5 s, holds that, and loses it again: 30 m take 12 + 2.5 s. */
TEST(a_gap_closes_as_soon_as_the_ships_handling_allows) {
    for (int sinks = 0; sinks < 2; sinks++) {
        struct squadron line = line_of(4, course_at(10, 1, 0), 900, NULL);
        assert_ok(keel_fleet_step(line.fleet, 20));
        assert_ok(keel_fleet_order(line.fleet, line.ships[1],
                                   sinks ? keel_order_sink()
                                         : keel_order_route((vec3s[]){ground(900, 300)}, 1)));
        assert_true(state_of(line.fleet, line.ships[2]).leader == line.ships[0]);
        assert_near(north_then(&line, 2, 20), 150 - 60, 0.01);
        assert_near(motion_then(line.fleet, line.ships[2], 27).speed, 12.5, 1e-9);
        assert_near(motion_then(line.fleet, line.ships[3], 33.5).speed, 11, 1e-5);
        assert_near(north_then(&line, 2, 34.5), 295 - 30, 0.01);
        assert_near(north_then(&line, 3, 999), 900 - 60, 0.01);
        disband(&line);
    }
}

TEST(when_the_leader_sinks_the_next_sails_on_along_its_route) {
    struct squadron line = line_of(3, course_at(10, 1, 0), 400, NULL);
    assert_ok(keel_fleet_step(line.fleet, 20));
    assert_ok(keel_fleet_remove(line.fleet, line.ships[0]));
    assert_near(north_then(&line, 1, 30), 250 - 30, 0.01);
    assert_near(north_then(&line, 1, 999), 400, 0.01);
    assert_near(north_then(&line, 2, 999), 370, 0.01);
    disband(&line);
}

TEST(a_taken_station_sends_a_ship_to_the_next_free_one) {
    const keel_course course = course_at(10, 0, 0);
    struct squadron line = line_of(2, course, 400, NULL);
    const double gaps[] = {30, 90, 45, 28};
    const double stations[] = {60, 90, 45, 84};
    for (size_t i = 0; i < 4; i++) {
        line.ships[2 + i] =
            unit_placed(line.fleet, keel_order_follow(line.ships[0], gaps[i]), course);
    }
    for (size_t i = 0; i < 4; i++) {
        assert_near(north_then(&line, 2 + i, 0), -stations[i], 1e-4);
    }
    assert_near(north_then(&line, 1, 0), -30, 1e-4);
    disband(&line);
}

TEST(followers_start_afloat_where_land_lies_astern) {
    for (int radius = 0; radius < 2; radius++) {
        struct squadron line =
            line_of(4, course_at(10, 0, 8 * radius), 200, box_of_land(-60, -99, 60, -14));
        for (int i = 0; i < 4 * 100; i++) {
            const vec3s at = place_then(line.fleet, line.ships[i % 4], (i - i % 4) / 40.0);
            assert_true(hypot(fmax(fabs((double)at.x) - 60, 0), fmax(at.z + 14.0, 0)) >= 3 - 1e-3);
        }
        assert_near(north_then(&line, 3, 20), 200 - 90, 0.01);
        disband(&line);
    }
}

TEST(a_line_comes_about_clear_of_itself) {
    for (int round = 0; round < 16; round++) {
        keel_course course = course_at(10, round % 2 * 2, round / 2 % 2 * 10);
        const bool is_ordered_astern = round >= 8;
        course.sailing.at_end = is_ordered_astern ? KEEL_END_STOP : KEEL_END_PINGPONG;
        struct squadron line = line_of(round / 4 % 2 ? 5 : 2, course, 110, NULL);
        assert_ok(keel_fleet_step(line.fleet, 6));
        if (is_ordered_astern) {
            order_move(line.fleet, line.ships[0], ground(0, -140));
        }
        assert_true(closest_approach(&line, 110) >= 6);
        disband(&line);
    }
}

TEST(one_order_makes_a_line_of_many_with_the_nearest_first) {
    struct squadron line = {.fleet = new_fleet(NULL), .count = 4};
    const vec3s places[] = {ground(-90, -120), ground(40, 0), ground(90, -60), ground(-50, -30)};
    keel_unit given[4];
    for (size_t i = 0; i < 4; i++) {
        given[i] = line.ships[i] = unit_at_rest(line.fleet, places[i], course_at(10, 2, 15));
    }
    const vec3s stroke[] = {ground(0, 100), ground(0, 500), ground(0, 1500)};
    assert_ok(keel_fleet_order_many(line.fleet, line.ships, 4, keel_order_route(stroke, 3)));
    const keel_unit expected[] = {given[1], given[3], given[2], given[0]};
    assert_memory_equal(line.ships, expected, sizeof expected);
    for (size_t i = 0; i < 4; i++) {
        assert_near(apart(place_then(line.fleet, line.ships[i], 999), stroke[2]), 30.0 * (double)i,
                    0.05);
    }
    assert_true(closest_approach(&line, 100) >= 6);
    disband(&line);
}

static keel_course random_course(uint64_t *seed) {
    keel_course course = course_at(random_between(seed, 4, 14), random_below(seed, 3) ? 2 : 0,
                                   random_below(seed, 3) ? random_between(seed, 8, 25) : 0);
    course.turn_acceleration = random_below(seed, 4) || course.plan.turn_radius == 0 ? 0 : 3;
    course.rudder_length = random_below(seed, 4) ? 0 : 8;
    return course;
}

/* A loop with no radius would jump. */
static keel_status give_random_order(uint64_t *seed, struct squadron *squadron) {
    keel_fleet *fleet = squadron->fleet;
    keel_unit *ships = squadron->ships;
    const size_t pick = random_below(seed, squadron->count);
    const vec3s points[] = {random_point(seed, 250, 0), random_point(seed, 250, 0)};
    keel_order route = keel_order_route(points, 1 + random_below(seed, 2));
    route.course = state_of(fleet, ships[pick]).course;
    route.course.sailing.at_end = (keel_ending)random_below(seed, 3);
    route.has_course = route.course.plan.turn_radius > 0 && random_below(seed, 3) == 0;
    const size_t kind = random_below(seed, 12);
    switch (kind) {
    case 0:
        return keel_fleet_order(fleet, ships[pick], keel_order_stop());
    case 1:
        return keel_fleet_order(fleet, ships[pick],
                                keel_order_speed(4.0 * (double)random_below(seed, 4)));
    case 2:
    case 3:
    case 4:
        return keel_fleet_order(fleet, ships[pick],
                                keel_order_follow(ships[random_below(seed, squadron->count)], 25));
    case 5:
        return keel_fleet_queue(fleet, ships[pick], route);
    case 6:
        return keel_fleet_order_many(fleet, ships + pick, squadron->count - pick, route);
    case 7:
        if (squadron->count > 3) {
            const keel_unit sunk = ships[pick];
            ships[pick] = ships[--squadron->count];
            return keel_fleet_remove(fleet, sunk);
        }
        return KEEL_OK;
    case 8:
        return keel_fleet_order(fleet, ships[pick],
                                keel_order_engage(ships[(pick + 1) % squadron->count]));
    default:
        return keel_fleet_order(fleet, ships[pick], route);
    }
}

/* Every ship is where its passage says, to the bit, and got there with no jump. */
static void check_step(const struct squadron *squadron, const keel_fleet *before, double seconds,
                       const keel_course *course) {
    const double rate = course->sailing.acceleration;
    for (size_t i = 0; i < squadron->count; i++) {
        const keel_motion was = motion_now(before, squadron->ships[i]);
        const keel_motion now = motion_now(squadron->fleet, squadron->ships[i]);
        assert_true(same_motion(now, motion_then(squadron->fleet, squadron->ships[i],
                                                 keel_fleet_time(squadron->fleet))));
        assert_true(now.speed >= 0 && now.speed <= 1.25 * fmax(course->sailing.speed, 12) + 1e-6);
        const double fastest = rate > 0 ? fmax(was.speed, now.speed) + rate * seconds : 17.5;
        assert_near(apart(was.pose.position, now.pose.position), 0,
                    fastest * seconds * 1.02 + 0.01);
        assert_true(rate == 0 || now.speed - was.speed <= rate * seconds * 1.001);
        if (course->plan.turn_radius > 0) {
            assert_near(apart(was.pose.heading, now.pose.heading), 0,
                        fastest * seconds / course->plan.turn_radius * 1.05 + 0.02);
        }
    }
}

/* A twin is loaded from a save now and then, and must keep the same hash and salvos. */
TEST(under_any_orders_no_ship_jumps_and_a_loaded_fleet_goes_on_the_same) {
    const char *more = getenv("BROADSIDE_ROUNDS");
    for (uint64_t round = 1; round <= (more ? strtoull(more, NULL, 10) : 40); round++) {
        uint64_t seed = round;
        const keel_course course = random_course(&seed);
        struct squadron line =
            line_of(SHIPS, course, 300, round % 2 ? box_of_land(-60, -110, 50, -50) : NULL);
        struct squadron twin = line;
        twin.fleet = saved_and_loaded(line.fleet, line.land);
        keel_fleet *before = NULL;
        for (int frame = 0; frame < 400; frame++) {
            assert_ok(keel_fleet_copy(line.fleet, &before));
            for (size_t orders = random_below(&seed, 14) ? 0 : 1 + random_below(&seed, 3);
                 orders > 0; orders--) {
                uint64_t same = seed;
                const keel_status status = give_random_order(&seed, &line);
                require(status == KEEL_OK || status == KEEL_ERROR_LEADER, "round %d: %d",
                        (int)round, status);
                assert_int_equal(give_random_order(&same, &twin), status);
                assert_true(keel_fleet_hash(twin.fleet) == keel_fleet_hash(line.fleet));
                keel_fleet_destroy(twin.fleet);
                twin.fleet = saved_and_loaded(line.fleet, line.land);
            }
            const double seconds = frame % 2 ? 0.25 : 0.05;
            assert_ok(keel_fleet_step(line.fleet, seconds));
            assert_ok(keel_fleet_step(twin.fleet, seconds));
            check_step(&line, before, seconds, &course);
            const keel_events events[] = {keel_fleet_events(line.fleet),
                                          keel_fleet_events(twin.fleet)};
            assert_true(events[0].salvo_count == events[1].salvo_count &&
                        events[0].waypoint_count == events[1].waypoint_count &&
                        events[0].arrival_count == events[1].arrival_count);
        }
        keel_fleet_destroy(before);
        keel_fleet_destroy(twin.fleet);
        disband(&line);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gap_closes_as_soon_as_the_ships_handling_allows),
        cmocka_unit_test(when_the_leader_sinks_the_next_sails_on_along_its_route),
        cmocka_unit_test(a_taken_station_sends_a_ship_to_the_next_free_one),
        cmocka_unit_test(followers_start_afloat_where_land_lies_astern),
        cmocka_unit_test(a_line_comes_about_clear_of_itself),
        cmocka_unit_test(one_order_makes_a_line_of_many_with_the_nearest_first),
        cmocka_unit_test(under_any_orders_no_ship_jumps_and_a_loaded_fleet_goes_on_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
