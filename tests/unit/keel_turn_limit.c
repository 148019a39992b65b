/* What every limited route promises, on routes of every kind. */
#include "check.h"
#include "limited.h"

enum { MOST_CURVES = 40 };

enum kind { CHAIN, CORNERS, TANGLE, RESTS, GAPS, JAGGED, KINDS };

static size_t random_route(uint64_t *seed, enum kind kind, double height, bool closed,
                           keel_cubic *curves) {
    const size_t count = kind == JAGGED ? MOST_CURVES : 1 + random_below(seed, 6);
    vec3s points[MOST_CURVES + 1];
    for (size_t i = 0; i <= count; i++) {
        points[i] = random_point(seed, kind == JAGGED ? 4 : 100, height);
        points[i].x += kind == JAGGED ? 5 * (float)i : 0;
        points[i] =
            i > 0 && kind == RESTS && random_below(seed, 3) == 0 ? points[i - 1] : points[i];
    }
    points[count] = closed && kind != GAPS ? points[0] : points[count];
    if (kind == CHAIN) {
        assert_ok(keel_chain(points, count + 1, KEEL_AUTO_SIZE, curves));
        return count;
    }
    for (size_t i = 0; i < count; i++) {
        curves[i] = line_cubic(points[i], points[i + 1]);
        vec3s *control = curves[i].control;
        for (int k = 1; k <= 2 && kind != CORNERS && kind != JAGGED; k++) {
            const bool rests = kind == RESTS && random_below(seed, 3) > 0;
            control[k] = rests ? control[k == 1 ? 0 : 3] : random_point(seed, 100, height);
        }
        control[0] = kind == GAPS ? random_point(seed, 100, height) : control[0];
    }
    return count;
}

static void hold_random_routes(uint64_t seed, int rounds, double offset, double least_radius,
                               double greatest_radius) {
    for (int i = 0; i < rounds; i++) {
        keel_turn_options options = {
            .radius = exp(random_between(&seed, log(least_radius), log(greatest_radius))),
            .closed = random_below(&seed, 3) == 0,
            .has_start_heading = random_below(&seed, 2) == 0};
        options.start_heading = random_between(&seed, -400, 400);
        keel_cubic curves[MOST_CURVES];
        const double height = random_below(&seed, 3) == 0 ? 5 : 0;
        const size_t count = random_route(&seed, i % KINDS, height, options.closed, curves);
        for (size_t k = 0; k < 4 * count; k++) {
            curves[k / 4].control[k % 4].x += (float)offset;
            curves[k / 4].control[k % 4].z -= (float)offset;
        }
        keel_limited_destroy(limited_soundly(curves, count, options));
    }
}

TEST(any_route_is_held_to_an_ordinary_radius) {
    hold_random_routes(1, 180, 0, 3, 60);
}

TEST(any_route_is_held_to_a_tiny_radius) {
    hold_random_routes(2, 60, 0, 1e-3, 3);
}

TEST(any_route_is_held_to_a_huge_radius) {
    hold_random_routes(3, 180, 0, 60, 1e5);
}

TEST(any_route_is_held_far_from_the_origin) {
    hold_random_routes(4, 60, 1e4, 1, 60);
    hold_random_routes(5, 120, 999000, 1, 1e5);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_route_is_held_to_an_ordinary_radius),
        cmocka_unit_test(any_route_is_held_to_a_tiny_radius),
        cmocka_unit_test(any_route_is_held_to_a_huge_radius),
        cmocka_unit_test(any_route_is_held_far_from_the_origin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
