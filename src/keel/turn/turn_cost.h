/* How badly a detour stands in for the route between two stations. */
#ifndef KEEL_TURN_COST_H
#define KEEL_TURN_COST_H

#include "turn_stations.h"

/* The most links that one detour may stand in for. */
enum { LONGEST_DETOUR = 40 };

/* What any detour between them costs at least. */
double keel_internal_least_cost(const struct station *from, const struct station *to,
                                double radius);

/* Stops early, with some value that is no less, once the cost reaches `enough`. */
double keel_internal_detour_cost(const struct station *from, const struct station *to,
                                 const struct dubins *way, double enough);

#endif
