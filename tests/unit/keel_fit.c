#include "check.h"
#include "reference.h"

struct fitted {
    size_t curve_count;
    keel_cubic chain[16], fit[16];
    keel_deviation chain_deviation, fit_deviation;
};

static struct fitted fit_stroke(const vec3s *stroke, size_t count, size_t most) {
    struct fitted result;
    vec3s waypoints[17];
    keel_pick picks[17];
    size_t kept = 0;
    assert_ok(keel_simplify(stroke, count, (keel_simplify_options){most}, waypoints, picks, &kept));
    result.curve_count = kept - 1;
    assert_ok(keel_chain(waypoints, kept, KEEL_AUTO_SIZE, result.chain));
    assert_ok(
        keel_measure_deviation(stroke, count, result.chain, kept - 1, &result.chain_deviation));
    assert_ok(
        keel_fit(stroke, count, picks, kept, KEEL_AUTO_SIZE, result.fit, &result.fit_deviation));
    return result;
}

static struct precise between(vec3s from, vec3s to) {
    return (struct precise){to.x - from.x, to.y - from.y, to.z - from.z};
}

static void sample_curve(const vec3s *control, vec3s *stroke, int count) {
    for (int i = 0; i < count; i++) {
        struct precise p;
        reference_bezier(control, 4, (long double)i / (count - 1), &p, NULL);
        stroke[i] = (vec3s){{(float)p.x, (float)p.y, (float)p.z}};
    }
}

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

TEST(deviation_matches_brute_force) {
    uint64_t seed = 9;
    for (int round = 0; round < 40; round++) {
        vec3s stroke[60];
        const size_t count = 3 + random_below(&seed, 58);
        wandering_stroke(&seed, stroke, count);
        for (size_t i = 0; round % 4 == 0 && i < count; i++) {
            stroke[i] = random_point(&seed, 100, 0);
        }
        const struct fitted f = fit_stroke(stroke, count, 2 + random_below(&seed, 4));
        const double expected =
            reference_deviation(stroke, count, round % 3 ? f.fit : f.chain, f.curve_count);
        assert_near(round % 3 ? f.fit_deviation.distance : f.chain_deviation.distance, expected,
                    fmax(0.02 * expected, 1e-4 * ground_diagonal(stroke, count)));
    }
}

TEST(a_fit_keeps_its_waypoints_is_smooth_and_never_loses_to_the_chain) {
    uint64_t seed = 10;
    for (int round = 0; round < 150; round++) {
        vec3s stroke[200];
        const size_t count = 3 + random_below(&seed, 198);
        wandering_stroke(&seed, stroke, count);
        for (size_t i = 0; round % 2 && i < count; i++) {
            stroke[i].y = 20 * sinf(stroke[i].x / 50);
        }
        const struct fitted f = fit_stroke(stroke, count, 2 + random_below(&seed, 12));
        assert_true(f.fit_deviation.distance <= f.chain_deviation.distance);
        for (size_t i = 0; i < f.curve_count; i++) {
            const vec3s *control = f.fit[i].control;
            assert_memory_equal(&control[0], &f.chain[i].control[0], sizeof(vec3s));
            assert_memory_equal(&control[3], &f.chain[i].control[3], sizeof(vec3s));
            if (i > 0) {
                const struct precise in = between(f.fit[i - 1].control[2], control[0]);
                const vec3s arriving = {{(float)in.x, (float)in.y, (float)in.z}};
                assert_true(reference_norm(in) > 0);
                assert_near(reference_degrees_between(arriving, between(control[0], control[1])), 0,
                            0.1);
            }
        }
    }
}

TEST(a_stroke_drawn_along_a_cubic_gets_that_cubic_back) {
    const vec3s control[] = {{{0, 0, 0}}, {{40, 30, 120}}, {{160, 10, -90}}, {{200, 0, 20}}};
    vec3s stroke[100];
    sample_curve(control, stroke, 100);
    const struct fitted f = fit_stroke(stroke, 100, 2);
    for (int i = 1; i <= 2; i++) {
        assert_near(reference_norm(between(f.fit[0].control[i], control[i])), 0, 2);
    }
}

TEST(a_loop_is_sailed_the_way_it_was_drawn) {
    for (int turn = -1; turn <= 1; turn += 2) {
        vec3s circle[101];
        for (int i = 0; i <= 100; i++) {
            circle[i] = ground(50 * cos(i % 100 * M_PI / 50), turn * 50 * sin(i % 100 * M_PI / 50));
        }
        const struct fitted f = fit_stroke(circle, 101, 3);
        struct precise quarter;
        reference_bezier(f.fit[0].control, 4, 0.5, &quarter, NULL);
        assert_near(reference_gap(ground(0, turn * 50), quarter), 0, 2);
        assert_near(reference_deviation(circle, 101, f.fit, 2), 0, 1);
    }
}

TEST(three_waypoints_follow_most_strokes_closely) {
    uint64_t seed = 11;
    int within_median_goal = 0;
    int within_tail_goal = 0;
    for (int round = 0; round < 200; round++) {
        vec3s stroke[80];
        wandering_stroke(&seed, stroke, 80);
        const double share =
            fit_stroke(stroke, 80, 3).fit_deviation.distance / ground_diagonal(stroke, 80);
        within_median_goal += share <= 0.035;
        within_tail_goal += share <= 0.11;
    }
    assert_in_range(within_median_goal, 100, 200);
    assert_in_range(within_tail_goal, 180, 200);
}

TEST(strokes_with_no_length_on_the_ground_get_the_chain) {
    const vec3s mast[] = {{{5, 0, 5}}, {{5, 10, 5}}, {{5, 30, 5}}};
    const struct fitted f = fit_stroke(mast, 3, 3);
    assert_memory_equal(f.fit, f.chain, sizeof(keel_cubic));
    assert_near(f.fit_deviation.distance, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(deviation_looks_from_both_sides),
        cmocka_unit_test(deviation_matches_brute_force),
        cmocka_unit_test(a_fit_keeps_its_waypoints_is_smooth_and_never_loses_to_the_chain),
        cmocka_unit_test(a_stroke_drawn_along_a_cubic_gets_that_cubic_back),
        cmocka_unit_test(a_loop_is_sailed_the_way_it_was_drawn),
        cmocka_unit_test(three_waypoints_follow_most_strokes_closely),
        cmocka_unit_test(strokes_with_no_length_on_the_ground_get_the_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
