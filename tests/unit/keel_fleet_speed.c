/* Slowing for turns and cusps, against plain passes over a fine grid. */
#include "fleets.h"

enum { CELLS = 6000 };

static double turn_between(vec3s a, vec3s b) {
    return fabs(
        atan2((double)a.x * b.z - (double)a.z * b.x, (double)a.x * b.x + (double)a.z * b.z));
}

/* `line` is the gap to a follower, whose caps hold too. */
static double quickest_on_grid(const keel_route *route, keel_course course, double line) {
    static double caps[CELLS + 1];
    static double speeds[CELLS + 1];
    const double cell = keel_route_length(route) / CELLS;
    const double rate = course.sailing.acceleration > 0 ? course.sailing.acceleration : 1e9;
    for (int i = 0; i <= CELLS; i++) {
        keel_pose ends[2];
        assert_ok(
            keel_route_follow(route, (double[]){(i - 0.5) * cell, (i + 0.5) * cell}, 2, ends));
        caps[i] =
            sqrt(course.turn_acceleration * cell / turn_between(ends[0].heading, ends[1].heading));
        const int astern = i - (int)round(line / cell);
        speeds[i] =
            fmin(fmin(course.sailing.speed, caps[i]), astern >= 0 ? caps[astern] : HUGE_VAL);
        speeds[i] =
            i == 0 ? 0 : fmin(speeds[i], sqrt(speeds[i - 1] * speeds[i - 1] + 2 * rate * cell));
    }
    speeds[CELLS] = 0;
    double seconds = 0;
    for (int i = CELLS - 1; i >= 0; i--) {
        speeds[i] = fmin(speeds[i], sqrt(speeds[i + 1] * speeds[i + 1] + 2 * rate * cell));
        seconds += 2 * cell / (speeds[i] + speeds[i + 1]);
    }
    return seconds;
}

static void check_limits(const keel_fleet *fleet, keel_unit ship, keel_course course,
                         double until) {
    const double tick = 1 / 60.0;
    const double rate = course.sailing.acceleration;
    for (int i = 0; i * tick < until; i++) {
        const keel_motion was = motion_then(fleet, ship, i * tick);
        const keel_motion now = motion_then(fleet, ship, (i + 1) * tick);
        double curvature = 0;
        assert_ok(keel_passage_curvature(state_of(fleet, ship).passage, i * tick, &curvature));
        assert_near(was.speed * was.speed * curvature, 0, 1.02 * course.turn_acceleration);
        assert_near(fmin(was.speed, now.speed) * turn_between(was.pose.heading, now.pose.heading) /
                        tick,
                    0, 1.02 * course.turn_acceleration);
        assert_true(rate == 0 || fabs(now.speed - was.speed) <= rate * tick * 1.0001);
    }
}

TEST(the_passage_is_the_quickest_that_the_limits_allow) {
    uint64_t seed = 1;
    for (int round = 0; round < 36; round++) {
        keel_course course =
            course_at(random_between(&seed, 8, 25), round % 4 ? random_between(&seed, 1, 5) : 0,
                      round % 3 ? random_between(&seed, 5, 25) : 0);
        course.turn_acceleration = random_between(&seed, 1, 5);
        course.plan.mode = KEEL_MODE_WAYPOINTS;
        course.sailing.at_end =
            round >= 24 && round % 3 ? (keel_ending)(1 + round % 2) : KEEL_END_STOP;
        vec3s points[4];
        for (size_t i = 0; i < 4; i++) {
            points[i] = ground(60.0 * (double)i + random_between(&seed, 0, 30),
                               random_between(&seed, -70, 70));
        }
        keel_fleet *fleet = new_fleet(NULL);
        const keel_unit ship = unit_placed(fleet, keel_order_route(points, 4), course);
        const double line = round % 6 == 1 ? 25 : 0;
        const keel_unit last =
            line > 0 ? unit_placed(fleet, keel_order_follow(ship, line), course) : ship;
        const double arrival = arrival_of(fleet, ship);
        if (course.sailing.at_end == KEEL_END_STOP) {
            keel_route *route = NULL;
            assert_ok(keel_route_plan(points, 4, course.plan, &route));
            assert_near(arrival / quickest_on_grid(route, course, line), 1, 0.02);
            keel_route_destroy(route);
        }
        check_limits(fleet, last, course,
                     arrival + 2.2 * keel_passage_period(state_of(fleet, ship).passage));
        keel_fleet_destroy(fleet);
    }
}

