/* keel passes the check that docs/library.md offers to ports. */
#include "answers.h"

static void check_simplifying(const json_t *answer) {
    vec3s points[MAX_POINTS];
    keel_pick picks[MAX_POINTS];
    const keel_simplify_options options = {
        (size_t)number_in(answer, "max_waypoints"), number_in(answer, "tolerance"),
        says(answer, "metric", "line") ? KEEL_METRIC_LINE : KEEL_METRIC_SEGMENT};
    const json_t *indices = field(answer, "indices");
    size_t count = points_in(answer, "points", points);
    assert_ok(keel_simplify(points, count, options, NULL, picks, &count));
    assert_int_equal(count, json_array_size(indices));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(picks[i].index, json_integer_value(json_array_get(indices, i)));
    }
}

static void assert_curves(const keel_cubic *curves, size_t count, const json_t *answer) {
    assert_int_equal(count, json_array_size(field(answer, "curves")));
    for (size_t i = 0; i < 4 * count; i++) {
        const json_t *curve = json_array_get(field(answer, "curves"), i / 4);
        assert_point(curves[i / 4].control[i % 4], as_point(json_array_get(curve, i % 4)), 1e-4);
    }
}

static void check_route(const json_t *answer) {
    vec3s waypoints[MAX_POINTS];
    keel_cubic curves[MAX_POINTS];
    keel_route *route = NULL;
    const size_t count = points_in(answer, "waypoints", waypoints);
    const json_t *size = field(answer, "tangent_size");
    assert_ok(keel_chain(waypoints, count,
                         json_is_null(size) ? KEEL_AUTO_SIZE : json_number_value(size), curves));
    assert_curves(curves, count - 1, answer);
    assert_ok(keel_route_create(curves, count - 1, &route));
    assert_near(keel_route_length(route), number_in(answer, "length"), 1e-4);
    const json_t *expected = NULL;
    FOR_EACH(expected, answer, "poses") {
        keel_pose pose;
        assert_ok(keel_route_at(route, number_in(expected, "distance"), &pose));
        assert_pose(pose, expected);
    }
    keel_route_destroy(route);
}

static void check_side(const json_t *answer) {
    const keel_side side = keel_side_of(point_in(answer, "ship"), point_in(answer, "heading"),
                                        point_in(answer, "target"));
    assert_true(says(answer, "side", keel_side_name(side)));
}

static void check_plan(const json_t *answer) {
    vec3s points[MAX_POINTS];
    keel_plan_options options = keel_plan_default();
    options.mode = says(answer, "mode", "stroke") ? KEEL_MODE_STROKE : KEEL_MODE_WAYPOINTS;
    options.closed = json_is_true(field(answer, "closed"));
    options.has_start_heading = !json_is_null(field(answer, "start_heading"));
    options.start_heading = number_in(answer, "start_heading");
    keel_plan *plan = NULL;
    assert_ok(keel_plan_create(points, points_in(answer, "points", points), options, &plan));
    const size_t count = points_in(answer, "waypoints", points);
    assert_int_equal(plan->waypoint_count, count);
    for (size_t i = 0; i < count; i++) {
        assert_point(plan->waypoints[i], points[i], 0);
        assert_near(plan->passed_at[i],
                    json_number_value(json_array_get(field(answer, "passed_at"), i)), TOLERANCE);
    }
    assert_curves(plan->curves, plan->curve_count, answer);
    assert_number(keel_route_length(plan->route), answer, "length");
    keel_plan_destroy(plan);
}

static keel_route *route_in(const json_t *answer) {
    vec3s waypoints[MAX_POINTS];
    keel_plan_options options = keel_plan_default();
    options.mode = KEEL_MODE_WAYPOINTS;
    keel_route *route = NULL;
    assert_ok(
        keel_route_plan(waypoints, points_in(answer, "waypoints", waypoints), options, &route));
    return route;
}

static void check_survey(const json_t *answer) {
    keel_route *route = route_in(answer);
    const json_t *expected = NULL;
    FOR_EACH(expected, answer, "curvatures") {
        double curvature = 0;
        assert_ok(keel_route_curvature(route, number_in(expected, "distance"), &curvature));
        assert_number(curvature, expected, "curvature");
    }
    FOR_EACH(expected, answer, "nearest") {
        keel_place place;
        assert_ok(keel_route_nearest(route, point_in(expected, "point"), &place));
        assert_number(place.distance, expected, "distance");
        assert_number(place.gap, expected, "gap");
        assert_pose(place.pose, expected);
    }
    keel_route_destroy(route);
}

static keel_pose pose_in(const json_t *object, const char *key) {
    return (keel_pose){point_in(field(object, key), "position"),
                       point_in(field(object, key), "heading")};
}

static void check_turn(const json_t *answer) {
    keel_cubic curves[KEEL_MOST_TURN_CURVES];
    size_t count = 0;
    keel_route *route = NULL;
    keel_pose end;
    assert_ok(keel_turn_between(pose_in(answer, "from"), pose_in(answer, "to"),
                                number_in(answer, "radius"), curves, &count));
    assert_ok(keel_route_create(curves, count, &route));
    assert_number(keel_route_length(route), answer, "length");
    assert_ok(keel_route_at(route, keel_route_length(route), &end));
    assert_pose(end, field(answer, "to"));
    keel_route_destroy(route);
}

static keel_sailing sailing_in(const json_t *answer) {
    return (keel_sailing){number_in(answer, "speed"), number_in(answer, "acceleration"),
                          number_in(answer, "start_speed"), number_in(answer, "head_start"),
                          says(answer, "at_end", "stop")   ? KEEL_END_STOP
                          : says(answer, "at_end", "loop") ? KEEL_END_LOOP
                                                           : KEEL_END_PINGPONG};
}

