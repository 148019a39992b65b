#include "allocations.h"
#include "check.h"
#include "turning.h"

static keel_route *route_of(const keel_cubic *curves, size_t count) {
    keel_route *route = NULL;
    assert_ok(keel_route_create(curves, count, &route));
    return route;
}

static double curvature_at(const keel_route *route, double distance) {
    double curvature = NAN;
    assert_ok(keel_route_curvature(route, distance, &curvature));
    return curvature;
}

static keel_bend tightest_of(const keel_cubic *curves, size_t count) {
    keel_route *route = route_of(curves, count);
    keel_bend bend;
    assert_ok(keel_route_tightest(route, &bend));
    keel_route_destroy(route);
    return bend;
}

/* With corners, and by turns with heights, handles of no length, and gaps. */
static size_t random_curves(uint64_t *seed, int kind, keel_cubic curves[6]) {
    const size_t count = 1 + random_below(seed, 6);
    for (size_t i = 0; i < count; i++) {
        vec3s *control = curves[i].control;
        for (int k = 0; k < 4; k++) {
            control[k] = random_point(seed, 100, kind % 4 == 1 ? 30 * (kind % 16) : 0);
        }
        control[0] = i > 0 && kind % 4 != 2 ? curves[i - 1].control[3] : control[0];
        control[1] = kind % 4 == 3 ? control[0] : control[1];
    }
    return count;
}

TEST(a_helix_has_its_circles_curvature_however_often_it_winds) {
    static keel_cubic curves[8000];
    const size_t counts[] = {8, LENGTH_OF(curves)};
    for (size_t n = 0; n < 2; n++) {
        for (int side = -1; side <= 1; side += 2) {
            for (size_t i = 0; i < counts[n]; i++) {
                const double step = side * 0.5;
                curves[i] =
                    arc_cubic(20, step * (double)i, step * (double)(i + 1), side < 0 ? 15 : 0);
            }
            keel_route *route = route_of(curves, counts[n]);
            for (int i = -1; i <= 11; i++) {
                assert_near(curvature_at(route, keel_route_length(route) * i / 10), side * 0.05,
                            1e-4);
            }
            keel_route_destroy(route);
        }
    }
}

TEST(curvature_is_the_textbooks_where_it_changes_slowly) {
    const keel_cubic bend = {{ground(0, 0), ground(60, 0), ground(40, 80), ground(100, 90)}};
    keel_route *route = route_of(&bend, 1);
    long double distance = 0;
    for (int i = 1; i < 200; i++) {
        distance += reference_arc_step(bend.control, 4, (i - 1) / 200.0L, i / 200.0L);
        assert_near(curvature_at(route, (double)distance), cubic_curvature(&bend, i / 200.0), 3e-4);
    }
    keel_route_destroy(route);
}

TEST(no_place_is_tighter_than_the_tightest) {
    uint64_t seed = 1;
    for (int i = 0; i < 120; i++) {
        keel_cubic curves[6];
        keel_route *route = route_of(curves, random_curves(&seed, i, curves));
        keel_bend bend;
        assert_ok(keel_route_tightest(route, &bend));
        assert_near(curvature_at(route, bend.distance), bend.curvature, 0);
        for (int k = 0; k <= 5000; k++) {
            const double curvature = curvature_at(route, keel_route_length(route) * k / 5000);
            assert_near(curvature / bend.curvature, 0, 1.005);
        }
        keel_route_destroy(route);
    }
}

/* The two corners are 1 mm apart and cancel, so only a window that ends between them sees one. */
TEST(a_tiny_jog_in_a_long_line_is_found) {
    const keel_cubic jog[] = {line_cubic(ground(-377, 0), ground(0, 0)),
                              line_cubic(ground(0, 0), ground(0, 0.001)),
                              line_cubic(ground(0, 0.001), ground(623, 0.001))};
    const keel_bend bend = tightest_of(jog, 3);
    assert_near(fabs(bend.curvature), M_PI / 2 / 2, 1e-4);
    assert_near(bend.distance, 377, 1.01);
}

TEST(a_straight_route_has_no_bend) {
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        const vec3s a = random_point(&seed, i % 2 ? 100 : 10000, 0);
        const vec3s step = random_point(&seed, 100, 0);
        const vec3s line[] = {a, ground(a.x + step.x * 1.3, a.z + step.z * 1.3),
                              ground(a.x + step.x * 3.0, a.z + step.z * 3.0)};
        keel_cubic curves[2];
        assert_ok(keel_chain(line, 3, KEEL_AUTO_SIZE, curves));
        assert_near(tightest_of(curves, 2).curvature, 0, 0);
    }
    const keel_cubic upright = line_cubic(ground(1, 2), (vec3s){{1, 50, 2}});
    assert_near(tightest_of(&upright, 1).curvature, 0, 0);
    assert_near(tightest_of(NULL, 0).curvature, 0, 0);
}

enum { DENSE = 2000 };

