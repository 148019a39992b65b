#include "passages.h"

#include <float.h>

static const vec3s ORIGIN = {{0, 0, 0}};

static keel_intercept steady(vec3s gun, double shell_speed, vec3s target, vec3s velocity) {
    keel_intercept intercept;
    assert_ok(keel_intercept_steady(gun, shell_speed, target, velocity, &intercept));
    return intercept;
}

static keel_intercept on_passage(vec3s gun, double shell_speed, struct sailed target, double time,
                                 double reach) {
    keel_intercept intercept;
    assert_ok(keel_intercept_passage(gun, shell_speed, target.passage, time, reach, &intercept));
    return intercept;
}

TEST(steady_targets_worked_by_hand) {
    const keel_intercept crossing = steady(ORIGIN, 50, (vec3s){{0, 7, 80}}, (vec3s){{30, 100, 0}});
    assert_near(crossing.flight, 2, 1e-12);
    assert_ground(crossing.aim, 60, 80, 0);
    assert_near(crossing.aim.y, 207, 0);
    assert_near(steady(ORIGIN, 50, ground(0, 80), ground(0, -50)).flight, 0.8, 1e-12);
    assert_near(steady(ORIGIN, 10, ground(0, 80), ground(0, -30)).flight, 2, 1e-12);
    assert_false(steady(ORIGIN, 50, ground(0, 80), ground(0, 50)).found);
    assert_false(steady(ORIGIN, 50, ground(7, 80), ground(30, 40)).found);
    assert_false(steady(ORIGIN, 50, ground(0, 80), ground(50, 0)).found);
    assert_false(steady(ORIGIN, 50, ground(0, 80), ground(51, -900)).found);
    assert_true(steady(ORIGIN, 1, ORIGIN, ground(0, 50)).found);
}

TEST(steady_targets_match_the_quadratic) {
    uint64_t seed = 1;
    int met = 0;
    for (int round = 0; round < 20000; round++) {
        const vec3s gun = random_point(&seed, 100, 10);
        const vec3s at = random_point(&seed, 100, 10);
        const vec3s v = random_point(&seed, 60, 10);
        const long double x = (long double)at.x - gun.x;
        const long double z = (long double)at.z - gun.z;
        const long double a = (long double)v.x * v.x + (long double)v.z * v.z - 1600;
        const long double b = x * v.x + z * v.z;
        const long double root = sqrtl(b * b - a * (x * x + z * z));
        const long double low = fminl((-b - root) / a, (-b + root) / a);
        const long double first = low >= 0 ? low : fmaxl((-b - root) / a, (-b + root) / a);
        const keel_intercept intercept = steady(gun, 40, at, v);
        assert_true(intercept.found == (first >= 0));
        if (intercept.found) {
            met++;
            assert_near(intercept.flight / first, 1, 1e-9);
        }
    }
    assert_in_range(met, 5000, 15000);
}

static double margin_after(vec3s gun, double shell_speed, struct sailed target, double time,
                           double flight) {
    return ground_gap(gun, motion_at(target, time + flight).pose.position) - shell_speed * flight;
}

/* Steps through the flight. Halving a change of sign tells a meeting from a jump. */
static double first_meeting(vec3s gun, double shell_speed, struct sailed target, double time,
                            double reach, int steps) {
    const double step = reach / shell_speed / steps;
    bool was_outside = margin_after(gun, shell_speed, target, time, 0) > 0;
    for (int i = 1; i <= steps; i++) {
        double early = (i - 1) * step;
        double late = i * step;
        if ((margin_after(gun, shell_speed, target, time, late) > 0) == was_outside) {
            continue;
        }
        for (int k = 0; k < 30; k++) {
            const double middle = (early + late) / 2;
            const bool is_outside = margin_after(gun, shell_speed, target, time, middle) > 0;
            *(is_outside == was_outside ? &early : &late) = middle;
        }
        if (fabs(margin_after(gun, shell_speed, target, time, late) -
                 margin_after(gun, shell_speed, target, time, early)) < 0.01) {
            return i * step;
        }
        was_outside = !was_outside;
    }
    return HUGE_VAL;
}

/* A true meeting, and none later than the stepping finds. It may be one that the steps pass over.
 */
static bool expect_first(vec3s gun, double shell_speed, struct sailed target, double time,
                         double reach, int steps) {
    const keel_intercept found = on_passage(gun, shell_speed, target, time, reach);
    const double expected = first_meeting(gun, shell_speed, target, time, reach, steps);
    require(found.found ? found.flight <= expected + 1e-4 / shell_speed : expected == HUGE_VAL,
            "met after %g s, not %g s", found.found ? found.flight : HUGE_VAL, expected);
    if (found.found) {
        const vec3s there = motion_at(target, time + found.flight).pose.position;
        assert_memory_equal(&there, &found.aim, sizeof there);
        assert_near(ground_gap(gun, there), shell_speed * found.flight, 2e-4);
        assert_true(ground_gap(gun, there) <= reach + 1e-3);
    }
    return found.found;
}

