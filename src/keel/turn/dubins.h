/* The shortest ways over the ground that never turn tighter than a radius. Dubins showed that they
 * have three legs at most, each a straight line or an arc of that radius. */
#ifndef KEEL_DUBINS_H
#define KEEL_DUBINS_H

#include "../core/plane.h"

struct ground_pose {
    struct xz position;
    struct xz heading; /* of unit length; zero leaves it free, where a call says so */
};

struct leg {
    double side; /* 1 turns left, -1 turns right, and 0 is straight */
    double length;
};

enum { LEGS = 3 };

struct dubins {
    struct ground_pose start;
    struct leg legs[LEGS];
    double radius, length;
};

/* Either heading may be free. The way may end up to `slack` from `to`, if that saves a circle. */
struct dubins keel_internal_dubins(struct ground_pose from, struct ground_pose to, double radius,
                                   double slack);

struct ground_pose keel_internal_dubins_at(const struct dubins *way, double distance);

/* Writes steps + 1 evenly spaced points, from one end to the other. */
void keel_internal_dubins_points(const struct dubins *way, size_t steps, struct xz *points);

#endif
