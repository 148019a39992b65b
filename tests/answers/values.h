/* keel's values as JSON. Each returns a new reference, for json_pack's "o". */
#ifndef ANSWERS_VALUES_H
#define ANSWERS_VALUES_H

#include "model.h"

#include <jansson.h>
#include <math.h>

static inline json_t *unrounded(double value) {
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

static inline json_t *number(double value) {
    return unrounded(round(value * 1e5) / 1e5);
}

static inline json_t *point(vec3s p) {
    return json_pack("[ooo]", number(p.x), number(p.y), number(p.z));
}

static inline json_t *point_list(const vec3s *points, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(list, point(points[i]));
    }
    return list;
}

static inline json_t *side_word(int side) {
    return json_string(side > 0 ? "left" : side < 0 ? "right" : "on_line");
}

/* Adds the fields of `more` to `object`. */
static inline json_t *with(json_t *object, json_t *more) {
    json_object_update(object, more);
    json_decref(more);
    return object;
}

static inline json_t *pose_fields(keel_pose pose) {
    return json_pack("{soso}", "position", point(pose.position), "heading", point(pose.heading));
}

#endif
