#include "allocations.h"
#include "passages.h"

#include <float.h>

static void expect(struct sailed ship, double time, double x, double speed) {
    const keel_motion motion = motion_at(ship, time);
    assert_near(motion.distance, x, 1e-6);
    assert_ground(motion.pose.position, x, 0, 1e-3);
    assert_near(motion.speed, speed, 1e-6);
}

TEST(it_ramps_up_cruises_and_brakes_to_rest_at_the_end) {
    const struct sailed ship = sail_east(100, (keel_sailing){.speed = 10, .acceleration = 2});
    expect(ship, 0, 0, 0);
    expect(ship, 3, 9, 6);
    expect(ship, 7, 45, 10);
    expect(ship, 13, 96, 4);
    expect(ship, 15, 100, 0);
    assert_true(motion_at(ship, 15).arrived && !motion_at(ship, 14.999).arrived);
    assert_near(keel_passage_arrival(ship.passage), 15, 1e-9);
    assert_near(keel_passage_period(ship.passage), 0, 0);
    assert_true(keel_passage_time_at(ship.passage, 50, true) == HUGE_VAL);
    scuttle(ship);
}

TEST(a_short_route_never_reaches_the_speed) {
    const struct sailed ship = sail_east(18, (keel_sailing){10, 2, .at_end = KEEL_END_PINGPONG});
    expect(ship, 3, 9, 6);
    expect(ship, 6, 18, 0);
    expect(ship, 8, 14, 4);
    assert_true(!motion_at(ship, 6).returning && motion_at(ship, 12).returning);
    assert_near(keel_passage_period(ship.passage), 12, 1e-9);
    scuttle(ship);
}

TEST(a_fast_start_slows_to_the_speed_or_brakes_harder) {
    struct sailed ship = sail_east(200, (keel_sailing){10, 2, .start_speed = 20});
    expect(ship, 2, 36, 16);
    expect(ship, 6, 85, 10);
    scuttle(ship);
    ship = sail_east(40, (keel_sailing){10, 2, .start_speed = 20});
    expect(ship, 0, 0, 20);
    expect(ship, 2, 30, 10);
    expect(ship, 4, 40, 0);
    scuttle(ship);
}

TEST(it_waits_at_the_start_until_it_sets_out) {
    const struct sailed ship = sail_east(100, (keel_sailing){.speed = 10, .head_start = 12});
    expect(ship, -13, 0, 0);
    expect(ship, -12, 0, 10);
    expect(ship, -4, 80, 10);
    assert_false(motion_at(ship, -13).arrived);
    assert_near(keel_passage_arrival(ship.passage), -2, 1e-9);
    scuttle(ship);
}

/* A length of n tenths at 12 m/s and 120 ticks a second takes n ticks, though no double says so. */
TEST(a_leg_includes_its_far_end_to_the_tick) {
    for (int64_t ticks = 5; ticks < 1000; ticks += 35) {
        for (keel_ending ending = KEEL_END_STOP; ending <= KEEL_END_PINGPONG; ending++) {
            const struct sailed ship =
                sail_east((double)ticks / 10, (keel_sailing){.speed = 12, .at_end = ending});
            for (int64_t i = 1; i < 120; i++) {
                const int64_t tick = (i / 3 + 1) * (i > 60 ? 1000001 : 1) * ticks + i % 3 - 1;
                const int64_t leg = ending == KEEL_END_STOP ? 0 : (tick - 1) / ticks;
                const double along = fmin((double)(tick - leg * ticks), (double)ticks) / 10;
                const bool returning = ending == KEEL_END_PINGPONG && leg % 2;
                const keel_motion motion = motion_at(ship, (double)tick / 120);
                assert_near(motion.distance, returning ? ship.length - along : along, 1e-4);
                assert_near(motion.pose.heading.x, returning ? -1 : 1, 1e-6);
                assert_true(motion.returning == returning);
                assert_true(motion.arrived == (ending == KEEL_END_STOP && tick >= ticks));
            }
            scuttle(ship);
        }
    }
}

TEST(a_hair_either_side_of_an_end_is_at_that_end) {
    for (int round = 0; round < 12; round++) {
        const keel_sailing sailing = {10, round % 2 * 2, .at_end = (keel_ending)(round / 2 % 3)};
        const struct sailed ship = sail_east(100, sailing);
        const bool reverses = sailing.at_end == KEEL_END_PINGPONG;
        const double each = keel_passage_period(ship.passage) / (reverses ? 2 : 1);
        const int legs[] = {0, 1, 2, 3, 30000000, 30000001, 70000002, 70000003};
        for (size_t i = 0; i < LENGTH_OF(legs); i++) {
            const double end = keel_passage_arrival(ship.passage) + legs[i] * each;
            const double hair = (round < 6 ? 1 : -1) * (1e-11 + end * DBL_EPSILON);
            const keel_motion motion = motion_at(ship, end + hair);
            assert_near(motion.distance, reverses && legs[i] % 2 ? 0 : ship.length, 0);
            assert_true(motion.returning == (reverses && legs[i] % 2));
            assert_true(motion.arrived == (sailing.at_end == KEEL_END_STOP));
        }
        scuttle(ship);
    }
}

