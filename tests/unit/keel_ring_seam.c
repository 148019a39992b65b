/* Rings whose ends all but meet, and patrols, which keep a heading at the seam. */
#include "../../src/keel/plan/planner.h"
#include "plans.h"

enum { CIRCLE_POINTS = 13 };

/* A circle of radius 100 as four cubics, with its end moved and turned. */
static void circle_points(vec3s points[CIRCLE_POINTS], double x, double z, double degrees) {
    for (size_t i = 0; i < 4; i++) {
        const keel_cubic arc = arc_cubic(100, (double)i * M_PI / 2, (double)(i + 1) * M_PI / 2, 0);
        memcpy(points + 3 * i, arc.control, sizeof arc.control);
    }
    points[12] = ground(100 + x, z);
    points[11] = ground(100 + x + 55.228 * tan(degrees * M_PI / 180), z - 55.228);
}

static double lap_length(double x, double z, double degrees) {
    vec3s points[CIRCLE_POINTS];
    circle_points(points, x, z, degrees);
    keel_plan_options options = options_for(KEEL_MODE_CURVES, KEEL_TANGENTS_CHAIN);
    options.turn_radius = 15;
    keel_plan *plan = plan_of(points, CIRCLE_POINTS, options);
    keel_passage *passage = NULL;
    const keel_sailing sailing = {.speed = 1, .at_end = KEEL_END_LOOP, .turn_radius = 15};
    assert_ok(keel_passage_create(plan->route, sailing, &passage));
    const double lap = keel_passage_period(passage);
    keel_passage_destroy(passage);
    keel_plan_destroy(plan);
    return lap;
}

TEST(a_loop_whose_ends_all_but_meet_takes_no_circle) {
    assert_near(lap_length(0, 0.05, 0), 200 * M_PI, 0.2);
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        const vec3s miss = random_point(&seed, round % 10 ? 0.43 : 0, 0);
        assert_near(lap_length(miss.x, miss.z, random_between(&seed, -0.99, 0.99)), 200 * M_PI,
                    1.5);
    }
    assert_true(lap_length(0, 0.7, 0) > 229 * M_PI);
    assert_true(lap_length(0, 0.05, 1.5) > 229 * M_PI);
}

/* In degrees, over 0.1 m: at the seam, and at every joint. */
static double sharpest_tick(const keel_plan *plan) {
    const double length = keel_route_length(plan->route);
    double sharpest = 0;
    for (size_t i = 0; i < plan->curve_count; i++) {
        for (int step = -8; step < 8; step++) {
            const double at = keel_route_curve_start(plan->route, i) + length + 0.1 * step;
            sharpest =
                fmax(sharpest, yaw_between(yaw_at_share(plan, fmod(at / length, 1)),
                                           yaw_at_share(plan, fmod((at + 0.1) / length, 1))));
        }
    }
    return sharpest;
}

static void check_smooth_ring(const vec3s *points, size_t count, keel_plan_options options) {
    options.closed = true;
    keel_plan *plan = plan_of(points, count, options);
    assert_int_equal(plan->waypoint_count, 4);
    assert_true(joins_up(plan->curves, plan->curve_count));
    assert_true(same_point(plan->curves[plan->curve_count - 1].control[3], points[0]));
    assert_near(sharpest_corner(plan->curves, plan->curve_count, true), 0, 1e-4);
    assert_near(sharpest_tick(plan), 0, 1);
    keel_plan_destroy(plan);
}

TEST(a_closed_route_whose_ends_all_but_meet_has_no_kink) {
    uint64_t seed = 2;
    for (int round = 0; round < 100; round++) {
        const vec3s miss = round > 0 ? random_point(&seed, 0.28, 0) : ground(0.01, -0.01);
        vec3s circle[CIRCLE_POINTS];
        circle_points(circle, miss.x, miss.z, random_between(&seed, -0.99, 0.99));
        keel_plan_options options = options_for(KEEL_MODE_CURVES, KEEL_TANGENTS_CHAIN);
        options.turn_radius = round % 2 ? 10 : 0;
        check_smooth_ring(circle, CIRCLE_POINTS, options);

        const vec3s square[] = {ground(0, 0),   ground(100, 0), ground(100, 100),
                                ground(0, 100), miss,           ground(-miss.z, miss.x)};
        const size_t count = 5 + random_below(&seed, 2);
        options.mode = KEEL_MODE_WAYPOINTS;
        check_smooth_ring(square, count, options);
        options.mode = KEEL_MODE_STROKE;
        options.simplify.max_waypoints = 5;
        check_smooth_ring(square, count, options);

        keel_cubic curves[LENGTH_OF(square)];
        size_t curve_count = 0;
        assert_ok(keel_chain_ring(square, count, KEEL_AUTO_SIZE, curves, &curve_count));
        assert_int_equal(curve_count, 4);
    }
}

