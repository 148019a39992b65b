/* Plain moves, and how any order sets off. */
#include "../../src/keel/plan/planner.h"
#include "allocations.h"
#include "plans.h"

static const double FRAME = 1.0 / 30;

static struct departure heading_at(vec3s position, double degrees, double speed) {
    const vec3s heading = ground(sin(degrees * M_PI / 180), cos(degrees * M_PI / 180));
    return (struct departure){{position, heading}, .speed = speed};
}

static vec3s bearing_from(vec3s start, double degrees, double distance) {
    return ground(start.x + distance * sin(degrees * M_PI / 180),
                  start.z + distance * cos(degrees * M_PI / 180));
}

static keel_course course_with(double radius, double acceleration) {
    keel_course course = keel_course_default();
    course.plan.turn_radius = radius;
    course.sailing.acceleration = acceleration;
    return course;
}

static keel_plan *order_of(struct departure from, const vec3s *points, size_t count,
                           keel_course course) {
    keel_plan *plan = NULL;
    assert_ok(keel_internal_plan(&(struct route_request){&from, points, count, course, NULL, true},
                                 &plan));
    return plan;
}

/* To a goal `aside` to starboard. Outside the turning circle, it is an arc and a tangent. Inside,
 * it is two arcs, whose angles come from the law of cosines. */
static double shortest_way(double aside, double ahead, double r) {
    const double near = hypot(aside - r, ahead);
    if (near >= r) {
        const double turn = atan2(ahead, r - aside) - acos(r / near);
        return r * (turn < -1e-9 ? turn + 2 * M_PI : turn) + sqrt(near * near - r * r);
    }
    const double far = hypot(aside + r, ahead);
    return r * (atan2(ahead, aside + r) + acos((3 * r * r + far * far) / (4 * r * far)) + 2 * M_PI -
                acos((5 * r * r - far * far) / (4 * r * r)));
}

/* In radians a metre, over steps of 10 cm. */
static double sharpest_within(const keel_route *route, vec3s heading, double length) {
    double sharpest = 0;
    for (int i = 0; i <= 10 * length; i++) {
        keel_pose pose;
        assert_ok(keel_route_at(route, i / 10.0, &pose));
        sharpest = fmax(sharpest, 10 * heading_turn(heading, pose.heading));
        heading = pose.heading;
    }
    return sharpest;
}

TEST(a_plain_move_is_the_shortest_legal_way_whatever_the_mode) {
    uint64_t seed = 1;
    for (int round = 0; round < 800; round++) {
        const double radius = random_between(&seed, 3, 60);
        keel_course course = course_with(radius, 0);
        course.plan.mode = (keel_mode)(round % 4);
        course.plan.tangents = (keel_tangents)(round / 4 % 2);
        course.plan.jitter = round % 3 ? 0 : 50;
        const double yaw = random_between(&seed, 0, 360);
        const double off = random_between(&seed, -M_PI, M_PI) / (round % 5 ? 1 : 300);
        const double distance = radius * exp(random_between(&seed, -1.5, 4));
        const struct departure from = heading_at(random_point(&seed, 500, 0), yaw, 0);
        const vec3s goal = bearing_from(from.pose.position, yaw + off * 180 / M_PI, distance);
        keel_plan *plan = order_of(from, &goal, 1, course);
        const double aside = distance * fabs(sin(off));
        const double ahead = distance * cos(off);
        /* On a circle's edge the length jumps. Just inside, the first arc is too short for floats.
         */
        const double edge = hypot(aside - radius, ahead) / radius;
        if (fabs(edge - 1) > 0.01) {
            assert_near(keel_route_length(plan->route) / shortest_way(aside, ahead, radius), 1,
                        edge > 0.92 && edge < 1 ? 0.03 : 0.01);
        }
        assert_near(greatest_curvature(plan->curves, plan->curve_count) * radius, 0, 1.01);
        assert_near(yaw_between(yaw_at_share(plan, 0), yaw), 0, 0.06);
        assert_true(same_point(pose_at_share(plan, 1).position, goal));
        assert_near(plan->passed_at[1], keel_route_length(plan->route), 0);
        keel_plan_destroy(plan);
    }
}

TEST(a_click_abeam_strays_by_one_radius_or_with_none_by_five_metres) {
    const vec3s click[] = {ground(-800, 0), ground(-800, 0), ground(-800, 0)};
    for (int radius = 0; radius <= 30; radius += 30) {
        for (size_t count = 1; count <= 3; count++) {
            keel_plan *plan =
                order_of(heading_at(ground(0, 0), 0, 0), click, count, course_with(radius, 0));
            double farthest = 0;
            for (int i = 0; i <= 1000; i++) {
                farthest = fmax(farthest, pose_at_share(plan, i / 1000.0).position.z);
            }
            assert_near(farthest, radius > 0 ? radius : 5, 0.05);
            assert_near(sharpest_within(plan->route, ground(0, 1), 50), 0, 0.21);
            keel_plan_destroy(plan);
        }
    }
}