struct stepper {
    double along, speed;
    int leg;
};

/* As a game would: each step, brake if it must, and otherwise move toward the speed. */
static void step(struct stepper *at, keel_sailing sailing, double length, double dt) {
    const double left = length - at->along;
    const double most = sailing.acceleration * dt;
    const double needed = at->speed * at->speed / (2 * left) * dt;
    const bool brakes = sailing.at_end != KEEL_END_LOOP && needed >= most;
    const double change = brakes ? -needed : fmax(-most, fmin(most, sailing.speed - at->speed));
    at->along += (at->speed + change / 2) * dt;
    at->speed += change;
    if (at->along >= length || at->speed <= 0) {
        *at = brakes ? (struct stepper){0, 0, at->leg + 1}
                     : (struct stepper){at->along - length, at->speed, at->leg + 1};
    }
}

TEST(speed_and_distance_match_small_steps) {
    uint64_t seed = 1;
    for (int round = 0; round < 90; round++) {
        keel_sailing sailing = {.speed = 20, .at_end = (keel_ending)(round % 3)};
        sailing.acceleration = random_between(&seed, 1, 12);
        sailing.start_speed = sometimes(&seed, 0, 60);
        const struct sailed ship = sail(random_route(&seed, round % 2 ? 8 : 60, 5, false), sailing);
        struct stepper at = {0, sailing.start_speed};
        keel_bend bend;
        assert_ok(keel_route_tightest(ship.route, &bend));
        /* The stepper does not brake where a route doubles back. */
        const bool doubles_back = fabs(bend.curvature) * fmin(0.5, 0.01 * ship.length) > 2;
        for (int i = 1; i <= 150000 && !doubles_back; i++) {
            step(&at, sailing, ship.length, 2e-4);
            if (at.leg > 0 && sailing.at_end == KEEL_END_STOP) {
                assert_near(keel_passage_arrival(ship.passage), i * 2e-4, 2e-3);
                break;
            }
            if (i % 500 == 0 && at.along > 0.1 && at.along < ship.length - 0.1) {
                const keel_motion motion = motion_at(ship, i * 2e-4);
                const bool returning = sailing.at_end == KEEL_END_PINGPONG && at.leg % 2;
                assert_near(motion.distance, returning ? ship.length - at.along : at.along, 0.08);
                assert_near(motion.speed, at.speed, 0.08);
                assert_true(motion.returning == returning);
            }
        }
        scuttle(ship);
    }
}

TEST(the_time_at_a_distance_is_when_it_is_there) {
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        const keel_sailing sailing = random_sailing(&seed, 10);
        const struct sailed ship = sail(random_route(&seed, 80, 5, round % 4 == 0), sailing);
        for (int i = 1; i < 20; i++) {
            const bool returning = sailing.at_end == KEEL_END_PINGPONG && i % 2;
            const double distance = ship.length * i / 20;
            const double time = keel_passage_time_at(ship.passage, distance, returning);
            const keel_motion motion = motion_at(ship, time);
            assert_near(motion.distance, distance, 1e-8);
            assert_true(motion.returning == returning && !motion.coming_about);
            const double later = time + 1000 + 3 * keel_passage_period(ship.passage);
            assert_near(ground_gap(motion_at(ship, later).pose.position,
                                   motion_at(ship, time + 1000).pose.position),
                        0, 1e-3);
        }
        scuttle(ship);
    }
}

TEST(a_route_of_no_length_has_arrived) {
    uint64_t seed = 5;
    for (int round = 0; round < 40; round++) {
        const struct sailed ship =
            sail(route_through((vec3s[]){ground(3, 4)}, 1, false), random_sailing(&seed, 10));
        const keel_motion motion = motion_at(ship, round);
        assert_true(motion.arrived && !motion.returning && !motion.coming_about);
        assert_ground(motion.pose.position, 3, 4, 0);
        assert_near(motion.speed, 0, 0);
        assert_near(keel_passage_period(ship.passage), 0, 0);
        assert_near(keel_passage_arrival(ship.passage), -ship.sailing.head_start, 0);
        scuttle(ship);
    }
}