static keel_passage *passage_in(const json_t *answer, const keel_route *route) {
    keel_passage *passage = NULL;
    assert_ok(keel_passage_create(route, sailing_in(answer), &passage));
    return passage;
}

static void check_passage(const json_t *answer) {
    keel_route *route = route_in(answer);
    keel_passage *passage = passage_in(answer, route);
    const double middle = keel_route_curve_start(route, 1);
    keel_passing passing;
    size_t count = 0;
    assert_ok(keel_passage_passed(passage, &middle, 1, 0, 60, &passing, 1, &count));
    assert_int_equal(count, 1);
    assert_number(passing.time, answer, "passes_middle");
    assert_number(keel_passage_arrival(passage), answer, "arrival");
    const json_t *expected = NULL;
    FOR_EACH(expected, answer, "motions") {
        keel_motion motion;
        assert_ok(keel_passage_at(passage, number_in(expected, "time"), &motion));
        assert_motion(motion, expected);
    }
    keel_passage_destroy(passage);
    keel_route_destroy(route);
}

static void check_battery(const json_t *answer) {
    const double step = number_in(answer, "step");
    keel_battery battery = {0};
    json_t *fired = json_array();
    const json_t *burst = NULL;
    FOR_EACH(burst, answer, "asked") {
        for (json_int_t frame = json_integer_value(json_array_get(burst, 0));
             frame <= json_integer_value(json_array_get(burst, 1)); frame++) {
            if (keel_battery_fire(&battery, number_in(answer, "reload"), (double)frame * step,
                                  step)) {
                json_array_append_new(fired, json_integer(frame));
            }
        }
    }
    assert_true(json_equal(fired, field(answer, "fired")));
    json_decref(fired);
}

static void assert_intercept(keel_intercept actual, const json_t *answer) {
    assert_int_equal(actual.found, !json_is_null(field(answer, "aim")));
    if (actual.found) {
        assert_point(actual.aim, point_in(answer, "aim"), TOLERANCE);
        assert_number(actual.flight, answer, "flight");
    }
}

static void check_steady_intercept(const json_t *answer) {
    keel_intercept intercept;
    assert_ok(keel_intercept_steady(point_in(answer, "gun"), number_in(answer, "shell_speed"),
                                    point_in(answer, "target"), point_in(answer, "velocity"),
                                    &intercept));
    assert_intercept(intercept, answer);
}

static void check_passage_intercept(const json_t *answer) {
    keel_route *route = route_in(answer);
    keel_passage *passage = passage_in(answer, route);
    keel_intercept intercept;
    assert_ok(keel_intercept_passage(point_in(answer, "gun"), number_in(answer, "shell_speed"),
                                     passage, number_in(answer, "time"), 1000, &intercept));
    assert_intercept(intercept, answer);
    keel_passage_destroy(passage);
    keel_route_destroy(route);
}

static void check_mount(const json_t *answer) {
    keel_mount mount = keel_mount_default(number_in(answer, "bearing"));
    mount.arc = number_in(answer, "arc");
    mount.right = json_number_value(json_array_get(field(answer, "offset"), 0));
    mount.forward = json_number_value(json_array_get(field(answer, "offset"), 1));
    mount.range = number_in(answer, "range");
    mount.shell_speed = number_in(answer, "shell_speed");
    const keel_pose hull = {point_in(answer, "position"), point_in(answer, "heading")};
    const keel_target target = {NULL, point_in(answer, "target"), point_in(answer, "velocity")};
    keel_shot shot;
    assert_ok(keel_mount_aim(&mount, hull, &target, NULL, 0, &shot));
    assert_point(shot.from, point_in(answer, "gun"), TOLERANCE);
    assert_intercept(shot.intercept, answer);
    assert_number(shot.off_bearing, answer, "off_bearing");
    assert_true(says(answer, "state", keel_mount_state_text(shot.state)));
}

static void check_line(const json_t *answer) {
    vec3s waypoints[MAX_POINTS];
    const size_t count = points_in(answer, "waypoints", waypoints);
    keel_course course = keel_course_default();
    course.plan.mode = KEEL_MODE_WAYPOINTS;
    course.sailing = sailing_in(answer);
    keel_ship *leader = NULL;
    keel_ship *follower = NULL;
    assert_ok(keel_ship_create(waypoints, count, course, NULL, &leader));
    assert_ok(keel_ship_create_follower(leader, number_in(answer, "gap"), &follower));
    const json_t *expected = NULL;
    FOR_EACH(expected, answer, "poses") {
        keel_motion motion;
        assert_ok(keel_ship_at(follower, number_in(expected, "time"), &motion));
        assert_pose(motion.pose, expected);
    }
    keel_ship_destroy(follower);
    keel_ship_destroy(leader);
}

static struct topic {
    const char *name;
    checker *check;
} topics[] = {{"simplify", check_simplifying},
              {"routes", check_route},
              {"sides", check_side},
              {"plans", check_plan},
              {"surveys", check_survey},
              {"turns", check_turn},
              {"passages", check_passage},
              {"batteries", check_battery},
              {"steady_intercepts", check_steady_intercept},
              {"passage_intercepts", check_passage_intercept},
              {"mounts", check_mount},
              {"lines", check_line}};

static void check_topic(void **state) {
    const struct topic *topic = *state;
    check_each(topic->name, topic->check);
}

int main(void) {
    struct CMUnitTest tests[LENGTH_OF(topics)];
    for (size_t i = 0; i < LENGTH_OF(topics); i++) {
        tests[i] = (struct CMUnitTest){topics[i].name, check_topic, .initial_state = &topics[i]};
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}
