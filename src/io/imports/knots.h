/* Knots with handles, as engines keep a curve, into a course in curves mode. */
#ifndef BROADSIDE_KNOTS_H
#define BROADSIDE_KNOTS_H

#include "json_values.h"
#include "problem.h"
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

/* What `export` writes for Unity, or the knots of one of its splines. */
bool is_unity_knots(json_t *document);
bool unity_knots_read(json_t *document, struct course *course, struct ignored *ignored,
                      struct problem *problem);

#endif
