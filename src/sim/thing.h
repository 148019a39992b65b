/* Something that can be picked up or selected. */
#ifndef BROADSIDE_THING_H
#define BROADSIDE_THING_H

#include <stdbool.h>
#include <stddef.h>

enum thing_kind {
    THING_NONE,
    THING_SHIP, /* these two by id */
    THING_TARGET,
    THING_WAYPOINT, /* these two by their index in the route of the unit in hand */
    THING_HANDLE,
    THING_ISLAND,
    THING_ARC_GRIP, /* GRIPS_PER_ARC times a mount of the gunner, plus an arc_grip */
    THING_ORDER,    /* MAX_ORDERS times a unit's id, plus the order's index */
    THING_HAZARD    /* by its index in the planned scene's; it is shown, and never selected */
};

enum arc_grip { GRIP_LEFT_EDGE, GRIP_RANGE, GRIP_RIGHT_EDGE, GRIPS_PER_ARC };

enum { NO_MOUNT = -1 };

struct thing {
    enum thing_kind kind;
    size_t index;
};

static inline bool same_thing(struct thing a, struct thing b) {
    return a.kind == b.kind && a.index == b.index;
}

static inline bool thing_has_height(struct thing thing) {
    return thing.kind == THING_TARGET || thing.kind == THING_WAYPOINT || thing.kind == THING_HANDLE;
}

static inline bool thing_is_unit(struct thing thing) {
    return thing.kind == THING_SHIP || thing.kind == THING_TARGET;
}

#endif
