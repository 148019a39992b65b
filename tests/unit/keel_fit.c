#include "plans.h"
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
        assert_near(reference_norm(between(f.fit[0].control[i], control[i])), 0, 0.3);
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
        assert_near(reference_deviation(circle, 101, f.fit, 2), 0, 0.4);
    }
}

static keel_plan *fit_plan(const vec3s *stroke, size_t count) {
    return plan_of(stroke, count, options_for(KEEL_MODE_STROKE, KEEL_TANGENTS_FIT));
}

/* The limits are about an eighth above the median miss and the 90th percentile. */
TEST(three_waypoints_follow_most_strokes_closely_and_sail_well) {
    uint64_t seed = 11;
    int within_median = 0;
    int within_tail = 0;
    for (int round = 0; round < 200; round++) {
        vec3s stroke[80];
        wandering_stroke(&seed, stroke, 80);
        keel_plan *plan = fit_plan(stroke, 80);
        const double share = plan->deviation.distance / ground_diagonal(stroke, 80);
        within_median += share <= 0.004;
        within_tail += share <= 0.033;
        const double drawn = yaw_of(stroke[4].x - stroke[0].x, stroke[4].z - stroke[0].z);
        assert_near(yaw_between(yaw_at_share(plan, 0), drawn), 0, 80);
        assert_near(sharpest_turn(plan, 0.01), 0, 100);
        keel_plan_destroy(plan);
    }
    assert_in_range(within_median, 100, 200);
    assert_in_range(within_tail, 180, 200);
}

/* Corners rounded by cutting them three times over. Room for 8 points a corner. */
static size_t round_corners(const vec3s *corners, size_t count, vec3s *stroke) {
    memcpy(stroke, corners, count * sizeof *stroke);
    for (int cut = 0; cut < 3; cut++, count *= 2) {
        stroke[2 * count - 1] = stroke[count - 1];
        for (size_t i = count - 1; i > 0; i--) {
            const vec3s a = stroke[i - 1];
            const vec3s b = stroke[i];
            stroke[2 * i] = ground(0.25 * a.x + 0.75 * b.x, 0.25 * a.z + 0.75 * b.z);
            stroke[2 * i - 1] = ground(0.75 * a.x + 0.25 * b.x, 0.75 * a.z + 0.25 * b.z);
        }
    }
    return count;
}

TEST(a_rounded_box_gets_no_cusp) {
    uint64_t seed = 12;
    for (int round = 0; round < 100; round++) {
        const double wide = random_between(&seed, 120, 200);
        const double tall = random_between(&seed, 80, 160);
        const vec3s corners[] = {
            ground(0, 0),
            ground(0, tall - 40),
            ground(0, tall),
            ground(40, tall),
            ground(wide - 40, tall),
            ground(wide, tall),
            ground(wide, tall - 40),
            ground(wide, 40),
            ground(wide, 0),
            ground(wide - 40, 0),
            ground(random_between(&seed, -15, 0), random_between(&seed, -8, 8))};
        vec3s stroke[8 * LENGTH_OF(corners)];
        keel_plan *plan = fit_plan(stroke, round_corners(corners, LENGTH_OF(corners), stroke));
        assert_near(sharpest_turn(plan, 0.01), 0, 100);
        keel_plan_destroy(plan);
    }
}

TEST(a_drawn_hairpin_stays_sharp) {
    const vec3s stroke[] = {ground(0, 0), ground(150, 0), ground(60, 1)};
    const struct fitted f = fit_stroke(stroke, 3, 2);
    assert_near(f.fit_deviation.distance, 0, 3.5);
}

/* The chain sets off for the middle waypoint, which is behind the start. One cubic cannot take
 * three hairpins, so the chain is still the closest for about one of these strokes in six. */
TEST(a_stroke_that_goes_to_and_fro_mostly_sets_off_the_way_it_was_drawn) {
    uint64_t seed = 13;
    int backwards = 0;
    for (int round = 0; round < 100; round++) {
        const double norths[] = {0, 150, 20, 160, -25, 170};
        vec3s stroke[LENGTH_OF(norths)] = {ground(0, 0)};
        for (size_t i = 1; i < LENGTH_OF(norths); i++) {
            const vec3s shake = random_point(&seed, 12, 0);
            stroke[i] = ground(shake.x, norths[i] + shake.z);
        }
        keel_plan *plan = fit_plan(stroke, LENGTH_OF(norths));
        backwards += yaw_between(yaw_at_share(plan, 0), yaw_of(stroke[1].x, stroke[1].z)) > 90;
        keel_plan_destroy(plan);
    }
    assert_in_range(backwards, 0, 20);
}

