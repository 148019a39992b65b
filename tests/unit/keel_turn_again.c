/* Orders given again during a turn, when the goal is on the very edge of the turning circle. */
#include "plans.h"

static keel_plan_options turning_from(double heading, double radius) {
    keel_plan_options options = keel_plan_default();
    options.has_start_heading = true;
    options.start_heading = heading;
    options.turn_radius = radius;
    return options;
}

TEST(a_goal_a_millimetre_inside_the_circle_is_reached_along_it) {
    const vec3s points[] = {ground(22.314152, 28.422049), ground(15, 17)};
    keel_plan *plan = plan_of(points, 2, turning_from(-167.1882635756466, 20));
    assert_near(keel_route_length(plan->route), 40 * asin(ground_gap(points[0], points[1]) / 40),
                0.01);
    keel_plan_destroy(plan);
}

TEST(any_goal_on_the_circle_is_reached_along_it_within_the_radius) {
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        const double radius = random_between(&seed, 5, 60);
        const double angle = random_between(&seed, 0.1, 3);
        const double yaw = random_between(&seed, 0, 2 * M_PI);
        const double circle = radius * random_between(&seed, 0.998, 1.001);
        const double bearing = yaw + (round % 2 ? angle : -angle) / 2;
        const double chord = 2 * circle * sin(angle / 2);
        const vec3s start = random_point(&seed, 50, 0);
        const vec3s points[] = {
            start, ground(start.x + chord * sin(bearing), start.z + chord * cos(bearing))};
        keel_plan *plan = plan_of(points, 2, turning_from(yaw * 180 / M_PI, radius));
        assert_near(keel_route_length(plan->route), angle * radius, 0.3 * angle * radius);
        assert_near(greatest_curvature(plan->curves, plan->curve_count) * radius, 0, 1.01);
        assert_near(yaw_between(yaw_at_share(plan, 0), yaw * 180 / M_PI), 0, 0.06);
        keel_plan_destroy(plan);
    }
}

TEST(a_goal_well_inside_the_circle_still_takes_the_long_way) {
    const vec3s goals[] = {ground(0.3, 2), ground(0, -0.01), ground(0.02, 0.05), ground(19, 19)};
    for (size_t i = 0; i < LENGTH_OF(goals); i++) {
        keel_plan *plan = plan_of((vec3s[]){ground(0, 0), goals[i]}, 2, turning_from(0, 20));
        assert_true(keel_route_length(plan->route) > M_PI * 20);
        assert_near(greatest_curvature(plan->curves, plan->curve_count) * 20, 0, 1.01);
        keel_plan_destroy(plan);
    }
}

static keel_route *route_to(keel_pose from, vec3s goal, double radius, bool by_stages) {
    const vec3s points[] = {from.position, goal};
    const double yaw = yaw_of(from.heading.x, from.heading.z);
    keel_route *route = NULL;
    if (!by_stages) {
        assert_ok(keel_route_plan(points, 2, turning_from(yaw, radius), &route));
        return route;
    }
    keel_cubic curve;
    keel_limited *limited = NULL;
    assert_ok(keel_chain_from(yaw, points, 2, KEEL_AUTO_SIZE, &curve));
    assert_ok(keel_limit_turns(&curve, 1, (keel_turn_options){radius, false, true, yaw}, &limited));
    assert_ok(keel_route_create(limited->curves, limited->count, &route));
    keel_limited_destroy(limited);
    return route;
}

/* Plans afresh on every frame, and returns how much farther than its first plan the unit sailed. */
static double overrun(vec3s start, vec3s goal, double acceleration, double frame, bool by_stages) {
    const double radius = 20;
    keel_motion motion = {.pose = {start, ground(0, 1)}, .speed = 10};
    double planned = 0;
    double sailed = 0;
    /* One frame more, for an order to the very place where it rests. */
    for (int arrivals = 0; arrivals < 2 && sailed < planned + radius; arrivals += motion.arrived) {
        const keel_pose from = motion.pose;
        if (by_stages && same_point(from.position, goal)) {
            break; /* cubics of no length have no heading */
        }
        keel_route *route = route_to(from, goal, radius, by_stages);
        keel_sailing sailing = keel_sailing_default();
        sailing.acceleration = acceleration;
        sailing.start_speed = motion.speed;
        keel_passage *passage = NULL;
        assert_ok(keel_passage_create(route, sailing, &passage));
        assert_ok(keel_passage_at(passage, frame, &motion));
        assert_near(heading_turn(from.heading, motion.pose.heading), 0,
                    1.01 * motion.distance / radius + (by_stages ? 0.1 : 1.5e-3));
        planned = planned > 0 ? planned : keel_route_length(route);
        sailed += motion.distance;
        keel_passage_destroy(passage);
        keel_route_destroy(route);
    }
    assert_near(ground_gap(motion.pose.position, goal), 0, 0);
    return sailed - planned;
}

