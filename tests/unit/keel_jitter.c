#include "plans.h"

enum { ROOM = 2000 };
static const double JITTER = 3;

struct hand {
    vec3s points[ROOM];
    size_t count;
};

static void draw_to(struct hand *hand, double x, double z, double step) {
    const vec3s from = hand->points[hand->count - 1];
    const int steps = (int)ceil(ground_gap(from, ground(x, z)) / step);
    for (int i = 1; i <= steps; i++) {
        hand->points[hand->count++] =
            ground(from.x + (x - from.x) * i / steps, from.z + (z - from.z) * i / steps);
    }
}

static void scribble(struct hand *hand, uint64_t *seed, double reach) {
    const vec3s centre = hand->points[hand->count - 1];
    for (int i = 0; i < 150; i++) {
        const vec3s shake = random_point(seed, reach, 0);
        hand->points[hand->count++] = ground(centre.x + shake.x, centre.z + shake.z);
    }
    hand->points[hand->count++] = centre;
}

static keel_plan *plan_hand(const struct hand *hand, keel_tangents tangents, size_t waypoints) {
    keel_plan_options options = options_for(KEEL_MODE_STROKE, tangents);
    options.jitter = JITTER;
    options.simplify.max_waypoints = waypoints;
    return plan_of(hand->points, hand->count, options);
}

static size_t count_kept(const struct hand *hand) {
    size_t kept[ROOM];
    size_t count = 0;
    assert_ok(keel_drop_jitter(hand->points, hand->count, JITTER, false, kept, &count));
    return count;
}

TEST(a_hook_at_either_end_does_not_turn_the_ship) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        const double step = round % 2 ? 0.5 : 12;
        const double angle = random_between(&seed, 0.6, 2 * M_PI - 0.6);
        const double size = random_between(&seed, 0.3, 0.95 * JITTER);
        struct hand hand = {{ground(-size * cos(angle), size * sin(angle))}, 1};
        draw_to(&hand, 0, 0, 0.5);
        draw_to(&hand, 120, 0, step);
        draw_to(&hand, 120 + size * cos(angle), size * sin(angle), 0.5);
        keel_plan *plan = plan_hand(&hand, round & 2 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN, 3);
        for (int i = 0; i <= 50; i++) {
            assert_near(yaw_at_share(plan, i / 50.0), 90, 0.01);
        }
        assert_ground(pose_at_share(plan, 0).position, 0, 0, 1e-4);
        assert_ground(pose_at_share(plan, 1).position, 120, 0, 1e-4);
        assert_near(plan->deviation.distance, 0, 1e-3);
        assert_int_equal(plan->picks[0].index, ceil(size / 0.5));
        keel_plan_destroy(plan);
    }
}

TEST(a_real_corner_near_the_end_stays) {
    for (int round = 0; round < 16; round++) {
        const double leg = (1.2 + 0.3 * (round >> 2)) * JITTER;
        const double angle = round & 1 ? M_PI / 2 : 2.6;
        struct hand hand = {.count = 1};
        draw_to(&hand, 100, 0, round & 2 ? 0.5 : 10);
        draw_to(&hand, 100 + leg * cos(angle), leg * sin(angle), round & 2 ? 0.5 : 10);
        assert_int_equal(count_kept(&hand), hand.count);
    }
}

TEST(clean_curves_corners_and_hairpins_keep_every_point) {
    struct hand hand = {.count = 1};
    for (int i = 1; i < 200; i++) {
        draw_to(&hand, 30 * sin(i * 0.02), 30 - 30 * cos(i * 0.02), 1);
    }
    draw_to(&hand, 50, 90, 0.4);
    draw_to(&hand, 50, 20, 0.7);
    draw_to(&hand, 50, 60, 0.3);
    assert_int_equal(count_kept(&hand), hand.count);
}

TEST(a_pause_never_sends_the_ship_backwards) {
    uint64_t seed = 2;
    for (int round = 0; round < 200; round++) {
        const double reach = random_between(&seed, 0.1, 0.35 * JITTER);
        const double step = round % 2 ? 0.5 : random_between(&seed, 0.5, 8);
        struct hand hand = {.count = 1};
        scribble(&hand, &seed, reach);
        draw_to(&hand, random_between(&seed, 20, 100), 0, step);
        scribble(&hand, &seed, reach);
        draw_to(&hand, 120, 0, step);
        scribble(&hand, &seed, reach);
        keel_plan *plan = plan_hand(&hand, round & 2 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN,
                                    3 + random_below(&seed, 10));
        assert_in_range(plan->kept_count, 2, hand.count - 440);
        /* A pause may leave a waypoint a metre off the line, and a fit swings a little to meet it.
         */
        for (int i = 0; i <= 400; i++) {
            assert_near(yaw_at_share(plan, i / 400.0), 90, i % 400 ? 45 : 6);
        }
        keel_plan_destroy(plan);
    }
}

