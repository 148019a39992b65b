/* With a rudder length, curvature keeps within its limit and changes no faster than its own, as
 * the headings that a ship sails show. */
#include "../../src/keel/plan/planner.h"
#include "allocations.h"
#include "check.h"
#include "turning.h"

static const double RADIUS = 20;
static const double STEP = 0.25;

/* Headings one step apart. */
struct wake {
    double rudder_length, step;
    vec3s heading;
    double curvature;
    int count;
};

static void sail_to(struct wake *wake, vec3s heading) {
    const double ground =
        wake->step *
        hypot((double)heading.x + wake->heading.x, (double)heading.z + wake->heading.z) / 2;
    if (wake->count > 0) {
        const double curvature = heading_turn(wake->heading, heading) / ground;
        assert_near(curvature * RADIUS, 0, 1.01);
        if (wake->count > 1) {
            assert_near((curvature - wake->curvature) / ground * RADIUS * wake->rudder_length, 0,
                        1.1);
        }
        wake->curvature = curvature;
    }
    wake->heading = heading;
    wake->count++;
}

static keel_pose pose_at(const keel_route *route, double distance) {
    keel_pose pose;
    assert_ok(keel_route_at(route, distance, &pose));
    return pose;
}

/* From a distance into the route. Returns how far past its end the next step would be. */
static double sail_along(struct wake *wake, const keel_route *route, double from) {
    const double length = keel_route_length(route);
    const int steps = (int)floor((length - from) / STEP) + 1;
    for (int i = 0; i < steps; i++) {
        const keel_pose pose = pose_at(route, from + i * STEP);
        const keel_pose next = pose_at(route, from + (i + 1) * STEP);
        sail_to(wake, pose.heading);
        for (int axis = 0; axis < 3 && i + 1 < steps; axis++) {
            assert_near((next.position.raw[axis] - pose.position.raw[axis]) / STEP,
                        (next.heading.raw[axis] + pose.heading.raw[axis]) / 2, 4e-3);
        }
    }
    return from + steps * STEP - length;
}

static vec3s turned_by(vec3s heading, double angle) {
    return ground(heading.x * cos(angle) - heading.z * sin(angle),
                  heading.x * sin(angle) + heading.z * cos(angle));
}

static struct departure any_departure(uint64_t *seed, vec3s position) {
    const double rudder = fmax(-1, fmin(1, random_between(seed, -1.5, 1.5)));
    return (struct departure){{position, turned_by(ground(0, 1), random_between(seed, 0, 7))},
                              rudder / RADIUS};
}

/* The wake of a ship that has come to the departure on a steady turn. */
static struct wake wake_before(struct departure from, double rudder_length) {
    return (struct wake){rudder_length, STEP, turned_by(from.pose.heading, -STEP * from.curvature),
                         from.curvature, 2};
}

static keel_course heavy_course(double rudder_length) {
    keel_course course = keel_course_default();
    course.plan.turn_radius = RADIUS;
    course.rudder_length = rudder_length;
    return course;
}

static keel_plan *planned(const struct departure *from, const vec3s *points, size_t count,
                          keel_course course) {
    keel_plan *plan = NULL;
    assert_ok(keel_internal_plan(&(struct route_request){from, points, count, course, NULL, true},
                                 &plan));
    return plan;
}

