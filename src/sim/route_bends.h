/* What follows from where a route bends: its sharp turns, and the lanes of a crowd on it. */
#ifndef BROADSIDE_ROUTE_BENDS_H
#define BROADSIDE_ROUTE_BENDS_H

#include <keel/keel.h>

/* Places where a route turns by more than 90° within a hull's length. */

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

/* How far to each side of a route a follower may sail, and still keep its pace through turns. */

enum { LANE_CELL_BITS = 10, LANE_CELLS = 1 << LANE_CELL_BITS };

enum { LANE_LEFT, LANE_RIGHT };

struct crowd_lanes {
    bool are_laid;
    float widths[2][LANE_CELLS + 1]; /* at equal distances; straight in between */
};

/* `size` is that of the route's points, and sets the width on a straight. */
void crowd_lanes_lay(struct crowd_lanes *lanes, const keel_route *route, size_t curve_count,
                     double size, bool closed);

#endif
