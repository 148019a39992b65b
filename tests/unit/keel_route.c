#include "../../src/keel/route/route_table.h"
#include "check.h"
#include "reference.h"

#include <float.h>

static keel_route *chained(vec3s a, vec3s b, vec3s c, double size) {
    keel_cubic curves[2];
    keel_route *route = NULL;
    assert_ok(keel_chain((vec3s[]){a, b, c}, 3, size, curves));
    assert_ok(keel_route_create(curves, 2, &route));
    return route;
}

static keel_pose pose_at(const keel_route *route, double distance) {
    keel_pose pose;
    assert_ok(keel_route_at(route, distance, &pose));
    return pose;
}

/* Walks one curve in small steps of t, comparing at each. Returns the distance at its end. */
static long double hold_to_reference(const keel_route *route, const vec3s *control, size_t count,
                                     long double distance, int steps) {
    const double length = keel_route_length(route);
    struct precise before = {0, 0, 0};
    for (int step = 1; step <= steps; step++) {
        const long double t = (long double)step / steps;
        const long double advance = reference_arc_step(control, count, t - 1.0L / steps, t);
        distance += advance;
        struct precise point;
        struct precise tangent;
        reference_bezier(control, count, t, &point, &tangent);
        const keel_pose pose = pose_at(route, (double)distance);
        const double rounding = 2 * FLT_EPSILON * (double)reference_norm(point);
        assert_near(reference_gap(pose.position, point), 0, 1e-5 * length + rounding);
        assert_near(reference_gap(pose.heading, (struct precise){0, 0, 0}), 1, 1e-6);

        /* speed² / acceleration bounds both the turning radius and the distance to a cusp. */
        const long double speed = reference_norm(tangent);
        const long double acceleration =
            steps * reference_norm((struct precise){tangent.x - before.x, tangent.y - before.y,
                                                    tangent.z - before.z});
        if (step < steps && speed * speed > 2e-6 * length * acceleration) {
            assert_near(reference_degrees_between(pose.heading, tangent), 0, 0.1);
        }
        before = tangent;
    }
    return distance;
}

static void hold_chain_to_reference(const vec3s *waypoints, size_t count, double size) {
    keel_cubic curves[8];
    keel_route *route = NULL;
    assert_ok(keel_chain(waypoints, count, size, curves));
    assert_ok(keel_route_create(curves, count - 1, &route));
    const double length = keel_route_length(route);
    long double distance = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        assert_near(keel_route_curve_start(route, i), distance, 1e-6 * length);
        distance = hold_to_reference(route, curves[i].control, 4, distance, 2000);
    }
    assert_near(length, distance, 1e-6 * length);
    const keel_pose end = pose_at(route, length);
    assert_memory_equal(&end.position, &waypoints[count - 1], sizeof(vec3s));
    keel_route_destroy(route);
}

static void hold_bezier_to_reference(const vec3s *control, size_t count, int steps) {
    keel_route *route = NULL;
    assert_ok(keel_route_create_bezier(control, count, &route));
    const double length = keel_route_length(route);
    assert_near(hold_to_reference(route, control, count, 0, steps), length, 1e-6 * length);
    keel_route_destroy(route);
}

TEST(zero_handles_have_the_limit_heading_at_both_ends) {
    keel_route *route = chained(ground(0, 0), ground(100, 100), ground(200, 0), 50);
    assert_near(keel_route_length(route), 293.59, 0.005);
    assert_ground(pose_at(route, 0).heading, 0.4472, 0.8944, 5e-5);
    assert_ground(pose_at(route, -5).position, 0, 0, 0);
    assert_ground(pose_at(route, 1000).position, 200, 0, 0);
    assert_ground(pose_at(route, 1000).heading, 0.4472, -0.8944, 5e-5);
    keel_route_destroy(route);
}

TEST(table_boundaries_are_ordinary_places) {
    keel_route *route = chained(ground(0, 0), ground(50, 0), ground(100, 0), KEEL_AUTO_SIZE);
    for (int quarter = 0; quarter <= 400; quarter++) {
        assert_ground(pose_at(route, quarter / 4.0).position, quarter / 4.0, 0, 1e-5);
        assert_ground(pose_at(route, quarter / 4.0).heading, 1, 0, 0);
    }
    keel_route_destroy(route);
}

