#include "plans.h"

static keel_plan *ring_of(const vec3s *points, size_t count, keel_mode mode, keel_tangents tangents,
                          size_t waypoints) {
    keel_plan_options options = options_for(mode, tangents);
    options.closed = true;
    options.simplify.max_waypoints = waypoints;
    /* A ring ignores this. */
    options.has_start_heading = true;
    options.start_heading = 123;
    return plan_of(points, count, options);
}

static void assert_seamless(const keel_plan *plan) {
    assert_int_equal(plan->curve_count, plan->waypoint_count);
    assert_true(joins_up(plan->curves, plan->curve_count));
    assert_true(same_point(pose_at_share(plan, 0).position, pose_at_share(plan, 1).position));
    assert_near(sharpest_corner(plan->curves, plan->curve_count, true), 0, 1e-3);
}

/* From (60, 0), to the left if `laps` is positive, drifting outwards by `drift` on each lap. */
static void draw_circle(vec3s *stroke, size_t count, double laps, double drift) {
    for (size_t i = 0; i < count; i++) {
        const double share = laps * (double)i / (double)(count - 1);
        const double radius = 60 + drift * fabs(share);
        stroke[i] = ground(radius * cos(2 * M_PI * share), radius * sin(2 * M_PI * share));
    }
}

TEST(a_closed_chain_takes_neighbours_round_the_ring) {
    const vec3s points[] = {ground(60, 0), ground(-30, 52), ground(-30, -52), ground(60, 0)};
    for (size_t count = 3; count <= 4; count++) {
        keel_plan *plan = ring_of(points, count, KEEL_MODE_WAYPOINTS, KEEL_TANGENTS_CHAIN, 3);
        assert_int_equal(plan->waypoint_count, 3);
        assert_seamless(plan);
        assert_ground(plan->curves[0].control[1], 60, hypot(90, 52) / 3, 1e-4);
        assert_ground(plan->curves[2].control[2], 60, -hypot(90, 52) / 3, 1e-4);

        keel_cubic curves[4];
        size_t curve_count = 0;
        assert_ok(keel_chain_ring(points, count, KEEL_AUTO_SIZE, curves, &curve_count));
        assert_int_equal(curve_count, 3);
        assert_memory_equal(curves, plan->curves, 3 * sizeof curves[0]);
        keel_plan_destroy(plan);
    }
}

TEST(two_waypoints_make_an_oval_that_goes_the_way_it_was_drawn) {
    const vec3s points[] = {ground(60, 0), ground(-60, 0)};
    keel_plan *plan = ring_of(points, 2, KEEL_MODE_WAYPOINTS, KEEL_TANGENTS_CHAIN, 3);
    assert_seamless(plan);
    assert_ground(pose_at_share(plan, 0.25).position, 0, 0.75 * 120 / 3, 0.01);
    keel_plan_destroy(plan);
    for (int round = 0; round < 4; round++) {
        vec3s stroke[41];
        draw_circle(stroke, 41, round & 1 ? -1 : 1, 0);
        plan = ring_of(stroke, 41, KEEL_MODE_STROKE,
                       round & 2 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN, 2);
        assert_int_equal(plan->waypoint_count, 2);
        assert_seamless(plan);
        assert_near(yaw_between(yaw_at_share(plan, 0), round & 1 ? 180 : 0), 0, 2);
        keel_plan_destroy(plan);
    }
}

TEST(a_drawn_ring_is_one_lap_whether_it_stops_short_or_overshoots) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        vec3s stroke[300];
        const size_t count = 30 + random_below(&seed, 270);
        const double laps = random_between(&seed, 0.9, 1.25);
        const double drift = random_between(&seed, -3, 3);
        draw_circle(stroke, count, round & 1 ? -laps : laps, drift);
        const size_t waypoints = 3 + random_below(&seed, 14);
        const bool fitted = round & 2;
        keel_plan *plan = ring_of(stroke, count, KEEL_MODE_STROKE,
                                  fitted ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN, waypoints);
        assert_int_equal(plan->waypoint_count, waypoints);
        assert_seamless(plan);
        assert_true(laps * (double)(plan->kept_count - 1) / (double)(count - 1) < 1.001);
        for (int i = 0; fitted && i <= 100; i++) {
            const keel_pose pose = pose_at_share(plan, i / 100.0);
            assert_near(ground_gap(pose.position, ground(0, 0)), 60, fabs(drift) + 3);
            assert_near(heading_turn(pose.position, pose.heading), round & 1 ? -M_PI / 2 : M_PI / 2,
                        0.6);
        }
        keel_plan_destroy(plan);
    }
}

