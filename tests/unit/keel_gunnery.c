#include "allocations.h"
#include "passages.h"

static const keel_pose NORTHWARD = {{{0, 0, 0}}, {{0, 0, 1}}};
static const vec3s STILL = {{0, 0, 0}};

static keel_aim aim_at(keel_pose ship, vec3s target, keel_guns guns) {
    keel_aim aim;
    assert_ok(keel_aim_at(ship, target, guns, &aim));
    return aim;
}

static keel_solution solve(vec3s target, vec3s velocity, keel_lead lead) {
    keel_gunnery gunnery = keel_gunnery_default();
    gunnery.lead = lead;
    keel_solution solution;
    assert_ok(keel_solve_steady(NORTHWARD, target, velocity, gunnery, &solution));
    return solution;
}

static vec3s toward(double x, double z, double angle, double distance) {
    return ground(x + distance * sin(angle), z + distance * cos(angle));
}

TEST(a_target_exactly_on_a_limit_is_within_it_anywhere) {
    assert_true(aim_at(NORTHWARD, ground(12.3, 0), (keel_guns){160, 12.3}).bears);
    uint64_t seed = 1;
    for (int round = 0; round < 50000; round++) {
        const double world = pow(10, round % 7 - 1);
        const double x = random_between(&seed, -world, world);
        const double z = random_between(&seed, -world, world);
        const double yaw = random_between(&seed, 0, 2 * M_PI);
        const double arc = random_between(&seed, 1, 170);
        const double range = random_between(&seed, 5, 200);
        const keel_guns guns =
            round % 2 ? (keel_guns){arc, range} : (keel_guns){(float)arc, (float)range};
        const keel_pose ship = {ground(x, z), toward(0, 0, yaw, 1)};
        const double beam = yaw + (random_below(&seed, 2) ? M_PI : -M_PI) / 2;
        const double outward = random_below(&seed, 2) ? 1 : -1;
        const double edge = beam + outward * arc * M_PI / 360;
        assert_true(aim_at(ship, toward(x, z, edge, range), guns).bears);

        /* A few floats farther out is outside. */
        const double beyond = 5e-7 * (world + range);
        assert_false(aim_at(ship, toward(x, z, edge, range + beyond), guns).in_range);
        assert_false(
            aim_at(ship, toward(x, z, edge + outward * beyond / range, range), guns).in_arc);
    }
}

static void expect_on_line(keel_route *route, vec3s target) {
    const keel_gunnery gunnery = {{180, 1e6}, 120, KEEL_LEAD_EXACT};
    for (int i = 0; i <= 300; i++) {
        keel_pose ship;
        keel_solution solution;
        assert_ok(keel_route_at(route, keel_route_length(route) * i / 300, &ship));
        assert_ok(keel_solve_steady(ship, target, STILL, gunnery, &solution));
        assert_int_equal(keel_side_beyond_rounding(ship, target), KEEL_ON_LINE);
        assert_int_equal(solution.target.side, KEEL_ON_LINE);
        assert_int_equal(solution.hold, KEEL_HOLD_OUT_OF_ARC);
        assert_false(solution.target.bears || solution.aim.bears);
    }
}

TEST(rounding_picks_no_side_on_a_straight_route) {
    uint64_t seed = 2;
    for (int round = 0; round < 360; round++) {
        const double world = (double[]){0, 200, 5000, 30000}[round / 3 % 4];
        const double x = random_between(&seed, -world, world);
        const double z = random_between(&seed, -world, world);
        const double yaw = random_between(&seed, 0, 2 * M_PI);
        const double length = random_between(&seed, 150, 900);
        const double start = -length * random_between(&seed, 0, 1);
        vec3s points[5];
        const size_t count = 2 + random_below(&seed, 4);
        for (size_t i = 0; i < count; i++) {
            const double share = ((double)i + random_between(&seed, 0, 0.3)) / (double)(count - 1);
            points[i] = toward(x, z, yaw, start + length * share);
        }
        keel_plan_options options = keel_plan_default();
        options.mode = (keel_mode)(round % 3);
        options.tangents = KEEL_TANGENTS_FIT;
        keel_route *route = NULL;
        assert_ok(keel_route_plan(points, count, options, &route));
        expect_on_line(route, ground(x, z));
        expect_on_line(route, toward(x, z, yaw, length * random_between(&seed, -3, 3)));
        keel_route_destroy(route);
    }
}

TEST(a_steep_climb_picks_no_side) {
    uint64_t seed = 4;
    for (int round = 0; round < 20; round++) {
        const double yaw = random_between(&seed, 0, 2 * M_PI);
        vec3s points[4];
        for (int i = 0; i < 4; i++) {
            points[i] = toward(200, 300, yaw, i);
            points[i].y = 100.0f * (float)i;
        }
        keel_route *route = route_through(points, 4, false);
        expect_on_line(route, toward(200, 300, yaw, 150));
        keel_route_destroy(route);
    }
}