static double plain_gap(const vec3s *dense, size_t curve_count, vec3s point) {
    double least = HUGE_VAL;
    for (size_t i = 1; i < curve_count * DENSE; i++) {
        if (i % DENSE > 0) {
            least = fmin(least, reference_chord_distance(point, dense[i - 1], dense[i],
                                                         KEEL_METRIC_SEGMENT));
        }
    }
    return least;
}

TEST(the_nearest_place_is_as_near_as_a_dense_search_finds) {
    static vec3s dense[6 * DENSE];
    uint64_t seed = 3;
    for (int i = 0; i < 60; i++) {
        keel_cubic curves[6];
        const size_t count = random_curves(&seed, i, curves);
        for (size_t k = 0; k < count * DENSE; k++) {
            assert_ok(keel_bezier_point(curves[k / DENSE].control, 4,
                                        (double)(k % DENSE) / (DENSE - 1), &dense[k]));
        }
        keel_route *route = route_of(curves, count);
        const double tolerance = 1e-5 * keel_route_length(route);
        for (int k = 0; k < 30; k++) {
            const vec3s point = k % 3 ? random_point(&seed, k % 3 == 1 ? 80 : 400, 50)
                                      : dense[random_below(&seed, DENSE)];
            keel_place place;
            keel_pose pose;
            assert_ok(keel_route_nearest(route, point, &place));
            assert_ok(keel_route_at(route, place.distance, &pose));
            assert_true(same_point(pose.position, place.pose.position));
            assert_near(place.gap, ground_gap(point, pose.position), 1e-4);
            assert_near(place.gap, plain_gap(dense, count, point), tolerance);
        }
        keel_route_destroy(route);
    }
}

TEST(the_nearest_place_is_found_at_any_scale_and_from_a_centre) {
    const double radii[] = {1e-12, 1, 1e25};
    uint64_t seed = 4;
    for (int i = 0; i < 600; i++) {
        const double radius = radii[i % 3];
        keel_cubic circle[16];
        for (int k = 0; k < 16; k++) {
            circle[k] = arc_cubic(radius, k * M_PI / 8, (k + 1) * M_PI / 8, i % 2 * 3 * radius);
        }
        keel_route *route = route_of(circle, 16);
        const vec3s point = random_point(&seed, radius * pow(10, i % 5 - 3), 0);
        keel_place place;
        assert_ok(keel_route_nearest(route, point, &place));
        assert_near(place.gap / radius, fabs(1 - ground_gap(point, ground(0, 0)) / radius), 1e-5);
        keel_route_destroy(route);
    }
}

TEST(a_route_jumps_a_gap_between_cubics) {
    const keel_cubic apart[] = {line_cubic(ground(0, 0), ground(30, 0)),
                                line_cubic(ground(100, 50), ground(100, 110))};
    keel_route *route = route_of(apart, 2);
    const double jump = keel_route_curve_start(route, 1);
    assert_near(jump, 30, 1e-9);
    assert_near(keel_route_length(route), 90, 1e-9);
    keel_pose pose;
    assert_ok(keel_route_at(route, nextafter(jump, 0), &pose));
    assert_ground(pose.position, 30, 0, 1e-5);
    assert_ok(keel_route_at(route, jump, &pose));
    assert_ground(pose.position, 100, 50, 0);
    assert_ground(pose.heading, 0, 1, 1e-6);
    keel_place place;
    assert_ok(keel_route_nearest(route, ground(42, 9), &place));
    assert_ground(place.pose.position, 30, 0, 1e-5);
    assert_near(place.gap, 15, 1e-5);
    keel_route_destroy(route);
}

TEST(questions_allocate_nothing_and_check_their_input) {
    keel_route *route = route_of(NULL, 0);
    const size_t before = allocations_made();
    keel_place place;
    keel_bend bend;
    assert_ok(keel_route_nearest(route, ground(3, 4), &place));
    assert_near(place.gap, 5, 0);
    assert_near(curvature_at(route, 1), 0, 0);
    assert_int_equal(allocations_made(), before);
    assert_int_equal(keel_route_nearest(route, ground(NAN, 0), &place), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_route_nearest(NULL, ground(0, 0), &place), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_route_curvature(route, NAN, &bend.curvature), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_route_curvature(route, 0, NULL), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_route_tightest(NULL, &bend), KEEL_ERROR_ARGUMENT);
    keel_route_destroy(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_helix_has_its_circles_curvature_however_often_it_winds),
        cmocka_unit_test(curvature_is_the_textbooks_where_it_changes_slowly),
        cmocka_unit_test(no_place_is_tighter_than_the_tightest),
        cmocka_unit_test(a_tiny_jog_in_a_long_line_is_found),
        cmocka_unit_test(a_straight_route_has_no_bend),
        cmocka_unit_test(the_nearest_place_is_as_near_as_a_dense_search_finds),
        cmocka_unit_test(the_nearest_place_is_found_at_any_scale_and_from_a_centre),
        cmocka_unit_test(a_route_jumps_a_gap_between_cubics),
        cmocka_unit_test(questions_allocate_nothing_and_check_their_input),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
