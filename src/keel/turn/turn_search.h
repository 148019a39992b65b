/* The cheapest way through the stations: along the route where it is legal, or by Dubins paths. */
#ifndef KEEL_TURN_SEARCH_H
#define KEEL_TURN_SEARCH_H

#include "turn_stations.h"

/* Takes the way in order, a stretch at a time. `detour` is NULL where the route is kept. Returns
 * false to stop. */
typedef bool stretch_taker(void *taker, const struct station *from, const struct station *to,
                           const struct turn_cubics *detour);

/* There is always a way. False when out of memory, or stopped. */
bool keel_internal_search_turns(const struct turn_task *task, const struct stations *stations,
                                stretch_taker *take, void *taker);

#endif