TEST(routes_of_no_length_head_north) {
    keel_route *route = chained(ground(5, 5), ground(5, 5), ground(5, 5), 10);
    assert_near(keel_route_length(route), 0, 0);
    assert_ground(pose_at(route, 3).position, 5, 5, 0);
    assert_ground(pose_at(route, 0).heading, 0, 1, 0);
    keel_route_destroy(route);
    assert_ok(keel_route_create(NULL, 0, &route));
    assert_ground(pose_at(route, 0).position, 0, 0, 0);
    assert_ground(pose_at(route, 3).heading, 0, 1, 0);
    keel_route_destroy(route);
}

TEST(curves_of_no_length_are_passed_over) {
    keel_route *routes[] = {chained(ground(0, 0), ground(0, 0), ground(100, 0), KEEL_AUTO_SIZE),
                            chained(ground(0, 0), ground(100, 0), ground(100, 0), KEEL_AUTO_SIZE)};
    for (int i = 0; i < 2; i++) {
        assert_near(keel_route_length(routes[i]), 100, 1e-9);
        assert_ground(pose_at(routes[i], 0).heading, 1, 0, 0);
        assert_ground(pose_at(routes[i], 101).heading, 1, 0, 0);
        keel_route_destroy(routes[i]);
    }
}

TEST(a_parabola_has_its_closed_form_length) {
    keel_route *route = NULL;
    assert_ok(
        keel_route_create_bezier((vec3s[]){ground(0, 0), ground(0.5, 0), ground(1, 1)}, 3, &route));
    assert_near(keel_route_length(route), sqrt(5) / 2 + asinh(2) / 4, 1e-11);
    keel_route_destroy(route);
}

TEST(random_chains_keep_the_bounds_at_any_scale) {
    uint64_t seed = 3;
    for (int round = 0; round < 120; round++) {
        const double scale = pow(10, random_between(&seed, -6, 6));
        const size_t count = 2 + random_below(&seed, 4);
        vec3s waypoints[5];
        for (size_t i = 0; i < count; i++) {
            waypoints[i] = random_point(&seed, scale, round % 2 ? scale : 0);
            waypoints[i].x += round % 5 ? 0 : (float)(1000 * scale);
        }
        const double size = random_between(&seed, 0, 3 * scale);
        hold_chain_to_reference(waypoints, count, round % 3 ? size : KEEL_AUTO_SIZE);
    }
}

TEST(hairpins_keep_the_bounds_down_to_a_cusp) {
    for (int halvings = 0; halvings < 26; halvings++) {
        const double gap = ldexp(40, -halvings);
        hold_chain_to_reference((vec3s[]){ground(0, 0), ground(300, 0), ground(100, gap)}, 3,
                                KEEL_AUTO_SIZE);
        hold_bezier_to_reference(
            (vec3s[]){ground(0, 0), ground(100 - gap, 100), ground(gap, 100), ground(100, 0)}, 4,
            4000);
        /* Backs up twice, ever more briefly, without leaving its line. */
        hold_bezier_to_reference(
            (vec3s[]){ground(0, 0), ground(49, 0), ground(28 - gap, 0), ground(37, 0)}, 4, 4000);
    }
}

TEST(a_lean_table_keeps_the_bounds_in_fewer_pieces) {
    uint64_t seed = 8;
    for (int round = 0; round < 40; round++) {
        vec3s points[4];
        for (int i = 0; i < 4; i++) {
            points[i] = random_point(&seed, 300, round % 2 ? 30 : 0);
        }
        keel_plan_options options = keel_plan_default();
        options.mode = KEEL_MODE_WAYPOINTS;
        options.turn_radius = random_between(&seed, 10, 40);
        keel_plan *plan = NULL;
        assert_ok(keel_plan_create(points, 4, options, &plan));
        keel_route *route = NULL;
        assert_ok(keel_internal_route_from(
            (struct route_source){SOURCE_LEAN_CUBICS, plan->curves->control, 4 * plan->curve_count},
            &route));
        long double distance = 0;
        for (size_t i = 0; i < plan->curve_count; i++) {
            distance = hold_to_reference(route, plan->curves[i].control, 4, distance, 200);
        }
        assert_near(keel_route_length(route), distance, 1e-6 * keel_route_length(route));
        assert_in_range(route->piece_count, 3, 90);
        keel_route_destroy(route);
        keel_plan_destroy(plan);
    }
}

