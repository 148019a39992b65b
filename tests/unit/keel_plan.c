#include "allocations.h"
#include "plans.h"
#include "reference.h"

static const vec3s ARCH[] = {{{0, 0, 0}}, {{30, 0, 40}}, {{70, 0, 45}}, {{100, 0, 0}}};

static void assert_same_route(const keel_route *a, const keel_route *b) {
    assert_near(keel_route_length(a), keel_route_length(b), 0);
    for (int i = 0; i <= 8; i++) {
        keel_pose poses[2];
        assert_ok(keel_route_at(a, keel_route_length(a) * i / 8, &poses[0]));
        assert_ok(keel_route_at(b, keel_route_length(a) * i / 8, &poses[1]));
        assert_memory_equal(&poses[0], &poses[1], sizeof poses[0]);
    }
}

static keel_plan_options random_options(uint64_t *seed) {
    keel_plan_options options =
        options_for((keel_mode)random_below(seed, 4), (keel_tangents)random_below(seed, 2));
    options.simplify.max_waypoints = 2 + random_below(seed, 6);
    options.jitter = random_below(seed, 2) ? random_between(seed, 0, 60) : 0;
    options.closed = options.mode != KEEL_MODE_BEZIER && random_below(seed, 2);
    options.has_start_heading = random_below(seed, 2);
    options.start_heading = random_between(seed, -720, 720);
    options.turn_radius = random_below(seed, 3) ? 0 : random_between(seed, 1, 60);
    return options;
}

TEST(the_default_plan_is_the_stages_one_after_another) {
    uint64_t seed = 1;
    for (int round = 0; round < 60; round++) {
        vec3s stroke[50];
        const size_t count = 2 + random_below(&seed, 49);
        wandering_stroke(&seed, stroke, count);
        vec3s waypoints[3];
        keel_cubic curves[2];
        keel_deviation deviation;
        keel_route *route = NULL;
        size_t n = 0;
        assert_ok(keel_simplify(stroke, count, keel_simplify_default(), waypoints, NULL, &n));
        assert_ok(keel_chain(waypoints, n, KEEL_AUTO_SIZE, curves));
        assert_ok(keel_measure_deviation(stroke, count, curves, n - 1, &deviation));
        assert_ok(keel_route_create(curves, n - 1, &route));

        keel_plan *plan = plan_of(stroke, count, keel_plan_default());
        assert_int_equal(plan->kept_count, count);
        assert_int_equal(plan->waypoint_count, n);
        assert_int_equal(plan->curve_count, n - 1);
        assert_memory_equal(plan->curves, curves, (n - 1) * sizeof curves[0]);
        assert_near(plan->deviation.distance, deviation.distance, 0);
        assert_same_route(plan->route, route);
        keel_plan_destroy(plan);
        keel_route_destroy(route);
    }
}

TEST(no_points_or_one_make_a_route_of_no_length) {
    uint64_t seed = 2;
    for (size_t round = 0; round < 100; round++) {
        const size_t count = round % 2;
        keel_plan *plan = plan_of(count ? &ARCH[1] : NULL, count, random_options(&seed));
        assert_int_equal(plan->waypoint_count, count);
        assert_int_equal(plan->curve_count, 0);
        assert_near(keel_route_length(plan->route), 0, 0);
        assert_ground(pose_at_share(plan, 0).position, 30 * count, 40 * count, 0);
        keel_plan_destroy(plan);
    }
}

TEST(under_any_options_the_evidence_agrees_with_the_route) {
    uint64_t seed = 3;
    for (int round = 0; round < 400; round++) {
        vec3s points[31];
        const size_t count = 4 + 3 * random_below(&seed, 10);
        wandering_stroke(&seed, points, count);
        const keel_plan_options options = random_options(&seed);
        keel_plan *plan = plan_of(points, count, options);
        keel_route *route = NULL;
        assert_ok(keel_route_plan(points, count, options, &route));
        assert_same_route(plan->route, route);
        for (size_t i = 0; i < plan->waypoint_count; i++) {
            assert_memory_equal(&plan->waypoints[i], &points[plan->picks[i].index], sizeof(vec3s));
            assert_true(i == 0 || plan->passed_at[i] >= plan->passed_at[i - 1]);
            keel_pose pose;
            assert_ok(keel_route_at(route, plan->passed_at[i], &pose));
            if (options.mode != KEEL_MODE_BEZIER) {
                assert_near(ground_gap(pose.position, plan->waypoints[i]), plan->missed_by[i],
                            0.02);
            }
        }
        keel_plan_destroy(plan);
        keel_route_destroy(route);
    }
}