TEST(a_move_climbs_to_a_raised_goal) {
    const vec3s goal = {{90, 20, -40}};
    keel_plan *plan = order_of(heading_at(ground(0, 0), 0, 0), &goal, 1, course_with(15, 0));
    for (int i = 0; i < 100; i++) {
        const double rise = pose_at_share(plan, (i + 1) / 100.0).position.y -
                            pose_at_share(plan, i / 100.0).position.y;
        assert_near(rise, 0.16, 0.161);
    }
    assert_true(same_point(pose_at_share(plan, 1).position, goal));
    keel_plan_destroy(plan);
}

struct voyage {
    double time, hardest_braking, farthest_north;
};

/* Sails to the goal, with one order or with one on every frame. */
static struct voyage sail(struct departure from, vec3s goal, keel_course course, bool repeats) {
    struct voyage voyage = {0};
    keel_plan *plan = NULL;
    keel_passage *passage = NULL;
    keel_motion motion = {0};
    for (double ordered = 0; !motion.arrived && voyage.time < 200;) {
        if (!plan || repeats) {
            keel_passage_destroy(passage);
            keel_plan_destroy(plan);
            assert_ok(keel_internal_plan(&(struct route_request){&from, &goal, 1, course}, &plan));
            course.sailing.start_speed = from.speed;
            assert_ok(keel_passage_create(plan->route, course.sailing, &passage));
            ordered = voyage.time;
        }
        voyage.time += FRAME;
        assert_ok(keel_passage_at(passage, voyage.time - ordered, &motion));
        voyage.hardest_braking = fmax(voyage.hardest_braking, (from.speed - motion.speed) / FRAME);
        voyage.farthest_north = fmax(voyage.farthest_north, motion.pose.position.z);
        assert_near(heading_turn(from.pose.heading, motion.pose.heading), 0, 0.15);
        from = (struct departure){motion.pose, .speed = motion.speed};
    }
    assert_true(same_point(motion.pose.position, goal));
    keel_passage_destroy(passage);
    keel_plan_destroy(plan);
    return voyage;
}

TEST(a_repeated_order_arrives_as_soon_as_one_at_any_bearing) {
    for (int round = 0; round < 48; round++) {
        const keel_course course = course_with(round % 2 ? 14 : 0, round / 2 % 2 ? 2 : 0);
        const struct departure from = heading_at(ground(round % 3 ? 0 : 900, 0), 0, 10);
        const vec3s goal = bearing_from(from.pose.position, (round - round % 4) * 7.5, 70);
        const double once = sail(from, goal, course, false).time;
        assert_near(sail(from, goal, course, true).time / once, 1, 0.02);
    }
}

TEST(a_goal_too_near_to_stop_at_is_overshot_and_still_reached) {
    uint64_t seed = 3;
    for (int round = 0; round < 30; round++) {
        const double rate = round % 2 ? 1.2 : 3;
        const keel_course course = course_with(round % 3 ? 12 : 4, rate);
        const struct departure from = heading_at(ground(0, 0), 0, 12);
        const double ahead = round < 2 ? 0 : random_between(&seed, 0, 0.45 * 72 / rate);
        const vec3s goal = ground(round < 12 ? 0 : random_between(&seed, -0.1, 0.1) * ahead, ahead);
        const struct voyage once = sail(from, goal, course, false);
        const struct voyage again = sail(from, goal, course, true);
        assert_near(once.hardest_braking, rate, 0.01);
        assert_true(once.farthest_north > ahead);
        require(again.hardest_braking < 2 * rate && again.time < 1.5 * once.time,
                "round %d brakes at %g, and takes %g s for %g", round, again.hardest_braking,
                again.time, once.time);
    }
}

TEST(a_ship_that_can_nearly_stop_or_need_not_goes_straight_there) {
    const struct departure from = heading_at(ground(0, 0), 0, 12);
    keel_course courses[] = {course_with(12, 4.5), course_with(12, 0), course_with(0, 1),
                             course_with(12, 1)};
    courses[3].sailing.at_end = KEEL_END_PINGPONG;
    for (size_t i = 0; i < LENGTH_OF(courses); i++) {
        keel_plan *plan = order_of(from, (vec3s[]){ground(0, 10)}, 1, courses[i]);
        assert_near(keel_route_length(plan->route), 10, 1e-4);
        keel_plan_destroy(plan);
    }
}