TEST(every_mode_keeps_both_limits_its_ends_and_its_seam) {
    uint64_t seed = 1;
    for (int round = 0; round < 64; round++) {
        const double rudder_length = (const double[]){10, 2, 15, 10, 60}[round % 5];
        const bool is_order = round / 4 % 2;
        keel_course course = heavy_course(rudder_length);
        course.plan.mode = (keel_mode)(round % 4);
        course.plan.tangents = KEEL_TANGENTS_FIT;
        course.plan.closed = round % 3 == 0 && course.plan.mode != KEEL_MODE_BEZIER;
        vec3s points[7];
        for (int i = 0; i < 7; i++) {
            points[i] = random_point(&seed, round % 11 ? 150 : 8, round % 7 ? 0 : 3);
        }
        struct departure from = any_departure(&seed, points[0]);
        from.curvature *= rudder_length > RADIUS ? 0.5 : 1;
        keel_plan *plan =
            planned(is_order ? &from : NULL, points + is_order, 7 - (size_t)is_order, course);
        struct wake wake =
            is_order ? wake_before(from, rudder_length) : (struct wake){rudder_length, STEP};
        double curvature = 0;
        assert_ok(keel_route_curvature(plan->route, 0, &curvature));
        assert_near(is_order ? curvature : from.curvature, from.curvature, 1e-6);
        const double past = sail_along(&wake, plan->route, 0);
        if (course.plan.closed) {
            sail_along(&wake, plan->route, past);
        }
        assert_true(same_point(pose_at(plan->route, 0).position, points[0]));
        assert_true(
            same_point(pose_at(plan->route, 1e9).position, points[course.plan.closed ? 0 : 6]));
        assert_true(joins_up(plan->curves, plan->curve_count));
        keel_plan_destroy(plan);
    }
}

TEST(a_turn_meets_both_poses_and_both_curvatures) {
    uint64_t seed = 2;
    for (int round = 0; round < 60; round++) {
        const double rudder_length = random_between(&seed, 1, 17);
        const struct departure from = any_departure(&seed, ground(30, -40));
        const struct departure to = any_departure(&seed, random_point(&seed, 100, 0));
        struct chosen_turn turn;
        assert_ok(
            keel_internal_choose_turn(&(struct turn_request){from.pose, to.pose, from.curvature,
                                                             to.curvature, RADIUS, rudder_length},
                                      &turn));
        struct wake wake = wake_before(from, rudder_length);
        const double past = sail_along(&wake, turn.route, 0);
        for (int i = 0; i < 2; i++) {
            sail_to(&wake, turned_by(to.pose.heading, (past + i * STEP) * to.curvature));
        }
        assert_true(same_point(pose_at(turn.route, 1e9).position, to.pose.position));
        keel_route_destroy(turn.route);
    }
}

TEST(a_small_step_aside_needs_no_circle) {
    struct chosen_turn turn;
    assert_ok(keel_internal_choose_turn(
        &(struct turn_request){
            {ground(0, 0), ground(0, 1)}, {ground(0.1, 14), ground(0, 1)}, 0, 0, RADIUS, 10},
        &turn));
    sail_along(&(struct wake){10, STEP}, turn.route, 0);
    assert_near(keel_route_length(turn.route), 14, 0.01);
    keel_route_destroy(turn.route);
}

/* A spiral of length l into a circle of radius r leaves that circle's centre about l / 2 ahead, and
 * r + l² / 24r aside. It leaves the circle in the same way, so here after a quarter turn. */
TEST(a_move_puts_the_rudder_over_in_one_length_and_wastes_no_way) {
    const double ahead = 10.0 / 2 - 1000 / (240 * RADIUS * RADIUS);
    const double aside = RADIUS + 100 / (24 * RADIUS);
    const struct departure from = {{ground(0, 0), ground(0, 1)}};
    const vec3s goal = ground(200, ahead + aside);
    keel_plan *plan = planned(&from, &goal, 1, heavy_course(10));
    assert_near(keel_route_length(plan->route), M_PI / 2 * RADIUS + 10 + 200 - ahead - aside, 0.01);
    for (int metres = 1; metres < 30; metres++) {
        double curvature = 0;
        assert_ok(keel_route_curvature(plan->route, metres, &curvature));
        assert_near(curvature * RADIUS, -fmin(metres / 10.0, 1), 0.01);
    }
    keel_plan_destroy(plan);
}

static double curvature_at(const keel_route *route, double distance) {
    return heading_turn(pose_at(route, distance - 0.01).heading,
                        pose_at(route, distance + 0.01).heading) /
           0.02;
}