TEST(curves_are_sailed_as_given) {
    keel_plan_options options = options_for(KEEL_MODE_CURVES, KEEL_TANGENTS_FIT);
    options.has_start_heading = true;
    options.jitter = 500;
    keel_plan *plan = plan_of(ARCH, 4, options);
    assert_int_equal(plan->waypoint_count, 2);
    assert_int_equal(plan->picks[1].index, 3);
    assert_int_equal(plan->curve_count, 1);
    assert_memory_equal(plan->curves, ARCH, sizeof ARCH);
    keel_plan_destroy(plan);
}

TEST(a_route_leaves_on_its_start_heading) {
    const vec3s straight[] = {ground(0, 0), ground(50, 0), ground(100, 0)};
    for (int round = 0; round < 16 * 8; round++) {
        keel_plan_options options =
            options_for(round & 1 ? KEEL_MODE_STROKE : KEEL_MODE_WAYPOINTS,
                        round & 2 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN);
        options.tangent_size = round & 4 ? KEEL_AUTO_SIZE : 0;
        options.has_start_heading = true;
        options.start_heading = (round >> 4) * 45 - 360;
        keel_plan *plan = round & 8 ? plan_of(ARCH, 4, options) : plan_of(straight, 3, options);
        assert_near(yaw_between(yaw_at_share(plan, 0), options.start_heading), 0, 0.01);
        assert_ground(pose_at_share(plan, 0).position, 0, 0, 0);
        assert_ground(pose_at_share(plan, 1).position, 100, 0, 0);
        keel_plan_destroy(plan);
    }
}

TEST(every_mode_is_held_to_the_radius_and_then_leaves_on_its_heading) {
    const vec3s points[] = {ground(0, 0),  ground(90, 10), ground(100, 40), ground(10, 30),
                            ground(5, 60), ground(60, 70), ground(0, 90)};
    for (int round = 0; round < 4; round++) {
        keel_plan_options options = options_for((keel_mode)round, KEEL_TANGENTS_FIT);
        options.has_start_heading = true;
        options.start_heading = -100;
        keel_plan *loose = plan_of(points, 7, options);
        options.turn_radius = 15;
        keel_plan *plan = plan_of(points, 7, options);
        assert_near(plan->turn_radius, 15, 0);
        assert_near(greatest_curvature(plan->curves, plan->curve_count), 1 / 15.0, 0.01 / 15);
        assert_near(yaw_at_share(plan, 0), -100, 0.01);
        assert_ground(pose_at_share(plan, 1).position, 0, 90, 0);
        assert_near(plan->passed_at[plan->waypoint_count - 1], keel_route_length(plan->route), 0);
        assert_null(loose->unlimited);
        assert_same_route(plan->unlimited, loose->route);
        keel_plan_destroy(plan);
        keel_plan_destroy(loose);
    }
}

TEST(a_radius_that_changes_nothing_leaves_a_bezier_whole) {
    keel_plan_options options = options_for(KEEL_MODE_BEZIER, KEEL_TANGENTS_CHAIN);
    options.turn_radius = 1;
    keel_plan *plan = plan_of(ARCH, 4, options);
    assert_null(plan->unlimited);
    assert_int_equal(plan->curve_count, 0);
    keel_plan_destroy(plan);
}

/* Every lap cuts the same corners, so the nearest place overall may be on any of them. */
TEST(each_lap_passes_its_own_waypoints) {
    uint64_t seed = 5;
    for (int round = 0; round < 12; round++) {
        vec3s points[20];
        for (int i = 0; i < 20; i++) {
            const vec3s shake = random_point(&seed, 3, 0);
            points[i] =
                ground(100 * cos(i * M_PI / 2) + shake.x, 100 * sin(i * M_PI / 2) + shake.z);
        }
        keel_plan_options options = options_for(KEEL_MODE_WAYPOINTS, KEEL_TANGENTS_CHAIN);
        options.tangent_size = 0;
        options.closed = round % 2;
        options.turn_radius = 5 + 3 * round;
        keel_plan *plan = plan_of(points, 20, options);
        const double leg = keel_route_length(plan->route) / (double)plan->join_count;
        for (int i = 0; i < 20; i++) {
            assert_near(plan->passed_at[i], i * leg, 0.2 * leg);
            double nearest = HUGE_VAL;
            for (int step = -400; step <= 400; step++) {
                keel_pose pose;
                assert_ok(keel_route_at(plan->route, (i + step / 1000.0) * leg, &pose));
                nearest = fmin(nearest, ground_gap(pose.position, points[i]));
            }
            assert_near(plan->missed_by[i], nearest, 0.1);
        }
        keel_plan_destroy(plan);
    }
}