TEST(a_unit_that_is_ordered_on_every_frame_arrives) {
    assert_near(overrun(ground(0, 0), ground(59, 7), 2, 1.0 / 60, false), 0, 0.5);
    assert_near(overrun(ground(0, 0), ground(5, 3), 2, 1.0 / 60, false), 0, 2);
    assert_near(overrun(ground(1000, 1000), ground(990, 1012), 0, 1.0 / 60, false), 0, 2);
}

TEST(so_does_one_whose_game_calls_each_stage_itself) {
    assert_near(overrun(ground(0, 0), ground(59, 7), 2, 1.0 / 60, true), 0, 0.5);
    assert_near(overrun(ground(1000, 1000), ground(1059, 1007), 2, 1.0 / 30, true), 0, 0.5);
}

/* Long frames keep this quick. */
TEST(of_a_hundred_goals_none_is_overrun) {
    uint64_t seed = 1;
    for (int round = 0; round < 100; round++) {
        assert_true(overrun(ground(0, 0), random_point(&seed, 80, 0), 2, 0.5, false) < 5);
    }
}

TEST(a_tiny_route_far_out_obeys_the_radius_that_it_reports) {
    const vec3s far[] = {{{-667101.818f, 1.05f, 385093.572f}},
                         {{-667101.241f, 0.09f, 385093.736f}},
                         {{-667100.716f, 1.56f, 385094.027f}},
                         {{-667101.193f, 1.18f, 385094.391f}},
                         {{-667101.187f, 0.37f, 385094.991f}}};
    uint64_t seed = 2;
    for (int round = 0; round < 300; round++) {
        keel_plan_options options = turning_from(19, 0.131);
        options.mode = KEEL_MODE_WAYPOINTS;
        vec3s points[LENGTH_OF(far)];
        memcpy(points, far, sizeof far);
        for (size_t i = 1; round > 0 && i < LENGTH_OF(far); i++) {
            points[i].x += (float)random_between(&seed, -0.5, 0.5);
            points[i].z += (float)random_between(&seed, -0.5, 0.5) * (float)round / 20;
        }
        keel_plan *plan = plan_of(points, LENGTH_OF(far), options);
        assert_near(plan->turn_radius, 4096.0 / 16, 0);
        assert_near(greatest_curvature(plan->curves, plan->curve_count) * 256, 0, 1.01);
        assert_near(yaw_at_share(plan, 0), 19, 0.06);
        keel_limited *limited = NULL;
        const keel_turn_options turns = {0.131, .has_start_heading = true, .start_heading = 19};
        assert_ok(keel_limit_turns(plan->joins, plan->join_count, turns, &limited));
        assert_near(greatest_curvature(limited->curves, limited->count) * limited->radius, 0, 1.01);
        keel_limited_destroy(limited);
        keel_plan_destroy(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_goal_a_millimetre_inside_the_circle_is_reached_along_it),
        cmocka_unit_test(any_goal_on_the_circle_is_reached_along_it_within_the_radius),
        cmocka_unit_test(a_goal_well_inside_the_circle_still_takes_the_long_way),
        cmocka_unit_test(a_unit_that_is_ordered_on_every_frame_arrives),
        cmocka_unit_test(so_does_one_whose_game_calls_each_stage_itself),
        cmocka_unit_test(of_a_hundred_goals_none_is_overrun),
        cmocka_unit_test(a_tiny_route_far_out_obeys_the_radius_that_it_reports),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
