/* What a turning radius makes of particular routes. */
#include "limited.h"

static const keel_turn_options OPEN = {.radius = 10};
static const keel_turn_options RING = {.radius = 10, .closed = true};

enum { MAX_LINES = 1200 };

static keel_limited *limited_lines(const vec3s *points, size_t count, keel_turn_options options) {
    static keel_cubic lines[MAX_LINES];
    for (size_t i = 0; i + 1 < count; i++) {
        lines[i] = line_cubic(points[i], points[i + 1]);
    }
    return limited_soundly(lines, count - 1, options);
}

struct shape {
    double length, net_turn, all_turn;
    vec3s low, high;
};

/* Releases the route. */
static struct shape shape_of(keel_limited *limited) {
    keel_route *route = NULL;
    assert_ok(keel_route_create(limited->curves, limited->count, &route));
    keel_pose before;
    assert_ok(keel_route_at(route, 0, &before));
    struct shape shape = {keel_route_length(route), 0, 0, before.position, before.position};
    const int steps = 1000 + 10 * (int)limited->count;
    for (int i = 1; i <= steps; i++) {
        keel_pose pose;
        assert_ok(keel_route_at(route, shape.length * i / steps, &pose));
        shape.net_turn += heading_turn(before.heading, pose.heading);
        shape.all_turn += fabs(heading_turn(before.heading, pose.heading));
        for (int axis = 0; axis < 3; axis++) {
            shape.low.raw[axis] = fminf(shape.low.raw[axis], pose.position.raw[axis]);
            shape.high.raw[axis] = fmaxf(shape.high.raw[axis], pose.position.raw[axis]);
        }
        before = pose;
    }
    keel_route_destroy(route);
    keel_limited_destroy(limited);
    return shape;
}

static void assert_unchanged(const keel_cubic *curves, size_t count, keel_turn_options options) {
    keel_limited *limited = NULL;
    assert_ok(keel_limit_turns(curves, count, options, &limited));
    assert_false(limited->changed);
    assert_int_equal(limited->count, count);
    assert_memory_equal(limited->curves, curves, count * sizeof *curves);
    keel_limited_destroy(limited);
}

TEST(a_legal_route_is_unchanged_and_one_just_too_tight_is_not) {
    keel_cubic circle[8];
    for (int i = 0; i < 8; i++) {
        circle[i] = arc_cubic(10, i * M_PI / 4, (i + 1) * M_PI / 4, 0);
    }
    circle[7].control[3] = circle[0].control[0];
    assert_unchanged(circle, 8, RING);
    assert_unchanged(circle, 5, (keel_turn_options){10, false, true, 360});
    keel_limited *wider = limited_soundly(circle, 8, (keel_turn_options){10.1, true});
    assert_true(wider->changed);
    assert_near(shape_of(wider).length, 2 * M_PI * 10.1, 1);

    const vec3s line[] = {ground(0.1, 0.7), ground(30.4, 71.4), ground(91, 212.8)};
    keel_cubic chain[2];
    assert_ok(keel_chain(line, 3, KEEL_AUTO_SIZE, chain));
    assert_unchanged(chain, 2, OPEN);
    const keel_cubic spot = {{line[1], line[1], line[1], line[1]}};
    assert_unchanged((keel_cubic[]){chain[0], spot, chain[1]}, 3, OPEN);
    assert_unchanged(&spot, 1, RING);
}

TEST(a_limited_route_needs_no_more_limiting) {
    uint64_t seed = 1;
    for (int i = 0; i < 30; i++) {
        vec3s points[5];
        for (int k = 0; k < 5; k++) {
            points[k] = random_point(&seed, 100, 10);
        }
        keel_limited *limited = limited_lines(points, 5, i % 2 ? OPEN : RING);
        assert_unchanged(limited->curves, limited->count, i % 2 ? OPEN : RING);
        keel_limited_destroy(limited);
    }
}

