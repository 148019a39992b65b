/* Where a route is aground. */
#ifndef KEEL_AGROUND_H
#define KEEL_AGROUND_H

#include "shore.h"

typedef void aground_taker(void *taker, keel_stretch stretch);

/* Hands over keel_land_aground's stretches, one by one. */
void keel_internal_find_aground(const struct shore *shore, const keel_route *route,
                                double clearance, aground_taker *take, void *taker);

/* The clearance that is applied at a distance along the route: at least the route's own error. */
double keel_internal_clearance_at(const keel_route *route, double distance, double clearance);

#endif
