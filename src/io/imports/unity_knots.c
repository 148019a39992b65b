#include "unity_knots.h"

#include "knots.h"
#include "words.h"

bool is_unity_knots(json_t *document) {
    return json_is_array(member_named(document, "knots")) && !member_named(document, "points");
}

static bool read_knot(json_t *json, size_t index, struct read_knot *knot, struct ignored *ignored,
                      struct problem *problem) {
    static const char *const NAMES[] = {"position", "tangentIn", "tangentOut"};
    double *const vectors[] = {knot->position, knot->in, knot->out};
    if (!member_named(json, NAMES[0])) {
        return FAIL(problem,
                    "knots[%zu]: must have a position, and may have a tangentIn and a "
                    "tangentOut",
                    index);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        size_t which = 0;
        while (which < COUNT_OF(NAMES) && !same_word(name, NAMES[which])) {
            which++;
        }
        vec3s point;
        if (which == COUNT_OF(NAMES)) {
            ignore_field(ignored, "knots[].", name);
            continue;
        }
        if (!read_point(value, "knots", index, &point, ignored, problem)) {
            return false;
        }
        for (int axis = 0; axis < 3; axis++) {
            vectors[which][axis] = point.raw[axis];
        }
    }
    return true;
}

bool unity_knots_read(json_t *document, struct course *course, struct ignored *ignored,
                      struct problem *problem) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(document, name, value) {
        if (!same_word(name, "knots") && !same_word(name, "closed")) {
            ignore_field(ignored, "", name);
        }
    }
    const json_t *closed = member_named(document, "closed");
    if (closed && !json_is_boolean(closed)) {
        return refuse_value(problem, "closed", "true or false", closed);
    }
    json_t *knots = member_named(document, "knots");
    struct knot_chain chain = {course};
    for (size_t i = 0; i < json_array_size(knots); i++) {
        struct read_knot knot = {0};
        if (!read_knot(json_array_get(knots, i), i, &knot, ignored, problem) ||
            !knots_add(&chain, &knot, problem)) {
            return false;
        }
    }
    return knots_finish(&chain, json_is_true(closed), problem);
}
