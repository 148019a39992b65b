/* The search for the handles that follow a stroke best. */
#ifndef KEEL_FIT_DESCENT_H
#define KEEL_FIT_DESCENT_H

#include "../core/ends.h"

/* Moves the handles of `curves`, whose ends are already the waypoints. With `any_order`, it then
 * narrows the gaps further by giving up the order in which the stroke was drawn. */
keel_status keel_internal_fit_handles(const struct picked_stroke *stroke, bool any_order,
                                      keel_cubic *curves);

#endif