TEST(a_figure_of_eight_is_no_overshoot) {
    vec3s eight[96];
    for (int i = 0; i < 96; i++) {
        eight[i] = ground(80 * sin(i * M_PI / 50), 30 * sin(i * M_PI / 25));
    }
    size_t count = 0;
    assert_ok(keel_lap_count(eight, 96, &count));
    assert_int_equal(count, 96);
}

TEST(a_fitted_ring_has_one_slope_at_its_seam) {
    vec3s stroke[61];
    draw_circle(stroke, 61, 1, 0);
    for (int i = 0; i < 60; i++) {
        stroke[i].y = stroke[i].z / 4;
    }
    stroke[60] = stroke[0];
    const keel_pick picks[] = {{0}, {20}, {40}, {60}};
    keel_cubic curves[3];
    keel_deviation deviation;
    assert_ok(keel_fit_ring(stroke, 61, picks, 4, curves, &deviation));
    assert_near(deviation.distance, 0, 0.15);
    assert_near(curves[0].control[1].y / curves[0].control[1].z, 0.25, 0.01);
    assert_near(curves[2].control[2].y / curves[2].control[2].z,
                curves[0].control[1].y / curves[0].control[1].z, 1e-5);
    assert_int_equal(keel_fit_ring(stroke, 41, picks, 3, curves, NULL), KEEL_ERROR_ARGUMENT);
}

TEST(closed_curves_get_one_more_cubic_only_if_they_need_it) {
    const vec3s points[] = {ground(60, 0),    ground(60, 80),  ground(-60, 80), ground(-60, 0),
                            ground(-60, -80), ground(60, -80), ground(60, 0)};
    for (size_t count = 4; count <= 7; count += 3) {
        keel_plan *plan = ring_of(points, count, KEEL_MODE_CURVES, KEEL_TANGENTS_CHAIN, 3);
        assert_int_equal(plan->curve_count, 2);
        assert_seamless(plan);
        for (int i = 0; i < 4; i++) {
            assert_ground(plan->curves[1].control[i], points[3 + i].x, points[3 + i].z, 1e-4);
        }
        keel_plan_destroy(plan);
    }
    const vec3s no_end_handles[] = {ground(0, 0),   ground(0, 0),     ground(40, 30),
                                    ground(80, 0),  ground(90, -7.5), ground(90, -40),
                                    ground(90, -40)};
    keel_plan *plan = ring_of(no_end_handles, 7, KEEL_MODE_CURVES, KEEL_TANGENTS_CHAIN, 3);
    assert_seamless(plan);
    keel_plan_destroy(plan);
}

TEST(a_ring_of_one_place_has_no_length) {
    const vec3s still[] = {ground(5, 6), ground(5, 6), ground(5, 6)};
    for (int round = 0; round < 4; round++) {
        keel_plan *plan = ring_of(still, 3, round & 1 ? KEEL_MODE_STROKE : KEEL_MODE_WAYPOINTS,
                                  round & 2 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN, 3);
        assert_int_equal(plan->waypoint_count, 1);
        assert_int_equal(plan->curve_count, 0);
        assert_ground(pose_at_share(plan, 1).position, 5, 6, 0);
        keel_plan_destroy(plan);
    }
}

TEST(bad_input_is_refused) {
    const vec3s points[] = {ground(0, 0), ground(NAN, 0)};
    keel_cubic curves[2] = {line_cubic(points[0], points[1])};
    size_t count = 0;
    assert_int_equal(keel_lap_count(points, 2, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_lap_count(points, 1, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_closing_curve(curves, 1, &curves[1]), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_closing_curve(curves, 0, &curves[1]), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_chain_ring(points, 2, 1, curves, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_chain_ring(points, 1, 1, curves, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_chain_from(NAN, points, 1, 1, curves), KEEL_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_chain_takes_neighbours_round_the_ring),
        cmocka_unit_test(two_waypoints_make_an_oval_that_goes_the_way_it_was_drawn),
        cmocka_unit_test(a_drawn_ring_is_one_lap_whether_it_stops_short_or_overshoots),
        cmocka_unit_test(a_figure_of_eight_is_no_overshoot),
        cmocka_unit_test(a_fitted_ring_has_one_slope_at_its_seam),
        cmocka_unit_test(closed_curves_get_one_more_cubic_only_if_they_need_it),
        cmocka_unit_test(a_ring_of_one_place_has_no_length),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
