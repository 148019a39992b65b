#include "knots.h"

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