TEST(deviation_is_from_what_is_sailed) {
    const vec3s corner[] = {ground(0, 0), ground(100, 0), ground(100, 100)};
    keel_plan_options options = options_for(KEEL_MODE_STROKE, KEEL_TANGENTS_FIT);
    options.turn_radius = 50;
    keel_plan *plan = plan_of(corner, 3, options);
    const double expected = reference_deviation(corner, 3, plan->curves, plan->curve_count);
    assert_true(expected > 5);
    assert_near(plan->deviation.distance, expected, 0.02 * expected);
    keel_plan_destroy(plan);
}

static void assert_refused(size_t count, keel_plan_options options, keel_status expected) {
    keel_plan *plan = (keel_plan *)&options;
    keel_route *route = (keel_route *)&options;
    assert_int_equal(keel_plan_create(ARCH, count, options, &plan), expected);
    assert_int_equal(keel_route_plan(ARCH, count, options, &route), expected);
    assert_null(plan);
    assert_null(route);
}

#define assert_field_refused(base, field, value, expected)                                         \
    do {                                                                                           \
        keel_plan_options bad = base;                                                              \
        bad.field = value;                                                                         \
        assert_refused(3, bad, expected);                                                          \
    } while (0)

TEST(bad_options_are_refused) {
    keel_plan_options good = keel_plan_default();
    good.closed = good.has_start_heading = true;
    assert_field_refused(good, jitter, NAN, KEEL_ERROR_NOT_FINITE);
    assert_field_refused(good, turn_radius, INFINITY, KEEL_ERROR_NOT_FINITE);
    assert_field_refused(good, start_heading, NAN, KEEL_ERROR_NOT_FINITE);
    assert_field_refused(good, jitter, -1, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, turn_radius, -1, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, tangent_size, -2, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, simplify.max_waypoints, 1, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, mode, KEEL_MODE_BEZIER, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, mode, KEEL_MODE_CURVES, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, mode, (keel_mode)7, KEEL_ERROR_ARGUMENT);
    assert_field_refused(good, tangents, (keel_tangents)7, KEEL_ERROR_ARGUMENT);
    keel_route *route = NULL;
    assert_int_equal(keel_route_plan(NULL, 2, good, &route), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_route_plan(ARCH, 4, good, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_plan_create(ARCH, 4, good, NULL), KEEL_ERROR_ARGUMENT);
    keel_plan_destroy(NULL);
}

TEST(running_out_of_memory_at_any_point_is_reported) {
    uint64_t seed = 4;
    for (int round = 0; round < 30; round++) {
        const keel_plan_options options = random_options(&seed);
        keel_plan *plan = NULL;
        const size_t before = allocations_made();
        keel_plan_destroy(plan_of(ARCH, 4, options));
        const size_t needed = allocations_made() - before;
        for (size_t successes = 0; successes < needed; successes++) {
            fail_allocation_after(successes);
            const keel_status status = keel_plan_create(ARCH, 4, options, &plan);
            stop_failing_allocations();
            assert_int_equal(status, KEEL_ERROR_NO_MEMORY);
            assert_null(plan);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_default_plan_is_the_stages_one_after_another),
        cmocka_unit_test(no_points_or_one_make_a_route_of_no_length),
        cmocka_unit_test(under_any_options_the_evidence_agrees_with_the_route),
        cmocka_unit_test(curves_are_sailed_as_given),
        cmocka_unit_test(a_route_leaves_on_its_start_heading),
        cmocka_unit_test(every_mode_is_held_to_the_radius_and_then_leaves_on_its_heading),
        cmocka_unit_test(a_radius_that_changes_nothing_leaves_a_bezier_whole),
        cmocka_unit_test(each_lap_passes_its_own_waypoints),
        cmocka_unit_test(deviation_is_from_what_is_sailed),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(running_out_of_memory_at_any_point_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
