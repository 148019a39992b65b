/* Knots with handles, as engines keep a curve, into a course in curves mode. */
#ifndef BROADSIDE_KNOTS_H
#define BROADSIDE_KNOTS_H

#include "scene.h"

/* In keel's axes. The handles are relative to the position. */
struct read_knot {
    double in[3], out[3], position[3];
};

/* Starts zeroed, but for the course, which has no points. */
struct knot_chain {
    struct course *course;
    struct read_knot first, last;
};

bool knots_add(struct knot_chain *chain, const struct read_knot *knot, struct problem *problem);

/* A closed one goes on to its first knot again. */
bool knots_finish(struct knot_chain *chain, bool closed, struct problem *problem);

#endif
