/* What every limited route promises, on routes of every kind. */
#include "allocations.h"
#include "limited.h"

enum { MAX_CURVES = 40 };

enum kind { CHAIN, CORNERS, TANGLE, RESTS, GAPS, JAGGED, KINDS };

static size_t random_route(uint64_t *seed, enum kind kind, double height, bool closed,
                           keel_cubic *curves) {
    const size_t count = kind == JAGGED ? MAX_CURVES : 1 + random_below(seed, 6);
    vec3s points[MAX_CURVES + 1];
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
        keel_cubic curves[MAX_CURVES];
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

/* The circle is only just legal, so a sliver cut from it may not be once it is rounded. */
TEST(what_is_cut_from_a_legal_curve_stays_legal) {
    uint64_t seed = 6;
    for (int i = 0; i < 150; i++) {
        const double radius = random_between(&seed, 4, 8);
        keel_cubic arcs[8];
        for (int k = 0; k < 8; k++) {
            arcs[k] = arc_cubic(1.01 * radius, 0.8 * k, 0.8 * (k + 1), 0);
            for (int n = 0; n < 4; n++) {
                arcs[k].control[n].x += 1e4f;
                arcs[k].control[n].z += 1e4f;
            }
        }
        const keel_turn_options options = {radius, false, true, random_between(&seed, -180, 180)};
        keel_limited *limited = NULL;
        assert_ok(keel_limit_turns(arcs, 8, options, &limited));
        assert_near(greatest_curvature(limited->curves, limited->count) * radius, 0, 1.01);
        /* The circle's own joints are rounded too, and cutting beside one adds to its kink. */
        assert_near(sharpest_corner(limited->curves, limited->count, false), 0, 1.5e-3);
        keel_limited_destroy(limited);
    }
}

TEST(running_out_of_memory_leaks_nothing) {
    keel_cubic curves[120];
    for (int i = 0; i < 120; i++) {
        curves[i] = line_cubic(ground(3 * i, i % 2 * 30), ground(3 * i + 3, (i + 1) % 2 * 30));
    }
    keel_limited *limited = NULL;
    size_t failures = 0;
    for (; !limited; failures++) {
        fail_allocation_after(failures);
        const keel_status status =
            keel_limit_turns(curves, 120, (keel_turn_options){10, true}, &limited);
        stop_failing_allocations();
        assert_int_equal(status, limited ? KEEL_OK : KEEL_ERROR_NO_MEMORY);
    }
    assert_true(failures > 6 && joins_up(limited->curves, limited->count));
    keel_limited_destroy(limited);
}

TEST(bad_input_is_refused) {
    const keel_cubic line = line_cubic(ground(0, 0), ground(9, 0));
    const keel_cubic lost = line_cubic(ground(0, 0), ground(NAN, 0));
    const struct {
        const keel_cubic *curve;
        keel_turn_options options;
        keel_status status;
    } cases[] = {{&line, {0}, KEEL_ERROR_ARGUMENT},
                 {&line, {-1}, KEEL_ERROR_ARGUMENT},
                 {&line, {INFINITY}, KEEL_ERROR_NOT_FINITE},
                 {&line, {1, false, true, NAN}, KEEL_ERROR_NOT_FINITE},
                 {&line, {1e33}, KEEL_ERROR_TOO_LARGE},
                 {&line, {1e32, true}, KEEL_ERROR_TOO_LARGE},
                 {&lost, {1}, KEEL_ERROR_NOT_FINITE},
                 {NULL, {1}, KEEL_ERROR_ARGUMENT}};
    keel_limited *limited = NULL;
    for (size_t i = 0; i < LENGTH_OF(cases); i++) {
        assert_int_equal(keel_limit_turns(cases[i].curve, 1, cases[i].options, &limited),
                         cases[i].status);
        assert_null(limited);
    }
    assert_int_equal(keel_limit_turns(&line, 1, keel_turn_default(), NULL), KEEL_ERROR_ARGUMENT);
    assert_ok(keel_limit_turns(NULL, 0, keel_turn_default(), &limited));
    assert_int_equal(limited->count, 0);
    keel_limited_destroy(limited);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_route_is_held_to_an_ordinary_radius),
        cmocka_unit_test(any_route_is_held_to_a_tiny_radius),
        cmocka_unit_test(any_route_is_held_to_a_huge_radius),
        cmocka_unit_test(any_route_is_held_far_from_the_origin),
        cmocka_unit_test(what_is_cut_from_a_legal_curve_stays_legal),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