/* How often one of the last points moves the route far more than it moves the route's end. */
static int count_jumps(const vec3s *stroke, size_t count) {
    int jumps = 0;
    keel_plan *before = fit_plan(stroke, count - 10);
    for (size_t drawn = count - 9; drawn <= count; drawn++) {
        keel_plan *after = fit_plan(stroke, drawn);
        vec3s route[101];
        for (int i = 0; i <= 100; i++) {
            route[i] = pose_at_share(before, i / 100.0).position;
        }
        keel_deviation moved;
        assert_ok(keel_measure_deviation(route, 101, after->curves, 2, &moved));
        jumps += before->picks[1].index == after->picks[1].index &&
                 moved.distance - ground_gap(stroke[drawn - 2], stroke[drawn - 1]) >
                     0.1 * ground_diagonal(stroke, drawn);
        keel_plan_destroy(before);
        before = after;
    }
    keel_plan_destroy(before);
    return jumps;
}

TEST(a_fit_of_a_tangle_seldom_jumps_as_it_is_drawn) {
    uint64_t seed = 14;
    int jumps = 0;
    for (int round = 0; round < 60; round++) {
        vec3s corners[9];
        vec3s stroke[8 * LENGTH_OF(corners)];
        for (size_t i = 0; i < LENGTH_OF(corners); i++) {
            corners[i] = random_point(&seed, 100, 0);
        }
        jumps += count_jumps(stroke, round_corners(corners, LENGTH_OF(corners), stroke) - 2);
    }
    assert_in_range(jumps, 0, 16);
}

/* Two cubics cannot follow these two to five turns, so many shapes miss about equally. */
TEST(a_fit_of_a_coil_seldom_jumps_as_it_is_drawn) {
    uint64_t seed = 20;
    int jumps = 0;
    for (int round = 0; round < 60; round++) {
        const double sweep = 2 * M_PI * random_between(&seed, 2, 5);
        const double drift = random_between(&seed, 0, 150);
        vec3s stroke[120];
        for (int i = 0; i < 120; i++) {
            const double share = i / 120.0;
            stroke[i] = ground(50 * cos(sweep * share) + drift * share, 50 * sin(sweep * share));
        }
        jumps += count_jumps(stroke, 120);
    }
    assert_in_range(jumps, 0, 3);
}

/* The gaps alone would be narrowest if the first leg were ignored. */
TEST(a_short_first_leg_still_says_which_way_to_set_off) {
    const vec3s stroke[] = {ground(8, 0), ground(0, 1), ground(200, 10), ground(200, 100)};
    keel_plan *plan = fit_plan(stroke, 4);
    assert_near(yaw_between(yaw_at_share(plan, 0), yaw_of(-8, 1)), 0, 90);
    keel_plan_destroy(plan);
}

/* A cubic can't follow a narrow bump, so the least widest gap is about half of its height. Least
 * squares would keep to the long flats, and miss by most of it. */
TEST(a_fit_narrows_the_widest_gap_and_not_the_usual_one) {
    const vec3s stroke[] = {ground(0, 0), ground(40, 0), ground(50, 5), ground(60, 0),
                            ground(100, 0)};
    const struct fitted f = fit_stroke(stroke, 5, 2);
    assert_near(reference_deviation(stroke, 5, f.fit, 1), 2.5, 0.5);
}

/* A very short first handle would follow this more closely, with a radius of under 2. */
TEST(a_gentle_bend_gets_no_kink_at_its_waypoint) {
    const double radius = 20;
    vec3s stroke[101] = {ground(0, 0)};
    for (int i = 0; i < 100; i++) {
        const double angle = fmin(i / radius, 0.35);
        stroke[i + 1] = ground(stroke[i].x + cos(angle), stroke[i].z + sin(angle));
    }
    assert_near(greatest_curvature(fit_stroke(stroke, 101, 2).fit, 1), 0, 2 / radius);
}

TEST(a_square_keeps_close_to_its_corners_even_at_the_seam) {
    const vec3s square[] = {ground(0, 0), ground(100, 0), ground(100, 100), ground(0, 100),
                            ground(0, 0)};
    const keel_pick picks[] = {{0}, {1}, {2}, {3}, {4}};
    keel_cubic curves[4];
    assert_ok(keel_fit_ring(square, 5, picks, 5, curves, NULL));
    assert_near(reference_deviation(square, 5, curves, 4), 0, 1.2);
}

/* Beside the crossing, the nearest point is on the wrong branch. Paired that way, half of these
 * fits miss by more than this limit. */
