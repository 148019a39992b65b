/* How sharply a route turns, and what a turning radius did to it. */
#ifndef BROADSIDE_BENDS_H
#define BROADSIDE_BENDS_H

#include "plan.h"

/* The circle that fits the route at its tightest turn. */
struct turning_circle {
    vec3s touch, center;
    double radius;
};

/* False for a straight route. */
bool tightest_circle(const struct plan *plan, struct turning_circle *circle);

/* The radii between which sharpness runs from 0 to 1. */
struct sharpness_scale {
    double gentle, sharp;
};

struct sharpness_scale sharpness_scale_of(const struct plan *plan);

/* By the logarithm of the turn's radius, so that one cusp doesn't flatten all the rest. */
double sharpness_at(const struct plan *plan, struct sharpness_scale scale, double distance);

/* Where the route passes a waypoint that its turning radius misses. False if it doesn't miss. */
bool waypoint_miss(const struct plan *plan, size_t waypoint, vec3s *passing, double *metres);

#endif