TEST(only_what_a_turn_needs_is_changed) {
    const keel_cubic curves[] = {arc_cubic(200, -1.2, -0.6, 0), arc_cubic(200, -0.6, 0, 0),
                                 line_cubic(ground(200, 0), ground(0, 0)),
                                 line_cubic(ground(0, 0), ground(-90, 0))};
    keel_limited *limited = limited_soundly(curves, 4, OPEN);
    assert_memory_equal(&limited->curves[0], &curves[0], sizeof *curves);
    assert_memory_equal(&limited->curves[limited->count - 1], &curves[3], sizeof *curves);
    keel_route *route = NULL;
    assert_ok(keel_route_create(limited->curves, limited->count, &route));
    for (int i = 0; i <= 200; i++) {
        vec3s point;
        keel_place place;
        assert_ok(keel_bezier_point(curves[1 + i % 2].control, 4, i / 200.0, &point));
        assert_ok(keel_route_nearest(route, point, &place));
        /* A plain arc across a right angle misses it by 0.41 radii. */
        assert_near(place.gap, 0, ground_gap(point, ground(200, 0)) < 30 ? 4.2 : 1e-3);
    }
    keel_route_destroy(route);
    keel_limited_destroy(limited);
}

TEST(a_corner_is_turned_the_way_that_it_goes) {
    for (int degrees = -150; degrees <= 150; degrees += 3) {
        const double angle = (degrees + 0.1) * M_PI / 180;
        const vec3s corner[] = {ground(-100, 0), ground(0, 0),
                                ground(100 * cos(angle), 100 * sin(angle))};
        const struct shape shape = shape_of(limited_lines(corner, 3, OPEN));
        assert_near(shape.net_turn, angle, 1e-3);
        assert_near(shape.all_turn, 0, 2.3 * fabs(angle) + 0.3);
    }
}

TEST(a_way_out_and_back_is_sailed_to_its_tip) {
    const struct shape shape =
        shape_of(limited_lines((vec3s[]){ground(0, 0), ground(100, 0), ground(0, 0)}, 3, OPEN));
    assert_near(shape.high.x, 100, 10);
    assert_near(shape.high.z - shape.low.z, 20, 1);
    assert_near(fabs(shape.net_turn), M_PI, 1e-3);
}

TEST(a_long_hook_at_either_end_is_sailed) {
    const vec3s hooks[] = {ground(19, 1), ground(0, 0), ground(200, 0), ground(181, 1)};
    const struct shape shape = shape_of(limited_lines(hooks, 4, OPEN));
    assert_near(shape.low.x, 0, 12);
    assert_near(shape.high.x, 200, 12);
}

TEST(small_hooks_curls_and_jags_make_no_circle) {
    const vec3s hooks[] = {ground(2, 1), ground(0, 0), ground(100, 0), ground(98, 1)};
    assert_near(shape_of(limited_lines(hooks, 4, OPEN)).all_turn, 0, 1.5);
    const vec3s curl[] = {ground(0, 0), ground(51, 0), ground(50, 2), ground(49, 0),
                          ground(100, 0)};
    assert_near(shape_of(limited_lines(curl, 5, OPEN)).length, 100, 1);
    vec3s jags[100];
    for (int size = 1; size <= 9; size += 2) {
        for (size_t i = 0; i < 100; i++) {
            jags[i] = ground(0.4 * size * (double)i, i % 2 ? size : 0);
        }
        const struct shape shape = shape_of(limited_lines(jags, 100, OPEN));
        assert_near(shape.length / (0.4 * size * 99), 1, 0.2);
        assert_near(shape.net_turn, 0, M_PI);
    }
}

TEST(a_start_heading_is_turned_from_the_short_way) {
    for (int yaw = -170; yaw <= 170; yaw += 17) {
        const vec3s north[] = {ground(0, 0), ground(0, 200)};
        const struct shape shape =
            shape_of(limited_lines(north, 2, (keel_turn_options){10, false, true, yaw}));
        assert_near(shape.net_turn, yaw * M_PI / 180, 1e-3);
    }
}