TEST(a_ring_of_many_short_steps_keeps_them_all) {
    enum { COUNT = 3000 };
    static vec3s points[COUNT];
    static keel_cubic curves[COUNT];
    for (int i = 0; i < COUNT; i++) {
        points[i] = ground(100 * cos(2 * M_PI * i / COUNT), 100 * sin(2 * M_PI * i / COUNT));
    }
    size_t count = 0;
    assert_ok(keel_chain_ring(points, COUNT, KEEL_AUTO_SIZE, curves, &count));
    assert_int_equal(count, COUNT);
}

static keel_plan *patrol_of(const vec3s *points, size_t count, keel_plan_options options,
                            double heading) {
    options.closed = options.has_start_heading = true;
    options.start_heading = heading;
    keel_plan *plan = NULL;
    const double radians = options.start_heading * 3.14159265358979323846 / 180;
    const struct departure from = {{points[0], {{(float)sin(radians), 0, (float)cos(radians)}}}};
    const struct route_request request = {&from, points + 1, count - 1, {options}, NULL, true};
    assert_ok(keel_internal_plan(&request, &plan));
    assert_true(same_point(pose_at_share(plan, 0).position, points[0]));
    assert_true(same_point(pose_at_share(plan, 1).position, points[0]));
    assert_near(yaw_between(yaw_at_share(plan, 0), heading), 0, 0.06);
    assert_near(yaw_between(yaw_at_share(plan, 1), heading), 0, 0.06);
    assert_true(joins_up(plan->curves, plan->curve_count));
    assert_near(greatest_curvature(plan->curves, plan->curve_count) * options.turn_radius, 0, 1.01);
    return plan;
}

TEST(a_patrol_leaves_and_returns_in_its_heading) {
    const keel_mode modes[] = {KEEL_MODE_STROKE, KEEL_MODE_WAYPOINTS, KEEL_MODE_CURVES};
    uint64_t seed = 3;
    for (int round = 0; round < 240; round++) {
        keel_plan_options options = options_for(modes[round % 3], round / 3 % 2);
        options.turn_radius = round / 6 % 2 ? random_between(&seed, 2, 40) : 0;
        options.jitter = round / 12 % 2;
        options.simplify.max_waypoints = 2 + random_below(&seed, 4);
        vec3s points[40];
        const size_t count = options.mode == KEEL_MODE_CURVES ? 4 : 2 + random_below(&seed, 39);
        wandering_stroke(&seed, points, count);
        keel_plan *plan = patrol_of(points, count, options, random_between(&seed, -180, 180));
        assert_near(sharpest_corner(plan->curves, plan->curve_count, true), 0, 1e-3);
        keel_plan_destroy(plan);
    }
}

/* An oval 100 m long needs no turn tighter than a few metres, whichever way it is left. */
TEST(a_patrol_to_one_point_is_a_loop_in_every_heading) {
    const vec3s points[] = {ground(10, 20), ground(10, 120)};
    for (int heading = 0; heading < 360; heading += 15) {
        for (int kind = 0; kind < 4; kind++) {
            keel_plan_options options =
                options_for(kind ? KEEL_MODE_STROKE : KEEL_MODE_WAYPOINTS, kind % 2);
            options.turn_radius = kind == 3 ? 20 : 0;
            keel_plan *plan = patrol_of(points, 2, options, heading);
            assert_near(greatest_curvature(plan->curves, plan->curve_count), 0, 0.5);
            assert_near(plan->missed_by[1], 0, 20);
            keel_plan_destroy(plan);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_whose_ends_all_but_meet_takes_no_circle),
        cmocka_unit_test(a_closed_route_whose_ends_all_but_meet_has_no_kink),
        cmocka_unit_test(a_ring_of_many_short_steps_keeps_them_all),
        cmocka_unit_test(a_patrol_leaves_and_returns_in_its_heading),
        cmocka_unit_test(a_patrol_to_one_point_is_a_loop_in_every_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
