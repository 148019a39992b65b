/* What a ship sails, as cubics, whatever its mode. */
#ifndef BROADSIDE_CUBICS_H
#define BROADSIDE_CUBICS_H

#include "plan.h"

struct cubics {
    const struct plan *plan;
    size_t count; /* 0 for a route that is one point, or none */
};

/* A Bézier of another degree becomes cubics within 1e-4 of its length. */
struct cubics cubics_of(const struct plan *plan);
keel_cubic cubic_at(struct cubics cubics, size_t index);

/* A place where cubics meet, with handles relative to it. */
struct knot {
    vec3s position, in, out;
};

/* `index` goes up to the count of cubics. On a ring, the last knot is the first again. */
struct knot knot_at(struct cubics cubics, size_t index);

#endif
