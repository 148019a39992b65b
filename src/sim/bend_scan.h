/* Cuts a stretch of route into pieces that each turn only a little. */
#ifndef BROADSIDE_BEND_SCAN_H
#define BROADSIDE_BEND_SCAN_H

#include <keel/keel.h>

struct probe {
    double distance;
    vec3s heading;
};

struct bend_scan {
    const keel_route *route;
    float most_turn; /* of a piece: the distance between its headings, which is about the radians */
    int deepest;     /* halvings, after which a piece is left as a corner */
    void (*visit)(void *context, struct probe from, struct probe to);
    void *context;
};

struct probe probe_at(const keel_route *route, double distance);

/* Visits the pieces in order. */
void bend_scan_run(const struct bend_scan *scan, struct probe from, struct probe to);

#endif