TEST(a_route_of_miles_through_the_origin_picks_no_side) {
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        const double yaw = random_between(&seed, 0, 2 * M_PI);
        const double before = random_between(&seed, 3000, 6000);
        keel_route *route = line_route(toward(0, 0, yaw, -before), toward(0, 0, yaw, 6000));
        for (int tick = -60; tick < 60; tick++) {
            keel_pose ship;
            assert_ok(keel_route_at(route, before + (tick + 0.5) / 12, &ship));
            assert_int_equal(keel_side_beyond_rounding(ship, STILL), KEEL_ON_LINE);
        }
        keel_route_destroy(route);
    }
}

TEST(a_millimetre_off_the_line_is_a_side) {
    keel_route *route = line_route(ground(0, 0), ground(90, 120));
    expect_on_line(route, ground(45, 60));
    int exact_sides = 0;
    for (int tick = 0; tick <= 1800; tick++) {
        keel_pose ship;
        assert_ok(keel_route_at(route, tick / 12.0, &ship));
        exact_sides += keel_side_of(ship.position, ship.heading, ground(45, 60)) != KEEL_ON_LINE;
        ship.heading = ground(ship.heading.x * 64, ship.heading.z * 64);
        assert_int_equal(keel_side_beyond_rounding(ship, ground(45, 60)), KEEL_ON_LINE);
        assert_int_equal(keel_side_beyond_rounding(ship, ground(44.9992, 60.0006)), KEEL_LEFT);
        assert_true(keel_side_beyond_rounding(ship, ground(45.0008, 59.9994)) == KEEL_RIGHT);
    }
    assert_true(exact_sides > 1000);
    keel_route_destroy(route);
    assert_int_equal(keel_side_beyond_rounding(NORTHWARD, ground(-1e-4, 1e-4)), KEEL_LEFT);
    const keel_pose far = {ground(1e6, 0), ground(0, 1)};
    assert_int_equal(keel_side_beyond_rounding(far, ground(1e6 - 1, 150)), KEEL_LEFT);
    assert_int_equal(keel_side_beyond_rounding(NORTHWARD, ground(NAN, 0)), KEEL_SIDE_ERROR);
}

TEST(the_aim_point_decides_and_each_hold_has_its_reason) {
    const struct {
        vec3s target, velocity;
        keel_hold hold;
    } cases[] = {
        {ground(-60, 0), ground(0, 10), KEEL_HOLD_NONE},
        {ground(-160, 0), ground(30, 0), KEEL_HOLD_NONE},
        {ground(-10, 100), ground(-30, 0), KEEL_HOLD_NONE},
        {ground(-10, 60), ground(60, 0), KEEL_HOLD_CROSSING},
        {ground(0, 60), ground(60, 0), KEEL_HOLD_CROSSING},
        {ground(-30, 100), ground(30, 0), KEEL_HOLD_OUT_OF_ARC},
        {ground(-140, 0), ground(-30, 0), KEEL_HOLD_OUT_OF_RANGE},
        {ground(-10, 400), ground(60, 0), KEEL_HOLD_OUT_OF_RANGE},
        {ground(-10, 0), ground(-119, 0), KEEL_HOLD_OUT_OF_RANGE},
        {ground(-10, 0), ground(-120, 0), KEEL_HOLD_UNCATCHABLE},
    };
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        const keel_solution solution = solve(cases[i].target, cases[i].velocity, KEEL_LEAD_EXACT);
        require(solution.hold == cases[i].hold, "case %zu holds for %d", i, solution.hold);
        assert_int_equal(solution.target.side, cases[i].target.x < 0 ? KEEL_LEFT : KEEL_ON_LINE);
    }
    const keel_solution unled = solve(ground(-60, 0), ground(-500, 0), KEEL_LEAD_NONE);
    assert_int_equal(unled.hold, KEEL_HOLD_NONE);
    assert_near(unled.intercept.flight, 0.5, 0);
}

/* The target turns back at x = 100, half a second after the shot. */
TEST(the_three_leads_differ_as_they_should) {
    const struct sailed target = sail(line_route(ground(0, 0), ground(100, 0)),
                                      (keel_sailing){20, .at_end = KEEL_END_PINGPONG});
    const double aims[] = {90, 112.5, 110 / 1.2};
    for (keel_lead lead = KEEL_LEAD_NONE; lead <= KEEL_LEAD_EXACT; lead++) {
        const keel_gunnery gunnery = {keel_guns_default(), 100, lead};
        keel_solution solution;
        assert_ok(keel_solve_passage(NORTHWARD, target.passage, 4.5, gunnery, &solution));
        assert_near(solution.intercept.aim.x, aims[lead], 1e-3);
        assert_near(solution.intercept.flight, aims[lead] / 100, 1e-5);
        assert_near(solution.target.distance, 90, 1e-3);
        assert_near(solution.aim.distance, aims[lead], 1e-3);
        assert_int_equal(solution.hold, KEEL_HOLD_NONE);
    }
    scuttle(target);
}