TEST(a_move_that_is_ordered_on_every_frame_arrives_as_soon) {
    uint64_t seed = 3;
    for (int round = 0; round < 8; round++) {
        struct departure from = any_departure(&seed, ground(0, 0));
        const vec3s goal = random_point(&seed, round % 2 ? 30 : 90, 0);
        struct wake wake = wake_before(from, 10);
        keel_plan *plan = planned(&from, &goal, 1, heavy_course(10));
        double left = keel_route_length(plan->route);
        while (keel_route_length(plan->route) > 2 * STEP) {
            sail_to(&wake, from.pose.heading);
            from = (struct departure){pose_at(plan->route, STEP), curvature_at(plan->route, STEP)};
            keel_plan_destroy(plan);
            plan = planned(&from, &goal, 1, heavy_course(10));
            left -= STEP;
            assert_near(keel_route_length(plan->route), left, 0.5);
        }
        keel_plan_destroy(plan);
    }
}

TEST(a_fleets_ship_that_chases_a_drifting_goal_keeps_the_limits) {
    keel_course course = heavy_course(10);
    course.sailing.speed = 1;
    keel_fleet *fleet = NULL;
    keel_unit ship;
    assert_ok(keel_fleet_create(NULL, &fleet));
    assert_ok(keel_fleet_add(fleet, (keel_pose){ground(0, 0), ground(0, 1)}, course, &ship));
    struct wake wake = {10, STEP};
    keel_motion motion = {0};
    vec3s goal = ground(-15, -60);
    for (int step = 0; ground_gap(motion.pose.position, goal) > STEP; step++) {
        assert_in_range(step, 0, (1.5 * M_PI * RADIUS + 70) / STEP);
        goal.x += 1e-5f;
        assert_ok(keel_fleet_order(fleet, ship, keel_order_route(&goal, 1)));
        assert_ok(keel_fleet_step(fleet, STEP));
        assert_ok(keel_fleet_motion(fleet, ship, &motion));
        sail_to(&wake, motion.pose.heading);
    }
    keel_fleet_destroy(fleet);
}

TEST(a_goal_too_near_to_stop_at_is_overshot) {
    keel_course course = heavy_course(10);
    course.sailing.acceleration = 1.5;
    const struct departure from = {{ground(0, 0), ground(0, 1)}, 0, 10};
    const vec3s goal = ground(0, 3);
    keel_plan *plan = planned(&from, &goal, 1, course);
    struct wake wake = wake_before(from, 10);
    sail_along(&wake, plan->route, 0);
    assert_in_range(keel_route_length(plan->route), 10 * 10 / 3, 2 * M_PI * RADIUS + 40);
    keel_plan_destroy(plan);
}

/* The mean of a gentle arc lies W² / 24 times its curvature inside it, with W about 22 m. */
TEST(a_gentle_route_hardly_moves) {
    const keel_cubic arc = arc_cubic(400, 0, 0.7, 0);
    keel_course course = heavy_course(10);
    course.plan.mode = KEEL_MODE_CURVES;
    keel_plan *plan = planned(NULL, arc.control, 4, course);
    for (int metres = 0; metres < 280; metres++) {
        assert_near(ground_gap(pose_at(plan->route, metres).position, ground(0, 0)), 400, 0.07);
    }
    keel_plan_destroy(plan);
}

TEST(a_fleets_ship_keeps_the_limits_across_orders_and_laps) {
    uint64_t seed = 4;
    for (int round = 0; round < 4; round++) {
        keel_course course = heavy_course(10);
        course.plan.mode = KEEL_MODE_WAYPOINTS;
        course.sailing.speed = 1;
        course.sailing.at_end = round % 2 ? KEEL_END_LOOP : KEEL_END_PINGPONG;
        keel_fleet *fleet = NULL;
        keel_unit ship;
        assert_ok(keel_fleet_create(NULL, &fleet));
        assert_ok(keel_fleet_add(fleet, (keel_pose){ground(0, 0), ground(0, 1)}, course, &ship));
        struct wake wake = {10, STEP};
        for (int step = 0; step < 12000; step++) {
            if (step < 2000 && step % 170 == 0) {
                const vec3s points[] = {random_point(&seed, 80, 0), random_point(&seed, 80, 0)};
                assert_ok(keel_fleet_order(fleet, ship,
                                           keel_order_route(points, 1 + random_below(&seed, 2))));
            }
            keel_motion motion;
            assert_ok(keel_fleet_step(fleet, STEP));
            assert_ok(keel_fleet_motion(fleet, ship, &motion));
            sail_to(&wake, motion.pose.heading);
        }
        keel_fleet_destroy(fleet);
    }
}

