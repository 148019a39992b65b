/* What the user authored: the only thing that is saved or undone. */
#ifndef BROADSIDE_SCENE_H
#define BROADSIDE_SCENE_H

#include "problem.h"
#include "ticks.h"

#include <keel/keel.h>

/* ---- A course: points, how they become a route, and how that is sailed ---- */

enum { MAX_POINTS = 100000, MAX_WAYPOINTS = 256, MAX_CONTROL_POINTS = 64 };

#define WORLD_LIMIT 1e6

/* JSON's null, in a setting that may be null. */
#define SETTING_NULL (-HUGE_VAL)

/* Owns `points`. Words and switches are ints, so that fields.h can reach them alike. */
struct course {
    vec3s *points;
    size_t point_count, point_capacity;

    int mode;     /* a keel_mode */
    int metric;   /* a keel_metric */
    int tangents; /* a keel_tangents */
    int max_waypoints, closed, keep_clear;
    double tolerance, tangent_size, jitter, start_heading, turn_radius, rudder_length, clearance;

    int at_end; /* a keel_ending */
    double speed, acceleration, turn_acceleration, start_speed, head_start;
};

struct course course_default(void);
void course_free(struct course *course);

/* These return false when out of memory, and leave the course as it was. */
bool course_reserve(struct course *course, size_t point_count);
bool course_copy(struct course *to, const struct course *from);

/* Whether a mode takes so many points. The problem says what it does take. */
bool mode_takes(int mode, size_t point_count, struct problem *problem);

/* ---- A unit: a ship or a target ---- */

/* A unit is known by an id, which stays the same whatever other units come and go. A file knows it
 * by its number, which is its place among the ships or among the targets. */
enum { MAX_SHIPS = 16, MAX_TARGETS = 256, MAX_UNITS = MAX_SHIPS + MAX_TARGETS, NO_UNIT = -1 };

struct mount {
    double bearing, right, forward;
    double arc, range, min_range, reload, shell_speed; /* SETTING_NULL is the unit's value */
    int broadside;
};

enum order_kind { ORDER_ROUTE, ORDER_STOP, ORDER_SPEED, ORDER_FOLLOW, ORDER_ENGAGE, ORDER_SINK };

/* What its kind does not use is as order_default leaves it. */
struct order {
    double at;
    enum order_kind kind;
    int engaged; /* an id, or NO_UNIT. One that has sunk by then holds fire too. */
    int leader;  /* an id */
    double gap;  /* SETTING_NULL is the unit's */
    double speed;

    /* Point 0 stands for where the unit sets off, so that the points are numbered as they are
     * planned. It is not saved or counted. See course_in_force for the settings. */
    struct course course;
    uint32_t given; /* a bit for each field that the order sets for itself */
    bool queue;
};

/* Owns what it points to. */
struct unit {
    bool is_ship;
    bool is_marker; /* a target that is only a point: its course's one */
    struct course course;
    uint32_t given; /* for one that follows: a bit for each field that is not its leader's */

    int follows; /* an id, or NO_UNIT, as is the next */
    int engaged;
    int lead; /* a keel_lead */
    double gap, arc, range, min_range, reload, shell_speed;

    struct mount *mounts; /* room for KEEL_MAX_MOUNTS; or NULL, for which see unit_mounts */
    size_t mount_count;

    struct order *orders; /* in order of time */
    size_t order_count;
};

struct order order_default(enum order_kind kind);
struct unit unit_default(void);

/* Leaves a default unit of the same team. */
void unit_free(struct unit *unit);

/* These return false or NULL when out of memory. After unit_copy, `to` must be freed either way. */
bool unit_copy(struct unit *to, const struct unit *from);
bool unit_reserve_mounts(struct unit *unit);
struct order *unit_insert_order(struct unit *unit, size_t index);

void unit_remove_order(struct unit *unit, size_t index);

/* The first at or after its time. Within a tenth of a tick counts as on it. */
int64_t order_tick(const struct order *order);

/* INT64_MAX for one that never sinks. */
int64_t unit_sinking_tick(const struct unit *unit);

/* A marker, or one that differs only in that it sinks. It has no hull. */
bool unit_is_point(const struct unit *unit);

/* Whether a target is drawn and counted as one that moves. An armed one at anchor is not. */
bool unit_moves(const struct unit *unit);

size_t unit_point_count(const struct unit *unit);

/* ---- The scene ---- */

enum {
    SCENE_VERSION = 4,
    MAX_MOVING_TARGETS = 16,
    MAX_CROWD = 100000,
    MAX_ORDERS = 1000,
    MAX_ISLANDS = 64,
    MAX_ISLAND_POINTS = 10000
};