/* The centres of the two arcs and the end make a triangle with sides of 2, 1 and 1.2 radii. */
TEST(an_end_inside_the_turning_circle_is_reached_by_turning_away_first) {
    const vec3s beside[] = {ground(0, 0), ground(2, 0)};
    const struct shape shape =
        shape_of(limited_lines(beside, 2, (keel_turn_options){10, false, true, 0}));
    const double away = acos((4 + 1.44 - 1) / (2 * 2 * 1.2));
    const double back = 2 * M_PI - acos((4 + 1 - 1.44) / (2 * 2));
    assert_near(shape.length, 10 * (away + back), 0.01);
}

TEST(a_seam_on_a_corner_is_crossed_between_its_two_headings) {
    const vec3s ring[] = {ground(0, 0), ground(100, -100), ground(100, 100), ground(0, 0)};
    keel_limited *limited = limited_lines(ring, 4, RING);
    assert_near(corner_between(end_direction(limited->curves, false), (struct precise){0, 0, -1}),
                0, 0.2);
    keel_limited_destroy(limited);
}

TEST(a_huge_radius_leaves_a_line_or_one_circle) {
    const vec3s square[] = {ground(0, 0), ground(0, 30), ground(40, 30), ground(40, 0),
                            ground(0, 0)};
    assert_near(shape_of(limited_lines(square, 3, (keel_turn_options){1e5})).length, 50, 1e-3);
    const struct shape ring = shape_of(limited_lines(square, 5, (keel_turn_options){1e5, true}));
    assert_near(ring.length, 2e5 * M_PI, 100);
    assert_near(ring.net_turn, -2 * M_PI, 1e-3);
}

TEST(a_ring_goes_round_once_wherever_its_seam_is) {
    for (int seam = 0; seam < 50; seam += 3) {
        const vec3s square[] = {ground(seam, 0), ground(100, 0), ground(100, 100),
                                ground(0, 100),  ground(0, 0),   ground(seam, 0)};
        const struct shape shape = shape_of(limited_lines(square, 6, RING));
        assert_near(shape.net_turn, 2 * M_PI, 1e-3);
        assert_near(shape.length, 400, 20);
    }
}

TEST(height_keeps_to_the_routes_own_and_has_no_corner) {
    const vec3s ramp[] = {{{0, 0, 0}}, {{100, 30, 0}}, {{90, 10, 100}}};
    keel_limited *limited = limited_lines(ramp, 3, OPEN);
    for (size_t i = 1; i < limited->count; i++) {
        const struct precise in = end_direction(&limited->curves[i - 1], true);
        const struct precise out = end_direction(&limited->curves[i], false);
        assert_near(in.y / reference_norm(in), out.y / reference_norm(out), 1e-4);
    }
    assert_near(shape_of(limited).high.y, 29, 1);
    const struct shape wide = shape_of(limited_lines(ramp, 3, (keel_turn_options){1e4, true}));
    assert_true(wide.low.y >= 0 && wide.high.y <= 30);
}

static double terraces(double x) {
    return fmax(0, fmin(10, 5 + 10 * sin(x / 15)));
}

TEST(a_smoothed_route_follows_the_hills_and_never_passes_them) {
    vec3s jags[301];
    for (int i = 0; i <= 300; i++) {
        jags[i] = (vec3s){{(float)i, (float)terraces(i), (float)(i % 2) / 100}};
    }
    keel_limited *limited = limited_lines(jags, 301, OPEN);
    for (size_t i = 0; i < 8 * limited->count; i++) {
        vec3s point;
        assert_ok(
            keel_bezier_point(limited->curves[i / 8].control, 4, (double)(i % 8) / 8, &point));
        assert_near(point.y, terraces(point.x), 2.5);
        assert_near(point.y, 5, 5.001);
    }
    keel_limited_destroy(limited);
}

TEST(a_radius_too_small_for_floats_is_raised) {
    const vec3s near[] = {ground(0, 0), ground(100, 0), ground(100, 100)};
    const vec3s far[] = {ground(1e6, 0), ground(9e5, 0), ground(9e5, 1e5)};
    keel_limited *fine = limited_lines(near, 3, (keel_turn_options){0.5});
    keel_limited *coarse = limited_lines(far, 3, (keel_turn_options){0.5});
    assert_near(fine->radius, 0.5, 0);
    assert_near(coarse->radius, 4096 * 0.0625, 0);
    assert_in_range(fine->count, 3, 12);
    keel_limited_destroy(fine);
    keel_limited_destroy(coarse);
}

