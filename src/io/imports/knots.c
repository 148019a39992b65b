#include "knots.h"

#include "scene_json.h"

static void add_point(struct course *course, const double position[3], const double handle[3]) {
    vec3s *point = &course->points[course->point_count++];
    for (int i = 0; i < 3; i++) {
        const double value = position[i] + (handle ? handle[i] : 0);
        /* What is out of range stays so, for the scene's own check to name. */
        point->raw[i] = fabs(value) <= 2 * WORLD_LIMIT ? (float)value : HUGE_VALF;
    }
}

bool knots_add(struct knot_chain *chain, const struct read_knot *knot, struct problem *problem) {
    struct course *course = chain->course;
    if (course->point_count + 3 > MAX_POINTS) {
        return FAIL(problem, "a curve may have up to %d knots", (MAX_POINTS + 2) / 3);
    }
    if (!course_reserve(course, course->point_count + 3)) {
        return FAIL(problem, "out of memory");
    }
    if (course->point_count > 0) {
        add_point(course, chain->last.position, chain->last.out);
        add_point(course, knot->position, knot->in);
    } else {
        chain->first = *knot;
    }
    add_point(course, knot->position, NULL);
    chain->last = *knot;
    return true;
}

bool knots_finish(struct knot_chain *chain, bool closed, struct problem *problem) {
    const struct read_knot first = chain->first;
    chain->course->mode = KEEL_MODE_CURVES;
    chain->course->closed = closed;
    if (chain->course->point_count < (closed ? 1 : 4)) {
        return FAIL(problem, "the curve has fewer than two points");
    }
    return !closed || knots_add(chain, &first, problem);
}

/* A Unity spline keeps a knot's handles in the knot's own frame. Its quaternion q = (u, w) turns v
 * to v + 2 u × (u × v + w v) / |q|², and Unity lets one that is all zeros turn nothing. */
static bool turn_handles(json_t *rotation, size_t index, struct read_knot *knot,
                         struct problem *problem) {
    json_t *parts = member_named(rotation, "value") ? member_named(rotation, "value") : rotation;
    double q[4], square = 0;
    for (size_t i = 0; i < 4; i++) {
        const json_t *part = json_array_size(parts) == 4
                                 ? json_array_get(parts, i)
                                 : member_named(parts, (char[]){"xyzw"[i], '\0'});
        q[i] = json_number_value(part);
        square += q[i] * q[i];
        if (!json_is_number(part) || !isfinite(square)) {
            return FAIL(problem,
                        "knots[%zu]: its rotation must be a quaternion, with x, y, z and w", index);
        }
    }
    for (int side = 0; side < 2 && square > 0; side++) {
        double *v = side ? knot->out : knot->in;
        double t[3];
        for (int i = 0; i < 3; i++) {
            t[i] = q[(i + 1) % 3] * v[(i + 2) % 3] - q[(i + 2) % 3] * v[(i + 1) % 3] + q[3] * v[i];
        }
        for (int i = 0; i < 3; i++) {
            v[i] +=
                2 * (q[(i + 1) % 3] * t[(i + 2) % 3] - q[(i + 2) % 3] * t[(i + 1) % 3]) / square;
        }
    }
    return true;
}

static bool read_knot(struct reader *reader, json_t *json, size_t index, struct read_knot *knot) {
    static const char *const NAMES[] = {"position", "tangentIn", "tangentOut", "rotation", NULL};
    double *const vectors[] = {knot->position, knot->in, knot->out};
    if (!member_named(json, NAMES[0])) {
        return FAIL(reader->problem,
                    "knots[%zu]: must have a position, and may have a tangentIn and a "
                    "tangentOut",
                    index);
    }
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(json, name, value) {
        const int which = word_index(name, NAMES);
        vec3s point;
        if (which < 0) {
            ignore_field(reader, "knots[].", name);
        } else if (which < (int)COUNT_OF(vectors)) {
            if (!read_point(reader, value, "knots", index, &point)) {
                return false;
            }
            for (int axis = 0; axis < 3; axis++) {
                vectors[which][axis] = point.raw[axis];
            }
        }
    }
    json_t *rotation = member_named(json, "rotation");
    return !rotation || turn_handles(rotation, index, knot, reader->problem);
}

bool read_unity_knots(struct reader *reader, json_t *document, struct course *course) {
    const char *name = NULL;
    json_t *value = NULL;
    json_object_foreach(document, name, value) {
        if (!same_word(name, "knots") && !same_word(name, "closed")) {
            ignore_field(reader, "", name);
        }
    }
    const json_t *closed = member_named(document, "closed");
    if (closed && !json_is_boolean(closed)) {
        return refuse_value(reader->problem, "closed", "true or false", closed);
    }
    json_t *knots = member_named(document, "knots");
    struct knot_chain chain = {course};
    for (size_t i = 0; i < json_array_size(knots); i++) {
        struct read_knot knot = {0};
        if (!read_knot(reader, json_array_get(knots, i), i, &knot) ||
            !knots_add(&chain, &knot, reader->problem)) {
            return false;
        }
    }
    return knots_finish(&chain, json_is_true(closed), reader->problem);
}