TEST(more_range_cures_out_of_range_but_not_uncatchable) {
    for (int loops = 0; loops < 2; loops++) {
        const struct sailed target = sail(line_route(ground(10, 0), ground(1000, 0)),
                                          (keel_sailing){110, .at_end = (keel_ending)loops});
        keel_gunnery gunnery = keel_gunnery_default();
        keel_solution solution;
        assert_ok(keel_solve_passage(NORTHWARD, target.passage, 1, gunnery, &solution));
        assert_int_equal(solution.hold, loops ? KEEL_HOLD_UNCATCHABLE : KEEL_HOLD_OUT_OF_RANGE);
        gunnery.guns.range = 1000;
        assert_ok(keel_solve_passage(NORTHWARD, target.passage, 1, gunnery, &solution));
        assert_int_equal(solution.hold, loops ? KEEL_HOLD_UNCATCHABLE : KEEL_HOLD_NONE);
        scuttle(target);
    }
}

TEST(a_frame_allocates_nothing) {
    uint64_t seed = 3;
    int salvos = 0;
    for (int round = 0; round < 30; round++) {
        const struct sailed ship =
            sail(random_route(&seed, 80, 0, false), random_sailing(&seed, 10));
        const struct sailed target =
            sail(random_route(&seed, 80, 0, false), random_sailing(&seed, pow(10, round % 5)));
        keel_battery battery = {0};
        const size_t before = allocations_made();
        for (int second = 0; second < 100; second++) {
            keel_solution solution;
            keel_passing passing;
            size_t count = 0;
            double curvature = 0;
            assert_ok(keel_passage_curvature(ship.passage, second, &curvature));
            assert_ok(keel_passage_passed(ship.passage, &ship.length, 1, second - 1, second,
                                          &passing, 1, &count));
            assert_ok(keel_solve_passage(motion_at(ship, second).pose, target.passage, second,
                                         keel_gunnery_default(), &solution));
            salvos += solution.hold == KEEL_HOLD_NONE && keel_battery_fire(&battery, 2, second, 1);
        }
        assert_int_equal(allocations_made(), before);
        scuttle(ship);
        scuttle(target);
    }
    assert_true(salvos > 500);
}

TEST(bad_arguments_hold_fire) {
    const struct sailed target =
        sail(line_route(ground(9, 0), ground(9, 9)), keel_sailing_default());
    const keel_gunnery good = keel_gunnery_default();
    const keel_gunnery bad[] = {{{NAN, 150}, 120}, {{160, 150}, NAN},
                                {{181, 150}, 120}, {{160, 0}, 120},
                                {{160, 150}, 0},   {{160, 150}, 120, (keel_lead)3}};
    keel_solution solution;
    for (size_t i = 0; i < 2 * LENGTH_OF(bad); i++) {
        assert_ok(keel_solve_passage(NORTHWARD, target.passage, 0, good, &solution));
        assert_int_equal(
            i % 2 ? keel_solve_passage(NORTHWARD, target.passage, 0, bad[i / 2], &solution)
                  : keel_solve_steady(NORTHWARD, ground(9, 0), STILL, bad[i / 2], &solution),
            i < 4 ? KEEL_ERROR_NOT_FINITE : KEEL_ERROR_ARGUMENT);
        assert_true(solution.hold != KEEL_HOLD_NONE && solution.target.side == KEEL_SIDE_ERROR);
    }
    assert_int_equal(keel_solve_passage(NORTHWARD, NULL, 0, good, &solution), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_solve_steady(NORTHWARD, STILL, STILL, good, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_solve_passage(NORTHWARD, target.passage, NAN, good, &solution),
                     KEEL_ERROR_NOT_FINITE);
    scuttle(target);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_target_exactly_on_a_limit_is_within_it_anywhere),
        cmocka_unit_test(rounding_picks_no_side_on_a_straight_route),
        cmocka_unit_test(a_steep_climb_picks_no_side),
        cmocka_unit_test(a_route_of_miles_through_the_origin_picks_no_side),
        cmocka_unit_test(a_millimetre_off_the_line_is_a_side),
        cmocka_unit_test(the_aim_point_decides_and_each_hold_has_its_reason),
        cmocka_unit_test(the_three_leads_differ_as_they_should),
        cmocka_unit_test(more_range_cures_out_of_range_but_not_uncatchable),
        cmocka_unit_test(a_frame_allocates_nothing),
        cmocka_unit_test(bad_arguments_hold_fire),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
