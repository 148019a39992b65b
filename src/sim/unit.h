/* A ship or a target: its course, its guns and its orders. */
#ifndef BROADSIDE_UNIT_H
#define BROADSIDE_UNIT_H

#include "course.h"

/* A unit is known by an id, which stays the same whatever other units come and go. A file knows it
 * by its number, which is its place among the ships or among the targets. */
enum {
    MAX_SHIPS = 16,
    MAX_TARGETS = 256,
    MAX_UNITS = MAX_SHIPS + MAX_TARGETS,
    NO_UNIT = -1,
    FIRST_SHIP = 0, /* which every scene has */
    FIRST_TARGET = MAX_SHIPS
};

/* SETTING_NULL in the arc or the last three is the unit's value. */
struct mount {
    double bearing, arc, right, forward, range, reload, shell_speed;
};

enum order_kind { ORDER_ROUTE, ORDER_STOP, ORDER_ENGAGE };

struct order {
    double at;
    enum order_kind kind;
    int engaged; /* an id, or NO_UNIT */

    /* Point 0 stands for the unit's position at that time, so that the points are numbered as they
     * are planned. It is not saved or counted. See course_in_force for the settings. */
    struct course course;
    uint32_t given; /* a bit for each field that the order sets for itself */
};

/* Owns what it points to. */
struct unit {
    struct course course;
    bool is_marker; /* a target that is only a point: its course's one */

    int follows; /* an id, or NO_UNIT, as is the next */
    int engaged;
    int lead; /* a keel_lead */
    double gap, arc, range, reload, shell_speed;

    struct mount *mounts; /* room for KEEL_MAX_MOUNTS; NULL is two broadsides, or a target's none */
    size_t mount_count;

    struct order *orders; /* in order of time */
    size_t order_count;
};

static inline bool is_ship(int id) {
    return id < FIRST_TARGET;
}

struct mount mount_default(double bearing);
struct unit unit_default(void);
void unit_free(struct unit *unit);

/* These return false or NULL when out of memory. After unit_copy, `to` must be freed either way. */
bool unit_copy(struct unit *to, const struct unit *from);
bool unit_reserve_mounts(struct unit *unit);
struct order *unit_insert_order(struct unit *unit, size_t index);

void unit_remove_order(struct unit *unit, size_t index);

/* For a target: whether it is drawn and counted as one that moves. An armed one at anchor is not.
 */
bool unit_moves(const struct unit *unit);

size_t unit_point_count(const struct unit *unit);

#endif
