#include "check.h"
#include "reference.h"

enum { MAX_POINTS = 3000 };

static keel_pick picks[MAX_POINTS];

static size_t simplify(const vec3s *stroke, size_t count, size_t most, keel_metric metric) {
    size_t kept = 0;
    assert_ok(
        keel_simplify(stroke, count, (keel_simplify_options){most, 0, metric}, NULL, picks, &kept));
    return kept;
}

static void agree_with_reference(const vec3s *stroke, size_t count, keel_simplify_options options) {
    static int order[MAX_POINTS];
    static vec3s waypoints[MAX_POINTS];
    reference_simplify(stroke, count, options, order);
    size_t kept = 0;
    assert_ok(keel_simplify(stroke, count, options, waypoints, picks, &kept));
    size_t next = 0;
    for (size_t i = 0; i < count; i++) {
        if (order[i] < 0) {
            continue;
        }
        const keel_pick pick = picks[next];
        assert_int_equal(pick.index, i);
        assert_int_equal(pick.order, order[i]);
        assert_memory_equal(&waypoints[next++], &stroke[i], sizeof(vec3s));
        const double distance = reference_chord_distance(stroke[i], stroke[pick.chord_first],
                                                         stroke[pick.chord_last], options.metric);
        assert_near(pick.nearest.distance, distance, 1e-9);
        const vec3s foot = pick.nearest.foot;
        assert_near(hypotf(foot.x - stroke[i].x, foot.z - stroke[i].z), distance, 1e-3);
    }
    assert_int_equal(kept, next);
}

TEST(distances_ignore_height) {
    const vec3s point = {{7, 99, 4}};
    const vec3s a = {{0, -5, 0}};
    const vec3s b = {{4, 8, 0}};
    assert_near(keel_to_ground(point).y, 0, 0);
    assert_ground(keel_to_ground(point), 7, 4, 0);
    assert_near(keel_nearest_on_line(point, a, b).distance, 4, 0);
    assert_ground(keel_nearest_on_line(point, a, b).foot, 7, 0, 0);
    assert_near(keel_nearest_on_segment(point, a, b).distance, 5, 0);
    assert_ground(keel_nearest_on_segment(point, a, b).foot, 4, 0, 0);
    assert_near(keel_nearest_on_line(point, b, b).distance, 5, 0);
}

TEST(a_closed_stroke_goes_out_and_back) {
    const vec3s square[] = {ground(0, 0), ground(100, 0), ground(100, 100), ground(0, 100),
                            ground(0, 0)};
    for (keel_metric metric = KEEL_METRIC_SEGMENT; metric <= KEEL_METRIC_LINE; metric++) {
        assert_int_equal(simplify(square, 5, 3, metric), 3);
        assert_int_equal(picks[1].index, 2);
        assert_near(picks[1].nearest.distance, 141.42, 0.005);
        assert_int_equal(picks[2].index, 4);
    }
}

TEST(only_the_segment_metric_keeps_a_backtrack) {
    const vec3s stroke[] = {ground(0, 0), ground(150, 5), ground(300, 0), ground(100, 0)};
    simplify(stroke, 4, 3, keel_simplify_default().metric);
    assert_int_equal(picks[1].index, 2);
    simplify(stroke, 4, 3, KEEL_METRIC_LINE);
    assert_int_equal(picks[1].index, 1);
}

TEST(scale_changes_nothing) {
    const double scales[] = {1e-30, 0.001, 1, 1000, 1e25};
    for (size_t i = 0; i < LENGTH_OF(scales); i++) {
        const double k = scales[i];
        const vec3s stroke[] = {ground(0, 0), ground(100 * k, 100 * k), ground(300 * k, -90 * k),
                                ground(400 * k, 0)};
        assert_int_equal(simplify(stroke, 4, 3, KEEL_METRIC_SEGMENT), 3);
        assert_int_equal(picks[1].index, 1);
        assert_int_equal(simplify(stroke, 4, 4, KEEL_METRIC_SEGMENT), 4);
    }
}

TEST(straight_and_short_strokes_keep_their_ends) {
    vec3s stroke[50];
    for (int i = 0; i < 50; i++) {
        stroke[i] = (vec3s){{(float)(3 * i), (float)(i % 7), (float)(11 - 7 * i)}};
    }
    assert_int_equal(simplify(stroke, 50, 9, KEEL_METRIC_SEGMENT), 2);
    assert_int_equal(simplify(stroke, 1, 9, KEEL_METRIC_SEGMENT), 1);
    assert_int_equal(simplify(NULL, 0, 9, KEEL_METRIC_SEGMENT), 0);
}

TEST(the_earliest_of_equal_distances_wins_wherever_it_is) {
    for (size_t first = 1; first < 20; first++) {
        for (size_t second = first + 1; second < 21; second++) {
            vec3s stroke[22];
            for (size_t i = 0; i < 22; i++) {
                stroke[i] = ground((double)i, 5.0 * (i == first) - 5.0 * (i == second));
            }
            simplify(stroke, 22, 3, KEEL_METRIC_SEGMENT);
            assert_int_equal(picks[1].index, first);
        }
    }
}

TEST(a_point_exactly_at_the_tolerance_is_dropped) {
    const vec3s stroke[] = {ground(0, 0), ground(5, 3), ground(10, 0)};
    size_t kept = 0;
    assert_ok(keel_simplify(stroke, 3, (keel_simplify_options){9, 3}, NULL, NULL, &kept));
    assert_int_equal(kept, 2);
    assert_ok(keel_simplify(stroke, 3, (keel_simplify_options){9, 2.999}, NULL, NULL, &kept));
    assert_int_equal(kept, 3);
}

TEST(random_strokes_match_the_plain_algorithm) {
    uint64_t seed = 1;
    for (int round = 0; round < 400; round++) {
        vec3s stroke[150];
        const size_t count = 2 + random_below(&seed, 149);
        wandering_stroke(&seed, stroke, count);
        const size_t most = round % 3 ? 2 + random_below(&seed, 20) : SIZE_MAX;
        const double tolerance = random_between(&seed, 0, 4);
        agree_with_reference(stroke, count,
                             (keel_simplify_options){most, tolerance, (keel_metric)(round % 2)});
    }
}

/* These split so unevenly that the hull tree takes over. */
TEST(zigzags_and_spirals_match_the_plain_algorithm) {
    static vec3s stroke[MAX_POINTS];
    for (keel_metric metric = KEEL_METRIC_SEGMENT; metric <= KEEL_METRIC_LINE; metric++) {
        zigzag_stroke(stroke, MAX_POINTS);
        agree_with_reference(stroke, MAX_POINTS, (keel_simplify_options){400, 1, metric});
        for (size_t i = 0; i < MAX_POINTS; i++) {
            const double radius = (double)i + 10;
            stroke[i] = ground(radius * cos((double)i * 1.9), radius * sin((double)i * 1.9));
        }
        agree_with_reference(stroke, MAX_POINTS, (keel_simplify_options){400, 1, metric});
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(distances_ignore_height),
        cmocka_unit_test(a_closed_stroke_goes_out_and_back),
        cmocka_unit_test(only_the_segment_metric_keeps_a_backtrack),
        cmocka_unit_test(scale_changes_nothing),
        cmocka_unit_test(straight_and_short_strokes_keep_their_ends),
        cmocka_unit_test(the_earliest_of_equal_distances_wins_wherever_it_is),
        cmocka_unit_test(a_point_exactly_at_the_tolerance_is_dropped),
        cmocka_unit_test(random_strokes_match_the_plain_algorithm),
        cmocka_unit_test(zigzags_and_spirals_match_the_plain_algorithm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
