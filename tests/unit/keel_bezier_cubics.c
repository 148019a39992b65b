#include "check.h"
#include "turning.h"

enum { ROOM = 512 };

static double widest_miss(const vec3s *control, size_t count, const keel_cubic *curves,
                          size_t curve_count) {
    keel_route *route = NULL;
    assert_ok(keel_route_create(curves, curve_count, &route));
    double widest = 0;
    for (int i = 0; i <= 300; i++) {
        struct precise point;
        struct precise derivative;
        reference_bezier(control, count, i / 300.0L, &point, &derivative);
        keel_place place;
        assert_ok(keel_route_nearest(route, ground((double)point.x, (double)point.z), &place));
        widest = fmax(widest, place.gap);
    }
    keel_route_destroy(route);
    return widest;
}

TEST(cubics_follow_a_curve_of_any_degree_with_no_corner) {
    uint64_t seed = 1;
    for (size_t count = 1; count <= 40; count++) {
        vec3s control[40];
        for (size_t i = 0; i < count; i++) {
            control[i] = random_point(&seed, 100, 20);
        }
        static keel_cubic curves[ROOM];
        const double tolerance = count % 2 ? 0.005 : 0.5;
        size_t made = 0;
        assert_ok(keel_bezier_to_cubics(control, count, tolerance, curves, ROOM, &made));
        assert_in_range(made, 1, count <= 4 ? 1 : ROOM);
        assert_true(joins_up(curves, made) && same_point(curves[0].control[0], control[0]));
        assert_true(same_point(curves[made - 1].control[3], control[count - 1]));
        assert_near(sharpest_corner(curves, made, false), 0, 1e-3);
        assert_near(widest_miss(control, count, curves, made), 0, tolerance);
    }
}

TEST(the_count_is_told_whatever_the_room) {
    const vec3s control[] = {ground(0, 0), ground(90, 0), ground(0, 70), ground(-50, 0),
                             ground(9, 9)};
    size_t needed = 0;
    size_t again = 0;
    keel_cubic one;
    assert_ok(keel_bezier_to_cubics(control, 5, 1e-30, NULL, 0, &needed));
    assert_ok(keel_bezier_to_cubics(control, 5, 1e-30, &one, 1, &again));
    assert_in_range(needed, 2, 100);
    assert_int_equal(again, needed);
    assert_int_equal(keel_bezier_to_cubics(control, 5, 0, &one, 1, &again), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_bezier_to_cubics(control, 0, 1, &one, 1, &again), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_bezier_to_cubics(control, 5, 1, NULL, 1, &again), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_bezier_to_cubics(control, 5, NAN, &one, 1, &again),
                     KEEL_ERROR_NOT_FINITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cubics_follow_a_curve_of_any_degree_with_no_corner),
        cmocka_unit_test(the_count_is_told_whatever_the_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
