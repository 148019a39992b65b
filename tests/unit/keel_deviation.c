#include "allocations.h"
#include "plans.h"
#include "reference.h"

TEST(deviation_looks_from_both_sides) {
    const vec3s line[] = {ground(0, 0), ground(100, 0)};
    const keel_cubic bulge = {{line[0], ground(0, 40), ground(100, 40), line[1]}};
    keel_deviation deviation;
    assert_ok(keel_measure_deviation(line, 2, &bulge, 1, &deviation));
    assert_near(deviation.distance, 30, 0.3);
    assert_ground(deviation.on_route, 50, 30, 5);
    assert_ground(deviation.on_stroke, 50, 0, 5);

    const vec3s spike[] = {line[0], ground(50, 0), {{50, 77, -20}}, ground(50, 0), line[1]};
    const keel_cubic straight = {{line[0], line[0], line[1], line[1]}};
    assert_ok(keel_measure_deviation(spike, 5, &straight, 1, &deviation));
    assert_near(deviation.distance, 20, 1e-6);
    assert_ground(deviation.on_stroke, 50, -20, 0);
}

static void assert_matches_brute_force(const vec3s *stroke, size_t count, const keel_plan *plan) {
    const double expected = reference_deviation(stroke, count, plan->curves, plan->curve_count);
    const double tolerance = fmax(0.02 * expected, 1e-4 * ground_diagonal(stroke, count));
    assert_near(plan->deviation.distance, expected, tolerance);
    assert_near(ground_gap(plan->deviation.on_stroke, plan->deviation.on_route), expected,
                tolerance);
}

TEST(deviation_matches_brute_force) {
    uint64_t seed = 9;
    for (int round = 0; round < 40; round++) {
        vec3s stroke[60];
        const size_t count = 3 + random_below(&seed, 58);
        wandering_stroke(&seed, stroke, count);
        for (size_t i = 0; round % 4 == 0 && i < count; i++) {
            stroke[i] = random_point(&seed, 100, 0);
        }
        keel_plan_options options =
            options_for(KEEL_MODE_STROKE, round % 3 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN);
        options.simplify.max_waypoints = 2 + random_below(&seed, 4);
        keel_plan *plan = plan_of(stroke, count, options);
        assert_matches_brute_force(stroke, count, plan);
        keel_plan_destroy(plan);
    }
}

TEST(the_way_between_cubics_that_do_not_meet_is_not_route) {
    const keel_cubic apart[] = {line_cubic(ground(0, 0), ground(50, 0)),
                                line_cubic(ground(150, 0), ground(200, 0))};
    const vec3s across[] = {ground(0, 0), ground(200, 0)};
    keel_deviation deviation;
    assert_ok(keel_measure_deviation(across, 2, apart, 2, &deviation));
    assert_near(deviation.distance, 50, 1);
    assert_ground(deviation.on_stroke, 100, 0, 1);

    /* The jump crosses the mouth of this U, 50 m from the stroke. */
    const vec3s u[] = {ground(0, 0), ground(0, 80), ground(100, 80), ground(100, 0)};
    const keel_cubic sides[] = {line_cubic(u[1], u[0]), line_cubic(u[3], u[2]),
                                line_cubic(u[2], u[1])};
    assert_ok(keel_measure_deviation(u, 4, sides, 3, &deviation));
    assert_near(deviation.distance, 0, 0.02);
}

enum { LAPS = 2000, RETRACED = 3 * LAPS + 1 };

/* Each pass along a side is shifted north by up to `spread`. The first lap is not. */
static void retrace_triangle(uint64_t *seed, double spread, vec3s *stroke) {
    const vec3s corners[] = {ground(0, 0), ground(100, 0), ground(50, 90)};
    for (size_t i = 0; i < RETRACED; i++) {
        stroke[i] = corners[i % 3];
        stroke[i].z += i > 3 ? (float)random_between(seed, 0, spread) : 0;
    }
}

/* A route of short cubics makes the search run long, so that it goes over to bundles. */
static void cut_first_lap(const vec3s *stroke, keel_cubic curves[120]) {
    for (size_t i = 0; i < 120; i++) {
        const vec3s a = stroke[i / 40];
        const vec3s b = stroke[i / 40 + 1];
        const double from = (double)(i % 40) / 40;
        const double to = from + 1.0 / 40;
        curves[i] = line_cubic(ground(a.x + (b.x - a.x) * from, a.z + (b.z - a.z) * from),
                               ground(a.x + (b.x - a.x) * to, a.z + (b.z - a.z) * to));
    }
}

TEST(one_stray_among_thousands_of_laps_is_found) {
    static vec3s stroke[RETRACED];
    uint64_t seed = 12;
    for (int round = 0; round < 12; round++) {
        keel_cubic curves[121];
        keel_deviation deviation;
        retrace_triangle(&seed, round % 2 ? 0.5 : 0, stroke);
        cut_first_lap(stroke, curves);
        curves[120] = curves[20];
        if (round % 3) {
            stroke[3 * (LAPS / 2 + random_below(&seed, LAPS / 2)) + 2].z = 90.55f;
        } else {
            curves[120].control[1].z = curves[120].control[2].z = -0.55f / 0.75f;
        }
        assert_ok(keel_measure_deviation(stroke, RETRACED, curves, 121, &deviation));
        assert_near(deviation.distance, 0.55, 0.011);
        assert_near(deviation.on_stroke.z, round % 3 ? 90.55 : 0, 0.011);
    }
}

TEST(running_out_of_memory_for_bundles_is_reported) {
    static vec3s stroke[RETRACED];
    uint64_t seed = 13;
    keel_cubic curves[120];
    keel_deviation deviation;
    retrace_triangle(&seed, 0.5, stroke);
    cut_first_lap(stroke, curves);
    const size_t before = allocations_made();
    assert_ok(keel_measure_deviation(stroke, RETRACED, curves, 120, &deviation));
    const size_t needed = allocations_made() - before;
    for (size_t successes = 0; successes < needed; successes++) {
        fail_allocation_after(successes);
        const keel_status status =
            keel_measure_deviation(stroke, RETRACED, curves, 120, &deviation);
        stop_failing_allocations();
        assert_int_equal(status, KEEL_ERROR_NO_MEMORY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deviation_looks_from_both_sides),
        cmocka_unit_test(deviation_matches_brute_force),
        cmocka_unit_test(the_way_between_cubics_that_do_not_meet_is_not_route),
        cmocka_unit_test(one_stray_among_thousands_of_laps_is_found),
        cmocka_unit_test(running_out_of_memory_for_bundles_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
