/* What can be shown over the water. A set of overlays is a mask of 1 << overlay. */
#ifndef BROADSIDE_OVERLAYS_H
#define BROADSIDE_OVERLAYS_H

#include "problem.h"

enum overlay {
    SHOW_STROKE,
    SHOW_CHORD,
    SHOW_HANDLES,
    SHOW_DEVIATION,
    SHOW_TURNS,
    SHOW_CONSTRUCTION,
    SHOW_TICKS,
    SHOW_HEADING,
    SHOW_SIDES,
    SHOW_ARCS,
    SHOW_BEARING,
    SHOW_COMPARE,
    SHOW_CURVATURE,
    SHOW_AIM,
    SHOW_BLIND,
    SHOW_MOTION,
    OVERLAY_COUNT
};

#define OVERLAY(name) (1U << SHOW_##name)
#define ALL_OVERLAYS ((1U << OVERLAY_COUNT) - 1)
#define DEFAULT_OVERLAYS                                                                           \
    (OVERLAY(STROKE) | OVERLAY(CHORD) | OVERLAY(HANDLES) | OVERLAY(CONSTRUCTION) |                 \
     OVERLAY(TICKS) | OVERLAY(ARCS))

struct overlay_info {
    const char *name, *meaning;
};

extern const struct overlay_info OVERLAYS[OVERLAY_COUNT];

/* Names with commas between, which may include "all", "default" and "none". */
bool overlays_parse(const char *list, unsigned *overlays, struct problem *problem);

#endif
