/* What became of each point of a stroke: left out as jitter, or measured from a chord. */
#ifndef BROADSIDE_STROKE_POINTS_H
#define BROADSIDE_STROKE_POINTS_H

#include "plan.h"

/* Points in a row that jitter left out, from `first` up to but not including `end`. */
struct left_out {
    size_t first, end;
};

/* Those just before the `place`th kept point, or with kept_count, after the last. May be empty. */
struct left_out left_out_before(const struct plan *plan, const struct course *course, size_t place);

/* A point's distance from the chord on which it last competed. False if jitter left it out. */
bool measure_point(const struct plan *plan, const struct course *course, size_t index,
                   keel_pick *pick);

/* Where the fitted route passes the part of the stroke that the chain misses most. */
vec3s fitted_gain_place(const struct plan *plan);

#endif
