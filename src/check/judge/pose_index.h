/* Poses at even steps along a way, indexed to find the parts of it that pass near a point.
 *
 * keel_route_nearest gives one place. A unit at a crossing, or on a stretch that the route
 * retraces, may be on any of several, and the turn by which a ship comes about is on no route at
 * all. */
#ifndef BROADSIDE_POSE_INDEX_H
#define BROADSIDE_POSE_INDEX_H

#include <keel/keel.h>

/* Starts zeroed. */
struct pose_index {
    struct ground_pose *poses;
    struct pose_box *boxes; /* a binary tree: box n, from 1, is round boxes 2n and 2n + 1 */
    size_t count, first_leaf;
    double step;
};

struct pose_query {
    double east, north;
    double reach;    /* how far from the point a place may be */
    double slack;    /* how far along the way from a nearest place the unit may be */
    double bearing;  /* radians clockwise from north */
    bool either_way; /* it may be sailed backwards */
};

struct pose_match {
    double gap;   /* on the ground; HUGE_VAL if there are no poses */
    double angle; /* the least between the bearing and any part within reach; HUGE_VAL if none is */
};

/* Room for `capacity` poses that are `step` apart. False when out of memory. */
bool pose_index_reserve(struct pose_index *index, size_t capacity, double step);
void pose_index_add(struct pose_index *index, keel_pose pose);
void pose_index_free(struct pose_index *index);

struct pose_match pose_index_find(const struct pose_index *index, const struct pose_query *query);

/* Radians clockwise from north. */
double bearing_of(vec3s heading);

/* From 0 to π. */
double angle_between(double bearing, double other);

#endif