TEST(any_finite_numbers_give_a_place_on_the_route) {
    static const double SIZES[] = {0,  DBL_TRUE_MIN, 1e-300, 1e-9,  1,
                                   77, 1e12,         3e38,   1e300, DBL_MAX};
    uint64_t seed = 6;
    for (int round = 0; round < 3000; round++) {
        keel_sailing sailing = {SIZES[1 + random_below(&seed, 9)]};
        sailing.acceleration = SIZES[random_below(&seed, 10)];
        sailing.start_speed = SIZES[random_below(&seed, 10)];
        sailing.head_start = SIZES[random_below(&seed, 2) * random_below(&seed, 10)];
        sailing.at_end = (keel_ending)random_below(&seed, 3);
        sailing.turn_radius = round % 10 ? 0 : 10;
        const struct sailed ship = sail_east((double[]){1e-30, 100, 1e30}[round % 3], sailing);
        for (size_t i = 0; i < LENGTH_OF(SIZES); i++) {
            const keel_motion motion = motion_at(ship, SIZES[i]);
            assert_true(motion.distance >= 0 && motion.distance <= ship.length);
            assert_true(motion.speed >= 0 &&
                        motion.speed <= fmax(sailing.speed, sailing.start_speed));
            assert_true(isfinite(motion.pose.position.x));
            const double distance = ship.length * (double)i / 9;
            assert_true(!isnan(keel_passage_time_at(ship.passage, distance, i % 2)));
        }
        assert_true(keel_passage_period(ship.passage) >= 0);
        scuttle(ship);
    }
}

TEST(bad_arguments_are_refused) {
    const struct sailed ship = sail_east(100, keel_sailing_default());
    const double bad[] = {NAN, INFINITY, -1};
    keel_passage *passage = NULL;
    for (size_t i = 0; i < 15; i++) {
        keel_sailing sailing = keel_sailing_default();
        double *fields[] = {&sailing.speed, &sailing.acceleration, &sailing.start_speed,
                            &sailing.head_start, &sailing.turn_radius};
        *fields[i / 3] = bad[i % 3];
        passage = ship.passage;
        assert_int_equal(keel_passage_create(ship.route, sailing, &passage),
                         i % 3 == 2 ? KEEL_ERROR_ARGUMENT : KEEL_ERROR_NOT_FINITE);
        assert_null(passage);
    }
    keel_motion motion;
    double curvature = 0;
    const keel_status refused[] = {
        keel_passage_create(ship.route, (keel_sailing){0}, &passage),
        keel_passage_create(ship.route, (keel_sailing){10, .at_end = (keel_ending)3}, &passage),
        keel_passage_create(NULL, ship.sailing, &passage),
        keel_passage_create(ship.route, ship.sailing, NULL),
        keel_passage_at(NULL, 0, &motion),
        keel_passage_at(ship.passage, 0, NULL),
        keel_passage_curvature(NULL, 0, &curvature),
        keel_passage_curvature(ship.passage, 0, NULL)};
    for (size_t i = 0; i < LENGTH_OF(refused); i++) {
        assert_int_equal(refused[i], KEEL_ERROR_ARGUMENT);
    }
    assert_int_equal(keel_passage_at(ship.passage, NAN, &motion), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_passage_curvature(ship.passage, NAN, &curvature), KEEL_ERROR_NOT_FINITE);
    assert_true(isnan(keel_passage_arrival(NULL)) && isnan(keel_passage_period(NULL)));
    assert_true(isnan(keel_passage_time_at(ship.passage, NAN, false)));
    keel_passage_destroy(NULL);
    scuttle(ship);
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    const keel_sailing sailing = {10, .at_end = KEEL_END_PINGPONG, .turn_radius = 10};
    keel_route *route = line_route(ground(0, 0), ground(100, 0));
    const size_t before = allocations_made();
    const struct sailed ship = sail(route, sailing);
    const size_t needed = allocations_made() - before;
    assert_true(needed > 4);
    for (size_t successes = 0; successes < needed; successes++) {
        keel_passage *passage = ship.passage;
        fail_allocation_after(successes);
        const keel_status status = keel_passage_create(route, sailing, &passage);
        stop_failing_allocations();
        assert_int_equal(status, KEEL_ERROR_NO_MEMORY);
        assert_null(passage);
    }
    scuttle(ship);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_ramps_up_cruises_and_brakes_to_rest_at_the_end),
        cmocka_unit_test(a_short_route_never_reaches_the_speed),
        cmocka_unit_test(a_fast_start_slows_to_the_speed_or_brakes_harder),
        cmocka_unit_test(it_waits_at_the_start_until_it_sets_out),
        cmocka_unit_test(a_leg_includes_its_far_end_to_the_tick),
        cmocka_unit_test(a_hair_either_side_of_an_end_is_at_that_end),
        cmocka_unit_test(speed_and_distance_match_small_steps),
        cmocka_unit_test(the_time_at_a_distance_is_when_it_is_there),
        cmocka_unit_test(a_route_of_no_length_has_arrived),
        cmocka_unit_test(any_finite_numbers_give_a_place_on_the_route),
        cmocka_unit_test(bad_arguments_are_refused),
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
