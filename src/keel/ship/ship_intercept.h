/* Where a shell meets a ship. */
#ifndef KEEL_SHIP_INTERCEPT_H
#define KEEL_SHIP_INTERCEPT_H

#include <keel/ship.h>

/* The first meeting, by the orders that the ship has at `time`, which it remembers. */
keel_status keel_internal_intercept_ship(vec3s gun, double shell_speed, const keel_ship *ship,
                                         double time, keel_intercept *intercept);

#endif
