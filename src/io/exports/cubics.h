/* What a ship sails, as cubics, whatever its mode. */
#ifndef BROADSIDE_CUBICS_H
#define BROADSIDE_CUBICS_H

#include "plan.h"

/* The wildest Bézier that a scene may hold takes a small part of this. */
enum { MAX_PIECES = 512 };

struct cubics {
    const struct plan *plan;
    size_t count;                  /* 0 for a route that is one point, or none */
    keel_cubic pieces[MAX_PIECES]; /* of a Bézier of another degree */
};

/* A Bézier of another degree becomes cubics within 1e-4 of its length. */
void cubics_of(const struct plan *plan, struct cubics *cubics);
keel_cubic cubic_at(const struct cubics *cubics, size_t index);

/* A place where cubics meet, with handles relative to it. */
struct knot {
    vec3s position, in, out;
};

/* `index` goes up to the count of cubics. On a ring, the last knot is the first again. */
struct knot knot_at(const struct cubics *cubics, size_t index);

#endif
