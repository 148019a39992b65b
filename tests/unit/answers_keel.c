/* keel passes the check that docs/library.md offers to ports. */
#include "check.h"

#include <jansson.h>
#include <keel/keel.h>

enum { MOST_POINTS = 16 };

static vec3s point_in(const json_t *json) {
    vec3s point;
    for (size_t axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)json_number_value(json_array_get(json, axis));
    }
    return point;
}

static size_t points_in(const json_t *list, vec3s *points) {
    for (size_t i = 0; i < json_array_size(list) && i < MOST_POINTS; i++) {
        points[i] = point_in(json_array_get(list, i));
    }
    return json_array_size(list);
}

static double number_in(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static void assert_point(vec3s actual, const json_t *expected, double tolerance) {
    for (int axis = 0; axis < 3; axis++) {
        assert_near(actual.raw[axis], point_in(expected).raw[axis], tolerance);
    }
}

static void check_each(const char *topic, void (*check)(const json_t *answer)) {
    json_t *file = json_load_file(SOURCE_DIR "/docs/known-answers.json", 0, NULL);
    const json_t *answers = json_object_get(file, topic);
    assert_true(json_array_size(answers) > 0);
    for (size_t i = 0; i < json_array_size(answers); i++) {
        check(json_array_get(answers, i));
    }
    json_decref(file);
}

static void check_simplifying(const json_t *answer) {
    vec3s points[MOST_POINTS];
    keel_pick picks[MOST_POINTS];
    const bool to_line = strcmp(json_string_value(json_object_get(answer, "metric")), "line") == 0;
    const keel_simplify_options options = {(size_t)number_in(answer, "max_waypoints"),
                                           number_in(answer, "tolerance"),
                                           to_line ? KEEL_METRIC_LINE : KEEL_METRIC_SEGMENT};
    const json_t *indices = json_object_get(answer, "indices");
    size_t count = points_in(json_object_get(answer, "points"), points);
    assert_ok(keel_simplify(points, count, options, NULL, picks, &count));
    assert_int_equal(count, json_array_size(indices));
    for (size_t i = 0; i < count; i++) {
        assert_int_equal(picks[i].index, json_integer_value(json_array_get(indices, i)));
    }
}

static void check_route(const json_t *answer) {
    vec3s waypoints[MOST_POINTS];
    keel_cubic curves[MOST_POINTS];
    keel_route *route = NULL;
    const size_t count = points_in(json_object_get(answer, "waypoints"), waypoints);
    const json_t *size = json_object_get(answer, "tangent_size");
    assert_ok(keel_chain(waypoints, count,
                         json_is_null(size) ? KEEL_AUTO_SIZE : json_number_value(size), curves));
    for (size_t i = 0; i < 4 * (count - 1); i++) {
        const json_t *curve = json_array_get(json_object_get(answer, "curves"), i / 4);
        assert_point(curves[i / 4].control[i % 4], json_array_get(curve, i % 4), 1e-4);
    }
    assert_ok(keel_route_create(curves, count - 1, &route));
    assert_near(keel_route_length(route), number_in(answer, "length"), 1e-4);
    const json_t *poses = json_object_get(answer, "poses");
    for (size_t i = 0; i < json_array_size(poses); i++) {
        const json_t *expected = json_array_get(poses, i);
        keel_pose pose;
        assert_ok(keel_route_at(route, number_in(expected, "distance"), &pose));
        assert_point(pose.position, json_object_get(expected, "position"), 0.001);
        assert_point(pose.heading, json_object_get(expected, "heading"), 0.001);
    }
    keel_route_destroy(route);
}

static void check_side(const json_t *answer) {
    const keel_side side = keel_side_of(point_in(json_object_get(answer, "ship")),
                                        point_in(json_object_get(answer, "heading")),
                                        point_in(json_object_get(answer, "target")));
    assert_string_equal(keel_side_name(side), json_string_value(json_object_get(answer, "side")));
}

TEST(simplifying) {
    check_each("simplify", check_simplifying);
}

TEST(routes) {
    check_each("routes", check_route);
}

TEST(sides) {
    check_each("sides", check_side);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(simplifying),
        cmocka_unit_test(routes),
        cmocka_unit_test(sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
