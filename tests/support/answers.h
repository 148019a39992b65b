/* Reading docs/known-answers.json, and holding keel to it. */
#ifndef TESTS_ANSWERS_H
#define TESTS_ANSWERS_H

#include "check.h"

#include <jansson.h>

enum { MAX_POINTS = 16 };

/* What docs/library.md asks of a port. */
#define TOLERANCE 0.001

typedef void checker(const json_t *answer);

static inline const json_t *field(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    require(value, "no field \"%s\"", key);
    return value;
}

static inline double number_in(const json_t *object, const char *key) {
    return json_number_value(field(object, key));
}

static inline bool says(const json_t *object, const char *key, const char *word) {
    return strcmp(json_string_value(field(object, key)), word) == 0;
}

static inline vec3s as_point(const json_t *json) {
    vec3s point;
    for (size_t axis = 0; axis < 3; axis++) {
        point.raw[axis] = (float)json_number_value(json_array_get(json, axis));
    }
    return point;
}

static inline vec3s point_in(const json_t *object, const char *key) {
    return as_point(field(object, key));
}

static inline size_t points_in(const json_t *object, const char *key, vec3s points[MAX_POINTS]) {
    const json_t *list = field(object, key);
    const size_t count = json_array_size(list);
    require(count > 0 && count <= MAX_POINTS, "%zu points", count);
    for (size_t i = 0; i < count; i++) {
        points[i] = as_point(json_array_get(list, i));
    }
    return count;
}

#define assert_number(actual, object, key) assert_near(actual, number_in(object, key), TOLERANCE)

static inline void assert_point(vec3s actual, vec3s expected, double tolerance) {
    for (int axis = 0; axis < 3; axis++) {
        assert_near(actual.raw[axis], expected.raw[axis], tolerance);
    }
}

static inline void assert_pose(keel_pose actual, const json_t *expected) {
    assert_point(actual.position, point_in(expected, "position"), TOLERANCE);
    assert_point(actual.heading, point_in(expected, "heading"), TOLERANCE);
}

static inline void assert_motion(keel_motion actual, const json_t *expected) {
    assert_pose(actual.pose, expected);
    assert_number(actual.distance, expected, "distance");
    assert_number(actual.speed, expected, "speed");
}

/* Over a list that must not be empty. */
#define FOR_EACH(item, object, key)                                                                \
    assert_true(json_array_size(field(object, key)) > 0);                                          \
    for (size_t item##_index = 0;                                                                  \
         ((item) = json_array_get(field(object, key), item##_index)) != NULL; item##_index++)

static inline void check_each(const char *topic, checker *check) {
    json_t *file = json_load_file(SOURCE_DIR "/docs/known-answers.json", 0, NULL);
    const json_t *answer = NULL;
    FOR_EACH(answer, file, topic) {
        check(answer);
    }
    json_decref(file);
}

#endif