TEST(the_first_meeting_matches_a_search_in_small_steps) {
    uint64_t seed = 2;
    int met = 0;
    for (int round = 0; round < 500; round++) {
        const double speed = 10 * pow(10, random_between(&seed, -1, 1.7));
        const double size = round % 5 ? 100 : 4;
        keel_route *route = random_route(&seed, size, round % 2 * size / 3, round % 7 == 0);
        const struct sailed target = sail(route, random_sailing(&seed, speed));
        for (int shot = 0; shot < 4; shot++) {
            const vec3s gun = random_point(&seed, 120, 20);
            const double time = random_between(&seed, -100, 500) / speed;
            met += expect_first(gun, 10, target, time, random_between(&seed, 20, 300), 2000);
        }
        scuttle(target);
    }
    assert_in_range(met, 1000, 1900);
}

/* On a straight route only its changing speed takes the target in and out of the circle. */
TEST(a_target_that_speeds_up_or_slows_down_is_met_first) {
    uint64_t seed = 4;
    for (int round = 0; round < 600; round++) {
        keel_sailing sailing = {round % 2 ? 60 : 3, .start_speed = round % 2 ? 0 : 60};
        sailing.acceleration = random_between(&seed, 2, 20);
        const struct sailed target = sail(line_route(ground(0, 0), ground(900, 0)), sailing);
        const vec3s gun = ground(random_between(&seed, -20, 60), random_between(&seed, 0, 12));
        assert_true(expect_first(gun, 10, target, 0, 1000, 4000));
        scuttle(target);
    }
}

/* At 5/3 of the shell's speed along z = 80, from x = -320/3, the target just touches its circle. */
TEST(a_target_that_barely_enters_the_circle_is_met) {
    for (int side = -1; side <= 1; side += 2) {
        const double z = 80 + side * 0.002;
        const struct sailed target =
            sail(line_route(ground(-320.0 / 3, z), ground(400, z)), (keel_sailing){50});
        const keel_intercept intercept = on_passage(ORIGIN, 30, target, 0, 150);
        assert_true(intercept.found == (side < 0));
        assert_near(intercept.aim.x, side < 0 ? 60 - sqrt(6400 - z * z) / 0.8 : 0, 0.01);
        scuttle(target);
    }
}

TEST(a_target_that_stops_reverses_or_jumps) {
    const keel_sailing sailings[] = {
        {10}, {10, .at_end = KEEL_END_PINGPONG}, {10, .at_end = KEEL_END_LOOP}, {200}};
    const double flights[] = {2, 11.0 / 6, HUGE_VAL, 2};
    for (size_t i = 0; i < LENGTH_OF(sailings); i++) {
        const struct sailed target = sail(line_route(ground(0, 10), ground(0, 100)), sailings[i]);
        const keel_intercept intercept = on_passage(ORIGIN, 50, target, i < 3 ? 8 : 0, HUGE_VAL);
        assert_true(intercept.found == (flights[i] < HUGE_VAL));
        assert_near(intercept.flight, intercept.found ? flights[i] : 0, 1e-6);
        scuttle(target);
    }
    /* It jumps inside the circle, and then outruns it. */
    const struct sailed target = sail(line_route(ground(0, 10), ground(0, 100)),
                                      (keel_sailing){90, .at_end = KEEL_END_LOOP});
    assert_near(on_passage(ORIGIN, 50, target, 0.5, 150).flight, 0.875, 1e-6);
    scuttle(target);
}

TEST(the_reach_counts_as_within) {
    const struct sailed target =
        sail(line_route(ground(1, 0), ground(12.3, 0)), (keel_sailing){500});
    assert_true(on_passage(ORIGIN, 120, target, 0, 12.3).found);
    assert_false(on_passage(ORIGIN, 120, target, 0, 12.299).found);
    scuttle(target);
}

TEST(a_target_that_laps_often_is_met_at_its_nearest) {
    for (int power = 4; power <= 10; power++) {
        for (int round = 0; round < 4; round++) {
            const keel_sailing sailing = {pow(10, power), .at_end = (keel_ending)(1 + round % 2),
                                          .turn_radius = round < 2 ? 0 : 0.001};
            const struct sailed target = sail(line_route(ground(-7, 90), ground(9, 90)), sailing);
            const keel_intercept intercept = on_passage(ORIGIN, 120, target, 1, 150);
            assert_true(intercept.found);
            assert_near(intercept.flight, 0.75, 33 / sailing.speed + 3e-5);
            scuttle(target);
        }
    }
}

