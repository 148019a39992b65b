/* A scene's trace, and the values in it. */
#ifndef TESTS_TRACES_H
#define TESTS_TRACES_H

#include "play.h"
#include "trace.h"

#include <jansson.h>

/* The caller frees it. */
static inline char *trace_text(const char *quoted) {
    sail(quoted, 0);
    struct trace trace = {planned, .sample_ticks = TICKS_PER_SECOND};
    struct problem problem;
    require(trace_until_arrival(&trace, &problem), "%s", problem.text);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    trace_write(stream, &trace);
    fclose(stream);
    return text;
}

static inline json_t *trace_of(const char *quoted) {
    char *text = trace_text(quoted);
    json_t *trace = json_loads(text, JSON_DECODE_INT_AS_REAL, NULL);
    free(text);
    assert_non_null(trace);
    return trace;
}

static inline json_t *item(json_t *owner, const char *list, size_t index) {
    return json_array_get(json_object_get(owner, list), index);
}

static inline double number(json_t *owner, const char *name) {
    const json_t *value = json_object_get(owner, name);
    return json_is_number(value) ? json_number_value(value) : NAN;
}

static inline vec3s point(json_t *json) {
    double xyz[3] = {0};
    assert_int_equal(json_unpack(json, "[FFF!]", &xyz[0], &xyz[1], &xyz[2]), 0);
    return ground(xyz[0], xyz[2]);
}

#endif
