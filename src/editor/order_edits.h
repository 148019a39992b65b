/* Edits that give, drop and clear orders. */
#ifndef BROADSIDE_ORDER_EDITS_H
#define BROADSIDE_ORDER_EDITS_H

#include "scene.h"

/* Drops the unit's orders of that kind at or after a tick. Routes and stops are one kind. */
void edit_drop_orders(struct unit *unit, enum order_kind kind, int64_t tick);

/* After the others of its tick. The unit then owns its points. NULL after a problem. */
struct order *edit_insert_order(struct unit *unit, struct order order, struct problem *problem);

/* Drops those, and adds an empty one on that tick. NULL after a problem. */
struct order *edit_add_order(struct scene *scene, int unit, enum order_kind kind, int64_t tick,
                             struct problem *problem);

/* Whether a ship is the leader, or follows it on that tick, however far behind. */
bool is_in_line_of(const struct scene *scene, int ship, int leader, int64_t tick);

/* For the unit and those in its line, from that tick on. `enemy` may be NO_UNIT. */
bool edit_engage(struct scene *scene, int unit, int enemy, int64_t tick, struct problem *problem);

/* Drops the engage orders, and leaves the target of that tick engaged from time 0. */
void edit_keep_target(struct unit *unit, int64_t tick);

/* The same for every unit, whose other orders go too. */
void edit_clear_orders(struct scene *scene, int64_t tick);

#endif
