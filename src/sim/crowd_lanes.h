/* How far to each side of a route a follower may sail, and still keep its pace through turns. */
#ifndef BROADSIDE_CROWD_LANES_H
#define BROADSIDE_CROWD_LANES_H

#include <keel/keel.h>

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