TEST(a_turn_is_taken_at_its_cap_and_one_that_enters_too_fast_brakes_at_its_rate) {
    keel_course course = course_at(20, 4, 5);
    course.turn_acceleration = 4;
    course.sailing.start_speed = 20;
    keel_fleet *fleet = new_fleet(NULL);
    const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 400), course);
    assert_ok(keel_fleet_step(fleet, 1));
    const keel_unit slow = unit_at_rest(fleet, ground(50, 0), course);
    order_move(fleet, slow, ground(50, -300));
    order_move(fleet, ship, ground(0, -300));
    assert_near(motion_then(fleet, slow, 3.5).speed, sqrt(4 * 5), 0.05);
    assert_near(motion_then(fleet, ship, 1.5).speed, 20 - 4 * 0.5, 1e-6);
    keel_fleet_destroy(fleet);
}

TEST(a_ship_brakes_at_its_full_rate_for_as_long_as_it_is_too_fast) {
    const double tick = 1 / 20.0;
    uint64_t seed = 1;
    int too_fast = 0;
    for (int round = 0; round < 150; round++) {
        keel_course course = course_at(10, 0.5, random_between(&seed, 10, 25));
        course.turn_acceleration = random_between(&seed, 1, 3);
        course.sailing.start_speed = 10;
        vec3s points[3];
        for (size_t i = 0; i < 3; i++) {
            points[i] = ground(random_between(&seed, -300, 300), random_between(&seed, -300, 300));
        }
        keel_fleet *fleet = new_fleet(NULL);
        const keel_unit ship = unit_sailing(fleet, ground(0, 0), ground(0, 400), course);
        assert_ok(keel_fleet_order(fleet, ship, keel_order_route(points, 3)));
        for (int i = 0; i < 200; i++) {
            const keel_motion was = motion_then(fleet, ship, i * tick);
            const keel_motion now = motion_then(fleet, ship, (i + 1) * tick);
            const keel_motion next = motion_then(fleet, ship, (i + 2) * tick);
            if (now.speed * turn_between(now.pose.heading, next.pose.heading) / tick >
                    1.05 * course.turn_acceleration &&
                now.speed * turn_between(was.pose.heading, now.pose.heading) / tick >
                    1.05 * course.turn_acceleration) {
                assert_near(was.speed - now.speed, 0.5 * tick, 1e-6);
                too_fast++;
            }
        }
        keel_fleet_destroy(fleet);
    }
    assert_true(too_fast > 1000);
}

/* Out 100 m and back 60, each from rest to rest: 5 s of ramps, and the rest at 10 m/s. */
TEST(it_brakes_to_rest_where_the_route_doubles_back) {
    keel_course course = course_at(10, 2, 0);
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    course.plan.tangent_size = 0;
    keel_fleet *fleet = new_fleet(NULL);
    const vec3s points[] = {ground(0, 0), ground(0, 100), ground(0, 40)};
    const keel_unit ship = unit_placed(fleet, keel_order_route(points, 3), course);
    assert_near(motion_then(fleet, ship, 15).speed, 0, 0.01);
    assert_near(arrival_of(fleet, ship), 15 + 11, 0.01);
    course.plan.tangent_size = KEEL_AUTO_SIZE;
    const keel_unit smooth = unit_placed(fleet, keel_order_route(points, 3), course);
    for (int i = 0; i < 30 * 120; i++) {
        const keel_motion was = motion_then(fleet, smooth, i / 120.0);
        const keel_motion now = motion_then(fleet, smooth, (i + 1) / 120.0);
        assert_true(was.pose.heading.z * now.pose.heading.z > 0 || now.speed < 0.05);
    }
    keel_fleet_destroy(fleet);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_passage_is_the_quickest_that_the_limits_allow),
        cmocka_unit_test(
            a_turn_is_taken_at_its_cap_and_one_that_enters_too_fast_brakes_at_its_rate),
        cmocka_unit_test(a_ship_brakes_at_its_full_rate_for_as_long_as_it_is_too_fast),
        cmocka_unit_test(it_brakes_to_rest_where_the_route_doubles_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
