/* Where a unit is at equal times, on its first way out. */
#ifndef BROADSIDE_EVEN_TIMES_H
#define BROADSIDE_EVEN_TIMES_H

#include "planned_unit.h"

/* Counted from when the unit set out, and short of its arrival. */
struct even_times {
    double start, interval; /* seconds */
    int count;
};

/* A round interval, for at most `most` marks that lie at least `spacing` apart on average. */
struct even_times even_times_of(const struct route *route, double spacing, int most);

keel_motion even_times_mark(const struct route *route, struct even_times times, int index);

#endif
