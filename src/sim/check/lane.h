/* Poses at even steps along a way, to ask which parts of it pass near a point.
 *
 * keel_route_nearest gives one place. A unit at a crossing, or on a stretch that the route
 * retraces, may be on any of several, and the turn by which a ship comes about is on no route at
 * all. */
#ifndef BROADSIDE_LANE_H
#define BROADSIDE_LANE_H

#include <keel/keel.h>

/* Starts zeroed. */
struct lane {
    struct lane_mark *marks;
    struct lane_block *blocks;
    size_t count;
    double step;
};

struct lane_question {
    double east, north;
    double reach;    /* how far from the point a place may be */
    double slack;    /* how far along the lane from a nearest place the unit may be */
    double bearing;  /* radians clockwise from north */
    bool either_way; /* the lane may be sailed backwards */
};

struct lane_answer {
    double gap;   /* on the ground; HUGE_VAL for a lane with no poses */
    double angle; /* the least between the bearing and any part within reach; HUGE_VAL if none is */
};

/* Room for `capacity` poses that are `step` apart. False when out of memory. */
bool lane_reserve(struct lane *lane, size_t capacity, double step);
void lane_add(struct lane *lane, keel_pose pose);
void lane_free(struct lane *lane);

struct lane_answer lane_ask(const struct lane *lane, const struct lane_question *question);

/* Radians clockwise from north. */
double bearing_of(vec3s heading);

/* From 0 to π. */
double angle_between(double bearing, double other);

#endif