struct island {
    vec3s *points;
    size_t count;
};

/* Owns its units and islands. It always has a ship. */
struct scene {
    struct unit units[MAX_UNITS]; /* by id; only those in `ids` are in use */
    int ids[MAX_UNITS];           /* the ships by number, and then the targets */
    size_t ship_count, target_count;
    struct island islands[MAX_ISLANDS];
    size_t island_count;
    int crowd;
};

/* A unit's first route, or that of one of its orders. */
struct route_id {
    int unit;
    int order; /* an index, or FIRST_ROUTE */
};

enum { FIRST_ROUTE = -1 };

/* Several ships, or any one unit. */
struct unit_set {
    int ids[MAX_SHIPS];
    size_t count;
};

static inline bool set_has(const struct unit_set *set, int id) {
    size_t i = 0;
    while (i < set->count && set->ids[i] != id) {
        i++;
    }
    return i < set->count;
}

struct scene scene_default(void);
void scene_start(struct scene *scene); /* the same, in place, for small stacks */
void scene_free(struct scene *scene);

/* `to` is zeroed or holds a scene. False when out of memory, and `to` is then as it was. */
bool scene_copy(struct scene *to, const struct scene *from);

static inline size_t scene_unit_count(const struct scene *scene) {
    return scene->ship_count + scene->target_count;
}

/* From a number to an id. */
static inline int scene_ship(const struct scene *scene, size_t number) {
    return scene->ids[number];
}

static inline int scene_target(const struct scene *scene, size_t number) {
    return scene->ids[scene->ship_count + number];
}

static inline bool is_ship(const struct scene *scene, int id) {
    return scene->units[id].is_ship;
}

bool scene_has(const struct scene *scene, int id);

/* For a unit that it has. */
int scene_number(const struct scene *scene, int id);

/* A default unit at the end of the ships or of the targets, for which there is room. Its id,
 * which is the lowest that is free. */
int scene_add_unit(struct scene *scene, bool as_ship);

/* Whatever names it is the caller's to change. */
void scene_remove_unit(struct scene *scene, int id);

/* Changes the number of an island's points, or with `index` at the end, adds one. False when out of
 * memory. */
bool scene_size_island(struct scene *scene, size_t index, size_t count);
void scene_remove_island(struct scene *scene, size_t index);

/* What holds a route's points, mode, `closed` and ending. */
struct course *scene_course(struct scene *scene, struct route_id route);

size_t scene_point_count(const struct scene *scene);
size_t scene_island_point_count(const struct scene *scene);
size_t scene_moving_count(const struct scene *scene);
size_t scene_order_count(const struct scene *scene);
bool scene_has_armed_target(const struct scene *scene);

/* ---- Whether it is legal: scene_check.c ---- */

/* The one check of every limit, for files, --set and the window alike. */
bool scene_check(const struct scene *scene, struct problem *problem);

/* These put a place in the file, such as "targets[2].", before a problem that begins with a field.
 * They return false. */
bool fail_in_list(const char *list, size_t index, struct problem *problem);
bool fail_in_unit(const struct scene *scene, int unit, struct problem *problem);
bool fail_in_route(const struct scene *scene, struct route_id route, struct problem *problem);

/* ---- Who follows whom: scene_lines.c ---- */

struct station {
    int leader; /* the ship just ahead, or NO_UNIT */
    double gap;
};

/* By id, after the orders up to and on that tick. -1 is before any. */
void scene_lines_at(const struct scene *scene, int64_t tick, struct station stations[MAX_UNITS]);

/* The one just behind it, or NO_UNIT. */
int ship_astern(const struct scene *scene, const struct station *stations, int ship);

/* Whether a ship is the leader, or follows it, however far behind. */
bool is_in_line_of(const struct station *stations, int ship, int leader);

/* Finds an order that cannot be obeyed: one to a unit that has sunk, or to follow a ship
 * that has, or that follows this one. The problem says why, and leaves the order's name to the
 * caller. */
bool scene_find_void_order(const struct scene *scene, struct route_id *order,
                           struct problem *problem);

/* ---- Whether it has changed, and from when: scene_compare.c ---- */

/* Equal for scenes that would save the same. */
uint64_t scene_fingerprint(const struct scene *scene);

bool scenes_share_islands(const struct scene *a, const struct scene *b);

/* The first tick on which their voyages may differ; INT64_MAX if they never do. */
int64_t scenes_agree_until(const struct scene *a, const struct scene *b);

#endif
