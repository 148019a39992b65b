/* What a scene's program needs, in any language, and which units share their tuning. */
#ifndef BROADSIDE_PROGRAM_PARTS_H
#define BROADSIDE_PROGRAM_PARTS_H

#include "fields.h"

/* Bits. With one ship and only markers, the program has a `ship` and a table of targets. Otherwise
 * every unit is a keel_ship in an array, and a marker is one that lies still. */
enum program_part {
    ONE_SHIP = 1,
    MANY_SHIPS = 2,
    WITH_POINTS = 4,
    WITH_LAND = 8,
    WITH_TARGET = 16, /* that is ever engaged */
    WITH_ENEMY_FIRE = 32,
    WITHOUT_ENEMY_FIRE = 64,
    WITH_ORDERS = 128,
    WITH_ROUTE_ORDERS = 256,
    WITH_STOP_ORDERS = 512,
    WITH_COURSE_ORDERS = 1024, /* either of those two */
    WITH_ENGAGE_ORDERS = 2048
};

unsigned program_parts(const struct scene *scene);

/* Whether a unit's first course has tuning of its own in the program. */
bool has_tuned_course(const struct scene *scene, int unit);

/* The settings as keel is told them. An order has its unit's for those that keel replaces. */
struct course course_tuning(const struct scene *scene, struct route_id route);

/* The first route or unit with the same tuning, which the program then names it after. */
struct route_id course_owner(const struct scene *scene, struct route_id route);
int mounts_owner(const struct scene *scene, int unit);

size_t unit_mount_count(const struct scene *scene, int unit);
double unit_mount_value(const struct unit *unit, size_t mount, enum field field);

/* What a unit fires at, if it is told to engage that: NO_UNIT if it has no guns. */
int target_in_force(const struct scene *scene, int unit, int engaged);

/* Starts zeroed. */
struct order_cursor {
    uint16_t taken[MAX_UNITS];
};

/* The scene's orders by tick, and within a tick by unit. False after the last. */
bool next_order(const struct scene *scene, struct order_cursor *cursor, struct route_id *order);

#endif
