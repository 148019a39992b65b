/* Something on the water that can be picked up. */
#ifndef BROADSIDE_THING_H
#define BROADSIDE_THING_H

#include <stdbool.h>
#include <stddef.h>

/* A target by its index, or a waypoint or handle by its index in the plan of the unit in hand. */
struct thing {
    enum { THING_NONE, THING_TARGET, THING_WAYPOINT, THING_HANDLE, THING_SHIP } kind;
    size_t index;
};

static inline bool same_thing(struct thing a, struct thing b) {
    return a.kind == b.kind && a.index == b.index;
}

#endif
