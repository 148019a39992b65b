#include "trace_match.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

/* From keel/route.h, keel/deviation.h and keel/survey.h. */
static const double POSITION_ERROR = 1e-5;
static const double HEADING_ERROR = 0.1 * 3.14159265358979 / 180;
static const double DEVIATION_ERROR = 0.02;
static const double DEVIATION_FLOOR = 1e-4;
static const double CURVATURE_WINDOW = 0.002;

struct comparison {
    enum trace_margin margin;
    double length;   /* of the expected route */
    double diagonal; /* of its waypoints' box, which is no larger than the stroke's */
    struct trace_difference *difference;
};

struct place {
    const char *field; /* the innermost name */
    char path[96];
};

static bool is(const struct place *place, const char *field) {
    return strcmp(place->field, field) == 0;
}

static double deviation_error(const struct comparison *c, double deviation) {
    return fmax(DEVIATION_ERROR * deviation, DEVIATION_FLOOR * c->diagonal);
}

static double stated_error(const struct comparison *c, const struct place *place, double value) {
    const double curvature_error = 2 * HEADING_ERROR / (CURVATURE_WINDOW * c->length);
    return is(place, "heading")           ? HEADING_ERROR
           : is(place, "deviation")       ? deviation_error(c, value)
           : is(place, "curvature")       ? curvature_error
           : is(place, "tightest_radius") ? curvature_error * value * value
                                          : POSITION_ERROR * c->length;
}

static bool numbers_match(const struct comparison *c, const struct place *place, double expected,
                          double actual) {
    if (is(place, "version") || is(place, "index") || is(place, "target") || is(place, "time")) {
        return actual == expected;
    }
    if (c->margin == TRACE_REFITTED && is(place, "deviation")) {
        return actual <= expected + deviation_error(c, expected);
    }
    /* A coordinate that should be zero carries the rounding of the sums that it came from. */
    const double size = is(place, "heading") ? 1 : fmax(fabs(expected), c->length);
    const double error = c->margin == TRACE_STATED_ERROR ? stated_error(c, place, expected) : 0;
    /* An exact lead is sought only until it is within the rounding of a position. */
    const double roundings = is(place, "aim") || is(place, "miss") ? 4 : 1;
    return fabs(actual - expected) <= roundings * FLT_EPSILON * size + error;
}

/* What another fit moves. Such a field must still be there, and be the same kind of value. */
static bool follows_the_fit(const struct place *place) {
    const bool in_sample = strncmp(place->path, ".samples[", strlen(".samples[")) == 0;
    return in_sample ? !is(place, "time")
                     : is(place, "curves") || is(place, "length") || is(place, "tightest_radius") ||
                           is(place, "shots") || is(place, "enemy_shots");
}

static bool differ(const struct comparison *c, const struct place *place, const json_t *expected,
                   const json_t *actual) {
    char values[2][64] = {"", "missing"};
    const json_t *const both[] = {expected, actual};
    for (int i = 0; i < 2; i++) {
        if (json_is_array(both[i])) {
            snprintf(values[i], sizeof values[i], "a list of %zu", json_array_size(both[i]));
        } else if (both[i]) {
            memset(values[i], 0, sizeof values[i]);
            json_dumpb(both[i], values[i], sizeof values[i] - 1,
                       JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
        }
    }
    snprintf(c->difference->text, sizeof c->difference->text, "%s is %s, not %s", place->path,
             values[1], values[0]);
    return false;
}

static bool values_match(const struct comparison *c, const struct place *place, json_t *expected,
                         json_t *actual);

static bool fields_match(const struct comparison *c, const struct place *place, json_t *expected,
                         const json_t *actual) {
    struct place inner = {0};
    json_t *value = NULL;
    json_object_foreach(expected, inner.field, value) {
        snprintf(inner.path, sizeof inner.path, "%.60s.%.30s", place->path, inner.field);
        if (!values_match(c, &inner, value, json_object_get(actual, inner.field))) {
            return false;
        }
    }
    return true;
}

static bool items_match(const struct comparison *c, const struct place *place,
                        const json_t *expected, const json_t *actual) {
    if (json_array_size(actual) != json_array_size(expected)) {
        return differ(c, place, expected, actual);
    }
    for (size_t i = 0; i < json_array_size(expected); i++) {
        struct place inner = {place->field};
        snprintf(inner.path, sizeof inner.path, "%.70s[%zu]", place->path, i);
        if (!values_match(c, &inner, json_array_get(expected, i), json_array_get(actual, i))) {
            return false;
        }
    }
    return true;
}

static bool values_match(const struct comparison *c, const struct place *place, json_t *expected,
                         json_t *actual) {
    const bool numbers = json_is_number(expected) && json_is_number(actual);
    if (!numbers && (!actual || json_typeof(actual) != json_typeof(expected))) {
        return differ(c, place, expected, actual);
    }
    if (json_is_object(expected)) {
        return fields_match(c, place, expected, actual);
    }
    if (c->margin == TRACE_REFITTED && follows_the_fit(place)) {
        return true;
    }
    if (json_is_array(expected)) {
        return items_match(c, place, expected, actual);
    }
    const bool same =
        numbers ? numbers_match(c, place, json_number_value(expected), json_number_value(actual))
                : json_equal(expected, actual);
    return same || differ(c, place, expected, actual);
}

static double extent(const json_t *waypoints, size_t axis) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (size_t i = 0; i < json_array_size(waypoints); i++) {
        const json_t *position = json_object_get(json_array_get(waypoints, i), "position");
        low = fmin(low, json_number_value(json_array_get(position, axis)));
        high = fmax(high, json_number_value(json_array_get(position, axis)));
    }
    return fmax(high - low, 0);
}

bool traces_match(json_t *expected, json_t *actual, enum trace_margin margin,
                  struct trace_difference *difference) {
    const json_t *waypoints = json_object_get(expected, "waypoints");
    if (!waypoints || !json_is_object(actual)) {
        snprintf(difference->text, sizeof difference->text, "one of the two is no trace");
        return false;
    }
    const struct comparison c = {margin, json_number_value(json_object_get(expected, "length")),
                                 hypot(extent(waypoints, 0), extent(waypoints, 2)), difference};
    return fields_match(&c, &(struct place){""}, expected, actual);
}