TEST(a_stroke_that_crosses_itself_is_paired_in_the_order_it_was_drawn) {
    uint64_t seed = 15;
    for (int round = 0; round < 60; round++) {
        const vec3s start = random_point(&seed, 1, 0);
        const vec3s end = random_point(&seed, 1, 0);
        const vec3s control[] = {ground(0, 0), ground(225 + 75 * start.x, 140 + 60 * start.z),
                                 ground(-125 + 75 * end.x, 140 + 60 * end.z), ground(100, 0)};
        vec3s stroke[100];
        sample_curve(control, stroke, 100);
        assert_near(fit_stroke(stroke, 100, 2).fit_deviation.distance, 0,
                    0.007 * ground_diagonal(stroke, 100));
    }
}

TEST(a_fit_keeps_to_the_heights_of_its_stroke) {
    const vec3s step[] = {{{0, 0, 0}}, {{50, 0, 30}}, {{50, 20, 30}}, {{100, 20, 0}}};
    uint64_t seed = 16;
    for (int round = 0; round < 50; round++) {
        vec3s stroke[40];
        wandering_stroke(&seed, stroke, 40);
        for (size_t i = 5 + random_below(&seed, 30); i < 40; i++) {
            stroke[i].y = 20;
        }
        keel_plan *plan = round ? fit_plan(stroke, 40) : fit_plan(step, 4);
        for (int i = 0; i <= 200; i++) {
            assert_near(pose_at_share(plan, i / 200.0).position.y, 10, 10.5);
        }
        keel_plan_destroy(plan);
    }
}

TEST(tangent_size_has_no_effect_on_a_fitted_plan) {
    const vec3s stroke[] = {ground(0, 0), ground(100, 100), ground(200, 0)};
    keel_plan *automatic = fit_plan(stroke, 3);
    for (int size = 0; size <= 60; size += 3) {
        keel_plan_options options = options_for(KEEL_MODE_STROKE, KEEL_TANGENTS_FIT);
        options.tangent_size = size;
        keel_plan *plan = plan_of(stroke, 3, options);
        assert_memory_equal(plan->curves, automatic->curves, 2 * sizeof(keel_cubic));
        keel_plan_destroy(plan);
    }
    keel_plan_destroy(automatic);
}

TEST(a_fit_from_a_heading_keeps_it_and_fits_the_rest) {
    const vec3s control[] = {ground(0, 0), ground(60, 60), ground(160, -90), ground(200, 20)};
    const keel_pick picks[] = {{0}, {99}};
    vec3s stroke[100];
    sample_curve(control, stroke, 100);
    for (int heading = 45; heading <= 55; heading += 10) {
        keel_cubic curve;
        keel_deviation deviation;
        assert_ok(keel_fit_from(heading, stroke, 100, picks, 2, &curve, &deviation));
        assert_near(yaw_of(curve.control[1].x, curve.control[1].z), heading, 1e-4);
        assert_near(deviation.distance, 0, heading == 45 ? 0.1 : 2.5);
    }
}

TEST(strokes_with_no_length_on_the_ground_get_the_chain) {
    const vec3s mast[] = {{{5, 0, 5}}, {{5, 10, 5}}, {{5, 30, 5}}};
    const struct fitted f = fit_stroke(mast, 3, 3);
    assert_memory_equal(f.fit, f.chain, sizeof(keel_cubic));
    assert_near(f.fit_deviation.distance, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fit_keeps_its_waypoints_is_smooth_and_never_loses_to_the_chain),
        cmocka_unit_test(a_stroke_drawn_along_a_cubic_gets_that_cubic_back),
        cmocka_unit_test(a_loop_is_sailed_the_way_it_was_drawn),
        cmocka_unit_test(three_waypoints_follow_most_strokes_closely_and_sail_well),
        cmocka_unit_test(a_rounded_box_gets_no_cusp),
        cmocka_unit_test(a_drawn_hairpin_stays_sharp),
        cmocka_unit_test(a_stroke_that_goes_to_and_fro_mostly_sets_off_the_way_it_was_drawn),
        cmocka_unit_test(a_fit_of_a_tangle_seldom_jumps_as_it_is_drawn),
        cmocka_unit_test(a_fit_of_a_coil_seldom_jumps_as_it_is_drawn),
        cmocka_unit_test(a_short_first_leg_still_says_which_way_to_set_off),
        cmocka_unit_test(a_fit_narrows_the_widest_gap_and_not_the_usual_one),
        cmocka_unit_test(a_gentle_bend_gets_no_kink_at_its_waypoint),
        cmocka_unit_test(a_square_keeps_close_to_its_corners_even_at_the_seam),
        cmocka_unit_test(a_stroke_that_crosses_itself_is_paired_in_the_order_it_was_drawn),
        cmocka_unit_test(a_fit_keeps_to_the_heights_of_its_stroke),
        cmocka_unit_test(tangent_size_has_no_effect_on_a_fitted_plan),
        cmocka_unit_test(a_fit_from_a_heading_keeps_it_and_fits_the_rest),
        cmocka_unit_test(strokes_with_no_length_on_the_ground_get_the_chain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
