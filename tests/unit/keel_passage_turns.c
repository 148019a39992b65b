#include "passages.h"

static double turn_between(keel_motion from, keel_motion to) {
    const vec3s a = from.pose.heading;
    const vec3s b = to.pose.heading;
    return atan2((double)a.x * b.z - (double)a.z * b.x, (double)a.x * b.x + (double)a.z * b.z);
}

/* Open or closed, and nowhere tighter than a radius of 40. */
static keel_route *gentle_route(uint64_t *seed, bool closed) {
    const double radius = random_between(seed, 90, 120);
    const double start = random_between(seed, 0, 6);
    const double sweep = closed ? 2 * M_PI : random_between(seed, -6.2, 6.2);
    const double handle = 4 * tan(sweep / 16) / 3 * radius;
    keel_cubic curves[4];
    for (int i = 0; i < 8; i++) {
        const int knot = (i + 1) / 2;
        const double angle = start + sweep * knot / 4;
        const double reach = i % 2 ? -handle : handle;
        const vec3s on = ground(radius * cos(angle), radius * sin(angle));
        curves[i / 2].control[i % 2 ? 3 : 0] = on;
        curves[i / 2].control[1 + i % 2] =
            ground(on.x - reach * sin(angle), on.z + reach * cos(angle));
    }
    keel_route *route = NULL;
    assert_ok(keel_route_create(curves, 4, &route));
    return route;
}

static keel_route *limited_route(uint64_t *seed, bool closed, double radius) {
    vec3s points[4];
    for (size_t i = 0; i < LENGTH_OF(points); i++) {
        points[i] = random_point(seed, 80, 0);
    }
    keel_plan_options options = keel_plan_default();
    options.mode = KEEL_MODE_WAYPOINTS;
    options.closed = closed;
    keel_plan *plan = NULL;
    keel_limited *limited = NULL;
    keel_route *route = NULL;
    assert_ok(keel_plan_create(points, LENGTH_OF(points), options, &plan));
    assert_ok(keel_limit_turns(plan->curves, plan->curve_count, (keel_turn_options){radius, closed},
                               &limited));
    assert_ok(keel_route_create(limited->curves, limited->count, &route));
    keel_limited_destroy(limited);
    keel_plan_destroy(plan);
    return route;
}

TEST(with_a_radius_no_tick_jumps_or_turns_too_tightly) {
    uint64_t seed = 3;
    for (int round = 0; round < 120; round++) {
        keel_sailing sailing = random_sailing(&seed, 30);
        sailing.turn_radius = random_between(&seed, 5, 40);
        const bool ring = round % 3 == 0;
        const struct sailed ship = sail(round % 2 ? gentle_route(&seed, ring)
                                                  : limited_route(&seed, ring, sailing.turn_radius),
                                        sailing);
        keel_motion before = motion_at(ship, 0);
        int turning = 0;
        for (int tick = 1; tick < 120 * 80; tick++) {
            const keel_motion now = motion_at(ship, tick / 120.0);
            const double allowed =
                (fmax(before.speed, now.speed) + sailing.acceleration / 240) / 120;
            const double moved = ground_gap(before.pose.position, now.pose.position);
            assert_true(moved <= allowed * 1.001 + 1e-4);
            assert_true(moved >= fmin(before.speed, now.speed) / 120 * 0.995 - 1e-4);
            assert_true(fabs(turn_between(before, now)) <=
                        moved / sailing.turn_radius * 1.01 + 1e-5);
            if (now.coming_about) {
                turning++;
                assert_near(now.distance, now.returning ? 0 : ship.length, 0);
            }
            before = now;
        }
        const bool turns =
            sailing.at_end == KEEL_END_PINGPONG || (sailing.at_end == KEEL_END_LOOP && !ring);
        assert_true((turning > 0) == turns);
        scuttle(ship);
    }
}

/* Turning round on the spot takes arcs of 60°, 300° and 60°. */
TEST(coming_about_takes_the_shortest_turn_at_full_speed) {
    const struct sailed ship =
        sail_east(100, (keel_sailing){10, 5, 10, .at_end = KEEL_END_PINGPONG, .turn_radius = 9});
    assert_ground(motion_at(ship, 10).pose.position, 100, 0, 0);
    assert_false(motion_at(ship, 10).coming_about);
    assert_true(motion_at(ship, 11).coming_about);
    assert_near(motion_at(ship, 11).speed, 10, 0);
    assert_near(keel_passage_period(ship.passage), 20 + 2 * 0.9 * 7 * M_PI / 3, 1e-2);
    scuttle(ship);
}

TEST(ends_that_meet_need_a_turn_only_at_a_kink) {
    for (int kinked = 0; kinked < 2; kinked++) {
        const keel_cubic halves[] = {
            {{ground(0, 0), ground(0, 60), ground(90, 60), ground(90, 0)}},
            {{ground(90, 0), ground(90, -60), ground(kinked ? 1.1 : 1, -60), ground(1e-5, 0)}}};
        keel_route *route = NULL;
        assert_ok(keel_route_create(halves, 2, &route));
        const struct sailed ship =
            sail(route, (keel_sailing){1, .at_end = KEEL_END_LOOP, .turn_radius = 10});
        assert_near(keel_passage_period(ship.passage) - ship.length, kinked * 20 * M_PI, kinked);
        scuttle(ship);
    }
}

TEST(curvature_is_the_turn_as_it_sails) {
    uint64_t seed = 4;
    for (int round = 0; round < 20; round++) {
        const keel_sailing sailing = {10, .at_end = (keel_ending)(1 + round % 2),
                                      .turn_radius = 15};
        const struct sailed ship = sail(gentle_route(&seed, false), sailing);
        int agreed = 0;
        for (int i = 0; i < 200; i++) {
            const double time = keel_passage_period(ship.passage) * (i + 0.5) / 200;
            double curvature = 0;
            assert_ok(keel_passage_curvature(ship.passage, time, &curvature));
            const double turn =
                turn_between(motion_at(ship, time - 0.01), motion_at(ship, time + 0.01));
            agreed += fabs(curvature - turn / 0.2) < 1e-3;
        }
        /* The two differ where a circle ends. */
        assert_in_range(agreed, 192, 200);
        scuttle(ship);
    }
}

TEST(a_route_that_ends_straight_up_still_comes_about) {
    static const vec3s CONTROL[] = {{{0, 0, 0}}, {{30, 0, 40}}, {{30, 20, 40}}};
    for (keel_ending end = KEEL_END_LOOP; end <= KEEL_END_PINGPONG; end++) {
        keel_route *route = NULL;
        assert_ok(keel_route_create_bezier(CONTROL, 3, &route));
        const struct sailed ship = sail(route, (keel_sailing){10, .at_end = end, .turn_radius = 5});
        for (int tick = 1; tick < 120 * 20; tick++) {
            const double turn =
                turn_between(motion_at(ship, (tick - 1) / 120.0), motion_at(ship, tick / 120.0));
            assert_true(fabs(turn) <= 1.01 * 10 / 120 / 5);
        }
        scuttle(ship);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_a_radius_no_tick_jumps_or_turns_too_tightly),
        cmocka_unit_test(coming_about_takes_the_shortest_turn_at_full_speed),
        cmocka_unit_test(ends_that_meet_need_a_turn_only_at_a_kink),
        cmocka_unit_test(curvature_is_the_turn_as_it_sails),
        cmocka_unit_test(a_route_that_ends_straight_up_still_comes_about),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
