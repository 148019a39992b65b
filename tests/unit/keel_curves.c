#include "check.h"
#include "reference.h"

TEST(every_degree_matches_de_casteljau) {
    uint64_t seed = 2;
    for (size_t count = 1; count <= 64; count++) {
        vec3s control[64];
        static vec3s rows[64 * 63 / 2];
        for (size_t i = 0; i < count; i++) {
            control[i] = random_point(&seed, 100, 100);
        }
        for (int step = 0; step <= 10; step++) {
            struct precise point;
            struct precise derivative;
            reference_bezier(control, count, step / 10.0, &point, &derivative);
            vec3s actual;
            assert_ok(keel_bezier_point(control, count, step / 10.0, &actual));
            assert_near(reference_gap(actual, point), 0, step % 10 ? 1e-5 : 0);
            assert_ok(keel_bezier_derivative(control, count, step / 10.0, &actual));
            assert_near(reference_gap(actual, derivative), 0,
                        1e-7 * (double)reference_norm(derivative));
            assert_ok(keel_bezier_construction(control, count, step / 10.0, rows));
            if (count > 1) {
                assert_near(reference_gap(rows[count * (count - 1) / 2 - 1], point), 0, 1e-4);
            }
        }
    }
}

TEST(degree_2000_still_draws_a_line) {
    static vec3s control[2001];
    for (int i = 0; i <= 2000; i++) {
        control[i] = ground(i, 7);
    }
    vec3s point;
    assert_ok(keel_bezier_point(control, 2001, 0.3, &point));
    assert_ground(point, 600, 7, 1e-4);
}

TEST(handles_follow_the_line_between_the_neighbours) {
    const vec3s waypoints[] = {ground(0, 0), ground(100, 100), {{120, 160, 0}}};
    keel_cubic curves[2];
    assert_ok(keel_chain(waypoints, 3, 50, curves));
    assert_memory_equal(&curves[0].control[1], &waypoints[0], sizeof(vec3s));
    assert_memory_equal(&curves[1].control[2], &waypoints[2], sizeof(vec3s));
    assert_near(reference_gap(curves[0].control[2], (struct precise){70, -40, 100}), 0, 0);
    assert_near(reference_gap(curves[1].control[1], (struct precise){130, 40, 100}), 0, 0);
    assert_ok(keel_chain(waypoints, 3, 0, curves));
    assert_ground(curves[1].control[1], 100, 100, 0);
}

TEST(there_is_no_handle_where_the_neighbours_coincide) {
    const vec3s waypoints[] = {ground(0, 0), ground(100, 100), ground(0, 0)};
    keel_cubic curves[2];
    assert_ok(keel_chain(waypoints, 3, 50, curves));
    assert_ground(curves[0].control[2], 100, 100, 0);
    assert_ground(curves[1].control[1], 100, 100, 0);
}

TEST(automatic_handles_do_not_overshoot_a_short_span) {
    const vec3s waypoints[] = {ground(0, 0), ground(10, 10), ground(400, 0)};
    keel_cubic curves[2];
    assert_ok(keel_chain(waypoints, 3, KEEL_AUTO_SIZE, curves));
    assert_ground(curves[0].control[2], 10 - sqrt(200) / 3, 10, 1e-5);
    for (int step = 0; step <= 100; step++) {
        vec3s point;
        assert_ok(keel_bezier_point(curves[0].control, 4, step / 100.0, &point));
        assert_true(point.x >= 0);
    }
}

TEST(a_climb_never_sends_the_ground_track_backwards) {
    uint64_t seed = 9;
    for (int round = 0; round < 300; round++) {
        vec3s waypoints[5] = {0};
        for (int i = 1; i < 5; i++) {
            waypoints[i].y = (float)random_between(&seed, -60, 60);
            waypoints[i].z = waypoints[i - 1].z + (float)pow(10, random_between(&seed, -1, 2));
        }
        keel_cubic curves[4];
        assert_ok(round % 2 ? keel_chain(waypoints, 5, KEEL_AUTO_SIZE, curves)
                            : keel_chain_from(0, waypoints, 5, KEEL_AUTO_SIZE, curves));
        for (int i = 0; i < 4 * 20; i++) {
            struct precise point;
            struct precise velocity;
            reference_bezier(curves[i / 20].control, 4, (i % 20 + 0.5) / 20, &point, &velocity);
            assert_true(velocity.z > 0);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_climb_never_sends_the_ground_track_backwards),
        cmocka_unit_test(every_degree_matches_de_casteljau),
        cmocka_unit_test(degree_2000_still_draws_a_line),
        cmocka_unit_test(handles_follow_the_line_between_the_neighbours),
        cmocka_unit_test(there_is_no_handle_where_the_neighbours_coincide),
        cmocka_unit_test(automatic_handles_do_not_overshoot_a_short_span),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
