/* Places where a route turns by more than 90° within a hull's length. */
#ifndef BROADSIDE_TURNS_H
#define BROADSIDE_TURNS_H

#include <keel/keel.h>

#define HULL_LENGTH 12.0

enum { MAX_TURNS = 256 };

struct turn {
    double distance;
    double degrees; /* between the headings half a hull before and after, at its sharpest */
};

struct turns {
    struct turn at[MAX_TURNS];
    size_t count;
};

void turns_find(struct turns *turns, const keel_route *route, size_t curve_count,
                size_t control_count);

#endif
