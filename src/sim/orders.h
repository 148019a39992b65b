/* What an order means: when it takes effect, and which settings it has. */
#ifndef BROADSIDE_ORDERS_H
#define BROADSIDE_ORDERS_H

#include "fields.h"
#include "ticks.h"

/* The first at or after its time. Within a tenth of a tick counts as on it. */
int64_t order_tick(const struct order *order);

/* How a route order comes by a route or sailing field. */
enum order_field {
    ORDER_FIELD_OWN,       /* its own, or else the default */
    ORDER_FIELD_INHERITED, /* its own if given, or else the unit's */
    ORDER_FIELD_REFUSED    /* from the unit's motion at that time */
};

enum order_field order_field_kind(enum field field);

void order_set_field(struct order *order, enum field field, double value);

/* Whether a file must hold that field of the order. */
bool order_has_field(const struct order *order, enum field field);

/* A route's settings as they are in force. It shares the scene's points. */
struct course course_in_force(const struct scene *scene, struct route_id route);

/* The one that a unit is on at a tick. */
struct route_id scene_route_at(const struct scene *scene, int unit, int64_t tick);

/* An id, or NO_UNIT, after the orders up to and on that tick. */
int unit_engaged_at(const struct unit *unit, int64_t tick);

/* The ship that it follows on that tick, or NO_UNIT if it has left the line or was never in one. */
int unit_leader_at(const struct unit *unit, int64_t tick);

#endif