TEST(a_pause_at_a_corner_keeps_the_corner) {
    uint64_t seed = 3;
    for (int round = 0; round < 100; round++) {
        const vec3s corner = ground(random_between(&seed, 50, 60), 0);
        struct hand hand = {.count = 1};
        draw_to(&hand, corner.x, 0, round % 2 ? 0.5 : 10);
        scribble(&hand, &seed, 0.5);
        draw_to(&hand, corner.x, 50, round % 2 ? 0.5 : 10);
        keel_plan *plan = plan_hand(&hand, KEEL_TANGENTS_CHAIN, 3);
        assert_near(ground_gap(plan->waypoints[1], corner), 0, round % 2 ? JITTER : 0.75);
        keel_plan_destroy(plan);
    }
}

TEST(a_start_heading_keeps_the_first_point) {
    struct hand hand = {{ground(2, 1)}, 1};
    draw_to(&hand, 0, 0, 0.5);
    draw_to(&hand, 100, 0, 0.5);
    keel_plan_options options = keel_plan_default();
    options.jitter = JITTER;
    options.has_start_heading = true;
    options.start_heading = 90;
    keel_plan *plan = plan_of(hand.points, hand.count, options);
    assert_ground(pose_at_share(plan, 0).position, 2, 1, 0);
    assert_true(hand.points[plan->kept[1]].x > 2);
    keel_plan_destroy(plan);
}

TEST(a_stroke_that_is_all_jitter_is_its_first_point) {
    uint64_t seed = 4;
    struct hand hand = {.count = 1};
    scribble(&hand, &seed, 1);
    assert_int_equal(count_kept(&hand), 1);
}

TEST(any_stroke_keeps_rising_indices_and_stays_near_what_it_left_out) {
    uint64_t seed = 5;
    for (int round = 0; round < 500; round++) {
        vec3s stroke[40] = {0};
        const size_t count = 1 + random_below(&seed, 40);
        for (size_t i = 1; i < count; i++) {
            const vec3s step = random_point(&seed, 1 + round % 4, 0);
            stroke[i] = ground(stroke[i - 1].x + step.x, stroke[i - 1].z + step.z);
        }
        size_t kept[40];
        size_t kept_count = 0;
        assert_ok(keel_drop_jitter(stroke, count, JITTER, round % 3 == 0, kept, &kept_count));
        assert_in_range(kept_count, 1, count);
        for (size_t i = 1; i < kept_count; i++) {
            assert_in_range(kept[i], kept[i - 1] + 1, count - 1);
        }
        for (size_t i = 0; i < count; i++) {
            double nearest = HUGE_VAL;
            for (size_t k = 0; k < kept_count; k++) {
                nearest = fmin(nearest, ground_gap(stroke[i], stroke[kept[k]]));
            }
            assert_near(nearest, 0, 2 * JITTER);
        }
    }
}

TEST(bad_input_is_refused) {
    const vec3s points[] = {ground(0, 0), ground(NAN, 0)};
    size_t kept[2];
    size_t count = 0;
    assert_int_equal(keel_drop_jitter(points, 2, 1, false, kept, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_drop_jitter(points, 1, NAN, false, kept, &count), KEEL_ERROR_NOT_FINITE);
    assert_int_equal(keel_drop_jitter(points, 1, -1, false, kept, &count), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_drop_jitter(points, 1, 1, false, NULL, &count), KEEL_ERROR_ARGUMENT);
    assert_int_equal(keel_drop_jitter(points, 1, 1, false, kept, NULL), KEEL_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hook_at_either_end_does_not_turn_the_ship),
        cmocka_unit_test(a_real_corner_near_the_end_stays),
        cmocka_unit_test(clean_curves_corners_and_hairpins_keep_every_point),
        cmocka_unit_test(a_pause_never_sends_the_ship_backwards),
        cmocka_unit_test(a_pause_at_a_corner_keeps_the_corner),
        cmocka_unit_test(a_start_heading_keeps_the_first_point),
        cmocka_unit_test(a_stroke_that_is_all_jitter_is_its_first_point),
        cmocka_unit_test(any_stroke_keeps_rising_indices_and_stays_near_what_it_left_out),
        cmocka_unit_test(bad_input_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
