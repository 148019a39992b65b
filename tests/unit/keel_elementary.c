/* keel's own elementary functions, against the C library's, which keel itself must not call. */
#include "../../src/keel/core/plane.h"
#include "check.h"

static void assert_close(double value, double expected) {
    assert_near(value, expected, 1e-15 * fabs(expected));
}

TEST(sines_and_cosines_are_good_to_the_last_digits) {
#ifdef __MINGW32__
    /* MinGW's own sinl is less exact than this. heavy/battle.sh holds keel's bits there. */
    skip();
#endif
    for (int i = -20000; i <= 20000; i++) {
        const double angles[] = {i * 3.7e-4, i * 49.3, i * 1e-12, i * (HALF_TURN / 2)};
        for (int k = 0; k < 4; k++) {
            assert_close(sine(angles[k]), (double)sinl(angles[k]));
            assert_close(cosine(angles[k]), (double)cosl(angles[k]));
            assert_close(tangent(angles[k]), (double)tanl(angles[k]));
        }
    }
    assert_near(xz_length(unit_at(1e300)), 1, 1e-15);
    assert_true(isnan(sine(HUGE_VAL)) && isnan(cosine(NAN)));
}

TEST(angles_are_found_all_round_and_at_any_size) {
    for (int i = -20000; i <= 20000; i++) {
        const double size = pow(10, i % 300);
        const double y = size * sin(i * 1.6e-4);
        const double x = size * cos(i * 1.6e-4);
        assert_close(arctangent2(y, x), atan2(y, x));
        assert_close(hypotenuse(y, x), hypot(y, x));
        assert_close(arccosine(i / 20000.0), acos(i / 20000.0));
    }
    const double edges[] = {0.0, -0.0, 1, -1, DBL_MAX, 4 * DBL_MIN};
    for (int i = 0; i < 36; i++) {
        const double y = edges[i / 6];
        const double x = edges[i % 6];
        assert_close(arctangent2(y, x), atan2(y, x));
        assert_close(hypotenuse(y / 2, x / 2), hypot(y / 2, x / 2));
    }
    assert_true(isnan(arctangent2(0, NAN)) && isnan(arctangent2(NAN, 1)));
}

TEST(logarithms_are_good_near_one_and_far_from_it) {
    for (int i = -20000; i <= 20000; i++) {
        assert_close(logarithm(1 + i * 4.9e-5), log(1 + i * 4.9e-5));
        assert_close(logarithm(exp(i * 0.035)), log(exp(i * 0.035)));
    }
    assert_true(logarithm(0) == -HUGE_VAL && isnan(logarithm(-1)));
}

TEST(compass_headings_are_exact_at_the_quarters) {
    const struct xz quarters[] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    for (int i = -8; i <= 8; i++) {
        const struct xz direction = direction_of(90.0 * i);
        assert_true(direction.x == quarters[(i + 8) % 4].x);
        assert_true(direction.z == quarters[(i + 8) % 4].z);
    }
    for (int degrees = -720; degrees <= 720; degrees += 7) {
        assert_near(direction_of(degrees).x, sin(degrees / DEGREES_PER_RADIAN), 4e-15);
        assert_near(direction_of(degrees).z, cos(degrees / DEGREES_PER_RADIAN), 4e-15);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sines_and_cosines_are_good_to_the_last_digits),
        cmocka_unit_test(angles_are_found_all_round_and_at_any_size),
        cmocka_unit_test(logarithms_are_good_near_one_and_far_from_it),
        cmocka_unit_test(compass_headings_are_exact_at_the_quarters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