TEST(any_size_gives_a_route_with_its_ends_or_an_error) {
    uint64_t seed = 5;
    int made = 0;
    for (int round = 0; round < 250; round++) {
        const double size = pow(10, random_between(&seed, -30, 31));
        keel_course course = heavy_course(0);
        course.plan.mode = KEEL_MODE_WAYPOINTS;
        course.plan.closed = round % 5 == 0;
        course.plan.turn_radius = fmin(size * pow(10, random_between(&seed, -6, 4)), 1e32);
        course.rudder_length =
            fmin(course.plan.turn_radius * pow(10, random_between(&seed, -9, 4)), 1e32);
        vec3s points[3];
        for (int i = 0; i < 3; i++) {
            points[i] = random_point(&seed, round % 7 ? size : 0, round % 3 ? 0 : size);
        }
        const struct departure from = any_departure(&seed, points[0]);
        const size_t count = 1 + random_below(&seed, 2);
        keel_plan *plan = NULL;
        const keel_status status =
            keel_internal_plan(&(struct route_request){round % 4 ? &from : NULL, points + 1, count,
                                                       course, NULL, true},
                               &plan);
        assert_true(status == KEEL_OK || (status == KEEL_ERROR_TOO_LARGE &&
                                          course.plan.turn_radius + course.rudder_length > 1e30));
        for (int i = 0; plan && i <= 20; i++) {
            const keel_pose pose =
                pose_at(plan->route, keel_route_length(plan->route) * (i / 20.0));
            assert_near(reference_norm(precise_of(pose.heading)), 1, 1e-3);
            assert_true(i < 20 || course.plan.closed || same_point(pose.position, points[count]));
        }
        made += plan != NULL;
        keel_plan_destroy(plan);
    }
    assert_in_range(made, 230, 250);
}

TEST(each_allocation_may_fail) {
    const struct departure from = {{ground(0, 0), ground(0, 1)}};
    const vec3s points[] = {ground(90, 0), ground(0, -70)};
    for (size_t count = 1; count <= 2; count++) {
        const struct route_request request = {&from, points, count, heavy_course(10)};
        const size_t before = allocations_made();
        keel_plan *plan = NULL;
        assert_ok(keel_internal_plan(&request, &plan));
        keel_plan_destroy(plan);
        for (size_t i = allocations_made() - before; i-- > 0;) {
            fail_allocation_after(i);
            const keel_status status = keel_internal_plan(&request, &plan);
            stop_failing_allocations();
            assert_int_equal(status, KEEL_ERROR_NO_MEMORY);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_mode_keeps_both_limits_its_ends_and_its_seam),
        cmocka_unit_test(a_turn_meets_both_poses_and_both_curvatures),
        cmocka_unit_test(a_small_step_aside_needs_no_circle),
        cmocka_unit_test(a_move_puts_the_rudder_over_in_one_length_and_wastes_no_way),
        cmocka_unit_test(a_move_that_is_ordered_on_every_frame_arrives_as_soon),
        cmocka_unit_test(a_fleets_ship_that_chases_a_drifting_goal_keeps_the_limits),
        cmocka_unit_test(a_goal_too_near_to_stop_at_is_overshot),
        cmocka_unit_test(a_gentle_route_hardly_moves),
        cmocka_unit_test(any_size_gives_a_route_with_its_ends_or_an_error),
        cmocka_unit_test(each_allocation_may_fail),
        cmocka_unit_test(a_fleets_ship_keeps_the_limits_across_orders_and_laps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
