#include "allocations.h"
#include "check.h"

enum { POINTS = 2000, WAYPOINTS = 200 };

static keel_status whole_pipeline(const vec3s *stroke) {
    static keel_pick picks[WAYPOINTS];
    static keel_cubic curves[WAYPOINTS];
    size_t kept = 0;
    keel_route *route = NULL;
    keel_status status =
        keel_simplify(stroke, POINTS, (keel_simplify_options){WAYPOINTS}, NULL, picks, &kept);
    if (status == KEEL_OK) {
        picks[2].index = 20;
        picks[1].index = 9;
        status = keel_fit(stroke, 21, picks, 3, KEEL_AUTO_SIZE, curves, NULL);
    }
    if (status == KEEL_OK) {
        status = keel_route_create(curves, 2, &route);
        assert_true((route != NULL) == (status == KEEL_OK));
        keel_route_destroy(route);
    }
    if (status == KEEL_OK) {
        status = keel_route_create_bezier(stroke, 6, &route);
        keel_route_destroy(route);
    }
    return status;
}

TEST(each_failed_allocation_is_an_error_and_leaks_nothing) {
    static vec3s stroke[POINTS];
    zigzag_stroke(stroke, POINTS);
    const size_t before = allocations_made();
    assert_ok(whole_pipeline(stroke));
    const size_t needed = allocations_made() - before;
    assert_true(needed > 20);
    for (size_t successes = 0; successes < needed; successes++) {
        fail_allocation_after(successes);
        const keel_status status = whole_pipeline(stroke);
        stop_failing_allocations();
        assert_int_equal(status, KEEL_ERROR_NO_MEMORY);
    }
}

TEST(a_bad_coordinate_anywhere_is_an_error) {
    const float bad[] = {NAN, INFINITY, -INFINITY, 3e38f};
    const keel_cubic good = {{ground(0, 0), ground(1, 2), ground(3, 2), ground(4, 0)}};
    for (size_t k = 0; k < 12 * LENGTH_OF(bad); k++) {
        keel_cubic curve = good;
        curve.control[k % 4].raw[k / 4 % 3] = bad[k / 12];
        const keel_status expected = k / 12 == 3 ? KEEL_ERROR_TOO_LARGE : KEEL_ERROR_NOT_FINITE;
        const vec3s *points = curve.control;
        const keel_pick picks[] = {{.index = 0}, {.index = 3}};
        keel_cubic curves[3];
        keel_deviation deviation;
        keel_route *route = NULL;
        vec3s out[6];
        size_t kept = 9;
        const keel_status results[] = {
            keel_simplify(points, 4, keel_simplify_default(), out, NULL, &kept),
            keel_chain(points, 4, 1, curves),
            keel_fit(points, 4, picks, 2, 1, curves, NULL),
            keel_measure_deviation(points, 4, &good, 1, &deviation),
            keel_measure_deviation(good.control, 4, &curve, 1, &deviation),
            keel_bezier_point(points, 4, 0.5, out),
            keel_bezier_derivative(points, 4, 0.5, out),
            keel_bezier_construction(points, 4, 0.5, out),
            keel_route_create(&curve, 1, &route),
            keel_route_create_bezier(points, 4, &route)};
        for (size_t i = 0; i < LENGTH_OF(results); i++) {
            assert_int_equal(results[i], expected);
        }
        assert_int_equal(kept, 0);
        assert_null(route);
    }
}

TEST(functions_that_return_values_mark_bad_input) {
    for (int k = 0; k < 12; k++) {
        vec3s v[3] = {ground(1, 2), ground(0, 0), ground(0, 0)};
        v[k % 3].raw[k / 3 % 2 ? 2 : 0] = k < 6 ? NAN : INFINITY;
        assert_true(isnan(keel_nearest_on_line(v[0], v[1], v[2]).distance));
        assert_true(isnan(keel_nearest_on_segment(v[0], v[1], v[2]).distance));
        assert_true(isnan(keel_side_value(v[0], v[1], v[2])));
        assert_int_equal(keel_side_of(v[0], v[1], v[2]), KEEL_SIDE_ERROR);
        keel_aim aim;
        assert_int_equal(keel_aim_at((keel_pose){v[0], v[1]}, v[2], keel_guns_default(), &aim),
                         KEEL_ERROR_NOT_FINITE);
        assert_false(aim.bears);
    }
}

TEST(a_bad_distance_gives_an_error_and_the_start) {
    keel_route *route = NULL;
    assert_ok(keel_route_create_bezier((vec3s[]){ground(1, 2), ground(11, 2)}, 2, &route));
    keel_pose poses[3];
    assert_int_equal(keel_route_at(route, NAN, poses), KEEL_ERROR_NOT_FINITE);
    assert_ground(poses[0].position, 1, 2, 0);
    assert_int_equal(keel_route_follow(route, (double[]){INFINITY, 4, 5}, 3, poses),
                     KEEL_ERROR_NOT_FINITE);
    assert_ground(poses[0].position, 1, 2, 0);
    assert_ground(poses[1].position, 5, 2, 0);
    keel_route_destroy(route);
}

TEST(misuse_is_an_error) {
    const vec3s points[] = {ground(0, 0), ground(1, 1), ground(2, 0)};
    keel_cubic curves[2];
    keel_pose pose = {0};
    keel_aim aim;
    size_t kept = 0;
    const keel_status results[] = {
        keel_simplify(points, 3, (keel_simplify_options){1}, NULL, NULL, &kept),
        keel_simplify(points, 3, (keel_simplify_options){3, -1}, NULL, NULL, &kept),
        keel_simplify(NULL, 3, keel_simplify_default(), NULL, NULL, &kept),
        keel_chain(points, 3, -2, curves),
        keel_chain(points, 3, 1, NULL),
        keel_fit(points, 3, (keel_pick[]){{0}, {7}}, 2, 1, curves, NULL),
        keel_fit(points, 3, (keel_pick[]){{0}, {2}, {2}}, 3, 1, curves, NULL),
        keel_bezier_point(points, 0, 0, &pose.position),
        keel_route_at(NULL, 0, &pose),
        keel_aim_at(pose, points[1], (keel_guns){181, 1}, &aim)};
    for (size_t i = 0; i < LENGTH_OF(results); i++) {
        assert_int_equal(results[i], KEEL_ERROR_ARGUMENT);
    }
    assert_string_equal(keel_status_text(KEEL_ERROR_NO_MEMORY), "out of memory");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_failed_allocation_is_an_error_and_leaks_nothing),
        cmocka_unit_test(a_bad_coordinate_anywhere_is_an_error),
        cmocka_unit_test(functions_that_return_values_mark_bad_input),
        cmocka_unit_test(a_bad_distance_gives_an_error_and_the_start),
        cmocka_unit_test(misuse_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
