/* A Dubins path as cubics whose floats still obey the radius. */
#ifndef KEEL_TURN_CUBICS_H
#define KEEL_TURN_CUBICS_H

#include <keel/turn.h>

#include "dubins.h"

/* A radius, and what floats can do at the coordinates where it is used. */
struct turn_limit {
    double radius;     /* to obey */
    double arc_radius; /* to plan with: wider by what rounding may take away */
    double step;       /* from one float to the next */
    double slack;      /* how far rounding may have moved a pose */
};

struct turn_cubics {
    keel_cubic curves[KEEL_MOST_TURN_CURVES]; /* at height 0 */
    size_t count;
};

/* With no handles to round, a cubic is exactly straight, however short it is. */
static inline void straight_cubics(struct xz from, struct xz to, struct turn_cubics *cubics) {
    cubics->curves[0] =
        (keel_cubic){{xz_rounded(from), xz_rounded(from), xz_rounded(to), xz_rounded(to)}};
    cubics->count = 1;
}

keel_status keel_internal_check_radius(double radius);

/* For turns among points whose coordinates are no larger than `reach`. */
struct turn_limit keel_internal_turn_limit(double radius, double reach);

/* Whether a rounded cubic still obeys the radius, and has the headings that it was meant to. */
bool keel_internal_turn_holds(const keel_cubic *curve, struct xz start, struct xz end,
                              double radius);

/* The cubics end exactly at `end`. False if rounding has left one too tight, or a corner; they are
 * then still the nearest thing to the way. */
bool keel_internal_turn_cubics(const struct dubins *way, struct xz end,
                               const struct turn_limit *limit, struct turn_cubics *cubics);

#endif