/* The worst case: the target stays a hair outside the shell's circle for miles. */
TEST(a_target_that_circles_the_gun_is_met) {
    enum { POINTS = 4000 };
    static vec3s points[POINTS];
    for (int i = 0; i < POINTS; i++) {
        points[i] = ground(100 * cos(i * 0.1), 100 * sin(i * 0.1));
    }
    for (int power = 2; power < 9; power++) {
        const struct sailed target =
            sail(route_through(points, POINTS, false),
                 (keel_sailing){pow(10, power), .at_end = KEEL_END_PINGPONG});
        const keel_intercept intercept = on_passage(ORIGIN, 100, target, 0, 150);
        assert_near(intercept.flight, 1, 2e-3);
        scuttle(target);
    }
}

TEST(any_finite_numbers_give_a_true_meeting_or_none) {
    static const double SIZES[] = {DBL_TRUE_MIN, 1e-300, 1e-9, 1, 77, 1e6, 1e12, 3e38, DBL_MAX};
    uint64_t seed = 3;
    for (int round = 0; round < 1500; round++) {
        keel_sailing sailing = {SIZES[random_below(&seed, 9)], .at_end = (keel_ending)(round % 3)};
        sailing.acceleration = round % 2 * SIZES[random_below(&seed, 9)];
        sailing.start_speed = SIZES[random_below(&seed, 9)];
        const double size = (double[]){1e-20, 100, 1e30}[random_below(&seed, 3)];
        const struct sailed target = sail(line_route(ground(0, size), ground(size, 0)), sailing);
        const double shell_speed = SIZES[random_below(&seed, 9)];
        const vec3s gun = random_point(&seed, size, 0);
        const keel_intercept intercept =
            on_passage(gun, shell_speed, target, SIZES[random_below(&seed, 9)], HUGE_VAL);
        if (intercept.found) {
            assert_near(ground_gap(gun, intercept.aim), intercept.flight * shell_speed,
                        size * 2e-5);
        }
        scuttle(target);
    }
}

TEST(bad_arguments_are_refused) {
    const struct sailed target = sail(line_route(ORIGIN, ground(9, 9)), keel_sailing_default());
    const vec3s lost = {{0, NAN, 0}};
    keel_intercept out = {.found = true};
    const keel_status results[] = {
        keel_intercept_steady(lost, 1, ORIGIN, ORIGIN, &out),
        keel_intercept_steady(ORIGIN, INFINITY, ORIGIN, ORIGIN, &out),
        keel_intercept_steady(ORIGIN, 1, lost, ORIGIN, &out),
        keel_intercept_steady(ORIGIN, 1, ORIGIN, lost, &out),
        keel_intercept_passage(lost, 1, target.passage, 0, 1, &out),
        keel_intercept_passage(ORIGIN, NAN, target.passage, 0, 1, &out),
        keel_intercept_passage(ORIGIN, 1, target.passage, INFINITY, 1, &out),
        keel_intercept_passage(ORIGIN, 1, target.passage, 0, NAN, &out),
        keel_intercept_steady(ORIGIN, 0, ORIGIN, ORIGIN, &out),
        keel_intercept_steady(ORIGIN, 1, ORIGIN, ORIGIN, NULL),
        keel_intercept_passage(ORIGIN, 0, target.passage, 0, 1, &out),
        keel_intercept_passage(ORIGIN, 1, NULL, 0, 1, &out),
        keel_intercept_passage(ORIGIN, 1, target.passage, 0, -1, &out),
        keel_intercept_passage(ORIGIN, 1, target.passage, 0, 1, NULL)};
    for (size_t i = 0; i < LENGTH_OF(results); i++) {
        assert_int_equal(results[i], i < 8 ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT);
    }
    assert_false(out.found);
    scuttle(target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_targets_worked_by_hand),
        cmocka_unit_test(steady_targets_match_the_quadratic),
        cmocka_unit_test(the_first_meeting_matches_a_search_in_small_steps),
        cmocka_unit_test(a_target_that_speeds_up_or_slows_down_is_met_first),
        cmocka_unit_test(a_target_that_barely_enters_the_circle_is_met),
        cmocka_unit_test(a_target_that_stops_reverses_or_jumps),
        cmocka_unit_test(the_reach_counts_as_within),
        cmocka_unit_test(a_target_that_laps_often_is_met_at_its_nearest),
        cmocka_unit_test(a_target_that_circles_the_gun_is_met),
        cmocka_unit_test(any_finite_numbers_give_a_true_meeting_or_none),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