TEST(a_bezier_or_curves_order_sets_off_in_the_ships_heading_and_then_is_as_drawn) {
    for (int round = 0; round < 24; round++) {
        keel_course course = keel_course_default();
        course.plan.mode = round % 2 ? KEEL_MODE_BEZIER : KEEL_MODE_CURVES;
        const struct departure from = heading_at(ground(0, 0), (round - round % 2) * 15, 10);
        const vec3s points[] = {ground(0, 0),    ground(0, -40),   ground(20, -70),
                                ground(70, -70), ground(120, -70), ground(130, -20),
                                ground(90, 30)};
        keel_plan *plan = order_of(from, points + 1, 6, course);
        keel_plan *drawn = plan_of(points, 7, course.plan);
        assert_near(sharpest_within(plan->route, from.pose.heading, 60), 0, 0.45);
        const double length = keel_route_length(drawn->route);
        const double added = keel_route_length(plan->route) - length;
        for (int metres = 25; metres < length; metres += 5) {
            assert_near(
                ground_gap(pose_at_share(plan, (metres + added) / (length + added)).position,
                           pose_at_share(drawn, metres / length).position),
                0, 0.02);
        }
        if (course.plan.mode == KEEL_MODE_CURVES) {
            assert_near(plan->passed_at[1], drawn->passed_at[1] + added, 0.02);
        }
        assert_int_equal(plan->unlimited == NULL, round / 2 == 6);
        keel_plan_destroy(drawn);
        keel_plan_destroy(plan);
    }
}

TEST(the_route_is_the_same_without_evidence_and_is_shared_only_by_its_own_request) {
    uint64_t seed = 4;
    for (int round = 0; round < 32; round++) {
        vec3s points[30];
        wandering_stroke(&seed, points, 30);
        struct departure from = heading_at(ground(5, 5), 11 * round, 10);
        struct route_request request = {&from, points, round % 2 ? 1 : 30,
                                        course_with(round / 2 % 2 * 20, 1)};
        request.course.plan.mode = (keel_mode)(round / 4 % 4);
        keel_plan *plans[4];
        assert_ok(keel_internal_plan(&request, &plans[0]));
        request.wants_evidence = true;
        request.earlier = plans[0];
        assert_ok(keel_internal_plan(&request, &plans[1]));
        request.earlier = plans[1];
        assert_ok(keel_internal_plan(&request, &plans[2]));
        request.course.sailing.at_end = KEEL_END_LOOP;
        assert_ok(keel_internal_plan(&request, &plans[3]));
        assert_true(plans[1] != plans[0] && plans[2] == plans[1]);
        assert_true(plans[3] != plans[1] || request.course.plan.turn_radius == 0);
        assert_near(keel_route_length(plans[0]->route), keel_route_length(plans[1]->route), 0);
        assert_int_equal(plans[0]->waypoint_count, plans[1]->waypoint_count);
        assert_memory_equal(plans[0]->passed_at, plans[1]->passed_at,
                            plans[0]->waypoint_count * sizeof(double));
        for (size_t i = 0; i < LENGTH_OF(plans); i++) {
            keel_plan_destroy(plans[i]);
        }
    }
}

TEST(a_failed_allocation_leaves_no_plan) {
    const vec3s points[] = {ground(0, 2), ground(30, -30), ground(60, 0)};
    const struct departure from = heading_at(ground(0, 0), 100, 10);
    for (int round = 0; round < 16; round++) {
        struct route_request request = {
            &from, points, round % 2 ? 1 : 3, course_with(round / 2 % 2 * 9, 1), NULL, true};
        request.course.plan.mode = (keel_mode)(round / 4);
        keel_plan *plan = NULL;
        for (size_t successes = 0; !plan; successes++) {
            fail_allocation_after(successes);
            const keel_status status = keel_internal_plan(&request, &plan);
            assert_int_equal(status, plan ? KEEL_OK : KEEL_ERROR_NO_MEMORY);
        }
        stop_failing_allocations();
        keel_plan_destroy(plan);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_move_is_the_shortest_legal_way_whatever_the_mode),
        cmocka_unit_test(a_click_abeam_strays_by_one_radius_or_with_none_by_five_metres),
        cmocka_unit_test(a_move_climbs_to_a_raised_goal),
        cmocka_unit_test(a_repeated_order_arrives_as_soon_as_one_at_any_bearing),
        cmocka_unit_test(a_goal_too_near_to_stop_at_is_overshot_and_still_reached),
        cmocka_unit_test(a_ship_that_can_nearly_stop_or_need_not_goes_straight_there),
        cmocka_unit_test(
            a_bezier_or_curves_order_sets_off_in_the_ships_heading_and_then_is_as_drawn),
        cmocka_unit_test(
            the_route_is_the_same_without_evidence_and_is_shared_only_by_its_own_request),
        cmocka_unit_test(a_failed_allocation_leaves_no_plan),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