TEST(a_thousand_corners_are_each_turned_once) {
    static vec3s laps[MAX_LINES];
    for (size_t i = 0; i < MAX_LINES; i++) {
        laps[i] = ground(i % 4 == 1 || i % 4 == 2 ? 150 : 0, i % 4 >= 2 ? 150 : 0);
    }
    const struct shape shape = shape_of(limited_lines(laps, MAX_LINES, OPEN));
    assert_near(shape.net_turn, (MAX_LINES - 2) * M_PI / 2, 0.01);
    assert_near(shape.length / (150 * (MAX_LINES - 1)), 1, 0.03);
}

/* Corners that all turn right, drawn with a point every metre or two. */
static keel_plan *fitted_corners(const vec3s *corners, size_t count, keel_tangents tangents) {
    enum { STEPS = 70 };
    vec3s stroke[3 * STEPS + 1];
    for (size_t i = 0; i <= (count - 1) * STEPS; i++) {
        const vec3s from = corners[i / STEPS];
        const vec3s to = corners[(i + STEPS - 1) / STEPS];
        const double share = (double)(i % STEPS) / STEPS;
        stroke[i] = ground(from.x + share * (to.x - from.x), from.z + share * (to.z - from.z));
    }
    keel_plan_options options = keel_plan_default();
    options.tangents = tangents;
    options.turn_radius = 20;
    keel_plan *plan = NULL;
    assert_ok(keel_plan_create(stroke, (count - 1) * STEPS + 1, options, &plan));
    return plan;
}

TEST(an_l_or_a_u_is_sailed_with_no_turn_to_the_other_side) {
    uint64_t seed = 12;
    for (int round = 0; round < 90; round++) {
        const double up = random_between(&seed, 60, 250);
        const double across = random_between(&seed, 45, 260);
        const vec3s corners[] = {ground(0, 0), ground(0, up), ground(across, up),
                                 ground(across, 0)};
        keel_plan *plan = fitted_corners(corners, round % 2 ? 4 : 3,
                                         round % 3 ? KEEL_TANGENTS_FIT : KEEL_TANGENTS_CHAIN);
        keel_limited *again =
            limited_soundly(plan->curves, plan->curve_count, (keel_turn_options){.radius = 19});
        const struct shape shape = shape_of(again);
        assert_near((shape.all_turn + shape.net_turn) / 2 * 180 / M_PI, 0, 10);
        keel_plan_destroy(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_l_or_a_u_is_sailed_with_no_turn_to_the_other_side),
        cmocka_unit_test(a_legal_route_is_unchanged_and_one_just_too_tight_is_not),
        cmocka_unit_test(a_limited_route_needs_no_more_limiting),
        cmocka_unit_test(only_what_a_turn_needs_is_changed),
        cmocka_unit_test(a_corner_is_turned_the_way_that_it_goes),
        cmocka_unit_test(a_way_out_and_back_is_sailed_to_its_tip),
        cmocka_unit_test(a_long_hook_at_either_end_is_sailed),
        cmocka_unit_test(small_hooks_curls_and_jags_make_no_circle),
        cmocka_unit_test(a_start_heading_is_turned_from_the_short_way),
        cmocka_unit_test(an_end_inside_the_turning_circle_is_reached_by_turning_away_first),
        cmocka_unit_test(a_seam_on_a_corner_is_crossed_between_its_two_headings),
        cmocka_unit_test(a_huge_radius_leaves_a_line_or_one_circle),
        cmocka_unit_test(a_ring_goes_round_once_wherever_its_seam_is),
        cmocka_unit_test(height_keeps_to_the_routes_own_and_has_no_corner),
        cmocka_unit_test(a_smoothed_route_follows_the_hills_and_never_passes_them),
        cmocka_unit_test(a_radius_too_small_for_floats_is_raised),
        cmocka_unit_test(a_thousand_corners_are_each_turned_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