TEST(high_degrees_keep_the_bounds) {
    uint64_t seed = 4;
    const size_t counts[] = {2, 3, 5, 8, 14, 16, 33, 64};
    vec3s control[64];
    for (size_t k = 0; k < LENGTH_OF(counts); k++) {
        for (size_t i = 0; i < counts[k]; i++) {
            control[i] = random_point(&seed, 100, 10);
        }
        hold_bezier_to_reference(control, counts[k], 2000);
    }
}

TEST(sixty_repeated_control_points_still_have_a_heading) {
    vec3s control[64] = {[62] = ground(30, 40), ground(100, 0)};
    keel_route *route = NULL;
    assert_ok(keel_route_create_bezier(control, 64, &route));
    assert_ground(pose_at(route, 0).heading, 0.6, 0.8, 1e-6);
    keel_route_destroy(route);
    hold_bezier_to_reference(control, 64, 1000);
}

TEST(the_parameter_names_the_same_place) {
    uint64_t seed = 5;
    for (int round = 0; round < 50; round++) {
        vec3s waypoints[4];
        for (int i = 0; i < 4; i++) {
            waypoints[i] = random_point(&seed, 100, 20);
        }
        keel_cubic curves[3];
        keel_route *route = NULL;
        assert_ok(keel_chain(waypoints, 4, KEEL_AUTO_SIZE, curves));
        assert_ok(keel_route_create(curves, 3, &route));
        const double length = keel_route_length(route);
        for (int step = 0; step <= 500; step++) {
            keel_parameter place;
            struct precise point;
            assert_ok(keel_route_parameter(route, length * step / 500, &place));
            reference_bezier(curves[place.curve].control, 4, place.t, &point, NULL);
            assert_near(reference_gap(pose_at(route, length * step / 500).position, point), 0,
                        1e-4 * length);
        }
        keel_route_destroy(route);
    }
}

TEST(batches_equal_single_calls_and_stay_in_their_array) {
    uint64_t seed = 6;
    keel_route *route = chained(ground(0, 0), (vec3s){{300, 20, 5}}, ground(100, 1), 30);
    for (size_t count = 1; count < 300; count += 7) {
        double distances[300];
        keel_pose poses[301] = {0};
        for (size_t i = 0; i < count; i++) {
            /* A block that stays inside the route takes a path of its own. */
            const double margin = count % 2 ? 20 : 0;
            distances[i] = random_between(&seed, -margin, keel_route_length(route) + margin) *
                           (i % 4 ? 1 : 1e-7);
        }
        assert_ok(keel_route_follow(route, distances, count, poses));
        for (size_t i = 0; i < count; i++) {
            const keel_pose single = pose_at(route, distances[i]);
            assert_memory_equal(&poses[i], &single, sizeof single);
        }
        assert_near(poses[count].position.x, 0, 0);
    }
    keel_route_destroy(route);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(zero_handles_have_the_limit_heading_at_both_ends),
        cmocka_unit_test(table_boundaries_are_ordinary_places),
        cmocka_unit_test(routes_of_no_length_head_north),
        cmocka_unit_test(curves_of_no_length_are_passed_over),
        cmocka_unit_test(a_parabola_has_its_closed_form_length),
        cmocka_unit_test(random_chains_keep_the_bounds_at_any_scale),
        cmocka_unit_test(hairpins_keep_the_bounds_down_to_a_cusp),
        cmocka_unit_test(a_lean_table_keeps_the_bounds_in_fewer_pieces),
        cmocka_unit_test(high_degrees_keep_the_bounds),
        cmocka_unit_test(sixty_repeated_control_points_still_have_a_heading),
        cmocka_unit_test(the_parameter_names_the_same_place),
        cmocka_unit_test(batches_equal_single_calls_and_stay_in_their_array),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
